// What happens when the things in a world meet.

#ifndef FIXSTEP_C_CONTACTS_H
#define FIXSTEP_C_CONTACTS_H

#include <fixstep/c/bodies.h>

FXS_BEGIN

fxs_status fxs_set_response(fxs_world* world, fxs_body_id body, fxs_response response);
/// What bodies on any of the layers `movers` do on meeting anything on any of `targets`, in place of their own
/// response. FXS_UNSET removes the rule.
fxs_status fxs_set_layer_response(fxs_world* world, fxs_layers movers, fxs_layers targets, fxs_response response);
/// Two bodies that ignore each other, such as a shot and its owner, until either is destroyed.
fxs_status fxs_set_ignored(fxs_world* world, fxs_body_id first, fxs_body_id second, fxs_bool ignored);

fxs_status fxs_get_physics(const fxs_world* world, fxs_body_id body, fxs_physics* physics);
fxs_status fxs_set_physics(fxs_world* world, fxs_body_id body, const fxs_physics* physics);

/// Adds to its velocity, whatever its weight.
fxs_status fxs_add_impulse(fxs_world* world, fxs_body_id body, fxs_vec2 change);
/// About its centre, even if it then overlaps something.
fxs_status fxs_resize(fxs_world* world, fxs_body_id body, fxs_shape shape);
/// It passes through one-way surfaces in the next tick.
fxs_status fxs_drop_through(fxs_world* world, fxs_body_id body);

/// Takes it out of what it overlaps, or leaves it if there is no clear place within `reach`: unset, twice its longer
/// side.
fxs_status fxs_push_out(fxs_world* world, fxs_body_id body, fxs_fixed reach, fxs_bool* is_clear);
fxs_status fxs_push_apart(fxs_world* world, fxs_body_id first, fxs_body_id second, fxs_bool* are_apart);

/// What a move toward a point would do if all else stood still and nothing could be pushed.
fxs_status fxs_try_move(fxs_world* world, fxs_body_id body, fxs_vec2 to, fxs_hit* hits, size_t capacity,
                        fxs_moved* moved);
/// Makes that move at once. It raises no events.
fxs_status fxs_move(fxs_world* world, fxs_body_id body, fxs_vec2 to, fxs_hit* hits, size_t capacity, fxs_moved* moved);

FXS_END

#endif
