#pragma once

#include <cstdint>
#include <optional>

#include <fixstep/collide/hit.hpp>
#include <fixstep/collide/shape.hpp>
#include <fixstep/move/character.hpp>
#include <fixstep/move/response.hpp>

namespace fixstep {

/// How a body takes part in contacts and gravity.
struct Physics {
    Fixed restitution = Fixed::from_int(1);  ///< 0 to 1: the share of its closing speed that a bounce returns.
    uint8_t weight = 1;                      ///< It pushes lighter bodies out of its way.
    Fixed gravity_scale = Fixed::from_int(1);
    Fixed max_fall_speed = Fixed::max();
    bool frozen = false;            ///< Stays put and cannot be pushed, but keeps its velocity for later.
    bool platform = false;          ///< Carries the characters on it, outweighs all else, and ignores gravity.
    bool one_way = false;           ///< Solid only to bodies that start the tick above it.
    bool reports_contacts = false;  ///< Raises `contact` and `cross` events, whichever side moves into the other.

    friend constexpr bool operator==(const Physics&, const Physics&) = default;
};

/// How an agent treats others in a crowd.
struct Manners {
    uint8_t priority = 0;  ///< 0 to 7. Of two agents that meet, the lower does more of the giving way.
    uint8_t team = 0;      ///< 0 to 15. Agents of different teams go round each other, but neither makes way.

    friend constexpr bool operator==(Manners, Manners) = default;
};

/// Units are the game's own, seconds and degrees.
struct BodyDef {
    Vec2 position{};  ///< The centre.
    Shape shape{};
    Vec2 velocity{};
    Angle heading{};  ///< It does not rotate the shape.
    Fixed turn_rate{};
    Response response = Response::slide;
    Layers layer = 1;
    Layers collides_with = all_layers;  ///< Two bodies collide if each accepts a layer of the other.
    uint32_t user = 0;                  ///< Comes back in hits and events.

    /// Sets the velocity on every tick, whatever gravity and the limits below say.
    std::optional<Vec2> drive{};

    /// Limits of steering alone. By default twice the body's width a second, reached in a quarter of a second.
    /// An acceleration of `Fixed::max()` is unlimited.
    std::optional<Fixed> max_speed{};
    std::optional<Fixed> max_acceleration{};
    Fixed max_turn_rate = Fixed::from_int(360);
    Fixed max_turn_acceleration = Fixed::from_int(720);

    Manners manners{};
    Physics physics{};
    /// Makes it walk on the ground. It takes one of `WorldDef::max_characters`.
    std::optional<CharacterDef> character{};
};

namespace detail {

/// Of any two bodies that collide, one accepts a layer that is no lower than its own lowest.
constexpr bool may_bring_meetings(Layers layer, Layers collides_with) { return collides_with >= (layer & -layer); }

}  // namespace detail

struct SensorDef {
    Vec2 position{};  ///< The centre; or if it rides, the offset from its body's, up to 750 along each axis.
    Shape shape{};
    std::optional<BodyId> rides_on{};  ///< It does not detect that body.
    Layers detects = all_layers;
    bool enabled = true;
    bool mirrored = false;  ///< Negates the x of a rider's offset.
    uint32_t user = 0;      ///< Comes back in events.

    friend constexpr bool operator==(const SensorDef&, const SensorDef&) = default;
};

/// A body as it is now.
struct Body {
    BodyId id{};
    Vec2 position{};
    Vec2 velocity{};  ///< What remained after the last tick's collisions.
    Shape shape{};
    Angle heading{};
    Fixed turn_rate{};
    Layers layer = 0;
    Layers collides_with = 0;
    uint32_t user = 0;
    bool grounded = false;  ///< Whether something holds it up against gravity.
};

}  // namespace fixstep
