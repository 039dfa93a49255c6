#include "world/engine.hpp"

namespace fixstep {

Status Steering::align(BodyId body, Angle heading) {
    engine_of(*this).note<&Steering::align>(body, heading);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    engine.steering.give_limits(engine.bodies, slot);
    engine.steering.aligning.add(slot);
    engine.steering.aim[*slot] = static_cast<int32_t>(heading.raw());
    return {};
}

Status Steering::stop_aligning(BodyId body) {
    engine_of(*this).note<&Steering::stop_aligning>(body);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (engine.steering.aligning.has(slot)) engine.steering.settling.add(slot);
    engine.steering.aligning.remove(slot);
    return {};
}

Result<SteeringLimits> Steering::limits(BodyId body) const {
    const Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    return engine.steering.limits(engine.bodies, slot);
}

Status Steering::set_limits(BodyId body, const SteeringLimits& limits) {
    engine_of(*this).note<&Steering::set_limits>(body, limits);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    const Status status = validate(limits);
    if (status) engine.steering.set_limits(slot, limits);
    return status;
}

}  // namespace fixstep
