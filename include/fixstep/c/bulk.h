// Many bodies in one call, for languages in which each call to C is dear.

#ifndef FIXSTEP_C_BULK_H
#define FIXSTEP_C_BULK_H

#include <fixstep/c/bodies.h>

FXS_BEGIN

/// Arrays of one length, of which any may be null.
typedef struct fxs_columns {
    fxs_body_id* ids;
    fxs_vec2* positions;
    fxs_vec2* velocities;
    fxs_angle* headings;
    uint32_t* users;
} fxs_columns;

/// These two give every body, by slot.
fxs_status fxs_read_bodies(const fxs_world* world, fxs_body* bodies, size_t capacity, size_t* count);
fxs_status fxs_read_columns(const fxs_world* world, const fxs_columns* columns, size_t capacity, size_t* count);

// These take the bodies that they are given, in that order. If an item is wrong, the message has its index and nothing
// is done.

fxs_status fxs_read_columns_of(const fxs_world* world, const fxs_body_id* bodies, size_t count,
                               const fxs_columns* columns);
fxs_status fxs_set_velocity_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* velocities, size_t count);
fxs_status fxs_set_drive_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* velocities, size_t count);
fxs_status fxs_teleport_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* positions, size_t count);
/// In place of their orders.
fxs_status fxs_go_to_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* goals, size_t count);

FXS_END

#endif
