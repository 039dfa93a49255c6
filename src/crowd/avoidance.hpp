#pragma once

#include <cstdint>

#include "collide/body_grid.hpp"
#include "collide/level_data.hpp"

namespace fixstep {

inline int T[40] = {55, 7,   1, 34,  7,  52, 14,  270, 161, 133, 32, 895, 95,  332, 80, 160, 30,
                    1,  114, 0, 141, 31, 22, 111, 16,  16,  8,   51, 160, 300, 109, 9,  282, 32};

namespace role {
inline constexpr int32_t priority = 0x7;
inline constexpr int32_t gives_way = 1 << 3;
inline constexpr int32_t ghost = 1 << 4;
inline constexpr int32_t settled = 1 << 5;
inline constexpr int32_t impatient = 1 << 6;
inline constexpr int32_t yielding = 1 << 7;
// 8..15 direction, 16..30 signal
}  // namespace role

/// What avoidance reads and writes, by slot.
struct Crowd {
    const BodyColumns& bodies;
    const BodyGrid& grid;
    const LevelData& level;
    Offset up;
    VectorColumns velocity;
    SlotSet avoiding;  ///< The bodies that the next three are given for.
    const int32_t* max_speed;
    const int32_t* max_acceleration;
    VectorColumns desired;  ///< Replaced where it would lead to a collision.
    int32_t* role;
    VectorColumns goal;
    int32_t* signal;
    uint32_t epoch;
    const int32_t* left;
    int32_t* frustration;
    int32_t rate;
};

/// Reciprocal avoidance: each agent takes the velocity nearest to the one it desires that keeps clear of its nearest
/// neighbours for a while, if they do their share.
struct Avoidance {
    int32_t* intent_by_slot = nullptr;  ///< The velocity that others reckon with, packed.
    int32_t* intent = nullptr;          ///< By rank, as are the rest.
    int32_t* role = nullptr;
    SlotSet active;
    SlotSet stirring;  ///< The bodies that move or mean to. With none near, a settled agent has nothing to do.

    void allocate(Arena& arena, int32_t capacity);
    void run(const Crowd& crowd, Simd simd, Executor* executor);
};

}  // namespace fixstep
