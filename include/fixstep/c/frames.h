// Between the frames that are drawn and the ticks that are made. None of it is part of the simulation.

#ifndef FIXSTEP_C_FRAMES_H
#define FIXSTEP_C_FRAMES_H

#include <fixstep/c/world.h>

FXS_BEGIN

/// Turns the time between frames into whole ticks, and never drifts.
typedef struct fxs_clock {
    int64_t state[4];
} fxs_clock;

/// Time for more than `max_ticks` in one frame is dropped; 0 stands for a quarter of a second's worth.
fxs_clock fxs_make_clock(int32_t tick_rate, int32_t max_ticks);
/// Gives how many ticks to make now.
fxs_status fxs_clock_advance(fxs_clock* clock, int64_t nanoseconds, int32_t* ticks);
/// Runs an eighth slower until it has lost this many ticks. Give it a timeline's greatest lead about once a second.
fxs_status fxs_clock_slow_down(fxs_clock* clock, int32_t ticks);
/// How far the time is from the last tick to the next, from 0 to below 1.
fxs_status fxs_clock_blend(const fxs_clock* clock, fxs_fixed* blend);
fxs_status fxs_clock_dropped_ticks(const fxs_clock* clock, int64_t* ticks);

/// Where to draw bodies: `blend` of the way from where they were to where they are.
typedef struct fxs_interpolator fxs_interpolator;

typedef struct fxs_pose {
    fxs_body_id id;
    fxs_vec2 position;
    fxs_angle heading;
} fxs_pose;

fxs_status fxs_create_interpolator(fxs_interpolator** interpolator);
void fxs_destroy_interpolator(fxs_interpolator* interpolator);

/// Call this just before each step.
fxs_status fxs_interpolator_remember(fxs_interpolator* interpolator, const fxs_world* world);
/// Draws the body where it is until the next tick: for one that was teleported after the step.
fxs_status fxs_interpolator_snap(fxs_interpolator* interpolator, fxs_body_id body);
fxs_status fxs_get_pose(const fxs_interpolator* interpolator, const fxs_world* world, fxs_body_id body, fxs_fixed blend,
                        fxs_pose* pose);
/// Of every body, by slot.
fxs_status fxs_read_poses(const fxs_interpolator* interpolator, const fxs_world* world, fxs_fixed blend,
                          fxs_pose* poses, size_t capacity, size_t* count);

FXS_END

#endif
