#pragma once

#include <fixstep/base/executor.hpp>

namespace fixstep::testing {

/// Runs the last task first.
class Backwards final : public Executor {
    void run(int count, Task task, void* context) override {
        while (count > 0) task(context, --count);
    }
};

}  // namespace fixstep::testing
