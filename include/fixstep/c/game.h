// The rules of a game, and the test that they survive a rollback.

#ifndef FIXSTEP_C_GAME_H
#define FIXSTEP_C_GAME_H

#include <fixstep/c/world.h>

FXS_BEGIN

/// Every player's input for one tick.
typedef struct fxs_inputs {
    fxs_byte_span bytes;  ///< Player by player, the same number for each.
    int32_t players;
    uint32_t absent;  ///< A bit for each player who has not joined or was dropped. Such a one's input is zeros.
} fxs_inputs;

typedef struct fxs_game {
    /// Makes one tick: whatever calls the inputs ask for, and one `fxs_step`. A tick may be made many times, so this
    /// must depend on nothing but the inputs, the world and its regions, and change no other state of play.
    void (*play_tick)(void* context, fxs_world* world, const fxs_inputs* inputs);
    /// May be null. Guesses an input that has not come; `input` holds the player's input on the tick before.
    void (*predict)(void* context, int32_t player, uint32_t tick, void* input, size_t size);
    void* context;
} fxs_game;

/// Finds state that a game keeps outside the world and its regions, with no network, by rolling back on every tick.
typedef struct fxs_sync_test fxs_sync_test;

/// The world must outlive it. `depth` is from 1 to 1,000.
fxs_status fxs_create_sync_test(fxs_world* world, const fxs_game* game, int32_t depth, fxs_sync_test** test);
void fxs_destroy_sync_test(fxs_sync_test* test);

/// Makes one tick, then goes back `depth` ticks and makes each again. FXS_DESYNC names the first value that differs.
/// `inputs` may be null.
fxs_status fxs_sync_test_advance(fxs_sync_test* test, const fxs_inputs* inputs);

FXS_END

#endif
