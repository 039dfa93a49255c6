#pragma once

#include <array>
#include <cstdint>

#include "world/bodies.hpp"
#include "world/motion/outcome.hpp"

namespace fixstep {

struct Engine;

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

/// The move pass's working memory. None of it outlives the tick's events.
struct Motion {
    VectorColumns step;              ///< What each body wants to move by.
    VectorColumns end;               ///< Where it has announced that it ends.
    SlotSet is_short;                ///< The bodies that slide, and step no further than they are thick.
    std::array<SlotSet, 2> clamped;  ///< Those of them that a tile's side stopped along x, and along y.
    SlotSet near_level;              ///< The other bodies that may meet the level or the limits.
    SlotSet wedged;                  ///< The short steps that had that flag as the pass began.
    SlotSet stirred;    ///< Those beside which something moved that short steps did not see. They do not stay wedged.
    SlotSet reporting;  ///< The bodies that report their contacts.
    SlotSet slid;       ///< The bodies that have announced a record.
    /// Records are handed out in order of need, since the few that a tick uses then stay in the cache.
    int32_t* record_index = nullptr;
    int32_t record_count = 0;
    MoveRecord* records = nullptr;
    PendingMove* pending = nullptr;  ///< Room for two batches.

    StepSummary summary;
    StepSummary* task_summaries = nullptr;
    Offset up;  ///< As `Probe::up`.
    int64_t settling_speed = 0;
    bool has_pushers = false;  ///< Whether weights differ.
    /// Whether two bodies that take short steps may still need a sweep between them, by a rule.
    bool has_odd_pairs = false;
    Layers swept_layers = 0;  ///< Those on which a rule may have a body do other than slide along the level.
    bool is_uniform = false;  ///< Whether every two bodies collide.
    uint16_t round = 0;
    bool needed_grid = false;  ///< In the last tick. It changes when the grid is sorted, and no result.

    /// The rest is by rank, and holds for this tick only if `is_indexed`.
    bool is_indexed = false;
    /// The bounds of each track, in units of 4 raw. They are inside out for a body in the grid's tree.
    VectorColumns low;
    VectorColumns high;
    /// As `BodyGrid::margin`, but for the bodies on `far_layers`. It covers every short step.
    int64_t near_margin = 0;
    Layers far_layers = 0;
    VectorColumns step_by_rank;           ///< As announced. A body in the tree keeps its item in `x` instead.
    int32_t* standing_by_rank = nullptr;  ///< How hard each short step pushes.
    SlotSet unsettled;                    ///< A short pair needs checking only if one of the two is in this.
    SlotSet dormant;                      ///< The short steps that are wedged, and have yet to choose.
    SlotSet has_chosen;                   ///< A short step.
    std::array<SlotSet, 2> waiting;       ///< Those that choose in this round, and in the next. Empty between runs.

    void allocate(Arena& arena, int32_t capacity);

    /// Before the pass runs, the records make room for four words a body, in whole vectors.
    [[nodiscard]] int32_t* spare_rows() const {
        static_assert(sizeof(MoveRecord) >= 8 * sizeof(int32_t));
        return reinterpret_cast<int32_t*>(records);
    }

    /// How many sweeps are chosen together, in a world of so many bodies.
    static constexpr int32_t batch_size(int32_t bodies) { return std::max<int32_t>(bodies / 16, 64); }

    /// Each body near the level has one from the start, since tasks that took them one by one would wait on each other.
    [[nodiscard]] bool has_record(int32_t slot) const { return near_level.has(slot) || slid.has(slot); }
    void make_record(int32_t slot) {
        if (!has_record(slot)) record_index[slot] = record_count++;
    }
    [[nodiscard]] MoveRecord& record(int32_t slot) const { return records[record_index[slot]]; }
    [[nodiscard]] Announcement& announcement(int32_t slot) const { return record(slot).announcement; }
    [[nodiscard]] Outcome outcome(int32_t slot) const { return record(slot).read(end[slot]); }

    [[nodiscard]] Track track(const Bodies& bodies, int32_t slot) const {
        Track result{bodies.position.offset(slot), end.offset(slot)};
        if (slid.has(slot)) result.corners = announcement(slot).bends();
        return result;
    }

    [[nodiscard]] uint16_t force(const Bodies& bodies, int32_t slot) const {
        return slid.has(slot) ? announcement(slot).force : bodies.strength(slot);
    }
    [[nodiscard]] uint16_t push_depth(int32_t slot) const { return slid.has(slot) ? announcement(slot).push_depth : 0; }

    [[nodiscard]] uint8_t tries(int32_t slot) const { return slid.has(slot) ? announcement(slot).tries : 0; }
    [[nodiscard]] int32_t round_of(int32_t slot) const { return slid.has(slot) ? announcement(slot).round : 0; }

    /// What is left of a body's velocity on the track that it has announced.
    [[nodiscard]] Offset velocity(const Bodies& bodies, int32_t slot) const {
        if (slid.has(slot)) return to_offset(announcement(slot).velocity);
        return {clamped[0].has(slot) ? 0 : bodies.velocity.x[slot], clamped[1].has(slot) ? 0 : bodies.velocity.y[slot]};
    }

    /// The whole move that a body wants.
    [[nodiscard]] Probe probe(const Bodies& bodies, int32_t slot) const {
        return bodies.probe(slot, step.offset(slot), up);
    }

    /// Makes an outcome the one that others see, at once.
    void announce(int32_t slot, const Outcome& outcome);
};

/// The fourth pass: sweeps every body against the level and the others.
void move_bodies(Engine& engine);

/// Puts the bodies where the move pass left them, once the events pass has seen the tracks.
void finish_moves(Engine& engine);

}  // namespace fixstep
