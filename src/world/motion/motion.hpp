#pragma once

#include <array>
#include <cstdint>

#include "move/slide.hpp"
#include "world/bodies.hpp"

namespace fixstep {

struct Engine;

/// How many contacts a body of a world may have in one tick. It stays at the last.
inline constexpr size_t touches_a_tick = 4;

/// The result of a body's latest slide, which only that body's own task reads or writes.
struct Outcome {
    Vec2 end;
    Vec2 velocity;
    uint8_t touch_count = 0;
    uint8_t force = 0;        ///< Its weight, or that of the heaviest body that pushes it.
    uint16_t push_depth = 0;  ///< 1 if that body pushes it directly, 2 if through another, and so on.
    std::array<Touch, touches_a_tick> touches;

    [[nodiscard]] std::span<const Touch> touched() const { return {touches.data(), touch_count}; }
};

/// What other bodies see of an outcome. It changes only between rounds, so no body's result depends on their order.
struct Announcement {
    Vec2 velocity;
    uint8_t corner_count = 0;
    uint8_t force = 0;
    uint8_t slides = 0;  ///< How often it has slid among the other bodies in this tick.
    uint16_t push_depth = 0;
    int32_t round = 0;  ///< In which it last did.
    std::array<Corner, touches_a_tick> corners;
};

/// The move pass's working memory. None of it outlives the tick's events.
struct Motion {
    VectorColumns step;  ///< What each body wants to move by.
    VectorColumns end;   ///< Where it has announced that it ends.
    SlotSet near_level;  ///< The bodies that may meet the level or the limits.
    SlotSet slid;        ///< The bodies that have an outcome and an announcement. The rest make their whole step.
    Outcome* outcomes = nullptr;
    Announcement* announcements = nullptr;
    Offset up;                 ///< As `Probe::up`.
    bool has_pushers = false;  ///< Whether weights differ.
    int64_t settling_speed = 0;
    int32_t any_flags = 0;                         ///< The bits that some body's flags have.
    std::array<int32_t, 2>* task_flags = nullptr;  ///< What each task of `plan_steps` returned.

    /// By rank: the bounds of each track, in units of 4 raw. They are inside out for a body in the grid's tree.
    VectorColumns low;
    VectorColumns high;
    SlotSet moving;                        ///< By rank.
    int32_t* tree_item = nullptr;          ///< By rank, of a body in the tree.
    bool is_indexed = false;               ///< Whether those hold for this tick.
    int32_t* is_waiting = nullptr;         ///< By rank: whether it is in `waiting`.
    std::array<int32_t*, 2> waiting = {};  ///< The ranks that slide in this round, and in the next.

    void allocate(Arena& arena, int32_t capacity);

    [[nodiscard]] Track track(const Bodies& bodies, int32_t slot) const {
        const Announcement& told = announcements[slot];
        return {bodies.position.offset(slot),
                end.offset(slot),
                {told.corners.data(), slid.has(slot) ? told.corner_count : size_t{0}}};
    }

    [[nodiscard]] uint8_t force(const Bodies& bodies, int32_t slot) const {
        return slid.has(slot) ? announcements[slot].force : bodies.weight(slot);
    }

    /// Makes a body's outcome the one that others see.
    void announce(int32_t slot);
};

/// The fourth pass: sweeps every body against the level and the others.
void move_bodies(Engine& engine);

/// Puts the bodies where the move pass left them, once the events pass has seen the tracks.
void finish_moves(Engine& engine);

}  // namespace fixstep
