#pragma once

#include "move/slide.hpp"
#include "world/frequent/bodies.hpp"

namespace fixstep::frequent {

inline Status set_response(Engine& engine, BodyId body, Response response) {
    engine.note<set_body_response_call>(body, response);
    Bodies& bodies = engine.bodies;
    return edit(engine, body, check_response(response), [&](int32_t slot) {
        const int32_t flags = (bodies.flags[slot] & ~body_flag::response) | static_cast<int32_t>(response);
        return std::exchange(bodies.flags[slot], flags) != flags;
    });
}

inline Result<Physics> physics(const Engine& engine, BodyId body) {
    const Bodies& bodies = engine.bodies;
    const Result<int32_t> slot = bodies.find(body);
    return slot.ok() ? Result<Physics>(bodies.physics(slot)) : slot.status();
}

inline Status set_physics(Engine& engine, BodyId body, const Physics& physics) {
    engine.note<&Contacts::set_physics>(body, physics);
    engine.extras.use_contact_reports();
    Bodies& bodies = engine.bodies;
    return edit(engine, body, check_physics(physics), [&](int32_t slot) {
        const bool differs = bodies.physics(slot) != physics;
        bodies.set_physics(slot, physics);
        return differs;
    });
}

inline Status add_impulse(Engine& engine, BodyId body, Vec2 change) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    const Offset velocity = engine.bodies.velocity.offset(slot) + to_offset(change);
    // `set_velocity` checks one that fits.
    if (span_of(velocity) > INT32_MAX) return check_velocity(velocity);
    return set_velocity(engine, body, to_vec2(velocity));
}

inline Status resize(Engine& engine, BodyId body, const Shape& shape) {
    engine.note<&Contacts::resize>(body, shape);
    return edit(engine, body, check_shape(shape), [&](int32_t slot) {
        if (engine.bodies.shape(slot) == shape) return false;
        engine.bodies.set_shape(slot, shape);
        engine.body_changed(slot);
        navigation_body_changed(engine, slot);
        return true;
    });
}

inline Status drop_through(Engine& engine, BodyId body) {
    engine.note<&Contacts::drop_through>(body);
    Bodies& bodies = engine.bodies;
    return edit(engine, body, {}, [&](int32_t slot) { bodies.set_flag(slot, body_flag::dropping, true); });
}

}  // namespace fixstep::frequent
