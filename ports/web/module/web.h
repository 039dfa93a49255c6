// Everything that the package's TypeScript may call. tools/generate.ts reads this file.
//
// JavaScript cannot make a function pointer. So where the C interface takes one, a function here takes none, and the
// module calls its one import, `call_back`, instead.

#ifndef FIXSTEP_WEB_H
#define FIXSTEP_WEB_H

#include <fixstep/fixstep.h>
#include <fixstep/formats.h>

FXS_BEGIN

__attribute__((import_module("fixstep"), import_name("call_back"))) void fxs_call_back(const void* argument);

// These call back with the `fxs_inputs` of each tick to play.

fxs_status fxs_web_create_timeline(fxs_world* world, const fxs_timeline_def* def, fxs_timeline** timeline);
fxs_status fxs_web_create_sync_test(fxs_world* world, int32_t depth, fxs_sync_test** test);

// These call back with the path of each file, which is answered by one of the last two.

fxs_status fxs_web_load_map(const char* path, const fxs_map_options* options, fxs_baked_level** baked);
fxs_status fxs_web_load_scene(const char* path, const fxs_world_def* def, fxs_simulation** simulation);
/// A scene of agents on a map, as `fixstep run MAP --agents N` makes.
fxs_status fxs_web_populate_map(const char* path, int32_t agents, const fxs_world_def* def,
                                fxs_simulation** simulation);
void fxs_web_supply_file(const void* contents, size_t size);
void fxs_web_refuse_file(const char* cause);

// What the viewer draws and the interface does not tell.

typedef struct fxs_errand {
    fxs_order_status status;
    fxs_vec2 goal;
} fxs_errand;

typedef struct fxs_drawn_sensor {
    fxs_vec2 centre;
    fxs_shape shape;
    int32_t state;  ///< Disabled, empty or occupied.
} fxs_drawn_sensor;

/// Of every body, by slot.
fxs_status fxs_draw_errands(const fxs_world* world, fxs_errand* errands, size_t capacity, size_t* count);
fxs_status fxs_draw_sensors(const fxs_world* world, fxs_drawn_sensor* sensors, size_t capacity, size_t* count);
/// It changes with each edit.
fxs_status fxs_level_revision(const fxs_world* world, uint64_t* hash);
/// The level as it is now. The bytes last until the next call.
fxs_status fxs_bake_edited_level(const fxs_world* world, fxs_byte_span* baked);
/// "#rrggbb" or nothing, for each kind of tile.
fxs_status fxs_tile_colours(const fxs_simulation* simulation, fxs_text* colours, size_t capacity, size_t* count);

FXS_END

#endif
