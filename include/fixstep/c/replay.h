// Replays, which play without the game's code.

#ifndef FIXSTEP_C_REPLAY_H
#define FIXSTEP_C_REPLAY_H

#include <fixstep/c/game.h>

FXS_BEGIN

/// What a replay says about itself. None of it affects play.
typedef struct fxs_replay_labels {
    fxs_text title;
    fxs_text_span body_names;  ///< By slot, of the bodies at the start.
    fxs_text notes;            ///< Any bytes of the game's own.
} fxs_replay_labels;

typedef struct fxs_recorder_def {
    uint32_t struct_size;
    int32_t key_frame_interval;  ///< A seek plays at most this many ticks. Unset: ten seconds' worth.
    fxs_replay_labels labels;
} fxs_recorder_def;
fxs_recorder_def fxs_default_recorder_def(void);

/// Writes the level and the state as they are now, and then every change to the world and its regions.
typedef struct fxs_recorder fxs_recorder;

/// The world must outlive it, and have all its regions. `def` may be null.
fxs_status fxs_create_recorder(fxs_world* world, const fxs_recorder_def* def, fxs_recorder** recorder);
void fxs_destroy_recorder(fxs_recorder* recorder);

/// Call this after each of the game's ticks, unless a timeline has the recorder. `inputs` may be null.
fxs_status fxs_recorder_end_tick(fxs_recorder* recorder, const fxs_inputs* inputs);
/// Marks the replay as whole, and lets go of the world.
fxs_status fxs_recorder_finish(fxs_recorder* recorder);
/// What was written since the last call, valid until the recorder or the world next changes.
fxs_status fxs_recorder_take_bytes(fxs_recorder* recorder, fxs_byte_span* bytes);

/// Plays a replay in a world of its own.
typedef struct fxs_replay fxs_replay;

/// Copies the bytes, which may come from anywhere, and stands at the first tick. A replay whose world and level would
/// take more than `max_memory` bytes is refused; 0 stands for 1 GiB.
fxs_status fxs_create_replay(const void* bytes, size_t size, size_t max_memory, fxs_replay** replay);
void fxs_destroy_replay(fxs_replay* replay);

/// Its text lasts as long as the replay. `fxs_replay_body_name` gives the names.
typedef struct fxs_replay_info {
    uint32_t version;
    uint32_t revision;  ///< If it is not `fxs_simulation_revision`, ticks may not play as recorded.
    uint32_t first_tick;
    uint32_t last_tick;
    fxs_bool is_whole;  ///< Otherwise it was cut short, and `last_tick` is its last whole tick.
    uint32_t reserved;
    fxs_replay_labels labels;
} fxs_replay_info;

fxs_status fxs_get_replay_info(const fxs_replay* replay, fxs_replay_info* info);
/// Empty if it has none.
fxs_status fxs_replay_body_name(const fxs_replay* replay, uint32_t slot, fxs_text* name);
fxs_status fxs_replay_tick(const fxs_replay* replay, uint32_t* tick);
/// It lasts as long as the replay.
fxs_status fxs_replay_world(const fxs_replay* replay, const fxs_world** world);
/// Empty if it has no such region.
fxs_status fxs_replay_region(const fxs_replay* replay, const char* name, fxs_byte_span* bytes);

/// Plays one tick. If the hash is then not the recorded one, it gives FXS_DESYNC, and can still go on.
fxs_status fxs_replay_step(fxs_replay* replay);
fxs_status fxs_replay_seek(fxs_replay* replay, uint32_t tick);
/// Plays it all from the start, and stops at the first hash or key frame that is wrong.
fxs_status fxs_replay_verify(fxs_replay* replay);

/// As recorded: the hash at the start of a tick, and the inputs that it was then played with.
fxs_status fxs_replay_hash(const fxs_replay* replay, uint32_t tick, uint64_t* hash);
fxs_status fxs_replay_inputs(const fxs_replay* replay, uint32_t tick, fxs_inputs* inputs);

/// FXS_DESYNC if they differ, and then the message has the first tick, body and field that do. It moves both.
fxs_status fxs_compare_replays(fxs_replay* first, fxs_replay* second);

FXS_END

#endif
