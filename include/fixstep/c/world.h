// A world: making it, its level, its tick and its state. It is for one thread at a time.

#ifndef FIXSTEP_C_WORLD_H
#define FIXSTEP_C_WORLD_H

#include <fixstep/c/navigate.h>

FXS_BEGIN

typedef struct fxs_world fxs_world;

/// A capacity that starts as FXS_UNSET follows `max_bodies`.
typedef struct fxs_navigation_def {
    fxs_bool finds_routes;  ///< Without it, agents head straight for their goals.
    fxs_router_def router;
    int32_t max_fields;
    /// What routing may do in a tick, in cells looked at: `work_per_tick`, and `work_per_body` for each live body.
    int32_t work_per_tick;
    int32_t work_per_body;
    int32_t movement_classes;
    int32_t max_orders;
    int32_t max_goal_lists;
} fxs_navigation_def;

typedef struct fxs_steering_def {
    int32_t max_behaviours;
    int32_t max_point_lists;
    int32_t max_points;
} fxs_steering_def;

typedef struct fxs_world_def {
    uint32_t struct_size;
    int32_t max_bodies;
    int32_t tick_rate;  ///< Ticks a second.
    uint32_t seed;
    fxs_vec2 gravity;    ///< Up is the opposite way, or -y if there is none.
    int32_t max_events;  ///< In one tick.
    int32_t max_ignored_pairs;
    int32_t max_characters;
    int32_t max_sensors;
    int32_t max_sensor_overlaps;
    int32_t max_regions;
    fxs_navigation_def navigation;
    fxs_steering_def steering;
    fxs_simd simd;  ///< It changes the speed and never the result.
} fxs_world_def;
fxs_world_def fxs_default_world_def(void);

/// What a game may lend a world. Any part may be null, and must otherwise outlive the world.
typedef struct fxs_host {
    void* block;  ///< In place of the heap, at any alignment.
    size_t block_size;
    /// Calls `task(job, index)` once for each index below `count`, on any threads, and returns when all have finished.
    void (*run)(void* context, int count, void (*task)(void* job, int index), void* job);
    void* context;
} fxs_host;

/// Takes all its memory now.
fxs_status fxs_create_world(const fxs_world_def* def, fxs_world** world);
fxs_status fxs_create_hosted_world(const fxs_world_def* def, const fxs_host* host, fxs_world** world);
fxs_status fxs_world_memory_needed(const fxs_world_def* def, size_t* size);
void fxs_destroy_world(fxs_world* world);

typedef struct fxs_world_info {
    uint32_t tick;
    int32_t tick_rate;
    int32_t body_count;
    fxs_vec2 gravity;
    fxs_simd simd;  ///< The set that runs.
} fxs_world_info;

fxs_status fxs_get_world_info(const fxs_world* world, fxs_world_info* info);
fxs_status fxs_set_gravity(fxs_world* world, fxs_vec2 gravity);

// The level

/// Replaces the level. Snapshots taken with another level no longer restore.
fxs_status fxs_set_level(fxs_world* world, const fxs_level_def* def);
/// The same in the caller's block.
fxs_status fxs_set_level_in(fxs_world* world, const fxs_level_def* def, void* block, size_t size);
fxs_status fxs_level_memory_needed(const fxs_world* world, const fxs_level_def* def, size_t* size);
/// The world's own, which lasts as long as it does.
fxs_status fxs_get_level(const fxs_world* world, const fxs_level** level);

fxs_status fxs_set_tile(fxs_world* world, int32_t column, int32_t row, uint32_t kind);
fxs_status fxs_add_wall(fxs_world* world, const fxs_wall_def* def, fxs_wall_id* wall);
fxs_status fxs_remove_wall(fxs_world* world, fxs_wall_id wall);

// The tick

/// The tick always completes. FXS_FULL names a buffer that was too small for what it had to report.
fxs_status fxs_step(fxs_world* world);
/// Calls `end_pass` as each pass ends: "navigate", "steer", "avoid", "move", "events".
fxs_status fxs_step_profiled(fxs_world* world, void (*end_pass)(void* context, const char* name), void* context);

typedef int32_t fxs_event_type;
enum {
    FXS_EVENT_CONTACT,       ///< The body hit `other`.
    FXS_EVENT_CROSS,         ///< The body passed into `other`.
    FXS_EVENT_LIMIT,         ///< The body was stopped by the limit of positions.
    FXS_EVENT_CRUSH,         ///< The body, a platform, stopped so as not to crush `other`.
    FXS_EVENT_SENSOR_ENTER,  ///< The body entered the sensor `other`.
    FXS_EVENT_SENSOR_EXIT,
    FXS_EVENT_ARRIVED,      ///< The agent reached its goal, or the pack round it.
    FXS_EVENT_BLOCKED,      ///< The agent's goal cannot be reached, so it goes as near as it can.
    FXS_EVENT_STUCK,        ///< The agent has made no headway for some seconds. It keeps trying.
    FXS_EVENT_TARGET_LOST,  ///< The body that an order or a behaviour named is gone.
    FXS_EVENT_FINISHED      ///< A behaviour that has an end reached it.
};

typedef struct fxs_event {
    fxs_event_type type;
    fxs_body_id body;
    uint32_t user;  ///< The body's.
    fxs_target other;
    fxs_vec2 point;   ///< Of a contact; otherwise the body's position, or zero if it is destroyed.
    fxs_vec2 normal;  ///< Of a contact, out of `other`.
} fxs_event;

/// What happened in the last tick, until the next step or restore.
fxs_status fxs_read_events(const fxs_world* world, fxs_event* events, size_t capacity, size_t* count);

// State

fxs_status fxs_snapshot_size(const fxs_world* world, size_t* size);
/// A copy of memory, for the same build on the same machine.
fxs_status fxs_save(const fxs_world* world, void* buffer, size_t capacity, size_t* size);
/// Takes a snapshot of this world, or of one made with the same definition and level. It is trusted.
fxs_status fxs_restore(fxs_world* world, const void* snapshot, size_t size);
/// Of everything that a snapshot holds, and the same on every platform.
fxs_status fxs_hash(const fxs_world* world, uint64_t* hash);

FXS_END

#endif
