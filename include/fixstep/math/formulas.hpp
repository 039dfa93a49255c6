#pragma once

// The formulas for one number at a time. Each primitive here is the definition of its namesake on lanes.

#include <bit>
#include <cstdint>

#include <fixstep/base/integer.hpp>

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

constexpr Int shift_right_unsigned(Int value, Int bits) { return value >> bits; }
constexpr Int with_sign(Int size, Int sign) { return (size ^ shift_right<31>(sign)) - shift_right<31>(sign); }
constexpr Int abs(Int value) { return with_sign(value, value); }
constexpr Int max(Int a, Int b) { return static_cast<int32_t>(a) < static_cast<int32_t>(b) ? b : a; }
constexpr Int unsigned_min(Int a, Int b) { return b < a ? b : a; }
constexpr Int unsigned_max(Int a, Int b) { return a < b ? b : a; }

/// Of a value that is not 0.
constexpr Int leading_zeros(Int value) { return static_cast<Int>(detail::leading_zeros(value)); }

/// `part / whole` with 30 fraction bits, rounded down. The whole is 1 to 2^30, and the part no more than that.
constexpr Int fraction_30(Int part, Int whole) { return narrow_quotient(uint64_t{part} << 30, whole); }

/// `part / whole` with 16 fraction bits, rounded to nearest with ties up. The whole is 1 to 2^23, and the part no more.
constexpr Int rounded_fraction_16(Int part, Int whole) {
    return narrow_quotient((uint64_t{part} << 16) + whole / 2, whole);
}

/// The root of `x² + y²`, rounded to nearest, for sides below 2^22.
constexpr Int small_hypot(Int x, Int y) { return small_rounded_root(uint64_t{x} * x + uint64_t{y} * y); }

#define FIXSTEP_FORMULA constexpr
#include <fixstep/math/formulas.inc>
#undef FIXSTEP_FORMULA

}  // namespace fixstep::detail::single
