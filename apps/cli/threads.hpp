#pragma once

#include <memory>

#include <fixstep/base/executor.hpp>

namespace fixstep::cli {

/// Null for one thread.
std::unique_ptr<Executor> make_executor(int threads);

}  // namespace fixstep::cli
