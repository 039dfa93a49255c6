#include "move/gait.hpp"
#include "world/body_edit.hpp"
#include "world/frequent/characters.hpp"

namespace fixstep {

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
    if (status && def && !frequent::find_character(engine.bodies, body).ok()) status = engine.characters.check_room();
    return edit(engine, body, status, [&](int32_t slot) { fixstep::set_character(engine, slot, def); });
}

Result<CharacterState> Characters::character(BodyId body) const { return frequent::character(engine_of(*this), body); }

Status Characters::walk(BodyId body, std::optional<Fixed> speed) {
    return frequent::walk(engine_of(*this), body, speed);
}

Status Characters::jump(BodyId body, Fixed speed) { return frequent::jump(engine_of(*this), body, speed); }

}  // namespace fixstep
