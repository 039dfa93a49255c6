// Questions about a world's level and bodies together. They change no state. A filter may be null.

#ifndef FIXSTEP_C_QUERIES_H
#define FIXSTEP_C_QUERIES_H

#include <fixstep/c/world.h>

FXS_BEGIN

fxs_status fxs_cast(fxs_world* world, const fxs_sweep* sweep, const fxs_filter* filter, fxs_hit* hit);
fxs_status fxs_ray(fxs_world* world, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter, fxs_hit* hit);
fxs_status fxs_line_of_sight(fxs_world* world, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter,
                             fxs_bool* is_clear);

fxs_status fxs_overlaps(fxs_world* world, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                        fxs_bool* overlap);
/// Tiles, walls, then bodies, by index.
fxs_status fxs_find_overlaps(fxs_world* world, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                             fxs_target* found, size_t capacity, size_t* count);
/// The same for what covers a point, boundary included.
fxs_status fxs_find_at(fxs_world* world, fxs_vec2 point, const fxs_filter* filter, fxs_target* found, size_t capacity,
                       size_t* count);

typedef struct fxs_near_body {
    fxs_body_id body;
    uint32_t user;
    fxs_fixed distance;  ///< To its edge, rounded down; 0 from inside it.
} fxs_near_body;

/// Up to `capacity` bodies within `range` of a point, by distance and then slot, whatever lies between.
fxs_status fxs_find_nearest(fxs_world* world, fxs_vec2 point, fxs_fixed range, const fxs_filter* filter,
                            fxs_near_body* found, size_t capacity, size_t* count);

FXS_END

#endif
