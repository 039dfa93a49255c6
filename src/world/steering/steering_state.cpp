#include "world/engine.hpp"

namespace fixstep {
namespace {

SteeringLimits limits_of(const BodyDef& def) {
    const Fixed speed = def.max_speed.value_or(def.shape.extent().x * 4);
    // Just short of unlimited, which a body has only by asking.
    const Fixed acceleration = def.max_acceleration.value_or(min(speed * 4, Fixed::max() - Fixed::epsilon()));
    return {speed, acceleration, def.max_turn_rate, def.max_turn_acceleration};
}

}  // namespace

Status SteeringState::check(const SteeringDef& /*def*/) { return {}; }
Status SteeringState::check(const BodyDef& def) { return validate(limits_of(def)); }

void SteeringState::allocate(Arena& arena, const WorldDef& def) {
    tick_rate = def.tick_rate;
    for (SlotSet* set : {&limited, &aligning, &settling, &steered, &avoiding}) set->allocate(arena, def.max_bodies);
    for (int32_t** column : {&max_speed, &max_acceleration, &max_turn_rate, &max_turn_acceleration, &aim}) {
        *column = arena.column(def.max_bodies);
    }
    desired.allocate(arena, def.max_bodies);
}

void SteeringState::walk(StateWalker& walker, const Bodies& bodies) {
    walker.set("limited", limited, bodies.end, bodies.capacity);
    walker.set("aligning", aligning, bodies.end, bodies.capacity);
    walker.set("settling", settling, bodies.end, bodies.capacity);
    walker.rows("max_speed", max_speed, limited, bodies.end);
    walker.rows("max_acceleration", max_acceleration, limited, bodies.end);
    walker.rows("max_turn_rate", max_turn_rate, limited, bodies.end);
    walker.rows("max_turn_acceleration", max_turn_acceleration, limited, bodies.end);
    walker.rows("aim", aim, limited, bodies.end);
}

void SteeringState::add(const Bodies& bodies, int32_t slot, const BodyDef& def) {
    if (def.max_speed || def.max_acceleration || limits_of(def) != limits(bodies, slot)) {
        set_limits(slot, limits_of(def));
    }
}

void SteeringState::give_limits(const Bodies& bodies, int32_t slot) { set_limits(slot, limits(bodies, slot)); }

void SteeringState::forget(int32_t slot) {
    for (SlotSet* set : {&limited, &aligning, &settling}) set->remove(slot);
}

SteeringLimits SteeringState::limits(const Bodies& bodies, int32_t slot) const {
    if (!limited.has(slot)) return limits_of({.shape = bodies.shape(slot)});
    return {Fixed::from_raw(max_speed[slot]), Fixed::from_raw(max_acceleration[slot]),
            Fixed::from_raw(max_turn_rate[slot]), Fixed::from_raw(max_turn_acceleration[slot])};
}

void SteeringState::set_limits(int32_t slot, const SteeringLimits& limits) {
    if (!limited.has(slot)) aim[slot] = 0;
    limited.add(slot);
    max_speed[slot] = limits.max_speed.raw();
    max_acceleration[slot] = limits.max_acceleration.raw();
    max_turn_rate[slot] = limits.max_turn_rate.raw();
    max_turn_acceleration[slot] = limits.max_turn_acceleration.raw();
}

}  // namespace fixstep
