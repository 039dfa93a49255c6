// Behaviours as pure functions, without a world. A linear one gives the velocity to ask for, and an angular one an aim.
// One that may have nothing to ask gives an optional.

#ifndef FIXSTEP_C_STEER_H
#define FIXSTEP_C_STEER_H

#include <fixstep/c/math.h>

FXS_BEGIN

/// What steering may ask of a body. None is negative, and an acceleration of FXS_FIXED_MAX is unlimited.
typedef struct fxs_limits {
    fxs_fixed max_speed;
    fxs_fixed max_acceleration;
    fxs_fixed max_turn_rate;  ///< Degrees a second.
    fxs_fixed max_turn_acceleration;
} fxs_limits;

/// All that a behaviour knows about the thing that it steers.
typedef struct fxs_mover {
    fxs_vec2 position;
    fxs_vec2 velocity;
    fxs_angle heading;
    fxs_fixed turn_rate;
    fxs_fixed radius;  ///< Read only by the behaviours that avoid things.
    fxs_limits limits;
    int32_t tick_rate;  ///< 1 to 1,000.
} fxs_mover;
fxs_mover fxs_default_mover(void);

/// Something to chase, flee or avoid.
typedef struct fxs_observed {
    fxs_vec2 position;
    fxs_vec2 velocity;
    fxs_angle heading;
    fxs_fixed turn_rate;
    fxs_fixed radius;
} fxs_observed;

/// A heading and how fast it is turning: what an angular behaviour asks for, and what a tick of turning gives.
typedef struct fxs_aim {
    fxs_angle heading;
    fxs_fixed turn_rate;
} fxs_aim;

typedef struct fxs_optional_aim {
    fxs_bool is_set;
    fxs_aim value;
} fxs_optional_aim;

/// A softer start and finish. Radii are units for Arrive and degrees for Align, and zero turns a part off.
typedef struct fxs_ease {
    fxs_fixed slow_radius;
    fxs_fixed target_radius;
    fxs_fixed time_to_target;
} fxs_ease;

// Landing

/// Stops exactly on `target`, or brakes for a stop `beyond` it along a route.
fxs_status fxs_steer_arrive(const fxs_mover* mover, fxs_vec2 target, fxs_fixed beyond, fxs_vec2* velocity);
fxs_status fxs_steer_arrive_eased(const fxs_mover* mover, fxs_vec2 target, fxs_ease ease, fxs_vec2* velocity);
/// The mover's own velocity, moved toward `desired` as far as one tick's acceleration allows.
fxs_status fxs_steer_accelerate(const fxs_mover* mover, fxs_vec2 desired, fxs_vec2* velocity);
/// One tick of the fastest turn that ends on `aim`.
fxs_status fxs_steer_align(const fxs_mover* mover, fxs_aim aim, fxs_aim* turn);
fxs_status fxs_steer_align_eased(const fxs_mover* mover, fxs_aim aim, fxs_ease ease, fxs_aim* turn);
fxs_status fxs_steer_stop_turning(const fxs_mover* mover, fxs_aim* turn);

// Toward a point or a target. A horizon is in seconds.

fxs_status fxs_steer_seek(const fxs_mover* mover, fxs_vec2 point, fxs_vec2* velocity);
fxs_status fxs_steer_flee(const fxs_mover* mover, fxs_vec2 point, fxs_fixed range, fxs_optional_vec2* velocity);
fxs_status fxs_steer_pursue(const fxs_mover* mover, const fxs_observed* target, fxs_fixed horizon, fxs_vec2* velocity);
fxs_status fxs_steer_evade(const fxs_mover* mover, const fxs_observed* threat, fxs_fixed range, fxs_fixed horizon,
                           fxs_optional_vec2* velocity);
/// The offset's x is the leader's forward.
fxs_status fxs_steer_offset_pursuit(const fxs_mover* mover, const fxs_observed* leader, fxs_vec2 offset,
                                    fxs_vec2* velocity);
fxs_status fxs_steer_interpose(const fxs_mover* mover, const fxs_observed* first, const fxs_observed* second,
                               fxs_fixed share, fxs_vec2* velocity);
fxs_status fxs_steer_hide(const fxs_mover* mover, const fxs_observed* threat, const fxs_observed* obstacles,
                          size_t count, fxs_fixed margin, fxs_vec2* velocity);
fxs_status fxs_steer_match_velocity(const fxs_mover* mover, fxs_vec2 other, fxs_vec2* velocity);
/// Bends by up to `turn_rate` degrees a second, anew every `period` seconds, as a function of the seed and the tick.
fxs_status fxs_steer_wander(const fxs_mover* mover, fxs_fixed turn_rate, fxs_fixed period, uint64_t seed, uint32_t tick,
                            fxs_vec2* velocity);
fxs_status fxs_steer_face(const fxs_mover* mover, const fxs_observed* target, fxs_optional_aim* aim);
fxs_status fxs_steer_look_where_going(const fxs_mover* mover, fxs_optional_aim* aim);

// Flocks

/// The first four are weights from 0 to 16.
typedef struct fxs_flocking {
    fxs_fixed separation;
    fxs_fixed cohesion;
    fxs_fixed alignment;
    fxs_fixed cruise;  ///< Top speed straight on.
    fxs_fixed space;   ///< Its own space as a share of the range, from 1/16 to 1.
} fxs_flocking;
fxs_flocking fxs_default_flocking(void);

/// The mover may be among the `others`. Null weights are the default ones.
fxs_status fxs_steer_flock(const fxs_mover* mover, const fxs_observed* others, size_t count, fxs_fixed range,
                           const fxs_flocking* weights, fxs_optional_vec2* velocity);

// Avoidance, which bends a desired velocity only as far as needed

fxs_status fxs_steer_avoid_collisions(const fxs_mover* mover, fxs_vec2 desired, const fxs_observed* others,
                                      size_t count, fxs_fixed horizon, fxs_fixed margin, fxs_vec2* velocity);
/// The game's ray or shape cast: how much of the way is clear, from 0 to FXS_ONE.
typedef fxs_fixed (*fxs_feeler)(void* context, fxs_vec2 from, fxs_vec2 to);
fxs_status fxs_steer_avoid_walls(const fxs_mover* mover, fxs_vec2 desired, fxs_feeler feeler, void* context,
                                 fxs_fixed horizon, fxs_vec2* velocity);

// Paths and fields

typedef int32_t fxs_path_mode;
enum { FXS_PATH_OPEN, FXS_PATH_CLOSED, FXS_PATH_BACK_AND_FORTH };

typedef struct fxs_polyline {
    fxs_vec2_span points;
    fxs_path_mode mode;
    uint32_t reserved;
} fxs_polyline;

/// How far a mover has got. Start at 0.
typedef struct fxs_path_progress {
    int32_t leg;
} fxs_path_progress;

fxs_status fxs_steer_follow_path(const fxs_mover* mover, const fxs_polyline* path, fxs_path_progress* progress,
                                 fxs_fixed look_ahead, fxs_vec2* velocity);
fxs_status fxs_steer_stay_on_path(const fxs_mover* mover, fxs_vec2 desired, const fxs_polyline* path,
                                  fxs_fixed half_width, fxs_fixed horizon, fxs_vec2* velocity);

/// A vector for the centre of each square cell, row by row. One of length 1 stands for top speed.
typedef struct fxs_vector_field {
    fxs_vec2_span vectors;
    int32_t columns;
    fxs_vec2 origin;  ///< The low corner of the first cell.
    fxs_fixed cell_size;
} fxs_vector_field;

fxs_status fxs_sample_field(const fxs_vector_field* field, fxs_vec2 position, fxs_vec2* vector);
fxs_status fxs_steer_follow_flow(const fxs_mover* mover, const fxs_vector_field* field, fxs_vec2* velocity);

// Formations

typedef int32_t fxs_formation_shape;
enum { FXS_FORMATION_LINE, FXS_FORMATION_COLUMN, FXS_FORMATION_WEDGE, FXS_FORMATION_CIRCLE, FXS_FORMATION_BOX };

/// Offsets from the leader, whose forward is +x.
fxs_status fxs_lay_out_slots(fxs_formation_shape shape, fxs_fixed spacing, fxs_vec2* slots, size_t count);
/// Reorders `slots` so that member i takes slot i and no two straight paths cross.
fxs_status fxs_assign_slots(const fxs_vec2* members, size_t member_count, fxs_vec2* slots, size_t slot_count);
/// The share of its speed that a leader should keep when the furthest member is `lag` from its slot.
fxs_fixed fxs_leader_pace(fxs_fixed lag, fxs_fixed slack, fxs_fixed slowest);

// Vehicles, in place of accelerating and aligning

typedef struct fxs_vehicle_state {
    fxs_vec2 velocity;
    fxs_angle heading;
    fxs_fixed turn_rate;
} fxs_vehicle_state;

/// Drives only while within `tolerance` degrees of `desired`. At rest it turns to `parked`, which may be null.
fxs_status fxs_drive_tank(const fxs_mover* mover, fxs_vec2 desired, fxs_fixed tolerance, const fxs_aim* parked,
                          fxs_vehicle_state* state);
/// Backs up if `destination`, which may be null, lies inside its turning circle.
fxs_status fxs_drive_car(const fxs_mover* mover, fxs_vec2 desired, fxs_fixed turning_radius,
                         const fxs_vec2* destination, fxs_vehicle_state* state);

// Shots and jumps, which are not set if the target is out of reach

typedef struct fxs_shot {
    fxs_vec2 velocity;
    fxs_fixed seconds;  ///< Until the hit.
} fxs_shot;

typedef struct fxs_optional_shot {
    fxs_bool is_set;
    fxs_shot value;
} fxs_optional_shot;

fxs_status fxs_lead_shot(fxs_vec2 from, const fxs_observed* target, fxs_fixed speed, fxs_optional_shot* shot);

typedef struct fxs_flight {
    fxs_vec2 from;
    fxs_vec2 to;
    fxs_vec2 gravity;
    int32_t tick_rate;
} fxs_flight;

typedef struct fxs_leap {
    fxs_vec2 velocity;
    int32_t ticks;
} fxs_leap;

typedef struct fxs_optional_leap {
    fxs_bool is_set;
    fxs_leap value;
} fxs_optional_leap;

typedef int32_t fxs_arc;
enum { FXS_ARC_LOW, FXS_ARC_HIGH };

fxs_status fxs_jump_in(const fxs_flight* flight, int32_t ticks, fxs_optional_leap* leap);
fxs_status fxs_jump_at_speed(const fxs_flight* flight, fxs_fixed speed, fxs_arc arc, fxs_optional_leap* leap);
/// Peaks `height` above the higher of its ends.
fxs_status fxs_jump_over(const fxs_flight* flight, fxs_fixed height, fxs_optional_leap* leap);

// Blending

/// What one behaviour asks for. The highest priority that asks for anything wins, and within it they mix by weight.
typedef struct fxs_wish {
    fxs_optional_vec2 velocity;
    fxs_optional_aim aim;
    fxs_fixed weight;
    int32_t priority;
} fxs_wish;
fxs_wish fxs_default_wish(void);

/// `force` is the game's own push, in units a second each second.
fxs_status fxs_blend(const fxs_mover* mover, const fxs_wish* wishes, size_t count, fxs_vec2 force, fxs_wish* blended);
/// Moves it one tick, as a world with nothing in the way would. With a null `desired` it coasts, and with a null `aim`
/// it looks where it is going.
fxs_status fxs_advance(fxs_mover* mover, const fxs_vec2* desired, const fxs_aim* aim);

FXS_END

#endif
