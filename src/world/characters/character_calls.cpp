#include "move/gait.hpp"
#include "world/body_edit.hpp"

namespace fixstep {
namespace {

Result<int32_t> find_character(const Bodies& bodies, BodyId body) {
    const Result<int32_t> slot = bodies.find(body);
    if (!slot.ok() || bodies.has(slot, body_flag::character)) return slot;
    return Status(Error::invalid_argument, "body {} is not a character", body.slot);
}

// The same for one that has an up, and a speed for it.
Result<int32_t> find_walker(const Bodies& bodies, BodyId body, Fixed speed) {
    const Result<int32_t> slot = find_character(bodies, body);
    if (!slot.ok()) return slot;
    if (bodies.has(slot, body_flag::top_down))
        return Status(Error::invalid_argument, "body {} is top-down: set its velocity or drive instead", body.slot);
    const Status status = check_velocity(Vec2{speed, {}});
    return status ? slot : status;
}

}  // namespace

void set_character(Engine& engine, int32_t slot, const std::optional<CharacterDef>& def) {
    Bodies& bodies = engine.bodies;
    const bool was_one = bodies.has(slot, body_flag::character);
    if (!def && !was_one) return;
    if (def) {
        (was_one ? engine.characters.of(slot) : engine.characters.add(slot)).set_def(*def);
    } else {
        engine.characters.remove(slot);
    }
    const Physics physics = bodies.physics(slot);
    bodies.set_flag(slot, body_flag::character, def.has_value());
    bodies.set_flag(slot, body_flag::top_down, def && def->top_down);
    bodies.set_physics(slot, physics);
}

Status Characters::set_character(BodyId body, const std::optional<CharacterDef>& def) {
    engine_of(*this).note<&Characters::set_character>(body, def);
    Engine& engine = engine_of(*this);
    engine.extras.use_characters();
    Status status = def ? check_character(*def) : Status();
    if (status && def && !find_character(engine.bodies, body).ok()) status = engine.characters.check_room();
    return edit(engine, body, status, [&](int32_t slot) { fixstep::set_character(engine, slot, def); });
}

Result<CharacterState> Characters::character(BodyId body) const {
    const Engine& engine = engine_of(*this);
    const Result<int32_t> slot = find_character(engine.bodies, body);
    return slot.ok() ? Result<CharacterState>(engine.characters.of(slot).state()) : slot.status();
}

Status Characters::walk(BodyId body, std::optional<Fixed> speed) {
    engine_of(*this).note<&Characters::walk>(body, speed);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = find_walker(engine.bodies, body, speed.value_or(Fixed{}));
    if (slot.ok()) engine.characters.of(slot).set_walk_speed(speed);
    return slot.status();
}

Status Characters::jump(BodyId body, Fixed speed) {
    engine_of(*this).note<&Characters::jump>(body, speed);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = find_walker(engine.bodies, body, speed);
    if (!slot.ok()) return slot.status();
    const Footing axes{engine.up()};
    engine.bodies.velocity.set(
        slot, to_vec2(axes.level_part(engine.bodies.velocity.offset(slot)) + axes.upward(speed.raw())));
    return {};
}

}  // namespace fixstep
