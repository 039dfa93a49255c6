// The bodies of a world that walk and jump.

#ifndef FIXSTEP_C_CHARACTERS_H
#define FIXSTEP_C_CHARACTERS_H

#include <fixstep/c/bodies.h>

FXS_BEGIN

/// Makes a body a character, changes its definition, or with null makes it a plain body again.
fxs_status fxs_set_character(fxs_world* world, fxs_body_id body, const fxs_character_def* def);
fxs_status fxs_get_character(const fxs_world* world, fxs_body_id body, fxs_character_state* state);

/// Sets its sideways speed on every tick from now: toward +x, or +y if gravity runs along x. With FXS_UNSET, its
/// velocity is left to impulses and `fxs_set_velocity`.
fxs_status fxs_walk(fxs_world* world, fxs_body_id body, fxs_fixed speed);
/// Sets its upward speed, to which its platform's velocity is added. Whether it may jump is for the game to say.
fxs_status fxs_jump(fxs_world* world, fxs_body_id body, fxs_fixed speed);

FXS_END

#endif
