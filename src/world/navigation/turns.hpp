#pragma once

#include <cstdint>

#include <fixstep/math/vec2.hpp>

#include "base/state_walker.hpp"
#include "navigate/passage.hpp"

namespace fixstep {

/// A narrow way that is being kept clear for one direction.
struct PassageTurn {
    int32_t leader = 0;  ///< The slot of the agent that it was begun for.
    Vec2 ahead;          ///< Where the first of those in its way stood.
    Vec2 behind;         ///< The next cell, on the side where nobody has to wait.
    /// The leader is ahead too. It backs out, lets those in its way come out after it, and then goes in first.
    uint32_t is_swap = 0;
    uint32_t first_tick = 0;
};

/// The turns that agents are taking at narrow ways.
struct Turns {
    PassageTurn* list = nullptr;
    int32_t count = 0;
    int32_t capacity = 0;
    /// Travelling agents that have left their routes to let others by. Their targets are where they wait.
    SlotSet waiting;
    SlotSet reminded;  ///< Those that some turn has told to wait in this round of the rota. The rest then go on.

    Passage passage;  ///< Not state.

    void allocate(Arena& arena, int32_t max_bodies) {
        capacity = max_bodies / 64 + 2;
        list = arena.take<PassageTurn>(capacity);
        waiting.allocate(arena, max_bodies);
        reminded.allocate(arena, max_bodies);
    }

    void walk(StateWalker& walker, int32_t end, int32_t max_bodies) {
        walker.count("turn count", count, capacity);
        walker.rows("turns", list, count);
        walker.set("waiting a turn", waiting, end, max_bodies);
        walker.set("told to wait", reminded, end, max_bodies);
    }
};

}  // namespace fixstep
