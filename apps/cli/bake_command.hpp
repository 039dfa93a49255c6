#pragma once

#include <string>

#include <fixstep/formats/level.hpp>

namespace fixstep::cli {

struct BakeOptions {
    std::string input, output;
    formats::MapOptions map;
};

/// `fixstep bake`. Returns the exit status, or throws a `Failure`.
int bake(const BakeOptions& options);

}  // namespace fixstep::cli
