#pragma once

#include "steer/checks.hpp"
#include "world/steering/stages.hpp"

namespace fixstep::frequent {

inline Status align(Engine& engine, BodyId body, Angle heading) {
    engine.note<&Steering::align>(body, heading);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    engine.steering.give_limits(engine.bodies, slot);
    engine.steering.aligning.add(slot);
    engine.steering.aim[*slot] = static_cast<int32_t>(heading.raw());
    return {};
}

inline Status stop_aligning(Engine& engine, BodyId body) {
    engine.note<&Steering::stop_aligning>(body);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (engine.steering.aligning.has(slot)) engine.steering.settling.add(slot);
    engine.steering.aligning.remove(slot);
    return {};
}

inline Result<SteeringLimits> limits(const Engine& engine, BodyId body) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    return engine.steering.limits(engine.bodies, slot);
}

inline Status set_limits(Engine& engine, BodyId body, const SteeringLimits& limits) {
    engine.note<&Steering::set_limits>(body, limits);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    const Status status = check_limits(limits);
    if (status) engine.steering.set_limits(slot, limits);
    return status;
}

inline Status add_force(Engine& engine, BodyId body, Vec2 acceleration) {
    engine.note<&Steering::add_force>(body, acceleration);
    using behaviour::Force;
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    const BehaviourPool& pool = engine.steering.behaviours;
    for (int32_t index = pool.first_of(slot); index != no_entry; index = pool[index].next) {
        if (!pool[index].is<Force>() || !pool[index].is_marked()) continue;
        pool[index].store(Force{pool[index].as<Force>().acceleration + acceleration});
        return {};
    }
    const Result<BehaviourId> id = attach_behaviour(engine, slot, Force{acceleration}, {});
    if (id.ok()) pool[static_cast<int32_t>(id->slot)].set_marked(true);
    return id.status();
}

}  // namespace fixstep::frequent
