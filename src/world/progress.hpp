#pragma once

#include <cstdint>

#include "base/state_walker.hpp"
#include "crowd/avoidance.hpp"

namespace fixstep {

struct Engine;

/// How each travelling agent is getting on. The events pass keeps it, and avoidance reads it.
struct Progress {
    SlotSet arrived;  ///< Within its radius of the goal, or at rest in a pack round it.
    SlotSet settled;  ///< Arrived, and no longer trying to get nearer.
    SlotSet stuck;
    int32_t* record = nullptr;   ///< The least distance that it has had left to go, in units of 4 raw.
    int32_t* stalled = nullptr;  ///< Ticks since it last beat that.
    int32_t* signal = nullptr;
    int32_t* left = nullptr;
    int32_t* frustration = nullptr;
    int32_t* role = nullptr;  ///< Not state: what avoidance is told of every body.

    Avoidance avoidance;

    void allocate(Arena& arena, int32_t capacity);
    void walk(StateWalker& walker, const SlotSet& travelling, int32_t end, int32_t capacity);

    /// Call this whenever a slot joins or leaves `Navigation::travelling`, or gets a new order.
    void restart(int32_t slot) {
        arrived.remove(slot);
        settled.remove(slot);
        stuck.remove(slot);
        record[slot] = INT32_MAX;
        stalled[slot] = 0;
    }
};

/// The third pass: replaces the desired velocities that would lead agents into each other.
void avoid(Engine& engine);

/// Part of the last pass: decides who has arrived and who is stuck.
void track_progress(Engine& engine);

}  // namespace fixstep
