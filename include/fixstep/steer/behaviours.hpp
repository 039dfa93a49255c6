#pragma once

// Behaviours toward a point or a target. A linear one gives the velocity to ask for, never above the top speed, and an
// angular one gives an `Aim`. One that has nothing to ask gives nothing, so that a lower priority can speak.

#include <optional>
#include <span>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

/// The velocity of that speed from one point toward another, or zero if they are the same.
[[nodiscard]] Vec2 toward(Vec2 from, Vec2 to, Fixed speed);

/// Straight at the point at top speed, without braking.
[[nodiscard]] Vec2 seek(const Mover& mover, Vec2 point);

/// Straight away from the point, while it is nearer than `range`. From the point itself, the way the mover faces.
[[nodiscard]] std::optional<Vec2> flee(const Mover& mover, Vec2 point, Fixed range = Fixed::max());

/// Seeks the place where the target can be caught, looking at most `horizon` seconds ahead.
[[nodiscard]] Vec2 pursue(const Mover& mover, const Observed& target, Fixed horizon = 2_fx);

/// Flees from where a threat nearer than `range` is going to be.
[[nodiscard]] std::optional<Vec2> evade(const Mover& mover, const Observed& threat, Fixed range = Fixed::max(),
                                        Fixed horizon = 2_fx);

/// Arrives on a point that moves and turns with the leader, and stays on it. The offset's x is the leader's forward.
[[nodiscard]] Vec2 offset_pursuit(const Mover& mover, const Observed& leader, Vec2 offset = {});

/// Arrives and stays between two targets, `share` of the way from the first to the second.
[[nodiscard]] Vec2 interpose(const Mover& mover, const Observed& first, const Observed& second, Fixed share = 0.5_fx);

/// The spot behind a round obstacle, as the threat sees it, that leaves the mover `margin` clear of it.
[[nodiscard]] Vec2 hiding_spot(const Mover& mover, const Observed& threat, const Observed& obstacle, Fixed margin);

/// Goes round to the nearest hiding spot, and arrives on it. With no obstacle, it evades.
[[nodiscard]] Vec2 hide(const Mover& mover, const Observed& threat, std::span<const Observed> obstacles, Fixed margin);

/// The same velocity, as far as the top speed allows.
[[nodiscard]] Vec2 match_velocity(const Mover& mover, Vec2 velocity);

struct Wander {
    Fixed turn_rate = 180_fx;  ///< The sharpest bend, in degrees a second.
    Fixed period = 1_fx;       ///< Seconds from one random bend to the next.
};

/// Roams at top speed along smooth random bends. It keeps no state: the bend is a function of the seed and the tick.
[[nodiscard]] Vec2 wander(const Mover& mover, const Wander& settings, uint64_t seed, uint32_t tick);

/// Keeps facing a target while both move, without lag. Nothing if they are in one place.
[[nodiscard]] std::optional<Aim> face(const Mover& mover, const Observed& target);

/// Faces along the velocity. Nothing below an eighth of the top speed, so that a landing causes no twitch.
[[nodiscard]] std::optional<Aim> look_where_going(const Mover& mover);

}  // namespace fixstep
