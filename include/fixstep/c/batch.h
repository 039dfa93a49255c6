// Many values at once, on the vector path, with the bits of the single functions. An output may be the very same array
// as an input, but not overlap one otherwise.

#ifndef FIXSTEP_C_BATCH_H
#define FIXSTEP_C_BATCH_H

#include <fixstep/c/math.h>

FXS_BEGIN

fxs_status fxs_batch_multiply(const fxs_fixed* a, const fxs_fixed* b, size_t count, fxs_fixed* out);
fxs_status fxs_batch_sqrt(const fxs_fixed* values, size_t count, fxs_fixed* out);
fxs_status fxs_batch_sin(const fxs_angle* angles, size_t count, fxs_fixed* out);
fxs_status fxs_batch_cos(const fxs_angle* angles, size_t count, fxs_fixed* out);
fxs_status fxs_batch_direction(const fxs_angle* angles, size_t count, fxs_vec2* out);
fxs_status fxs_batch_atan2(const fxs_fixed* y, const fxs_fixed* x, size_t count, fxs_angle* out);
fxs_status fxs_batch_heading(const fxs_vec2* vectors, size_t count, fxs_angle* out);
fxs_status fxs_batch_length(const fxs_vec2* vectors, size_t count, fxs_fixed* out);
fxs_status fxs_batch_normalize(const fxs_vec2* vectors, size_t count, fxs_vec2* out);

FXS_END

#endif
