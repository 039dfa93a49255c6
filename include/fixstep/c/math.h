// Deterministic numbers. Results round to nearest with ties away from zero, and saturate. None of it can trap.

#ifndef FIXSTEP_C_MATH_H
#define FIXSTEP_C_MATH_H

#include <fixstep/c/base.h>

FXS_BEGIN

typedef int32_t fxs_fixed;   ///< Q16.16: 65536 is 1.
typedef int64_t fxs_wide;    ///< Q32.32, for products and long lengths.
typedef uint32_t fxs_angle;  ///< A share of a turn, which wraps by itself. Zero is +x and a quarter turn is +y.

typedef struct fxs_vec2 {
    fxs_fixed x;
    fxs_fixed y;
} fxs_vec2;

typedef struct fxs_optional_vec2 {
    fxs_bool is_set;
    fxs_vec2 value;
} fxs_optional_vec2;

typedef struct fxs_vec2_span {
    const fxs_vec2* items;
    size_t count;
} fxs_vec2_span;

typedef struct fxs_fixed_span {
    const fxs_fixed* items;
    size_t count;
} fxs_fixed_span;

#define FXS_ONE 65536
#define FXS_FIXED_MAX INT32_MAX

/// For constants within range, as `0.4_fx` and `90_deg` are in C++. They evaluate their argument twice.
#define FXS_FIXED(number) ((fxs_fixed)((number) * 65536.0 + ((number) < 0 ? -0.5 : 0.5)))
#define FXS_DEGREES(number) ((fxs_angle)(int64_t)((number) * (4294967296.0 / 360) + ((number) < 0 ? -0.5 : 0.5)))

// Conversions

fxs_fixed fxs_from_int(int32_t whole);
/// NaN gives 0.
fxs_fixed fxs_from_double(double value);
double fxs_to_double(fxs_fixed value);
int32_t fxs_floor_to_int(fxs_fixed value);
int32_t fxs_ceil_to_int(fxs_fixed value);
int32_t fxs_round_to_int(fxs_fixed value);
fxs_fixed fxs_wide_to_fixed(fxs_wide value);

/// Reads a whole decimal text exactly.
fxs_status fxs_parse_fixed(const char* text, fxs_fixed* value);
/// Room for any number's text and its final zero.
#define FXS_TEXT_SIZE 23
/// The fewest digits that read back to the same bits.
fxs_status fxs_format_fixed(fxs_fixed value, char* text, size_t capacity);

// Numbers

fxs_fixed fxs_add(fxs_fixed a, fxs_fixed b);
fxs_fixed fxs_subtract(fxs_fixed a, fxs_fixed b);
fxs_fixed fxs_multiply(fxs_fixed a, fxs_fixed b);
/// `a / 0` saturates by the sign of a, and `0 / 0` is 0.
fxs_fixed fxs_divide(fxs_fixed a, fxs_fixed b);
fxs_fixed fxs_remainder(fxs_fixed a, fxs_fixed b);
/// `a * b / divisor` with one rounding, and no overflow in between.
fxs_fixed fxs_multiply_divide(fxs_fixed a, fxs_fixed b, fxs_fixed divisor);
fxs_fixed fxs_lerp(fxs_fixed from, fxs_fixed to, fxs_fixed share);
/// Moves by at most `step`, and stops on the target.
fxs_fixed fxs_move_toward(fxs_fixed from, fxs_fixed target, fxs_fixed step);
/// A negative value gives 0.
fxs_fixed fxs_sqrt(fxs_fixed value);
fxs_fixed fxs_exp(fxs_fixed exponent);
fxs_fixed fxs_exp2(fxs_fixed exponent);
/// A logarithm of 0 or less is the lowest value.
fxs_fixed fxs_log(fxs_fixed value);
fxs_fixed fxs_log2(fxs_fixed value);
fxs_fixed fxs_log10(fxs_fixed value);
fxs_fixed fxs_pow(fxs_fixed base, fxs_fixed exponent);

// Angles

fxs_angle fxs_from_degrees(fxs_fixed degrees);
fxs_angle fxs_from_radians(fxs_fixed radians);
/// In (-180, 180] and (-π, π].
fxs_fixed fxs_to_degrees(fxs_angle angle);
fxs_fixed fxs_to_radians(fxs_angle angle);
/// Turns the shorter way by at most `step`, and stops on the target.
fxs_angle fxs_turn_toward(fxs_angle from, fxs_angle target, fxs_angle step);
fxs_angle fxs_angle_lerp(fxs_angle from, fxs_angle to, fxs_fixed share);
fxs_fixed fxs_sin(fxs_angle angle);
fxs_fixed fxs_cos(fxs_angle angle);
fxs_fixed fxs_tan(fxs_angle angle);
fxs_angle fxs_asin(fxs_fixed sine);
fxs_angle fxs_acos(fxs_fixed cosine);
/// (0, 0) gives zero.
fxs_angle fxs_atan2(fxs_fixed y, fxs_fixed x);

// Vectors

fxs_vec2 fxs_vec2_make(fxs_fixed x, fxs_fixed y);
fxs_vec2 fxs_vec2_add(fxs_vec2 a, fxs_vec2 b);
fxs_vec2 fxs_vec2_subtract(fxs_vec2 a, fxs_vec2 b);
fxs_vec2 fxs_vec2_scale(fxs_vec2 vector, fxs_fixed factor);
fxs_vec2 fxs_vec2_lerp(fxs_vec2 from, fxs_vec2 to, fxs_fixed share);
fxs_vec2 fxs_vec2_move_toward(fxs_vec2 from, fxs_vec2 target, fxs_fixed step);
fxs_wide fxs_dot(fxs_vec2 a, fxs_vec2 b);
fxs_wide fxs_cross(fxs_vec2 a, fxs_vec2 b);
fxs_fixed fxs_length(fxs_vec2 vector);
fxs_fixed fxs_distance(fxs_vec2 a, fxs_vec2 b);
/// (0, 0) gives (0, 0).
fxs_vec2 fxs_normalize(fxs_vec2 vector);
fxs_vec2 fxs_with_length(fxs_vec2 vector, fxs_fixed length);
/// The vector, shortened if it is longer than `most`.
fxs_vec2 fxs_limit(fxs_vec2 vector, fxs_fixed most);
fxs_angle fxs_heading(fxs_vec2 vector);
/// The unit vector with this heading.
fxs_vec2 fxs_direction(fxs_angle angle);
fxs_vec2 fxs_rotate(fxs_vec2 vector, fxs_angle angle);
fxs_vec2 fxs_project(fxs_vec2 vector, fxs_vec2 axis);
fxs_vec2 fxs_reflect(fxs_vec2 vector, fxs_vec2 normal);
fxs_angle fxs_angle_between(fxs_vec2 from, fxs_vec2 to);

// Yaw, in a 3D engine whose up is +Y and whose forward is -Z

typedef struct fxs_quaternion {
    fxs_wide x;
    fxs_wide y;
    fxs_wide z;
    fxs_wide w;
} fxs_quaternion;

fxs_angle fxs_yaw_from_quaternion(fxs_quaternion rotation);
fxs_quaternion fxs_quaternion_from_yaw(fxs_angle yaw);

FXS_END

#endif
