#pragma once

// Whole-number primitives that the number types and the geometry are built on.

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include <fixstep/base/small_machine.hpp>

namespace fixstep {

namespace detail {

/// Wraps. It takes no branch, since a sign is often a coin toss.
template <class Unsigned>
constexpr std::make_signed_t<Unsigned> negate_if(bool negative, Unsigned size) {
    const Unsigned all_ones = 0 - Unsigned{negative};
    return static_cast<std::make_signed_t<Unsigned>>((size ^ all_ones) - all_ones);
}

}  // namespace detail

/// The size of a value, which for the lowest one does not fit its own type.
[[nodiscard]] constexpr uint64_t magnitude(int64_t value) {
    const auto all_ones = static_cast<uint64_t>(value >> 63);
    return (static_cast<uint64_t>(value) ^ all_ones) - all_ones;
}

/// The nearest 32-bit value.
[[nodiscard]] constexpr int32_t saturate(int64_t value) {
    if (value == static_cast<int32_t>(value)) [[likely]] {
        return static_cast<int32_t>(value);
    }
    return value < 0 ? INT32_MIN : INT32_MAX;
}

/// The nearest 32-bit value to a size with a sign.
[[nodiscard]] constexpr int32_t saturate(uint64_t size, bool negative) {
    if (size > INT32_MAX) [[unlikely]] {
        return negative ? INT32_MIN : INT32_MAX;
    }
    return detail::negate_if(negative, static_cast<uint32_t>(size));
}

/// `value / 2^bits`, rounded to nearest with ties away from zero. `bits` is 1 to 62, and the value at most 2^62 in
/// size.
[[nodiscard]] constexpr int64_t shift_rounded(int64_t value, int bits) {
    return (value + (int64_t{1} << (bits - 1)) + (value >> 63)) >> bits;
}

namespace detail {

/// Of a value that is not 0.
constexpr int leading_zeros(uint32_t value) {
#if FIXSTEP_SMALL_MACHINE
    return small_machine::normalize(value);
#else
    return std::countl_zero(value);
#endif
}

}  // namespace detail

/// `numerator / divisor`, rounded down. The divisor is not 0.
[[nodiscard]] constexpr uint32_t word_quotient(uint32_t numerator, uint32_t divisor) {
#if FIXSTEP_SMALL_MACHINE
    return detail::small_machine::quotient(numerator, divisor);
#else
    return numerator / divisor;
#endif
}

/// `numerator / divisor`, rounded down, where that is known to fit 32 bits.
[[nodiscard]] constexpr uint32_t narrow_quotient(uint64_t numerator, uint32_t divisor) {
#if FIXSTEP_SMALL_MACHINE
    return detail::small_machine::narrow_quotient(numerator, divisor);
#else
    return static_cast<uint32_t>(numerator / divisor);
#endif
}

/// `numerator / divisor`, rounded to nearest with ties away from zero, and saturated. 0 / 0 is 0.
[[nodiscard]] constexpr int32_t saturated_quotient(int64_t numerator, int32_t divisor) {
    const auto whole = static_cast<uint32_t>(detail::negate_if(divisor < 0, static_cast<uint32_t>(divisor)));
    const uint64_t size = magnitude(numerator) + whole / 2;
    const bool negative = (numerator ^ divisor) < 0;
    if (size >> 31 >= whole) [[unlikely]] {
        return size == 0 ? 0 : saturate(UINT64_MAX, negative);
    }
    return detail::negate_if(negative, narrow_quotient(size, whole));
}

/// The square root, rounded down.
template <class Unsigned>
    requires std::is_unsigned_v<Unsigned>
[[nodiscard]] constexpr uint32_t floor_root(Unsigned value) {
#if FIXSTEP_HARDWARE_FLOAT
    if (!std::is_constant_evaluated()) {
        // Halving keeps the conversion signed, which is one instruction. The guess is the root or one below it.
        const uint64_t wide = value;
        const double estimate = std::sqrt(static_cast<double>(static_cast<int64_t>(wide >> 1)) * 2.0);
        const auto guess = static_cast<uint64_t>(static_cast<int64_t>(estimate - 0.25));
        return static_cast<uint32_t>(guess + (wide - guess * guess > 2 * guess ? 1 : 0));
    }
#endif
    if constexpr (sizeof(value) > sizeof(uint32_t)) {
        return detail::small_machine::wide_root(value);
    } else {
        return detail::small_machine::root(value);
    }
}

/// The square root, rounded to nearest, of a value below 2^48.
[[nodiscard]] constexpr uint32_t small_rounded_root(uint64_t value) {
#if FIXSTEP_HARDWARE_FLOAT
    if (!std::is_constant_evaluated()) {
        // Such a root lies at least 2^-27 from a half, and in any rounding mode the two steps err by at most 2^-28.
        const double root = std::sqrt(static_cast<double>(static_cast<int64_t>(value)));
        return static_cast<uint32_t>(static_cast<int32_t>(root + 0.5));  // NOLINT(*-incorrect-roundings)
    }
#endif
    return (floor_root(4 * value) + 1) / 2;
}

/// The square root, rounded to nearest.
[[nodiscard]] constexpr uint64_t rounded_root(uint64_t value) {
    if (value >> 48 == 0) return small_rounded_root(value);
    const uint64_t root = floor_root(value);
    return root + (value - root * root > root ? 1 : 0);
}

/// A divisor from 1 to 65,535 that is used often, such as the tick rate, prepared so that dividing is a multiply.
struct Divisor {
    int32_t value = 1;
    uint32_t reciprocal = UINT32_MAX;  ///< Just under 2^32 / value, so a first quotient is right or one short.

    constexpr Divisor() = default;
    constexpr explicit Divisor(int32_t divisor)
        : value(divisor), reciprocal(UINT32_MAX / static_cast<uint32_t>(divisor)) {}

    /// `numerator / value`, rounded to nearest with ties away from zero.
    [[nodiscard]] constexpr int32_t divide_rounded(int32_t numerator) const {
        const auto whole = static_cast<uint32_t>(value);
        const uint32_t size = static_cast<uint32_t>(magnitude(numerator)) + whole / 2;
        auto result = static_cast<uint32_t>((uint64_t{size} * reciprocal) >> 32);
        result += size - result * whole >= whole ? 1U : 0U;
        return detail::negate_if(numerator < 0, result);
    }
};

}  // namespace fixstep
