#pragma once

// Movers that can only go the way they face. These take the place of `accelerate` and `align`: the acceleration limit
// binds along the heading, and the velocity turns with it. To land exactly, they may slip 4 raw units a tick sideways.

#include <optional>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

/// A vehicle's state for this tick, before it moves.
struct VehicleState {
    Vec2 velocity{};
    Angle heading{};
    Fixed turn_rate{};
};

/// Turns toward `desired`, and drives only while within `tolerance` degrees of it. At rest it turns to `parked`.
[[nodiscard]] VehicleState drive_tank(const Mover& mover, Vec2 desired, Fixed tolerance = 10_fx,
                                      std::optional<Aim> parked = {});

/// Steers toward `desired` on a curve no tighter than `turning_radius`, so it cannot turn on the spot. Given the
/// `destination` that it is heading for, it backs up when that lies inside its turning circle.
[[nodiscard]] VehicleState drive_car(const Mover& mover, Vec2 desired, Fixed turning_radius,
                                     std::optional<Vec2> destination = {});

}  // namespace fixstep
