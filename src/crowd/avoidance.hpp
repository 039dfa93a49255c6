#pragma once

// Reciprocal avoidance: each agent takes the velocity nearest to the one it desires that keeps clear of its nearest
// neighbours for a while, if they do their share. It may be coarse, since the move pass has the last word.

#include <array>
#include <cstdint>

#include "collide/body_grid.hpp"
#include "collide/level_data.hpp"

namespace fixstep {

/// What the caller says of each body.
namespace role {
inline constexpr int32_t gives_way = 1 << 0;  ///< It is an agent. Any other body is simply gone round.
inline constexpr int32_t ghost = 1 << 1;      ///< It passes through others.
inline constexpr int32_t resting = 1 << 2;    ///< It is where it wants to be, and makes way for those who are not.
inline constexpr int32_t settled = 1 << 3;    ///< It also desires no velocity, and stands firm for its own pack.
inline constexpr int32_t newcomer = 1 << 7;   ///< It has just come or been changed, so those round it take a look.
inline constexpr int32_t has_goal = 1 << 4;
inline constexpr int32_t by_goal = 1 << 5;         ///< It is within twice its size of it.
inline constexpr int32_t bound_for_bend = 1 << 6;  ///< Its route goes round something, so a crowd ahead is a queue.
inline constexpr int32_t shown = (1 << 7) - 1;     ///< The bits that its neighbours see.
inline constexpr int32_t may_claim = 1 << 8;       ///< It has been held up long enough to claim the right of way.
inline constexpr int32_t stuck = 1 << 9;
inline constexpr int32_t excepted = 1 << 10;  ///< It may pass through some of those that its layers accept.
}  // namespace role

/// What an agent remembers from tick to tick, in one word that starts as zero.
namespace mood {
inline constexpr int32_t frustration = (1 << 12) - 1;  ///< The share of its desired speed that it has lately lost.
inline constexpr int32_t overlapping = 1 << 12;
inline constexpr int32_t crowded = 1 << 13;    ///< It all but touches another body.
inline constexpr int32_t supported = 1 << 14;  ///< One such is settled, has the same goal and is nearer to it.
inline constexpr int32_t yielding = 1 << 15;   ///< The claim to right of way, in the next 15 bits, is against it.
inline constexpr int claim_shift = 16;
inline constexpr int32_t claim = 0x7FFF << claim_shift;
inline constexpr int32_t shares_goal = INT32_MIN;  ///< One that it all but touches has the same goal.
}  // namespace mood

/// Says whether two bodies get in each other's way, when either has `role::excepted`.
struct Exceptions {
    bool (*block)(const void* context, int32_t first, int32_t second) = nullptr;  ///< Null if no body has that role.
    const void* context = nullptr;
};

/// What avoidance reads and writes, by slot.
struct Crowd {
    const BodyColumns& bodies;

    const LevelData& level;
    VectorColumns velocity;
    const int32_t* role;
    /// From `manners_shift`: 3 bits of priority, then 4 of team. Null if all bodies are alike in both.
    const int32_t* manners = nullptr;
    int manners_shift;
    Exceptions exceptions;

    // These matter only for agents.
    const int32_t* max_speed;
    const int32_t* max_acceleration;
    VectorColumns goal;
    const int32_t* distance_left;  ///< In units of 4 raw. Zero for one that is settled.
    VectorColumns desired;         ///< Replaced where it would lead to a collision.
    int32_t* mood;

    uint32_t tick;
    int32_t tick_rate;
};

/// Memory that avoidance may overwrite.
struct CrowdScratch {
    /// By slot, all that neighbours need of a body, in four words: its position in units of 2 raw, its stance and its
    /// packed velocity.
    int32_t* rows;
    int32_t* desired;       ///< Packed.
    int32_t* reach;         ///< Its top speed and its look.
    VectorColumns centres;  ///< By rank: the grid's positions, or room for a copy of them.
    SlotSet stirring;       ///< The bodies that move or mean to.
    SlotSet stirring_ranks;
    SlotSet roused_ranks;  ///< The result: the other agents that had to take notice of those.
};

/// The first step, for a range of slots that begins at a multiple of 32. It needs no grid, manners or exceptions. If it
/// leaves `stirring` empty, there is nothing to avoid.
void read_intentions(const Crowd& crowd, const CrowdScratch& scratch, Simd simd, int32_t begin, int32_t end);

/// Whether a body stirs within sight of a settled agent whose rank is from `first` to before `end`.
bool is_anything_astir(const BodyGrid& grid, const CrowdScratch& scratch, int32_t first, int32_t end);

void avoid_collisions(const Crowd& crowd, const BodyGrid& grid, const CrowdScratch& scratch, Simd simd,
                      Executor* executor);

}  // namespace fixstep
