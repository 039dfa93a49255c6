#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>

#include <fixstep/base/integer.hpp>
#include <fixstep/math/decimal.hpp>

namespace fixstep {

namespace detail {

/// A whole number of any type, limited to ±2^32: past that, every result with a `Fixed` is the same.
template <std::integral Integer>
constexpr int64_t limited_whole(Integer value) {
    constexpr int64_t most = int64_t{1} << 32;
    if constexpr (sizeof(Integer) > 4) {
        if (value > Integer{most}) return most;
        if (static_cast<int64_t>(value) < -most) return -most;
    }
    return static_cast<int64_t>(value);
}

/// Unlike `std::isnan`, this survives -ffast-math.
constexpr bool is_nan(double value) { return std::bit_cast<uint64_t>(value) << 1 > uint64_t{0x7ff} << 53; }

/// `value * 2^bits`, rounded with ties away from zero and saturated; NaN gives 0. It reads the bits of the double, so
/// no rounding mode or compiler flag has a say.
constexpr int64_t scale_double(double value, int bits) {
    const auto pattern = std::bit_cast<uint64_t>(value);
    const bool negative = pattern >> 63 != 0;
    if (is_nan(value)) return 0;
    const int shift = static_cast<int>(pattern << 1 >> 53) - 1075 + bits;
    if (shift > 10) return negative ? INT64_MIN : INT64_MAX;
    if (shift < -53) return 0;
    const auto digits = static_cast<int64_t>(pattern << 12 >> 12 | uint64_t{1} << 52);
    const int64_t size = shift >= 0 ? digits << shift : shift_rounded(digits, -shift);
    return negative ? -size : size;
}

/// `raw` with its size rounded to `digits` significant bits, so that converting it to a float is exact.
constexpr uint64_t keep_digits(int64_t raw, int digits) {
    const uint64_t size = magnitude(raw);
    const int extra = static_cast<int>(std::bit_width(size)) - digits;
    return extra <= 0 ? size : ((size >> (extra - 1)) + 1) >> 1 << extra;
}

}  // namespace detail

/// A Q16.16 number: -32768 to just under 32768, in steps of 1/65536. Results round to nearest with ties away from zero
/// and saturate. `x / 0` saturates by the sign of x, and `0 / 0` is 0.
class Fixed {
public:
    static constexpr int fraction_bits = 16;
    static constexpr int32_t raw_one = int32_t{1} << fraction_bits;

    constexpr Fixed() = default;

    [[nodiscard]] static constexpr Fixed from_raw(int32_t raw) {
        Fixed value;
        value.raw_ = raw;
        return value;
    }

    template <std::integral Integer>
    [[nodiscard]] static constexpr Fixed from_int(Integer whole) {
        return from_raw(saturate(detail::limited_whole(whole) * raw_one));
    }

    /// NaN gives 0.
    [[nodiscard]] static constexpr Fixed from_double(double value) {
        return from_raw(saturate(detail::scale_double(value, fraction_bits)));
    }
    [[nodiscard]] static constexpr Fixed from_float(float value) { return from_double(static_cast<double>(value)); }

    /// From another Q format with `Bits` fraction bits: 8 for 24.8, 12 for 20.12.
    template <int Bits>
        requires(Bits >= 0 && Bits <= 32)
    [[nodiscard]] static constexpr Fixed from_q(int32_t raw) {
        return from_raw(saturate(shift_rounded(raw * (int64_t{2} << fraction_bits), Bits + 1)));
    }

    [[nodiscard]] static constexpr Fixed max() { return from_raw(INT32_MAX); }
    [[nodiscard]] static constexpr Fixed lowest() { return from_raw(INT32_MIN); }
    /// The step between neighbouring values, 1/65536.
    [[nodiscard]] static constexpr Fixed epsilon() { return from_raw(1); }

    [[nodiscard]] constexpr int32_t raw() const { return raw_; }

    friend constexpr bool operator==(Fixed, Fixed) = default;
    friend constexpr auto operator<=>(Fixed, Fixed) = default;

    friend constexpr Fixed operator+(Fixed value) { return value; }
    friend constexpr Fixed operator-(Fixed value) { return value == lowest() ? max() : from_raw(-value.raw_); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(saturate(int64_t{a.raw_} + b.raw_)); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(saturate(int64_t{a.raw_} - b.raw_)); }
    friend constexpr Fixed operator*(Fixed a, Fixed b) {
#if FIXSTEP_SMALL_MACHINE
        return from_raw(detail::small_machine::fixed_product(a.raw_, b.raw_));
#else
        return from_raw(saturate(shift_rounded(int64_t{a.raw_} * b.raw_, fraction_bits)));
#endif
    }
    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        return from_raw(saturated_quotient(int64_t{a.raw_} * raw_one, b.raw_));
    }
    /// What is left of `a` after whole multiples of `b`, with the sign of `a`. `a % 0` is `a`.
    friend constexpr Fixed operator%(Fixed a, Fixed b) {
        return b.raw_ == 0 ? a : from_raw(b.raw_ == -1 ? 0 : a.raw_ % b.raw_);
    }

    // Only whole types are taken, so that `value * 0.5` is an error and not a silent zero.
    template <std::integral Integer>
    friend constexpr Fixed operator*(Fixed a, Integer b) {
        const int64_t factor = detail::limited_whole(b);
        if constexpr (sizeof(Integer) > 4) {
            return from_raw(saturate(magnitude(a.raw_) * magnitude(factor), (a.raw_ ^ factor) < 0));
        } else {
            return from_raw(saturate(a.raw_ * factor));
        }
    }
    template <std::integral Integer>
    friend constexpr Fixed operator*(Integer a, Fixed b) {
        return b * a;
    }
    template <std::integral Integer>
    friend constexpr Fixed operator/(Fixed a, Integer b) {
        if constexpr (std::numeric_limits<Integer>::digits > 31) {
            // By a divisor past 32 bits, the quotient is below 1.
            if (const int64_t divisor = detail::limited_whole(b); divisor != saturate(divisor)) {
                const uint64_t size = divisor < 0 ? magnitude(static_cast<int64_t>(b)) : static_cast<uint64_t>(b);
                return from_raw(saturate(2 * magnitude(a.raw_) >= size ? 1 : 0, (a.raw_ ^ divisor) < 0));
            }
        }
        return from_raw(saturated_quotient(a.raw_, static_cast<int32_t>(b)));
    }

    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) { return *this = *this / other; }
    constexpr Fixed& operator%=(Fixed other) { return *this = *this % other; }
    constexpr Fixed& operator*=(std::integral auto other) { return *this = *this * other; }
    constexpr Fixed& operator/=(std::integral auto other) { return *this = *this / other; }

private:
    int32_t raw_ = 0;
};

inline namespace literals {

/// `2_fx`, `0.4_fx`, `1e-3_fx`: the nearest value to the digits as written. One out of range does not compile.
template <char... Letters>
consteval Fixed operator""_fx() {
    constexpr int bits = Fixed::fraction_bits;
    return Fixed::from_raw(static_cast<int32_t>(detail::read_literal<Letters...>(bits, INT32_MAX).scaled(bits)));
}

}  // namespace literals

namespace numbers {

inline constexpr Fixed pi = 3.14159265359_fx;
inline constexpr Fixed half_pi = 1.57079632679_fx;
inline constexpr Fixed two_pi = 6.28318530718_fx;
inline constexpr Fixed e = 2.71828182846_fx;
inline constexpr Fixed sqrt2 = 1.41421356237_fx;
inline constexpr Fixed sqrt3 = 1.73205080757_fx;
inline constexpr Fixed inverse_sqrt2 = 0.70710678119_fx;
inline constexpr Fixed ln2 = 0.69314718056_fx;
inline constexpr Fixed ln10 = 2.30258509299_fx;
inline constexpr Fixed log2e = 1.44269504089_fx;

}  // namespace numbers

/// Exact.
[[nodiscard]] constexpr double to_double(Fixed value) { return static_cast<double>(value.raw()) / Fixed::raw_one; }

/// The nearest float, with ties away from zero.
[[nodiscard]] constexpr float to_float(Fixed value) {
    const auto size = static_cast<int64_t>(detail::keep_digits(value.raw(), std::numeric_limits<float>::digits));
    return static_cast<float>(value.raw() < 0 ? -size : size) / Fixed::raw_one;
}

/// The raw value in another Q format with `Bits` fraction bits: 8 for 24.8, 12 for 20.12.
template <int Bits>
    requires(Bits >= 0 && Bits <= 30)
[[nodiscard]] constexpr int32_t to_q(Fixed value) {
    return saturate(shift_rounded(value.raw() * (int64_t{1} << Bits), Fixed::fraction_bits));
}

[[nodiscard]] constexpr int32_t floor_to_int(Fixed value) { return value.raw() >> Fixed::fraction_bits; }
[[nodiscard]] constexpr int32_t ceil_to_int(Fixed value) {
    return floor_to_int(value) + ((value.raw() & (Fixed::raw_one - 1)) != 0 ? 1 : 0);
}
/// Ties go away from zero.
[[nodiscard]] constexpr int32_t round_to_int(Fixed value) { return to_q<0>(value); }
[[nodiscard]] constexpr int32_t trunc_to_int(Fixed value) { return value.raw() / Fixed::raw_one; }

[[nodiscard]] constexpr Fixed floor(Fixed value) { return Fixed::from_int(floor_to_int(value)); }
[[nodiscard]] constexpr Fixed ceil(Fixed value) { return Fixed::from_int(ceil_to_int(value)); }
[[nodiscard]] constexpr Fixed round(Fixed value) { return Fixed::from_int(round_to_int(value)); }
[[nodiscard]] constexpr Fixed trunc(Fixed value) { return Fixed::from_int(trunc_to_int(value)); }
/// `value - floor(value)`, from 0 to just under 1.
[[nodiscard]] constexpr Fixed fraction(Fixed value) { return Fixed::from_raw(value.raw() & (Fixed::raw_one - 1)); }

[[nodiscard]] constexpr Fixed abs(Fixed value) { return value.raw() < 0 ? -value : value; }
/// -1, 0 or 1.
[[nodiscard]] constexpr int sign(Fixed value) { return (value.raw() > 0 ? 1 : 0) - (value.raw() < 0 ? 1 : 0); }
[[nodiscard]] constexpr Fixed min(Fixed a, Fixed b) { return b.raw() < a.raw() ? b : a; }
[[nodiscard]] constexpr Fixed max(Fixed a, Fixed b) { return b.raw() > a.raw() ? b : a; }
/// If `low` is above `high`, `high` wins.
[[nodiscard]] constexpr Fixed clamp(Fixed value, Fixed low, Fixed high) { return min(max(value, low), high); }

/// `from + (to - from) * share`, with one rounding. Exactly `from` at 0 and `to` at 1, and it carries on beyond them.
[[nodiscard]] constexpr Fixed lerp(Fixed from, Fixed to, Fixed share) {
    constexpr int64_t saturating = int64_t{1} << 50;
    const int64_t step = (int64_t{to.raw()} - from.raw()) * share.raw();
    if (step > saturating || step < -saturating) return Fixed::from_raw(saturate(step));
    return Fixed::from_raw(saturate(shift_rounded(int64_t{from.raw()} * Fixed::raw_one + step, Fixed::fraction_bits)));
}

/// Moves by at most `step`, and stops on the target. A negative step counts as 0.
[[nodiscard]] constexpr Fixed move_toward(Fixed from, Fixed target, Fixed step) {
    const Fixed reach = max(step, Fixed());
    return clamp(target, from - reach, from + reach);
}

/// `a * b / divisor` with one rounding, and no overflow in between.
[[nodiscard]] constexpr Fixed multiply_divide(Fixed a, Fixed b, Fixed divisor) {
    return Fixed::from_raw(saturated_quotient(int64_t{a.raw()} * b.raw(), divisor.raw()));
}

struct Division {
    int32_t quotient = 0;
    Fixed remainder;

    friend constexpr bool operator==(Division, Division) = default;
};

/// How many whole times `b` goes into `a`, toward zero, and `a % b`. The quotient saturates as `/` does.
[[nodiscard]] constexpr Division divide_with_remainder(Fixed a, Fixed b) {
    if (b.raw() == 0) return {(a / b).raw(), a};
    return {b.raw() == -1 ? (-a).raw() : a.raw() / b.raw(), a % b};
}

/// A negative value gives 0.
[[nodiscard]] constexpr Fixed sqrt(Fixed value) {
    const auto size = static_cast<uint64_t>(max(value, Fixed()).raw());
    return Fixed::from_raw(static_cast<int32_t>(small_rounded_root(size << Fixed::fraction_bits)));
}

/// The root of `x² + y²`, with one rounding and no overflow in between.
[[nodiscard]] constexpr Fixed hypot(Fixed x, Fixed y) {
    const auto square = [](Fixed side) { return static_cast<uint64_t>(int64_t{side.raw()} * side.raw()); };
    return Fixed::from_raw(saturate(rounded_root(square(x) + square(y)), false));
}

}  // namespace fixstep
