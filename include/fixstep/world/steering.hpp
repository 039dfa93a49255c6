#pragma once

#include <fixstep/base/status.hpp>
#include <fixstep/collide/hit.hpp>

namespace fixstep {

/// Capacities of steering.
struct SteeringDef {};

/// The part of `World` that gives bodies behaviours.
class Steering {
public:
    /// Turns the body to a heading and holds it there, whichever way it goes.
    Status align(BodyId body, Angle heading);

protected:
    Steering() = default;
    ~Steering() = default;
};

}  // namespace fixstep
