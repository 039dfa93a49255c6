#pragma once

// Moves without a world.

#include <span>

#include <fixstep/move/surroundings.hpp>

namespace fixstep {

struct Collider {
    Vec2 position{};  ///< The centre.
    Shape shape{};
    Vec2 velocity{};  ///< In any unit. It does not move the collider, but loses at each contact what the motion does.
    Response response = Response::slide;     ///< Where there is no rule.
    Fixed restitution = Fixed::from_int(1);  ///< 0 to 1: the share of its closing speed that a bounce returns.
    Layers collides_with = all_layers;
};

/// Moves it toward a point. `hits` gets what it hit or crossed, earliest first.
Result<Moved> move(Collider& collider, Vec2 to, const Surroundings& surroundings, std::span<Hit> hits = {},
                   ResponseRule rule = {});

/// What `move` would do.
[[nodiscard]] Result<Moved> try_move(const Collider& collider, Vec2 to, const Surroundings& surroundings,
                                     std::span<Hit> hits = {}, ResponseRule rule = {});

/// Takes it out of what it overlaps by a short way, and returns whether it is now clear. If it finds no clear place
/// within `reach`, it stays. The default reach is twice its longer side. Obstacles count where they begin.
Result<bool> push_out(Collider& collider, const Surroundings& surroundings, std::optional<Fixed> reach = {},
                      ResponseRule rule = {});

}  // namespace fixstep
