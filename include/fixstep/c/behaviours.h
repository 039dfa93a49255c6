// The behaviours that the bodies of a world can carry. <fixstep/world/behaviour.hpp> describes each.

#ifndef FIXSTEP_C_BEHAVIOURS_H
#define FIXSTEP_C_BEHAVIOURS_H

#include <fixstep/c/steer.h>
#include <fixstep/c/world.h>

FXS_BEGIN

typedef struct fxs_behaviour_id {
    uint32_t slot;
    uint32_t generation;
} fxs_behaviour_id;

/// Names a list of points that a world holds: a path, a field's vectors or a formation's slots.
typedef struct fxs_points_id {
    uint32_t slot;
    uint32_t generation;
} fxs_points_id;

/// Wherever the body is, or if that names nothing, the point.
typedef struct fxs_place {
    fxs_vec2 point;
    fxs_body_id body;
} fxs_place;

/// Each kind, with the fields of `fxs_behaviour` that it reads.
typedef int32_t fxs_behaviour_kind;
enum {
    FXS_BEHAVIOUR_SEEK,              ///< target
    FXS_BEHAVIOUR_FLEE,              ///< threat, range
    FXS_BEHAVIOUR_ARRIVE,            ///< target, ease
    FXS_BEHAVIOUR_PURSUE,            ///< target.body, horizon
    FXS_BEHAVIOUR_EVADE,             ///< threat.body, range, horizon
    FXS_BEHAVIOUR_OFFSET_PURSUIT,    ///< leader, offset
    FXS_BEHAVIOUR_INTERPOSE,         ///< first, second, share
    FXS_BEHAVIOUR_HIDE,              ///< threat.body, range, margin, layers
    FXS_BEHAVIOUR_WANDER,            ///< turn_rate, period
    FXS_BEHAVIOUR_MATCH_VELOCITY,    ///< velocity, target.body
    FXS_BEHAVIOUR_FLOCK,             ///< range, weights, layers
    FXS_BEHAVIOUR_FOLLOW_PATH,       ///< path, mode, look_ahead
    FXS_BEHAVIOUR_FOLLOW_FLOW,       ///< vectors, columns, origin, cell_size
    FXS_BEHAVIOUR_JOIN_FORMATION,    ///< leader; the world fills in slot and trail
    FXS_BEHAVIOUR_FORCE,             ///< acceleration
    FXS_BEHAVIOUR_STAY_ON_PATH,      ///< path, mode, half_width, horizon
    FXS_BEHAVIOUR_AVOID_WALLS,       ///< horizon, margin
    FXS_BEHAVIOUR_AVOID_COLLISIONS,  ///< horizon, margin, layers
    FXS_BEHAVIOUR_GIVE_WAY,
    FXS_BEHAVIOUR_LEAD_FORMATION,  ///< shape, spacing, slots, slack, slowest
    FXS_BEHAVIOUR_ALIGN,           ///< heading, turn_rate, target.body, ease
    FXS_BEHAVIOUR_FACE,            ///< target
    FXS_BEHAVIOUR_LOOK_WHERE_GOING,
    FXS_BEHAVIOUR_TANK,  ///< tolerance
    FXS_BEHAVIOUR_CAR,   ///< turning_radius
    FXS_BEHAVIOUR_JUMP,  ///< target, speed, arc, height
    FXS_BEHAVIOUR_SHOOT  ///< target.body, speed
};

/// The settings of every kind side by side, so that a binding needs no union. A length of zero follows the body's size.
typedef struct fxs_behaviour {
    uint32_t struct_size;
    fxs_behaviour_kind kind;
    fxs_place target;
    fxs_place threat;
    fxs_body_id leader;
    fxs_body_id first;
    fxs_body_id second;
    fxs_points_id path;
    fxs_points_id vectors;
    fxs_points_id slots;
    fxs_vec2 offset;
    fxs_vec2 velocity;
    fxs_vec2 acceleration;
    fxs_vec2 origin;
    fxs_vec2 slot;
    fxs_vec2 trail;
    fxs_ease ease;
    fxs_flocking weights;
    fxs_layers layers;
    fxs_path_mode mode;
    fxs_formation_shape shape;
    fxs_arc arc;
    int32_t columns;
    fxs_angle heading;
    fxs_fixed range;
    fxs_fixed horizon;
    fxs_fixed share;
    fxs_fixed margin;
    fxs_fixed turn_rate;
    fxs_fixed period;
    fxs_fixed look_ahead;
    fxs_fixed cell_size;
    fxs_fixed half_width;
    fxs_fixed spacing;
    fxs_fixed slack;
    fxs_fixed slowest;
    fxs_fixed tolerance;
    fxs_fixed turning_radius;
    fxs_fixed speed;
    fxs_fixed height;
} fxs_behaviour;
/// An unknown kind is refused where the result is used.
fxs_behaviour fxs_default_behaviour(fxs_behaviour_kind kind);

/// A behaviour's say in the blend. Null is weight 1 and priority 0, as an order has.
typedef struct fxs_influence {
    fxs_fixed weight;
    int32_t priority;  ///< Of 16 bits.
} fxs_influence;

/// It lasts until it is removed, finishes, or loses a body or list that it names; the last two raise an event.
fxs_status fxs_add_behaviour(fxs_world* world, fxs_body_id body, const fxs_behaviour* behaviour,
                             const fxs_influence* influence, fxs_behaviour_id* id);
/// Replaces it in place, and starts it afresh.
fxs_status fxs_change_behaviour(fxs_world* world, fxs_behaviour_id id, const fxs_behaviour* behaviour,
                                const fxs_influence* influence);
fxs_status fxs_remove_behaviour(fxs_world* world, fxs_behaviour_id id);
fxs_status fxs_clear_behaviours(fxs_world* world, fxs_body_id body);
/// As it is now, with its defaults filled in. A stale id means that it has ended.
fxs_status fxs_get_behaviour(const fxs_world* world, fxs_behaviour_id id, fxs_behaviour* behaviour);

/// Turns the body to a heading and holds it there, whichever way it goes.
fxs_status fxs_align(fxs_world* world, fxs_body_id body, fxs_angle heading);
fxs_status fxs_stop_aligning(fxs_world* world, fxs_body_id body);
/// For the next tick alone. Several add up.
fxs_status fxs_add_force(fxs_world* world, fxs_body_id body, fxs_vec2 acceleration);

fxs_status fxs_get_limits(const fxs_world* world, fxs_body_id body, fxs_limits* limits);
fxs_status fxs_set_limits(fxs_world* world, fxs_body_id body, const fxs_limits* limits);

/// Copies the points. Any number of behaviours may share them.
fxs_status fxs_add_points(fxs_world* world, const fxs_vec2* points, size_t count, fxs_points_id* id);
fxs_status fxs_remove_points(fxs_world* world, fxs_points_id id);

FXS_END

#endif
