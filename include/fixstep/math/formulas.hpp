#pragma once

// The formulas for one number at a time. Each primitive here is the definition of its namesake on lanes.

#include <bit>
#include <cstdint>

#include <fixstep/base/integer.hpp>

namespace fixstep::detail {

/// The sine over each eighth of a quadrant, as a cubic in the number of the knot, 0 to 64. Chebyshev fits with 30
/// fraction bits (42 for the two highest powers), raised by half the sag of a chord and by half a unit for rounding.
alignas(32) inline constexpr int32_t sine_pieces[4][8] = {
    {8183, 209484844, 410911437, 596547249, 759258401, 892791994, 992016408, 1053118504},
    {3294221, 3230974, 3043563, 2739189, 2329549, 1830387, 1260883, 642925},
    {-5867, -4059916, -7957944, -11550152, -14698495, -17281983, -19201334, -20382788},
    {-21055, -20246, -18659, -16354, -13422, -9973, -6141, -2074},
};

/// The arctangent over each eighth of the slopes from 0 to 1, as a quartic in the share of that eighth, in raw angles.
/// Chebyshev fits, exact at 0° and 45°. The squares' row is negated, and the two after it are divided by 8.
alignas(32) inline constexpr int32_t arctangent_pieces[5][8] = {
    {0, 85004761, 167458908, 245243170, 316933402, 381839092, 439875010, 491367224},
    {85445934, 84130869, 80419409, 74911378, 68356697, 61444226, 54685337, 48394074},
    {0, 1292366, 2364968, 3079447, 3419183, 3453169, 3282036, 2998438},
    {-56152, -51318, -37811, -21368, -6647, 3998, 10354, 13315},
    {1004, 3273, 4040, 3656, 2671, 1610, 761, 193},
};

}  // namespace fixstep::detail

namespace fixstep::detail::single {

using Int = uint32_t;

constexpr Int splat(int32_t value) { return static_cast<Int>(value); }

template <int Bits>
constexpr Int shift_left(Int value) {
    return value << Bits;
}

template <int Bits>
constexpr Int shift_right(Int value) {
    return static_cast<Int>(static_cast<int32_t>(value) >> Bits);
}

template <int Bits>
constexpr Int rotate_left(Int value) {
    return std::rotl(value, Bits);
}

template <int Shift>
constexpr Int multiply_shift(Int a, Int b) {
    return static_cast<Int>(uint64_t{a} * b >> Shift);
}

template <int Bits>
constexpr Int shift_right_logical(Int value) {
    return value >> Bits;
}

constexpr Int look_up(const int32_t (&table)[8], Int index) { return static_cast<Int>(table[index]); }
constexpr Int with_sign(Int size, Int sign) { return (size ^ shift_right<31>(sign)) - shift_right<31>(sign); }
constexpr Int abs(Int value) { return with_sign(value, value); }
constexpr Int unsigned_min(Int a, Int b) { return b < a ? b : a; }
constexpr Int unsigned_max(Int a, Int b) { return a < b ? b : a; }

/// Of a value that is not 0.
constexpr Int leading_zeros(Int value) { return static_cast<Int>(detail::leading_zeros(value)); }

/// `part / whole` with 30 fraction bits, rounded down and kept below 1. The whole is at most 2^31, and the part no
/// more. 0 / 0 is 0.
constexpr Int fraction_30(Int part, Int whole) {
    if (part == whole) [[unlikely]] {
        return whole == 0 ? 0 : (1U << 30) - 1;
    }
    return narrow_quotient(uint64_t{part} << 30, whole);
}

/// `part / whole` with 16 fraction bits, rounded to nearest with ties up. The whole is 1 to 2^23, and the part no more.
constexpr Int rounded_fraction_16(Int part, Int whole) {
    return narrow_quotient((uint64_t{part} << 16) + whole / 2, whole);
}

/// The root of `x² + y²`, rounded to nearest, for sides below 2^22.
constexpr Int small_hypot(Int x, Int y) { return small_rounded_root(uint64_t{x} * x + uint64_t{y} * y); }

#define FIXSTEP_FORMULA constexpr
#include <fixstep/math/formulas.inc>
#undef FIXSTEP_FORMULA

#if FIXSTEP_SMALL_MACHINE || defined(__wasm__)  // Neither has room for the table below.

constexpr Int quick_sin(Int angle) { return sin(angle); }

#else

/// The lines of `sin` from its peak to its trough, 12 KB: each one's height at the peak, and its fall for each step of
/// the angle, in 2^-35 of a raw unit.
inline constexpr auto sine_lines = [] {
    struct {
        int64_t heights[1025] = {};
        uint32_t falls[1025] = {};
    } table;
    for (Int line = 0, start = 0, rise = 0; line < 512; ++line) {
        sine_line(line / 64, line % 64, start, rise);
        const int64_t fall = rise;
        const int64_t at_zero = (start - fall * line) << 21;
        table.falls[511 - line] = table.falls[512 + line] = rise;
        table.heights[511 - line] = (fall << 30) + at_zero;
        table.heights[512 + line] = (fall << 30) - at_zero + (int64_t{1} << 35) - 1;  // Below zero, it rounds up.
    }
    table.heights[1024] = -(int64_t{1} << 51);
    return table;
}();

/// The bits of `sin`.
constexpr Int quick_sin(Int angle) {
    const int64_t turned = static_cast<int32_t>(angle - (1U << 30));
    const int64_t from_peak = turned < 0 ? -turned : turned;
    return static_cast<Int>((sine_lines.heights[from_peak >> 21] - sine_lines.falls[from_peak >> 21] * from_peak) >>
                            35);
}

#endif

}  // namespace fixstep::detail::single
