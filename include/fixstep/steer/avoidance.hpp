#pragma once

// These take the velocity that other behaviours ask for, and bend it only as far as needed. So they need no weight,
// and with nothing in the way they return it unchanged.

#include <span>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

/// Passes `margin` clear of the round things that the mover would meet within `horizon` seconds, going by their
/// velocities. An obstacle is one at rest. Two movers that meet head-on each turn toward their own -y side.
[[nodiscard]] Vec2 avoid_collisions(const Mover& mover, Vec2 desired, std::span<const Observed> others, Fixed horizon,
                                    Fixed margin);

/// The game's ray or shape cast.
class Feeler {
public:
    /// How much of the way is clear, from 0 to 1.
    [[nodiscard]] virtual Fixed clear_share(Vec2 from, Vec2 to) const = 0;

protected:
    Feeler() = default;
    ~Feeler() = default;
};

/// Turns to the nearest direction that is clear for `horizon` seconds, keeping to the side that it has begun to take.
/// If none is, it takes the clearest and slows. It casts once when the way is clear, and at most 27 times.
[[nodiscard]] Vec2 avoid_walls(const Mover& mover, Vec2 desired, const Feeler& feeler, Fixed horizon);

}  // namespace fixstep
