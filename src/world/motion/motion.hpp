#pragma once

#include <array>
#include <cstdint>

#include "base/shared_value.hpp"
#include "move/slide.hpp"
#include "world/bodies.hpp"

namespace fixstep {

struct Engine;

/// How many contacts a body of a world may have in one tick. It stays at the last.
inline constexpr size_t touches_a_tick = 4;

/// What `plan_steps` finds among some of the bodies.
struct StepSummary {
    int32_t any_flags = 0;     ///< The bits that some body's flags have.
    int32_t every_flags = -1;  ///< The bits that all have.
    int32_t longest_short_step = 0;
    bool has_long_steps = false;
    bool has_moves = false;

    void add(const StepSummary& other) {
        any_flags |= other.any_flags;
        every_flags &= other.every_flags;
        longest_short_step = std::max(longest_short_step, other.longest_short_step);
        has_long_steps = has_long_steps || other.has_long_steps;
        has_moves = has_moves || other.has_moves;
    }
};

/// The bodies within reach of a short step. If they do not all fit, the grid is asked each time.
struct NeighbourList {
    uint32_t count;
    std::array<int32_t, 11> ranks;
};

/// The result of a body's latest slide, which only that body's own task reads or writes.
struct Outcome {
    Vec2 end;
    Vec2 velocity;
    uint8_t touch_count = 0;
    uint8_t tries = 0;        ///< How often it has chosen among the other bodies in this tick.
    uint16_t force = 0;       ///< Its strength, or that of the heaviest body that pushes it.
    uint16_t push_depth = 0;  ///< 1 if that body pushes it directly, 2 if through another, and so on.
    std::array<Touch, touches_a_tick> touches;

    [[nodiscard]] std::span<const Touch> touched() const { return {touches.data(), touch_count}; }
};

/// What other bodies see of an outcome. It changes only between rounds, so no body's result depends on their order.
struct Announcement {
    Vec2 velocity;
    uint8_t corner_count = 0;
    uint8_t tries = 0;
    uint16_t force = 0;
    uint16_t push_depth = 0;
    int32_t round = 0;  ///< Of its latest try.
    union {
        std::array<Corner, touches_a_tick> corners;
        NeighbourList neighbours;  ///< A short step has no corners. This is for the body's own task alone.
    };
};

/// The move pass's working memory. None of it outlives the tick's events.
struct Motion {
    VectorColumns step;  ///< What each body wants to move by.
    VectorColumns end;   ///< Where it has announced that it ends.
    SlotSet is_short;    ///< The bodies that slide, have the usual weight and step no further than they are thick.
    std::array<SlotSet, 2> clamped;  ///< Those of them that a tile's side stopped along x, and along y.
    SlotSet near_level;              ///< The other bodies that may meet the level or the limits.
    SlotSet slid;                    ///< The bodies that have an outcome and an announcement.
    /// Those are handed out in order of need, since the few that a tick uses then stay in the cache.
    int32_t* record_index = nullptr;
    int32_t record_count = 0;
    Outcome* outcomes = nullptr;
    Announcement* announcements = nullptr;

    StepSummary summary;
    StepSummary* task_summaries = nullptr;
    Offset up;  ///< As `Probe::up`.
    int64_t settling_speed = 0;
    bool has_pushers = false;  ///< Whether weights differ.
    bool is_uniform = false;   ///< Whether every two bodies collide.
    bool has_swept = false;    ///< Whether something may have moved that short steps did not see.
    int32_t round = 0;

    /// The rest is by rank, and holds for this tick only if `is_indexed`.
    bool is_indexed = false;
    /// The bounds of each track, in units of 4 raw. They are inside out for a body in the grid's tree.
    VectorColumns low;
    VectorColumns high;
    VectorColumns step_by_rank;            ///< As announced. A body in the tree keeps its item in `x` instead.
    SlotSet unsettled;                     ///< A pair needs checking only if one of the two is in this.
    int32_t* is_waiting = nullptr;         ///< Whether it is in `waiting`.
    std::array<int32_t*, 2> waiting = {};  ///< The ranks that choose in this round, and in the next.

    void allocate(Arena& arena, int32_t capacity);

    /// Gives a body its outcome and announcement, unless it has slid already.
    void make_record(int32_t slot, bool is_shared) {
        if (!slid.has(slot)) record_index[slot] = increment_shared(is_shared, record_count);
    }
    [[nodiscard]] Outcome& outcome(int32_t slot) const { return outcomes[record_index[slot]]; }
    [[nodiscard]] Announcement& announcement(int32_t slot) const { return announcements[record_index[slot]]; }

    [[nodiscard]] Track track(const Bodies& bodies, int32_t slot) const {
        Track result{bodies.position.offset(slot), end.offset(slot)};
        if (slid.has(slot)) result.corners = {announcement(slot).corners.data(), announcement(slot).corner_count};
        return result;
    }

    [[nodiscard]] uint16_t force(const Bodies& bodies, int32_t slot) const {
        return slid.has(slot) ? announcement(slot).force : bodies.strength(slot);
    }
    [[nodiscard]] uint16_t push_depth(int32_t slot) const { return slid.has(slot) ? announcement(slot).push_depth : 0; }

    [[nodiscard]] uint8_t tries(int32_t slot) const { return slid.has(slot) ? announcement(slot).tries : 0; }
    [[nodiscard]] int32_t round_of(int32_t slot) const { return slid.has(slot) ? announcement(slot).round : 0; }
    [[nodiscard]] bool is_clamped(int32_t slot) const { return clamped[0].has(slot) || clamped[1].has(slot); }

    /// What is left of a body's velocity on the track that it has announced.
    [[nodiscard]] Offset velocity(const Bodies& bodies, int32_t slot) const {
        if (slid.has(slot)) return to_offset(announcement(slot).velocity);
        return {clamped[0].has(slot) ? 0 : bodies.velocity.x[slot], clamped[1].has(slot) ? 0 : bodies.velocity.y[slot]};
    }

    /// The whole move that a body wants.
    [[nodiscard]] Probe probe(const Bodies& bodies, int32_t slot) const {
        return bodies.probe(slot, step.offset(slot), up);
    }

    /// Where all steps are short the index keeps their first bounds, so a search for final tracks has to look further.
    [[nodiscard]] Probe widened(Probe probe) const {
        probe.hull.radius += summary.longest_short_step;
        return probe;
    }

    /// Makes a body's outcome the one that others see.
    void announce(int32_t slot);
};

/// The fourth pass: sweeps every body against the level and the others.
void move_bodies(Engine& engine);

/// Puts the bodies where the move pass left them, once the events pass has seen the tracks.
void finish_moves(Engine& engine);

}  // namespace fixstep
