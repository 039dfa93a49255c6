// Runs a game on inputs that come early, late or out of order, over any transport.

#ifndef FIXSTEP_C_TIMELINE_H
#define FIXSTEP_C_TIMELINE_H

#include <fixstep/c/replay.h>

FXS_BEGIN

typedef struct fxs_timeline fxs_timeline;

/// Peers must agree on `players`, `input_size`, `absent` and `match`. A peer goes by the number of its `local_player`.
typedef struct fxs_timeline_def {
    uint32_t struct_size;
    int32_t players;     ///< 1 to 32, with those who join later or only watch.
    int32_t input_size;  ///< 1 to 1,024 bytes for each player and tick.
    int32_t local_player;
    int32_t input_delay;        ///< Ticks from when a local input is added until it takes effect.
    int32_t prediction_window;  ///< How many ticks may rest on guessed input. At 0 this is plain lockstep.
    int32_t history;            ///< How many confirmed ticks' inputs and hashes are kept.
    uint32_t absent;            ///< A bit for each player who is not there at the start.
    uint32_t match;             ///< Any number. Packets that were written with another are refused.
    uint32_t reserved;
    fxs_recorder* recorder;  ///< May be null. Gets each tick once it is confirmed, and must outlive the timeline.
} fxs_timeline_def;
fxs_timeline_def fxs_default_timeline_def(void);

/// The world must outlive it, and from now on only `play_tick` may change the world.
fxs_status fxs_create_timeline(fxs_world* world, const fxs_game* game, const fxs_timeline_def* def,
                               fxs_timeline** timeline);
void fxs_destroy_timeline(fxs_timeline* timeline);

// Each frame

/// For a player at this machine. It is not taken if its tick has one already, as happens during a stall.
fxs_status fxs_timeline_add_local_input(fxs_timeline* timeline, int32_t player, const void* input, size_t size,
                                        fxs_bool* is_taken);

typedef struct fxs_progress {
    fxs_bool stalled;  ///< No new tick was made, as the window is full.
    int32_t repeated;  ///< How many ticks were made again.
} fxs_progress;

/// Goes back and plays again if a guess was wrong, and then makes one new tick unless the window is full. While a
/// peer's hash differs it does nothing, and gives FXS_DESYNC.
fxs_status fxs_timeline_advance(fxs_timeline* timeline, fxs_progress* progress);
/// The same without the new tick.
fxs_status fxs_timeline_settle(fxs_timeline* timeline, fxs_progress* progress);

typedef int32_t fxs_event_stage;
enum {
    FXS_STAGE_HAPPENED,   ///< Comes once for each event, however often its tick is made.
    FXS_STAGE_CONFIRMED,  ///< Then one of these two comes.
    FXS_STAGE_CANCELLED
};

typedef struct fxs_timeline_event {
    uint64_t serial;  ///< The same at each of its stages.
    uint32_t tick;    ///< That raised it.
    fxs_event_stage stage;
    fxs_event event;
    uint32_t reserved;
} fxs_timeline_event;

/// These three are of the last advance or settle. The bodies are those that its rollback brought into the present or
/// took from it.
fxs_status fxs_timeline_events(const fxs_timeline* timeline, fxs_timeline_event* events, size_t capacity,
                               size_t* count);
fxs_status fxs_timeline_made_bodies(const fxs_timeline* timeline, fxs_body_id* bodies, size_t capacity, size_t* count);
fxs_status fxs_timeline_removed_bodies(const fxs_timeline* timeline, fxs_body_id* bodies, size_t capacity,
                                       size_t* count);

fxs_status fxs_timeline_tick(const fxs_timeline* timeline, uint32_t* tick);
/// No tick before this will be made again.
fxs_status fxs_timeline_confirmed_tick(const fxs_timeline* timeline, uint32_t* tick);
/// How many ticks this peer runs ahead of another. The one that leads should slow down.
fxs_status fxs_timeline_lead(const fxs_timeline* timeline, int32_t peer, int32_t* ticks);

typedef struct fxs_desync {
    int32_t peer;
    uint32_t tick;
    uint64_t own_hash;
    uint64_t peer_hash;
} fxs_desync;

typedef struct fxs_optional_desync {
    fxs_bool is_set;
    uint32_t reserved;
    fxs_desync value;
} fxs_optional_desync;

fxs_status fxs_timeline_desync(const fxs_timeline* timeline, fxs_optional_desync* desync);

// Packets, which may be lost, repeated or reordered

/// Every input that the peer has not acknowledged, oldest first and as many as fit, with the latest hash.
fxs_status fxs_timeline_write_packet(const fxs_timeline* timeline, int32_t peer, void* buffer, size_t capacity,
                                     size_t* size);
/// Checks all of it before taking any.
fxs_status fxs_timeline_read_packet(fxs_timeline* timeline, const void* packet, size_t size);

// Or messages of the game's own

fxs_status fxs_timeline_add_input(fxs_timeline* timeline, int32_t player, uint32_t tick, const void* input,
                                  size_t size);
/// The first tick for which the player's input has not come.
fxs_status fxs_timeline_input_end(const fxs_timeline* timeline, int32_t player, uint32_t* tick);
/// One that has come, valid until the timeline next changes.
fxs_status fxs_timeline_input(const fxs_timeline* timeline, int32_t player, uint32_t tick, fxs_byte_span* input);
/// Of a tick in the history, up to the confirmed one.
fxs_status fxs_timeline_hash(const fxs_timeline* timeline, uint32_t tick, uint64_t* hash);
fxs_status fxs_timeline_add_hash(fxs_timeline* timeline, int32_t peer, uint32_t tick, uint64_t hash);

// Players. All peers must give the same tick, and none may have confirmed it.

fxs_status fxs_timeline_join_player(fxs_timeline* timeline, int32_t player, uint32_t tick);
fxs_status fxs_timeline_drop_player(fxs_timeline* timeline, int32_t player, uint32_t tick);
/// A stored snapshot of the confirmed tick, for a late joiner. It is valid until this is next called.
fxs_status fxs_timeline_store_confirmed(fxs_timeline* timeline, fxs_byte_span* stored);

FXS_END

#endif
