// Making, reading and changing the bodies of a world. Units are the game's own, seconds and degrees.

#ifndef FIXSTEP_C_BODIES_H
#define FIXSTEP_C_BODIES_H

#include <fixstep/c/move.h>
#include <fixstep/c/world.h>

FXS_BEGIN

/// How a body takes part in contacts and gravity.
typedef struct fxs_physics {
    fxs_fixed restitution;  ///< 0 to 1: the share of its closing speed that a bounce returns.
    uint32_t weight;        ///< 0 to 255. It pushes lighter bodies out of its way.
    fxs_fixed gravity_scale;
    fxs_fixed max_fall_speed;
    fxs_bool frozen;            ///< Stays put and cannot be pushed, but keeps its velocity for later.
    fxs_bool platform;          ///< Carries the characters on it, outweighs all else, and ignores gravity.
    fxs_bool one_way;           ///< Solid only to bodies that start the tick above it.
    fxs_bool reports_contacts;  ///< Raises contact and cross events, whichever side moves into the other.
} fxs_physics;

/// How an agent treats others in a crowd.
typedef struct fxs_manners {
    uint32_t priority;  ///< 0 to 7. Of two agents that meet, the lower does more of the giving way.
    uint32_t team;      ///< 0 to 15. Agents of different teams go round each other, but neither makes way.
} fxs_manners;

typedef struct fxs_optional_character_def {
    fxs_bool is_set;
    fxs_character_def value;
} fxs_optional_character_def;

typedef struct fxs_body_def {
    uint32_t struct_size;
    fxs_vec2 position;  ///< The centre.
    fxs_shape shape;
    fxs_vec2 velocity;
    fxs_angle heading;  ///< It does not rotate the shape.
    fxs_fixed turn_rate;
    fxs_response response;
    fxs_layers layer;
    fxs_layers collides_with;  ///< Two bodies collide if each accepts a layer of the other.
    uint32_t user;             ///< Comes back in hits and events.
    fxs_optional_vec2 drive;   ///< Sets the velocity on every tick, whatever gravity and the limits say.
    /// Limits of steering alone. Unset: twice the body's width a second, reached in a quarter of a second.
    fxs_fixed max_speed;
    fxs_fixed max_acceleration;
    fxs_fixed max_turn_rate;
    fxs_fixed max_turn_acceleration;
    fxs_manners manners;
    fxs_physics physics;
    fxs_optional_character_def character;  ///< Makes it walk on the ground. Its value starts as the default.
} fxs_body_def;
fxs_body_def fxs_default_body_def(void);

/// A body as it is now.
typedef struct fxs_body {
    fxs_body_id id;
    fxs_vec2 position;
    fxs_vec2 velocity;  ///< What remained after the last tick's collisions.
    fxs_shape shape;
    fxs_angle heading;
    fxs_fixed turn_rate;
    fxs_layers layer;
    fxs_layers collides_with;
    uint32_t user;
    fxs_bool grounded;  ///< Whether something holds it up against gravity.
} fxs_body;

/// The body takes the lowest free slot. After a failure, an id that was asked for names nothing.
fxs_status fxs_create_body(fxs_world* world, const fxs_body_def* def, fxs_body_id* body);
fxs_status fxs_destroy_body(fxs_world* world, fxs_body_id body);
/// A null world has none.
fxs_bool fxs_has_body(const fxs_world* world, fxs_body_id body);
fxs_status fxs_get_body(const fxs_world* world, fxs_body_id body, fxs_body* state);

fxs_status fxs_set_velocity(fxs_world* world, fxs_body_id body, fxs_vec2 velocity);
fxs_status fxs_set_drive(fxs_world* world, fxs_body_id body, fxs_vec2 velocity);
fxs_status fxs_clear_drive(fxs_world* world, fxs_body_id body);
fxs_status fxs_set_heading(fxs_world* world, fxs_body_id body, fxs_angle heading, fxs_fixed turn_rate);
fxs_status fxs_set_layers(fxs_world* world, fxs_body_id body, fxs_layers layer, fxs_layers collides_with);
fxs_status fxs_set_user(fxs_world* world, fxs_body_id body, uint32_t user);
fxs_status fxs_set_manners(fxs_world* world, fxs_body_id body, fxs_manners manners);
/// Puts the body there without a sweep, even if it then overlaps something.
fxs_status fxs_teleport(fxs_world* world, fxs_body_id body, fxs_vec2 position);

FXS_END

#endif
