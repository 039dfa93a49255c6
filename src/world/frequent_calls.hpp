#pragma once

// The calls that games make for every body on every tick. They take a few nanoseconds, so the C interface inlines them.

#include "world/body_edit.hpp"
#include "world/body_reading.hpp"

namespace fixstep::frequent {

inline Result<Body> body(const Engine& engine, BodyId body) {
    const Bodies& bodies = engine.bodies;
    const Result<int32_t> found = bodies.find(body);
    if (!found.ok()) return found.status();
    return read_body(bodies, found);
}

inline Status set_velocity(Engine& engine, BodyId body, Vec2 velocity) {
    engine.note<&World::set_velocity>(body, velocity);
    Bodies& bodies = engine.bodies;
    return edit(engine, body, check_velocity(velocity), [&](int32_t slot) {
        bodies.velocity.set(slot, velocity);
        // A wedged body notices a velocity of its own, and its neighbours' short steps.
        const Offset extent = bodies.hull(slot).extent();
        return span_of(to_offset(velocity)) > std::min(extent.x, extent.y) * engine.tick_rate.value;
    });
}

inline Status set_drive(Engine& engine, BodyId body, std::optional<Vec2> velocity) {
    engine.note<&World::set_drive>(body, velocity);
    Bodies& bodies = engine.bodies;
    return edit(engine, body, check_velocity(velocity.value_or(Vec2{})), [&](int32_t slot) {
        const bool differs = velocity != (bodies.driven.has(slot) ? std::optional(bodies.drive[slot]) : std::nullopt);
        bodies.driven.set(slot, velocity.has_value());
        bodies.drive.set(slot, velocity.value_or(Vec2{}));
        return differs;
    });
}

}  // namespace fixstep::frequent
