// Shapes, ids and hits, and exact tests between two things with no level or world. Touching is not overlapping.

#ifndef FIXSTEP_C_COLLIDE_H
#define FIXSTEP_C_COLLIDE_H

#include <fixstep/c/math.h>

FXS_BEGIN

/// A box grown by a radius: a box, a circle and a capsule in one type. It never rotates. All zero is a point.
typedef struct fxs_shape {
    fxs_vec2 half_size;
    fxs_fixed radius;
} fxs_shape;

fxs_shape fxs_circle(fxs_fixed radius);
fxs_shape fxs_box(fxs_fixed half_width, fxs_fixed half_height);
/// Upright, with its end circles centred `half_length` above and below its centre.
fxs_shape fxs_capsule(fxs_fixed radius, fxs_fixed half_length);

typedef struct fxs_bounds {
    fxs_vec2 low;
    fxs_vec2 high;
} fxs_bounds;

/// An id's generation tells it from later holders of its slot. Generation 0 names nothing.
typedef struct fxs_body_id {
    uint32_t slot;
    uint32_t generation;
} fxs_body_id;

typedef struct fxs_wall_id {
    uint32_t slot;
    uint32_t generation;
} fxs_wall_id;

typedef struct fxs_sensor_id {
    uint32_t slot;
    uint32_t generation;
} fxs_sensor_id;

/// Of two ids of one type. It evaluates each twice.
#define FXS_SAME_ID(a, b) ((a).slot == (b).slot && (a).generation == (b).generation)

/// A bit for each of 16 layers.
typedef uint32_t fxs_layers;
#define FXS_ALL_LAYERS 0xFFFFU

typedef int32_t fxs_target_kind;
enum {
    FXS_TARGET_NONE,
    FXS_TARGET_TILE,
    FXS_TARGET_WALL,
    FXS_TARGET_EDGE,   ///< What lies outside a walled map.
    FXS_TARGET_LIMIT,  ///< The limit of positions.
    FXS_TARGET_BODY,   ///< A body of a world, or an obstacle or other shape given to a standalone call.
    FXS_TARGET_SENSOR
};

/// What was hit or found.
typedef struct fxs_target {
    fxs_target_kind kind;
    fxs_layers layer;
    uint32_t index;       ///< A tile's `row * columns + column`, a wall's or body's slot, an obstacle's index.
    uint32_t generation;  ///< Of a wall, body or sensor.
    uint32_t user;        ///< The game's own number for it.
} fxs_target;

/// An id that names nothing if the target is of another kind.
fxs_body_id fxs_target_body(fxs_target target);
fxs_wall_id fxs_target_wall(fxs_target target);
fxs_sensor_id fxs_target_sensor(fxs_target target);

/// The first contact of a sweep. With none, the target's kind is FXS_TARGET_NONE and the position is the end.
typedef struct fxs_hit {
    fxs_wide time;      ///< From 0 at the start to 1 at the end.
    fxs_vec2 position;  ///< The moving shape's centre, clear of the target.
    fxs_vec2 point;     ///< Where the two touch.
    fxs_vec2 normal;    ///< Of length 1, out of the target.
    fxs_target target;
    fxs_bool crossed;  ///< Of a move: it passed into the target.
} fxs_hit;

/// A shape on its way from one point to another.
typedef struct fxs_sweep {
    fxs_shape shape;
    fxs_vec2 from;
    fxs_vec2 to;
} fxs_sweep;

/// The first contact of two shapes that move over the same time.
fxs_status fxs_sweep_shapes(const fxs_sweep* moving, const fxs_sweep* other, fxs_hit* hit);
/// The first contact with a segment (two points) or a polygon (more: concave or not, in either winding).
fxs_status fxs_sweep_polygon(const fxs_sweep* moving, const fxs_vec2* points, size_t count, fxs_hit* hit);
fxs_status fxs_shapes_overlap(fxs_shape shape, fxs_vec2 position, fxs_shape other, fxs_vec2 other_position,
                              fxs_bool* overlap);
fxs_status fxs_polygon_overlaps(fxs_shape shape, fxs_vec2 position, const fxs_vec2* points, size_t count,
                                fxs_bool* overlap);

FXS_END

#endif
