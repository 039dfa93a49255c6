#pragma once

#include <fixstep/base/status.hpp>
#include <fixstep/collide/hit.hpp>
#include <fixstep/steer/mover.hpp>

namespace fixstep {

/// Capacities of steering.
struct SteeringDef {};

/// The part of `World` that gives bodies behaviours.
class Steering {
public:
    /// Turns the body to a heading and holds it there, whichever way it goes.
    Status align(BodyId body, Angle heading);
    /// Lets it face the way it goes again.
    Status stop_aligning(BodyId body);

    [[nodiscard]] Result<SteeringLimits> limits(BodyId body) const;
    Status set_limits(BodyId body, const SteeringLimits& limits);

protected:
    Steering() = default;
    ~Steering() = default;
};

}  // namespace fixstep
