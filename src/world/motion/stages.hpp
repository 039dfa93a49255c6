#pragma once

// The stages of the move pass, in order.

#include "world/engine.hpp"

namespace fixstep {

/// The stages that go by slot hand out this many at a time.
inline constexpr int32_t slots_a_task = 512;

/// What the kernel of `plan_steps` is told.
struct PlanSetting {
    TileGrid tiles;  ///< A copy, which is nearer at hand.
    Vec2 fall;       ///< What gravity adds to a velocity.
    bool hastens;    ///< Whether that or a drive changes any.
};

/// Applies drive and gravity, sets each body's step and end, and stops short steps at the flat sides of solid tiles.
/// `begin` is a multiple of 32.
StepSummary plan_steps(Engine& engine, int32_t begin, int32_t end);

/// Slides one body into its outcome: against the level, and perhaps among the other bodies. `row` is a
/// character's, and otherwise null.
void slide_body(const Engine& engine, int32_t slot, const CharacterRow* row, bool among_bodies, Outcome& outcome);

/// Repairs a slide's outcome against the others' announced tracks: by moving its end a few raw units and, if it
/// `may_cut`, by stopping it sooner. Returns whether that was needed and enough.
bool mend_track(const Engine& engine, int32_t slot, bool may_cut, Outcome& outcome);

/// The rest of the stages, for bodies that may meet each other.
void settle_conflicts(Engine& engine);

/// Records the bounds of every track in the grid.
void index_tracks(Engine& engine);

/// A rank, and which of a block of ranks from `first` have bounds that meet its own.
struct CloseRanks {
    int32_t first;
    int32_t other;
    uint32_t lanes;
};

class CloseRankSink {
public:
    virtual void take(std::span<const CloseRanks> found) = 0;

protected:
    ~CloseRankSink() = default;
};

/// Finds at least each pair of short steps whose bounds meet and whose lower rank is from `begin` to `end`, unless
/// both are settled.
void find_close_ranks(const Engine& engine, int32_t begin, int32_t end, CloseRankSink& sink);

/// These two have bodies choose again until no two tracks conflict: first among those that take short steps, then all.
void settle_short_steps(Engine& engine);
void settle_sweeps(Engine& engine);

}  // namespace fixstep
