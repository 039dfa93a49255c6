#pragma once

#include <algorithm>

#include <fixstep/base/executor.hpp>

#include "base/shared_value.hpp"

namespace fixstep {

/// Calls `work(begin, end)` on ranges that together cover [0, count), each starting at a multiple of `grain`.
/// Results must not depend on how the ranges fall.
template <class Work>
void parallel_for(Executor* executor, int count, int grain, const Work& work) {
    if (!has_atomics || executor == nullptr || count <= grain) {
        if (count > 0) work(0, count);
        return;
    }
    auto task = [&](int index) { work(index * grain, std::min(count, (index + 1) * grain)); };
    executor->run((count + grain - 1) / grain,
                  [](void* context, int index) { (*static_cast<decltype(task)*>(context))(index); }, &task);
}

}  // namespace fixstep
