// The math functions on lanes of raw values, for any layer's kernels. Each gives the bits of its single form:
// sin, cos, atan2(y, x), normalize(x, y), multiply, sqrt, hypot, and random_bits for `CounterRandom`.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_MATH_LANE_FUNCTIONS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_MATH_LANE_FUNCTIONS_HPP
#undef FIXSTEP_MATH_LANE_FUNCTIONS_HPP
#else
#define FIXSTEP_MATH_LANE_FUNCTIONS_HPP
#endif

#include <fixstep/math/fixed.hpp>
#include <fixstep/math/formulas.hpp>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

// One lane is the single function itself, with no float on a processor that has none.
namespace math_lanes {

HWY_INLINE uint32_t word(Int value) { return static_cast<uint32_t>(value.raw); }
HWY_INLINE Int lane(uint32_t value) { return splat(static_cast<int32_t>(value)); }

HWY_INLINE Int sin(Int angle) { return lane(detail::single::quick_sin(word(angle))); }
HWY_INLINE Int cos(Int angle) { return sin(angle + splat(1 << 30)); }
HWY_INLINE Int atan2(Int y, Int x) { return lane(detail::single::atan2(word(y), word(x))); }
HWY_INLINE Int multiply(Int a, Int b) { return splat((Fixed::from_raw(a.raw) * Fixed::from_raw(b.raw)).raw()); }
HWY_INLINE Int sqrt(Int value) { return splat(sqrt(Fixed::from_raw(value.raw)).raw()); }
HWY_INLINE Int hypot(Int x, Int y) { return splat(hypot(Fixed::from_raw(x.raw), Fixed::from_raw(y.raw)).raw()); }

HWY_INLINE void normalize(Int& x, Int& y) {
    uint32_t words[] = {word(x), word(y)};
    detail::single::normalize(words[0], words[1]);
    x = lane(words[0]);
    y = lane(words[1]);
}

HWY_INLINE void scramble(uint64_t key, Int& first, Int& second) {
    uint32_t words[] = {word(first), word(second)};
    detail::single::scramble(key, words[0], words[1]);
    first = lane(words[0]);
    second = lane(words[1]);
}

}  // namespace math_lanes

#else

// Each float here is an estimate with room for any rounding mode and for -ffast-math, and integers have the last word.
namespace math_lanes {

using FloatTag = hn::RebindToFloat<IntTag>;
using Float = hn::Vec<FloatTag>;

HWY_INLINE Float estimate(Int value) { return hn::ConvertTo(FloatTag(), value); }
HWY_INLINE Float constant(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Int truncate(Float value) { return hn::ConvertTo(IntTag(), value); }

/// Rounds down a value above -4096.
HWY_INLINE Int round_down(Float value) { return truncate(value + constant(4096)) - splat(4096); }

/// 1 where `a > b`, for values whose difference fits.
HWY_INLINE Int one_if_above(Int a, Int b) { return shift_right_logical<31>(b - a); }

// The primitives that formulas.hpp defines.

template <int Bits>
HWY_INLINE Int rotate_left(Int value) {
    return hn::BitCast(IntTag(), hn::RotateRight<32 - Bits>(as_unsigned(value)));
}

HWY_INLINE Int look_up(const int32_t (&table)[8], Int index) {
#if HWY_TARGET == HWY_AVX2
    return hn::TableLookupLanes(load(table), hn::IndicesFromVec(IntTag(), index));
#elif HWY_TARGET == HWY_AVX3
    const Int row = hn::ZeroExtendVector(IntTag(), hn::LoadU(hn::Half<IntTag>(), table));
    return hn::TableLookupLanes(row, hn::IndicesFromVec(IntTag(), index));
#elif HWY_TARGET == HWY_WASM
    // Highway 1.0.3 looks up byte by byte. An index past a table gives zero.
    const Int bytes = index * splat(0x04040404) + splat(0x03020100);
    return {wasm_v128_or(wasm_i8x16_swizzle(load(table).raw, bytes.raw),
                         wasm_i8x16_swizzle(load(table + 4).raw, (bytes ^ splat(0x10101010)).raw))};
#else
    const auto in_half = hn::IndicesFromVec(IntTag(), index & splat(3));
    return select(index > splat(3), hn::TableLookupLanes(load(table + 4), in_half),
                  hn::TableLookupLanes(load(table), in_half));
#endif
}

HWY_INLINE Int fraction_30(Int part, Int whole) {
    whole = unsigned_max(whole, splat(1));
    // Long division in two digits of 15 bits. Each is taken to nearest, so that what it leaves over fits a lane.
    const Float scale = constant(1 << 15) / hn::Abs(estimate(whole));
    const Int first = truncate(hn::MulAdd(hn::Abs(estimate(part)), scale, constant(0.5F)));
    const Int rest = shift_left<15>(part) - first * whole;
    const Int second = truncate(hn::MulAdd(estimate(rest), scale, constant(32768.5F))) - splat(32768);
    const Int excess = hn::BroadcastSignBit(shift_left<15>(rest) - second * whole);
    return min(shift_left<15>(first) + second + excess, splat((1 << 30) - 1));
}

HWY_INLINE Int rounded_fraction_16(Int part, Int whole) {
    const Int guess = truncate(estimate(part) * (constant(1 << 16) / estimate(whole)));
    return guess + one_if_above(shift_left<16>(part) - guess * whole, shift_right<1>(whole - splat(1)));
}

/// The step from `guess` to a root, rounded down, given what the square of the guess leaves over.
HWY_INLINE Int root_step(Float root, Int guess, Float rest) {
    return round_down(rest * hn::ApproximateReciprocal(hn::Max(root + estimate(guess), constant(1))));
}

/// The rounded root of a value below 2^48, of which an estimate and the low 32 bits are known.
HWY_INLINE Int small_root(Float value, Int low_bits) {
    const Float root = hn::Sqrt(value);
    const Int guess = truncate(root);
    const Int below = guess + root_step(root, guess, estimate(low_bits - guess * guess));
    return below + one_if_above(low_bits - below * below, below);
}

HWY_INLINE Int small_hypot(Int x, Int y) {
    return small_root(hn::MulAdd(estimate(x), estimate(x), estimate(y) * estimate(y)), x * x + y * y);
}

using detail::arctangent_pieces;
using detail::sine_pieces;

#define FIXSTEP_FORMULA HWY_INLINE
#include <fixstep/math/formulas.inc>
#undef FIXSTEP_FORMULA

HWY_INLINE Int multiply(Int a, Int b) {
    const Int sign = a ^ b;
    const Int half = shift_right<15>(abs(a) * abs(b)) & splat(1);
    const Int most = splat(INT32_MAX) - hn::BroadcastSignBit(sign);
    const Int size = unsigned_min(multiply_shift<16>(abs(a), abs(b)) + half, most);
    return with_sign(select(multiply_shift<32>(abs(a), abs(b)) > splat(INT16_MAX), most, size), sign);
}

HWY_INLINE Int sqrt(Int value) {
    const Int size = max(value, zeros());
    return small_root(estimate(size) * constant(1 << 16), shift_left<16>(size));
}

HWY_INLINE Int hypot(Int x, Int y) {
    // What a square leaves over outgrows a lane, so it is kept as `high * 2^16 + low`.
    const Int low_mask = splat(UINT16_MAX);
    const Int high = multiply_shift<16>(abs(x), abs(x)) + multiply_shift<16>(abs(y), abs(y));
    const Int low = ((x * x) & low_mask) + ((y * y) & low_mask);
    const Float root = hn::Sqrt(hn::MulAdd(estimate(x), estimate(x), estimate(y) * estimate(y)));
    Int guess = truncate(hn::Min(root, constant(0x1p31F - 128)));
    // Twice, since the rough reciprocal gains only 8 bits and the first guess may be 2,000 off.
    for (int round = 0; round < 2; ++round) {
        const Float rest = hn::MulAdd(estimate(high - multiply_shift<16>(guess, guess)), constant(1 << 16),
                                      estimate(low - ((guess * guess) & low_mask)));
        guess = unsigned_min(guess + root_step(root, guess, rest), splat(INT32_MAX - 1));
    }
    const Int next = guess + splat(1);
    const Int spare = multiply_shift<16>(guess, next) - high + shift_right<16>(((guess * next) & low_mask) - low);
    const Mask saturates = hn::RebindMask(IntTag(), root > constant(0x1p31F + 2048));
    return select(saturates, splat(INT32_MAX), guess - hn::BroadcastSignBit(spare));
}

}  // namespace math_lanes

#endif

using math_lanes::atan2;
using math_lanes::cos;
using math_lanes::hypot;
using math_lanes::multiply;
using math_lanes::normalize;
using math_lanes::sin;
using math_lanes::sqrt;

/// The first number of `CounterRandom(seed, tick, slot)` for each slot.
HWY_INLINE Int random_bits(uint64_t seed, uint32_t tick, Int slot) {
    Int first = splat(static_cast<int32_t>(tick));
    math_lanes::scramble(seed, first, slot);
    return first;
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
