#pragma once

// Arrive and Align, which end exactly on their targets and at rest, and need nothing but the mover's limits.

#include <fixstep/steer/mover.hpp>

namespace fixstep {

/// The velocity to ask for, so as to stop on `target` as soon as the limits allow. With `beyond`, the target is a
/// waypoint, and the mover brakes for a stop that much further along its route.
[[nodiscard]] Vec2 arrive(const Mover& mover, Vec2 target, Fixed beyond = {});

/// The velocity for this tick: the mover's own, moved toward `desired` as far as its acceleration allows.
[[nodiscard]] Vec2 accelerate(const Mover& mover, Vec2 desired);

/// A mover's heading and turn rate after a tick.
struct Turn {
    Angle heading{};
    Fixed turn_rate{};

    friend constexpr bool operator==(Turn, Turn) = default;
};

/// One tick of the fastest turn that ends on `aim` and turning with it. The way round is the shorter one from where
/// the mover could stop, and a tie goes from +x toward +y.
[[nodiscard]] Turn align(const Mover& mover, Aim aim);
[[nodiscard]] inline Turn align(const Mover& mover, Angle heading) { return align(mover, Aim{heading}); }

/// One tick of braking the turn, wherever that leaves the heading.
[[nodiscard]] inline Turn stop_turning(Mover mover) {
    mover.limits.max_turn_rate = {};
    return align(mover, mover.heading);
}

/// The same two with a softer start and finish.
[[nodiscard]] Vec2 arrive(const Mover& mover, Vec2 target, const Ease& ease);
[[nodiscard]] Turn align(const Mover& mover, Aim aim, const Ease& ease);

}  // namespace fixstep
