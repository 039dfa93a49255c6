#include "world/frequent/steering.hpp"

namespace fixstep {

Status Steering::align(BodyId body, Angle heading) { return frequent::align(engine_of(*this), body, heading); }

Status Steering::stop_aligning(BodyId body) { return frequent::stop_aligning(engine_of(*this), body); }

Result<SteeringLimits> Steering::limits(BodyId body) const { return frequent::limits(engine_of(*this), body); }

Status Steering::set_limits(BodyId body, const SteeringLimits& limits) {
    return frequent::set_limits(engine_of(*this), body, limits);
}

Status Steering::add_force(BodyId body, Vec2 acceleration) {
    return frequent::add_force(engine_of(*this), body, acceleration);
}

}  // namespace fixstep
