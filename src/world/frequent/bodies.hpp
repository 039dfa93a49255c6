#pragma once

// This folder has the calls that take a few nanoseconds, where one call more would show. `World` and the C interface
// each inline them.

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

inline Status check_manners(Manners manners) {
    if (manners.priority > 7) return {Error::out_of_range, "priority is {}, and must be 0 to 7", manners.priority};
    if (manners.team > 15) return {Error::out_of_range, "team is {}, and must be 0 to 15", manners.team};
    return {};
}

inline Status set_user(Engine& engine, BodyId body, uint32_t user) {
    engine.note<&World::set_user>(body, user);
    return edit(engine, body, {}, [&](int32_t slot) {
        engine.bodies.user[slot] = static_cast<int32_t>(user);
        return false;
    });
}

inline Status set_heading(Engine& engine, BodyId body, Angle heading, Fixed turn_rate) {
    engine.note<&World::set_heading>(body, heading, turn_rate);
    return edit(engine, body, {}, [&](int32_t slot) {
        engine.bodies.heading[slot] = static_cast<int32_t>(heading.raw());
        engine.bodies.turn_rate[slot] = turn_rate.raw();
        return false;
    });
}

inline Status set_layers(Engine& engine, BodyId body, Layers layer, Layers collides_with) {
    engine.note<&World::set_layers>(body, layer, collides_with);
    return edit(engine, body, {}, [&](int32_t slot) {
        Bodies& bodies = engine.bodies;
        if (bodies.layer(slot) == layer && bodies.collides_with(slot) == collides_with) return false;
        bodies.set_layers(slot, layer, collides_with);
        engine.extras.use_meetings();
        engine.body_changed(slot);
        navigation_body_changed(engine, slot);
        return true;
    });
}

inline Status set_manners(Engine& engine, BodyId body, Manners manners) {
    engine.note<&World::set_manners>(body, manners);
    return edit(engine, body, check_manners(manners), [&](int32_t slot) { engine.bodies.set_manners(slot, manners); });
}

inline Status teleport(Engine& engine, BodyId body, Vec2 position) {
    engine.note<&World::teleport>(body, position);
    return edit(engine, body, check_position(position), [&](int32_t slot) {
        relocate(engine, slot, position);
        engine.bodies.set_flag(slot, body_flag::grounded, false);
        if (engine.bodies.has(slot, body_flag::character)) engine.characters.of(slot).set_state({});
        navigation_body_changed(engine, slot);
    });
}

}  // namespace fixstep::frequent
