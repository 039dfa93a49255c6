#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <fixstep/math/angle.hpp>
#include <fixstep/move/surroundings.hpp>

namespace fixstep {

/// How a character treats the ground. A distance of 0 switches its feature off.
struct CharacterDef {
    Angle slope_limit = Angle::from_degrees(Fixed::from_int(50));  ///< The steepest ground, from 0° to 85°.
    /// The highest step that it walks up. By default a quarter of its height.
    std::optional<Fixed> step_height{};
    /// The deepest step that it walks down without leaving the ground. By default a quarter of its height.
    std::optional<Fixed> snap_distance{};
    /// How far it is moved aside to pass the corner of a ceiling. By default a quarter of its width.
    std::optional<Fixed> corner_nudge{};
    /// No gravity and no ground: everything is a wall, and the nudge works along both axes.
    bool top_down = false;

    friend constexpr bool operator==(const CharacterDef&, const CharacterDef&) = default;
};

/// What a character met in its last tick.
struct CharacterState {
    bool grounded = false;
    bool on_one_way = false;  ///< Whether it can drop through its ground.
    bool on_wall = false;     ///< It was stopped by a wall, or by a slope past its limit.
    bool on_ceiling = false;
    Target ground{};
    Vec2 ground_normal{};
    Vec2 wall_normal{};
    /// Added to its own velocity: that of the platform under it, or in the air the sideways part of the one it left.
    Vec2 carried{};
    int32_t ticks_in_air = 0;  ///< For a jump that is allowed a little late.

    friend constexpr bool operator==(const CharacterState&, const CharacterState&) = default;
};

/// A character without a world. It is plain data: copy it to save it.
struct Character {
    Vec2 position{};  ///< The centre.
    Shape shape{};
    /// Its own, in units a second. Set the sideways part to walk, and the upward part to jump.
    Vec2 velocity{};
    CharacterDef def{};
    Layers collides_with = all_layers;
    Fixed gravity_scale = Fixed::from_int(1);
    Fixed max_fall_speed = Fixed::max();
    bool frozen = false;    ///< Stays put, and keeps its velocity for later.
    bool dropping = false;  ///< Passes through one-way surfaces in the next step, which clears this.
    CharacterState state{};
};

/// One tick. `gravity` pulls against `surroundings.up`. The ground is remembered by its index, so keep the obstacles in
/// one order from tick to tick.
Result<Moved> step(Character& character, const Surroundings& surroundings, Fixed gravity, int32_t tick_rate = 60,
                   std::span<Hit> hits = {}, ResponseRule rule = {});

}  // namespace fixstep
