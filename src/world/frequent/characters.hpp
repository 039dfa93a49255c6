#pragma once

#include "move/gait.hpp"
#include "world/engine.hpp"

namespace fixstep::frequent {

inline Result<int32_t> find_character(const Bodies& bodies, BodyId body) {
    const Result<int32_t> slot = bodies.find(body);
    if (!slot.ok() || bodies.has(slot, body_flag::character)) return slot;
    return Status(Error::invalid_argument, "body {} is not a character", body.slot);
}

/// The same for one that has an up, and a speed for it.
inline Result<int32_t> find_walker(const Bodies& bodies, BodyId body, Fixed speed) {
    const Result<int32_t> slot = find_character(bodies, body);
    if (!slot.ok()) return slot;
    if (bodies.has(slot, body_flag::top_down))
        return Status(Error::invalid_argument, "body {} is top-down: set its velocity or drive instead", body.slot);
    const Status status = check_velocity(Vec2{speed, {}});
    return status ? slot : status;
}

inline Result<CharacterState> character(const Engine& engine, BodyId body) {
    const Result<int32_t> slot = find_character(engine.bodies, body);
    return slot.ok() ? Result<CharacterState>(engine.characters.of(slot).state()) : slot.status();
}

inline Status walk(Engine& engine, BodyId body, std::optional<Fixed> speed) {
    engine.note<&Characters::walk>(body, speed);
    const Result<int32_t> slot = find_walker(engine.bodies, body, speed.value_or(Fixed{}));
    if (slot.ok()) engine.characters.of(slot).set_walk_speed(speed);
    return slot.status();
}

inline Status jump(Engine& engine, BodyId body, Fixed speed) {
    engine.note<&Characters::jump>(body, speed);
    const Result<int32_t> slot = find_walker(engine.bodies, body, speed);
    if (!slot.ok()) return slot.status();
    const Footing axes{engine.up()};
    engine.bodies.velocity.set(
        slot, to_vec2(axes.level_part(engine.bodies.velocity.offset(slot)) + axes.upward(speed.raw())));
    return {};
}

}  // namespace fixstep::frequent
