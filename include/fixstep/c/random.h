// Random numbers that are the same on every platform.

#ifndef FIXSTEP_C_RANDOM_H
#define FIXSTEP_C_RANDOM_H

#include <fixstep/c/math.h>

FXS_BEGIN

/// The numbers of one slot in one tick, which depend on nothing else, so there is nothing to save or to roll back.
typedef struct fxs_random {
    uint64_t seed;
    uint32_t tick;
    uint32_t slot;
    uint64_t draws;  ///< Start at 0.
} fxs_random;

fxs_status fxs_random_bits(fxs_random* random, uint32_t* bits);
/// Between two bounds in either order, both included. It serves for `fxs_fixed` too.
fxs_status fxs_random_int(fxs_random* random, int32_t low, int32_t high, int32_t* value);
/// Each point within `radius` of the origin is equally likely.
fxs_status fxs_random_in_disc(fxs_random* random, fxs_fixed radius, fxs_vec2* point);

FXS_END

#endif
