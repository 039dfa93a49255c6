#pragma once

#include <cstdint>

#include "base/state_walker.hpp"

namespace fixstep {

/// How each travelling agent is getting on. The events pass keeps it, and avoidance reads it.
struct Progress {
    SlotSet arrived;  ///< Within its radius of the goal, or at rest in a pack round it.
    SlotSet stuck;

    void allocate(Arena& arena, int32_t capacity) {
        arrived.allocate(arena, capacity);
        stuck.allocate(arena, capacity);
    }

    void walk(StateWalker& walker, const SlotSet& /*travelling*/, int32_t end, int32_t capacity) {
        walker.set("arrived", arrived, end, capacity);
        walker.set("stuck", stuck, end, capacity);
    }

    /// Call this whenever a slot joins or leaves `Navigation::travelling`, or gets a new order.
    void restart(int32_t slot) {
        arrived.remove(slot);
        stuck.remove(slot);
    }
};

}  // namespace fixstep
