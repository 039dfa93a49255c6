#pragma once

// The stages of the move pass, in order.

#include "world/engine.hpp"

namespace fixstep {

/// Applies drive and gravity, and sets each body's step, its unhindered end and whether it is near the level.
/// `begin` is a multiple of 32. Returns the bits that any of their flags has, and those that all have.
std::array<int32_t, 2> plan_steps(Engine& engine, int32_t begin, int32_t end);

/// Slides one body into its outcome: against the level alone if `rank` is negative, and otherwise among the others.
void slide_body(Engine& engine, int32_t slot, int32_t rank);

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

/// Finds each pair outside the tree whose tracks' bounds meet and whose lower rank is from `begin` to `end`, unless
/// neither moves.
void find_close_ranks(const Engine& engine, int32_t begin, int32_t end, CloseRankSink& sink);

/// Slides bodies again, in rounds, until no two tracks conflict.
void settle_conflicts(Engine& engine);

}  // namespace fixstep
