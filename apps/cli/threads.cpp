#include "threads.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace fixstep::cli {
namespace {

class ThreadPool final : public Executor {
public:
    explicit ThreadPool(int threads)
        : limit_(tbb::global_control::max_allowed_parallelism, static_cast<size_t>(threads)), arena_(threads) {}

    void run(int count, Task task, void* context) override {
        arena_.execute([&] { tbb::parallel_for(0, count, [&](int index) { task(context, index); }); });
    }

private:
    tbb::global_control limit_;  ///< Without it, oneTBB stops at the number of cores.
    tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Executor> make_executor(int threads) {
    return threads > 1 ? std::make_unique<ThreadPool>(threads) : nullptr;
}

}  // namespace fixstep::cli
