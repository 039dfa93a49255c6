#pragma once

// A formation is a leader, and a slot beside it for each member, who keeps to it by `offset_pursuit`.

#include <cstdint>
#include <span>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

enum class FormationShape : int32_t {
    line,    ///< Abreast, with the leader in the middle.
    column,  ///< One behind another.
    wedge,   ///< A V with the leader at its point.
    circle,  ///< Round the leader.
    box,     ///< Ranks, with the leader in the middle of the first.
};

/// Fills `slots` with offsets from the leader, whose forward is +x. Neighbours are at least `spacing` apart.
void lay_out_slots(FormationShape shape, Fixed spacing, std::span<Vec2> slots);

inline constexpr int32_t most_formation_members = 256;

/// Reorders `slots` so that member i takes slot i and no two straight paths cross. Both are in one frame. There may be
/// more slots than members, and at most `most_formation_members`.
Status assign_slots(std::span<const Vec2> members, std::span<Vec2> slots);

/// The share of its speed that a leader should keep when the furthest member is `lag` from its slot: all of it up to
/// `slack`, falling to `slowest` at twice that.
[[nodiscard]] Fixed leader_pace(Fixed lag, Fixed slack, Fixed slowest = {});

}  // namespace fixstep
