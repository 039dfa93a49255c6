#include "world/engine.hpp"

namespace fixstep {

Status SteeringState::check(const SteeringDef& /*def*/) { return {}; }
Status SteeringState::check(const BodyDef& /*def*/) { return {}; }

void SteeringState::allocate(Arena& arena, const WorldDef& def) {
    for (SlotSet* set : {&limited, &steered, &avoiding}) set->allocate(arena, def.max_bodies);
    max_speed = arena.column(def.max_bodies);
    max_acceleration = arena.column(def.max_bodies);
    desired.allocate(arena, def.max_bodies);
}

void SteeringState::walk(StateWalker& walker, const Bodies& bodies) {
    walker.set("limited", limited, bodies.end, bodies.capacity);
    walker.rows("max_speed", max_speed, limited, bodies.end);
    walker.rows("max_acceleration", max_acceleration, limited, bodies.end);
}

void SteeringState::add(const Bodies& bodies, int32_t slot, const BodyDef& def) {
    if (!def.max_speed && !def.max_acceleration) return;
    const Fixed speed = def.max_speed.value_or(bodies.shape(slot).extent().x * 4);
    limited.add(slot);
    max_speed[slot] = speed.raw();
    max_acceleration[slot] = def.max_acceleration.value_or(speed * 4).raw();
}

void SteeringState::give_limits(const Bodies& bodies, int32_t slot) {
    if (!limited.has(slot)) add(bodies, slot, {.max_speed = bodies.shape(slot).extent().x * 4});
}

void SteeringState::forget(int32_t slot) { limited.remove(slot); }

void steer(Engine& /*engine*/) {}
void accelerate(Engine& /*engine*/) {}

}  // namespace fixstep
