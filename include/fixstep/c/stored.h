// The game's own state in a world, and snapshots that load on every platform and in every later release.

#ifndef FIXSTEP_C_STORED_H
#define FIXSTEP_C_STORED_H

#include <fixstep/c/world.h>

FXS_BEGIN

/// Makes `size` bytes of the game's own part of every snapshot, hash and replay. They must stay where they are, and
/// hold integers of `word_size` bytes each: no pointers, floats or padding.
fxs_status fxs_add_region(fxs_world* world, const char* name, void* data, size_t size, size_t word_size);

/// Rises with each release in which the same calls give other results or hashes. Peers must share it.
uint32_t fxs_simulation_revision(void);

fxs_status fxs_stored_size(const fxs_world* world, size_t* size);
fxs_status fxs_store_snapshot(const fxs_world* world, void* buffer, size_t capacity, size_t* size);
/// Checks everything, so the bytes may come from anywhere. The world must have the same level, regions, tick rate and
/// routing settings, and room for what the snapshot holds.
fxs_status fxs_load_snapshot(fxs_world* world, const void* stored, size_t size);

typedef struct fxs_snapshot_info {
    uint64_t level;  ///< As `fxs_level_hash`.
    uint32_t version;
    uint32_t revision;
    uint32_t tick;
    uint32_t size;      ///< In bytes.
    fxs_world_def def;  ///< Makes a world that takes it, once that has the level and the regions.
    uint32_t reserved;
} fxs_snapshot_info;

fxs_status fxs_describe_snapshot(const void* stored, size_t size, fxs_snapshot_info* info);
/// Names the world's level as it was loaded, before any edits.
fxs_status fxs_level_hash(const fxs_world* world, uint64_t* hash);

/// FXS_DESYNC if they differ, and then the message has the first body and field that do, with both values.
fxs_status fxs_compare_worlds(const fxs_world* first, const fxs_world* second);

FXS_END

#endif
