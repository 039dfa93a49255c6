#pragma once

#include <cstdint>

#include "base/state_walker.hpp"
#include "crowd/avoidance.hpp"

namespace fixstep {

struct Engine;

/// How each agent is getting on among the others. The events pass keeps it, and avoidance reads it.
struct Progress {
    // Of travelling agents.
    SlotSet arrived;  ///< Within its radius of the goal, or at rest in a pack round it.
    SlotSet settled;  ///< Arrived, and no longer trying to get nearer.
    SlotSet stuck;
    SlotSet reported;  ///< Its arrival has been announced, which happens once for each order.
    /// The ticks since it last made headway, above the low 16 bits of the distance that it then had left, in steps of
    /// about a quarter of a headway. Zero before the first tick of an order.
    int32_t* record = nullptr;

    SlotSet mingling;  ///< The agents that took part in the last tick's avoidance.
    int32_t* mood = nullptr;

    /// Agents with no order that have stepped aside. They go back to `Navigation::goal`, which is otherwise unused for
    /// them, unless the game gives them some other velocity than the one kept in `Navigation::target`.
    SlotSet displaced;

    /// The bodies that have been made, moved or altered since the last tick's avoidance, other than by their own steps.
    SlotSet changed;
    /// Whether a change may concern agents at rest anywhere, as when one that others settled against has gone.
    int32_t wakes_all = 0;

    // Not state.
    /// The agents at full rest that nothing has disturbed. The passes that steer, and the last, pass them over.
    SlotSet asleep;
    SlotSet idle;                                    ///< The agents with no order that avoidance may move in this tick.
    SlotSet news;                                    ///< The agents that have just arrived or got stuck.
    SlotSet stirring, stirring_ranks, roused_ranks;  ///< For `CrowdScratch`.

    void allocate(Arena& arena, int32_t capacity);
    void walk(StateWalker& walker, const Engine& engine);

    /// Whether it all but touches another body.
    [[nodiscard]] bool is_crowded(int32_t slot) const {
        return mingling.has(slot) && (mood[slot] & mood::crowded) != 0;
    }
    [[nodiscard]] int32_t ticks_stalled(int32_t slot) const { return record[slot] >> 16; }

    /// Forgets how near it has been, since its route is now a longer one.
    void measure_afresh(int32_t slot) { record[slot] = 0; }

    /// Call this whenever a slot joins or leaves `Navigation::travelling`, or gets a new order.
    void restart(int32_t slot) {
        for (SlotSet* set : {&arrived, &settled, &stuck, &reported, &displaced}) set->remove(slot);
        measure_afresh(slot);
    }

    void note_change(int32_t slot) {
        changed.add(slot);
        if (settled.has(slot)) wakes_all = 1;
    }

    /// The body is about to be destroyed.
    void forget(int32_t slot) {
        note_change(slot);
        restart(slot);
        mingling.remove(slot);
    }
};

/// Before steering: sets `asleep`.
void find_sleepers(Engine& engine);

/// The third pass: replaces the desired velocities that would lead agents into each other.
void avoid(Engine& engine);

/// Part of the last pass: decides who has arrived and who is stuck.
void track_progress(Engine& engine);

}  // namespace fixstep
