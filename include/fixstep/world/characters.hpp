#pragma once

#include <optional>

#include <fixstep/move/character.hpp>

namespace fixstep {

/// The part of `World` for bodies that walk and jump. `BodyDef::character` makes one.
class Characters {
public:
    /// Makes a body a character, changes its definition, or with none makes it a plain body again.
    Status set_character(BodyId body, const std::optional<CharacterDef>& def);
    [[nodiscard]] Result<CharacterState> character(BodyId body) const;

    /// Sets its sideways speed on every tick from now: toward +x, or +y if gravity runs along x. With none, its
    /// velocity is left to impulses and `set_velocity`.
    Status walk(BodyId body, std::optional<Fixed> speed);
    /// Sets its upward speed, to which its platform's velocity is added. Whether it may jump is for the game to say.
    Status jump(BodyId body, Fixed speed);

protected:
    Characters() = default;
    ~Characters() = default;
};

}  // namespace fixstep
