/* The SoMath module of SGADE, a Game Boy Advance library, on Fixstep's arithmetic: results round to nearest with ties
 * away from zero, and saturate. C99 or C++. docs/somath.md lists the differences from the original. */

#ifndef FIXSTEP_SOMATH_H
#define FIXSTEP_SOMATH_H

#include <stdint.h>

/* On the GBA, libtonc's s32 is an int and libgba's a long, so only their own definitions are sure to agree. */
#if !defined(TONC_TYPES) && !defined(_gba_types_h_) && !defined(SO_SYSTEM_H) && defined(__has_include)
#if __has_include(<tonc_types.h>)
#include <tonc_types.h>
#elif __has_include(<gba_types.h>)
#include <gba_types.h>
#endif
#endif

#ifndef SO_SYSTEM_H
#if !defined(TONC_TYPES) && !defined(_gba_types_h_)
typedef int32_t s32;
typedef uint32_t u32;
#endif
typedef s32 sofixedpoint;
#endif

#define SO_FIXED_Q 16
#define SO_FIXED_PI 205887
#define SO_ONE_OVER_N_MAX_N 256
#define SO_ONE_OVER_N_INDEX_Q 4

#ifdef __cplusplus
extern "C" {
#endif

/* Entry i is 16 / i, and entry 0 is zero. */
extern const sofixedpoint g_OneOver[SO_ONE_OVER_N_MAX_N << SO_ONE_OVER_N_INDEX_Q];

sofixedpoint SoMathFixedMultiply(sofixedpoint a, sofixedpoint b);
sofixedpoint SoMathFixedMultiplyByFraction(sofixedpoint a, sofixedpoint fraction);
/* The argument is read as unsigned, so it reaches just under 65536. */
sofixedpoint SoMathFixedSqrt(sofixedpoint value);

/* Whole numbers, toward zero. Dividing by zero saturates by the sign of the numerator, which is then the remainder. */
s32 SoMathDivide(s32 numerator, s32 denominator);
s32 SoMathModulus(s32 numerator, s32 denominator);
/* `remainder` may be null. */
s32 SoMathDivideAndModulus(s32 numerator, s32 denominator, s32* remainder);

/* One Mersenne Twister for the whole program, not safe across threads. Unseeded, it starts from 4357. */
void SoMathRandSeed(u32 seed);
u32 SoMathRand(void);

/* What the macros call. */
sofixedpoint fxs_somath_from_double(double value);
sofixedpoint fxs_somath_divide(sofixedpoint a, sofixedpoint b);
sofixedpoint fxs_somath_sine(u32 steps);

#ifdef __cplusplus
}
#endif

/* The originals are constant expressions and evaluate each argument once. To keep both, a macro works out constants
 * itself, from twice the result cut toward zero, and hands everything else to a function. */
#ifdef __GNUC__
#define FXS_SO_IS_CONSTANT(n) __builtin_constant_p(n)
#define FXS_SO_CHOOSE(is_constant, constant, call) ((is_constant) ? (constant) : (call))
#else
#define FXS_SO_CHOOSE(is_constant, constant, call) (call)
#endif
#define FXS_SO_HALVE(twice) ((sofixedpoint)(((twice) + ((twice) >= 0)) >> 1))
#define FXS_SO_FITS(twice) ((uint64_t)((twice) + 0x100000000LL) < 0x1ffffffffULL)
#define FXS_SO_PRODUCT(a, b) ((int64_t)(sofixedpoint)(a) * (sofixedpoint)(b) / 32768)
#define FXS_SO_QUOTIENT(a, b) ((int64_t)(sofixedpoint)(a) * 131072 / (sofixedpoint)(b))
#define FXS_SO_FROM_FLOAT(n)                                         \
    (FXS_SO_ABOVE_RANGE(n) ? INT32_MAX                               \
     : (n) > -32768.0      ? FXS_SO_HALVE((int64_t)((n) * 131072.0)) \
     : (n) < 0             ? INT32_MIN                               \
                           : 0)
#define FXS_SO_ABOVE_RANGE(n) ((n) >= 32767.99999)

#define SO_MIN(a, b) ((b) < (a) ? (b) : (a))
#define SO_MAX(a, b) ((b) > (a) ? (b) : (a))
#define SO_ABS(n) ((n) < 0 ? -(n) : (n))
#define SO_NUMBER_IS_EVEN(n) (((n) & 1) == 0)
#define SO_NUMBER_IS_UNEVEN(n) (((n) & 1) != 0)

/* Wraps, so that 32768 to 65535 can be passed to SoMathFixedSqrt. */
#define SO_FIXED_FROM_WHOLE(n) ((sofixedpoint)((uint32_t)(n) << SO_FIXED_Q))
#define SO_FIXED_TO_WHOLE(n) ((n) >> SO_FIXED_Q)
#define SO_FIXED_MAKE_WHOLE(n) ((n) >>= SO_FIXED_Q)
#define SO_FIXED_CEIL_WHOLE(n) ((s32)(((int64_t)(n) + 0xffff) >> SO_FIXED_Q))
#define SO_FIXED_TO_FRACTION(n) ((n) & 0xffff)
#define SO_FIXED_TO_N_8_FORMAT(n) ((n) >> 8)
#define SO_FIXED_TO_FLOAT(n) ((float)(n) / 65536.0F)
#ifdef __GNUC__
#define SO_FIXED_FROM_FLOAT(n) FXS_SO_CHOOSE(FXS_SO_IS_CONSTANT(n), FXS_SO_FROM_FLOAT(n), fxs_somath_from_double(n))
#else
#define SO_FIXED_FROM_FLOAT(n) FXS_SO_FROM_FLOAT(n)
#endif

#define SO_FIXED_MULTIPLY(a, b)                                                                  \
    FXS_SO_CHOOSE(FXS_SO_IS_CONSTANT(FXS_SO_PRODUCT(a, b)) && FXS_SO_FITS(FXS_SO_PRODUCT(a, b)), \
                  FXS_SO_HALVE(FXS_SO_PRODUCT(a, b)), SoMathFixedMultiply(a, b))
#define SO_FIXED_MULTIPLY_SMALL_SMALL(a, b) SO_FIXED_MULTIPLY(a, b)
#define SO_FIXED_MULTIPLY_BIG_SMALL(a, b) SO_FIXED_MULTIPLY(a, b)

#define SO_FIXED_DIVIDE(a, b)                                                                                       \
    FXS_SO_CHOOSE(FXS_SO_IS_CONSTANT(b) && (b) != 0 && FXS_SO_IS_CONSTANT(a) && FXS_SO_FITS(FXS_SO_QUOTIENT(a, b)), \
                  FXS_SO_HALVE(FXS_SO_QUOTIENT(a, b)), fxs_somath_divide(a, b))
#define SO_FIXED_DIVIDE_SMALL_BIG(a, b) SO_FIXED_DIVIDE(a, b)
#define SO_FIXED_ONE_OVER_SLOW_ACCURATE(n) fxs_somath_divide(65536, n)
#define SO_FIXED_ONE_OVER_FAST_INACCURATE(n) fxs_somath_divide(65536, n)

/* 256 steps to the circle. */
#define SO_SINE(n) fxs_somath_sine((u32)(n))
#define SO_COSINE(n) fxs_somath_sine((u32)(n) + 64U)

#endif
