#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <fixstep/base/status.hpp>
#include <fixstep/world/behaviour.hpp>

namespace fixstep {

/// Capacities of steering, each from 0 to 4,194,304. Orders and `align` use none of them.
struct SteeringDef {
    std::optional<int32_t> max_behaviours{};   ///< Of all bodies together. By default 32, and one for every two bodies.
    std::optional<int32_t> max_point_lists{};  ///< By default 16, and one for every 64 bodies.
    std::optional<int32_t> max_points{};       ///< Of all lists together. By default 256, and one for every two bodies.
};

[[nodiscard]] constexpr SteeringDef with_defaults(const SteeringDef& def, int32_t max_bodies) {
    return {def.max_behaviours.value_or(32 + max_bodies / 2), def.max_point_lists.value_or(16 + max_bodies / 64),
            def.max_points.value_or(256 + max_bodies / 2)};
}

/// The part of `World` that gives bodies behaviours.
class Steering {
public:
    /// Turns the body to a heading and holds it there, whichever way it goes.
    Status align(BodyId body, Angle heading);
    /// Lets it face the way it goes again.
    Status stop_aligning(BodyId body);

    [[nodiscard]] Result<SteeringLimits> limits(BodyId body) const;
    Status set_limits(BodyId body, const SteeringLimits& limits);

    /// The behaviour lasts until it is removed, finishes, or loses a body or list that it names; the last two raise an
    /// event. In a world without gravity, a body whose last behaviour that asks for a velocity ends brakes to rest.
    Result<BehaviourId> add_behaviour(BodyId body, const Behaviour& behaviour, Influence influence = {});
    /// Replaces it in place, and starts it afresh.
    Status change_behaviour(BehaviourId id, const Behaviour& behaviour, Influence influence = {});
    Status remove_behaviour(BehaviourId id);
    Status clear_behaviours(BodyId body);
    /// As it is now, with its defaults filled in. A stale id means that it has ended.
    [[nodiscard]] Result<Behaviour> behaviour(BehaviourId id) const;

    /// A `behaviour::Force` for the next tick alone. Several add up.
    Status add_force(BodyId body, Vec2 acceleration);

    /// Copies the points. Any number of behaviours may share them.
    Result<PointsId> add_points(std::span<const Vec2> points);
    Status remove_points(PointsId id);

protected:
    Steering() = default;
    ~Steering() = default;
};

}  // namespace fixstep
