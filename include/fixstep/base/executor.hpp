#pragma once

namespace fixstep {

/// Lends the game's threads to a world. The results are the same with any number of threads, or none.
class Executor {
public:
    using Task = void (*)(void* context, int index);

    virtual ~Executor() = default;

    /// Calls `task(context, index)` once for each index below `count`, in any order and on any threads, and returns
    /// when all have finished.
    virtual void run(int count, Task task, void* context) = 0;
};

}  // namespace fixstep
