#pragma once

#include <atomic>
#include <thread>

#include <fixstep/base/executor.hpp>

namespace fixstep::testing {

/// Runs tasks last to first, on two threads.
class ScrambledThreads final : public Executor {
public:
    void run(int count, Task task, void* context) override {
        std::atomic<int> next = count;
        const auto work = [&] {
            for (int index = --next; index >= 0; index = --next) task(context, index);
        };
        const std::jthread first(work);
        const std::jthread second(work);
    }
};

}  // namespace fixstep::testing
