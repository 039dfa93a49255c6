#pragma once

// The behaviours that a body can carry. Each runs the function of the same name in <fixstep/steer.hpp>.
// A length that is left at zero is taken from the body's radius r, which for a box is half its longer side.

#include <cstdint>
#include <variant>

#include <fixstep/collide/hit.hpp>
#include <fixstep/steer/behaviours.hpp>
#include <fixstep/steer/flocking.hpp>
#include <fixstep/steer/following.hpp>
#include <fixstep/steer/formation.hpp>
#include <fixstep/steer/launch.hpp>

namespace fixstep {

using BehaviourId = Id<struct BehaviourTag>;
/// Names a list of points that a world holds: a path, a field's vectors or a formation's slots.
using PointsId = Id<struct PointsTag>;

namespace behaviour {

/// A fixed point, or wherever a body is.
struct Place {
    Vec2 point{};
    BodyId body{};

    constexpr Place() = default;
    constexpr Place(Fixed x, Fixed y) : point{x, y} {}
    constexpr Place(Vec2 fixed) : point(fixed) {}     // NOLINT(*-explicit-*): reads as `Seek{point}`
    constexpr Place(BodyId moving) : body(moving) {}  // NOLINT(*-explicit-*)
};

// These ask for a velocity. They blend by weight and priority, as does a `go_to` order, with weight 1 and priority 0.

struct Seek {
    Place target{};
};

struct Flee {
    Place threat{};
    Fixed range = Fixed::max();
};

/// Goes straight there, without a route. At rest on a fixed point, it finishes.
struct Arrive {
    Place target{};
    Ease ease{};
};

struct Pursue {
    BodyId target{};
    Fixed horizon = 2_fx;
};

struct Evade {
    BodyId threat{};
    Fixed range = Fixed::max();
    Fixed horizon = 2_fx;
};

struct OffsetPursuit {
    BodyId leader{};
    Vec2 offset{};
};

struct Interpose {
    BodyId first{};
    BodyId second{};
    Fixed share = 0.5_fx;
};

/// Hides behind a piece of the level, or a body at rest that is larger than itself.
struct Hide {
    BodyId threat{};
    Fixed range{};   ///< How far it looks for cover: 40 r.
    Fixed margin{};  ///< r / 2.
    uint32_t layers = all_layers;
};

using Wander = fixstep::Wander;

struct MatchVelocity {
    Vec2 velocity{};
    BodyId target{};  ///< If given, its velocity is added.
};

/// Separation, cohesion and alignment. For one alone, leave the other weights at zero.
struct Flock {
    Fixed range{};  ///< 8 r, and at most 1,024.
    Flocking weights{};
    uint32_t layers = all_layers;
};

/// At rest on the end of an open path, it finishes.
struct FollowPath {
    PointsId path{};
    PathMode mode = PathMode::open;
    Fixed look_ahead{};  ///< 2 r.
};

struct FollowFlow {
    PointsId vectors{};
    int32_t columns = 1;
    Vec2 origin{};
    Fixed cell_size = 1_fx;
};

/// Takes a slot in the formation of a body that carries `LeadFormation`.
struct JoinFormation {
    BodyId leader{};
    /// The world fills these in: its offset, and the last point that it could reach in sight of the leader.
    Vec2 slot{};
    Vec2 trail{};
};

/// A steady push: see `Blend::add_force`.
struct Force {
    Vec2 acceleration{};
};

// These adjust the blended velocity, in the order in which they were added. With none, they adjust the body's own.

struct StayOnPath {
    PointsId path{};
    PathMode mode = PathMode::open;
    Fixed half_width{};  ///< 4 r.
    Fixed horizon = 0.5_fx;
};

struct AvoidWalls {
    Fixed horizon = 0.75_fx;
    Fixed margin{};  ///< r / 2.
};

/// Avoids the 16 nearest bodies on `layers`, moving or at rest, without counting on them to do the same.
struct AvoidCollisions {
    Fixed horizon = 1.5_fx;
    Fixed margin{};  ///< r / 2.
    uint32_t layers = all_layers;
};

/// Takes part in the crowd's mutual avoidance, as an agent with a `go_to` order does.
struct GiveWay {};

/// Slots are dealt when members join or leave, and traded while any is out of place. The leader slows for stragglers.
struct LeadFormation {
    FormationShape shape = FormationShape::wedge;
    Fixed spacing{};           ///< 5 r, which lets a member pass between two others.
    PointsId slots{};          ///< If given, these take the shape's place, and are filled in order.
    Fixed slack{};             ///< See `leader_pace`: half the spacing.
    Fixed slowest = 0.125_fx;  ///< At zero it waits for ever for a member that cannot reach its slot.
};

// These ask for a heading. They blend among themselves, as does `align`, with weight 1 and priority 0.

struct Align {
    Angle heading{};
    Fixed turn_rate{};  ///< The heading moves on by itself at this rate.
    BodyId target{};    ///< If given, its heading is added.
    Ease ease{};
};

struct Face {
    Place target{};
};

struct LookWhereGoing {};

// A body has at most one of these, which limits how it follows the desired velocity.

struct Tank {
    Fixed tolerance = 10_fx;
};

struct Car {
    Fixed turning_radius{};  ///< 4 r.
};

// These set the velocity once, whatever the limits, and finish. Out of reach, they end with a `blocked` event.

struct Jump {
    Place target{};
    Fixed speed{};  ///< The most that it may start with. At zero, it peaks `height` above the higher end instead.
    Arc arc = Arc::low;
    Fixed height{};  ///< 2 r.
};

struct Shoot {
    BodyId target{};
    Fixed speed{};  ///< The body's top speed.
};

}  // namespace behaviour

using Behaviour = std::variant<
    behaviour::Seek, behaviour::Flee, behaviour::Arrive, behaviour::Pursue, behaviour::Evade, behaviour::OffsetPursuit,
    behaviour::Interpose, behaviour::Hide, behaviour::Wander, behaviour::MatchVelocity, behaviour::Flock,
    behaviour::FollowPath, behaviour::FollowFlow, behaviour::JoinFormation, behaviour::Force, behaviour::StayOnPath,
    behaviour::AvoidWalls, behaviour::AvoidCollisions, behaviour::GiveWay, behaviour::LeadFormation, behaviour::Align,
    behaviour::Face, behaviour::LookWhereGoing, behaviour::Tank, behaviour::Car, behaviour::Jump, behaviour::Shoot>;

/// A behaviour's say in the blend: see `Blend`.
struct Influence {
    Fixed weight = 1_fx;
    int16_t priority = 0;
};

/// Calls `visit` on each `BodyId`, `Place` and `PointsId` of one kind of behaviour, with whether it may be left empty.
template <class Kind, class Visitor>
constexpr void for_each_reference(Kind& kind, const Visitor& visit) {
    if constexpr (requires { kind.target; })
        visit(kind.target, requires { kind.velocity; } || requires { kind.heading; });
    if constexpr (requires { kind.threat; }) visit(kind.threat, false);
    if constexpr (requires { kind.leader; }) visit(kind.leader, false);
    if constexpr (requires { kind.first; }) visit(kind.first, false);
    if constexpr (requires { kind.second; }) visit(kind.second, false);
    if constexpr (requires { kind.path; }) visit(kind.path, false);
    if constexpr (requires { kind.vectors; }) visit(kind.vectors, false);
    if constexpr (requires { kind.slots; }) visit(kind.slots, true);
}

}  // namespace fixstep
