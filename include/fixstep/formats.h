// The readers of scene and level files, for C. Link fixstep::formats.

#ifndef FIXSTEP_FORMATS_H
#define FIXSTEP_FORMATS_H

#include <fixstep/fixstep.h>

FXS_BEGIN

/// Where files come from: a disk, an archive or memory.
typedef struct fxs_files {
    /// Returns null once it has set `contents`, and otherwise why it could not. Both are copied at once. A path that
    /// one file gives for another arrives joined to the first one's folder.
    const char* (*read)(void* context, const char* path, fxs_byte_span* contents);
    void* context;
} fxs_files;

/// How to read a Tiled or LDtk file.
typedef struct fxs_map_options {
    uint32_t struct_size;
    int32_t depth;        ///< Of the LDtk levels to take, where they are stacked. Unset: the nearest to 0.
    fxs_wide scale;       ///< Units to a pixel.
    fxs_text_span solid;  ///< Replaces the usual rules for what is solid, with ones such as "layer:Walls".
    fxs_text world;       ///< Of an LDtk project: a name, an iid or a number from 0.
    fxs_text level;
} fxs_map_options;
fxs_map_options fxs_default_map_options(void);

/// Reads a map in the format that its extension names. `options` may be null. If a file is refused, the
/// message has the file, the place and the cause.
fxs_status fxs_load_map(const char* path, const fxs_files* files, const fxs_map_options* options,
                        fxs_baked_level** baked);

/// A world that was set up from a scene file.
typedef struct fxs_simulation fxs_simulation;

/// The scene sets the tick rate, seed and gravity of `def`, which may be null, and raises its capacities.
fxs_status fxs_create_simulation(const char* path, const fxs_files* files, const fxs_world_def* def,
                                 fxs_simulation** simulation);
/// The same from a map, with agents on it that are bound for goals they can reach, as `fixstep run --agents` has.
fxs_status fxs_create_crowd_simulation(const char* path, const fxs_files* files, int32_t agents,
                                       const fxs_world_def* def, fxs_simulation** simulation);
void fxs_destroy_simulation(fxs_simulation* simulation);

/// It lasts as long as the simulation, and `fxs_destroy_world` leaves it alone.
fxs_status fxs_simulation_world(fxs_simulation* simulation, fxs_world** world);
/// Runs the scene's commands for the present tick, and then the tick, which is always made.
fxs_status fxs_simulation_step(fxs_simulation* simulation);
/// In the scene's order.
fxs_status fxs_simulation_bodies(const fxs_simulation* simulation, fxs_body_id* bodies, size_t capacity, size_t* count);
fxs_status fxs_simulation_sensors(const fxs_simulation* simulation, fxs_sensor_id* sensors, size_t capacity,
                                  size_t* count);
/// The name of the body at that place in the order, which lasts as long as the simulation.
fxs_status fxs_simulation_body_name(const fxs_simulation* simulation, size_t index, fxs_text* name);
fxs_status fxs_simulation_find_body(const fxs_simulation* simulation, const char* name, fxs_body_id* body);
/// How many ticks the scene asks for.
fxs_status fxs_simulation_ticks(const fxs_simulation* simulation, int32_t* ticks);

/// How many of the scene's bodies are in each state of an order.
typedef struct fxs_tally {
    int32_t moving;
    int32_t arrived;
    int32_t stuck;
} fxs_tally;

fxs_status fxs_simulation_tally(const fxs_simulation* simulation, fxs_tally* tally);

FXS_END

#endif
