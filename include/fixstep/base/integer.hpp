#pragma once

// Whole-number primitives that the number types and the geometry are built on.

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

// A processor like the GBA's, with no instruction that divides and little room for tables. It gets the same bits by
// other means.
#ifndef FIXSTEP_SMALL_MACHINE
#if defined(__arm__) && !defined(__ARM_FEATURE_IDIV) && !defined(__ARM_FP)
#define FIXSTEP_SMALL_MACHINE 1
#else
#define FIXSTEP_SMALL_MACHINE 0
#endif
#endif

// A square-root instruction gives an estimate. Where there is none, no float code may be linked.
#if FIXSTEP_SMALL_MACHINE || (defined(__arm__) && !defined(__ARM_FP))
#define FIXSTEP_HARDWARE_FLOAT 0
#else
#define FIXSTEP_HARDWARE_FLOAT 1
#endif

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
    // A library call would leave fast memory.
    int count = 0;
    const auto skip = [&](int bits) {
        if (value >> (32 - bits) != 0) return;
        value <<= bits;
        count += bits;
    };
    skip(16), skip(8), skip(4), skip(2), skip(1);
    return count;
#else
    return std::countl_zero(value);
#endif
}

/// 2^31 over 1, 1 + 1/128 and so on up to 2, rounded down.
inline constexpr auto reciprocals = [] {
    struct {
        uint32_t at[129] = {};
    } table;
    for (uint32_t index = 0; index <= 128; ++index) {
        table.at[index] = static_cast<uint32_t>((uint64_t{1} << 38) / (128 + index));
    }
    return table;
}();

/// 2^62 over a value whose top bit is set, to within 2^-16 of the result, with no product past 32 bits.
constexpr uint32_t table_reciprocal(uint32_t value) {
    const uint32_t* entry = &reciprocals.at[(value >> 24) - 128];
    return entry[0] - (((entry[0] - entry[1]) >> 8) * ((value >> 8) & UINT16_MAX) >> 8);
}

}  // namespace detail

/// `numerator / divisor`, rounded down, where that is known to fit 32 bits.
[[nodiscard]] constexpr uint32_t narrow_quotient(uint64_t numerator, uint32_t divisor) {
#if FIXSTEP_SMALL_MACHINE
    // A reciprocal that is always a little low, one step of Newton's method, and the last few units by subtraction.
    const int spare = detail::leading_zeros(divisor);
    const uint32_t top = divisor << spare;
    const uint32_t rough = detail::table_reciprocal(top) - (uint32_t{1} << 15) - 1024;
    const auto shortfall = static_cast<uint32_t>(((uint64_t{1} << 62) - uint64_t{rough} * top) >> 16);
    const uint32_t reciprocal = 2 * rough + static_cast<uint32_t>(uint64_t{rough} * shortfall >> 45);
    const uint32_t leading =
        static_cast<uint32_t>(numerator >> 32) << spare | static_cast<uint32_t>(numerator) >> 1 >> (31 - spare);
    auto result = static_cast<uint32_t>(uint64_t{leading} * reciprocal >> 31);
    for (uint64_t rest = numerator - uint64_t{result} * divisor; rest >= divisor; rest -= divisor) ++result;
    return result;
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
    Unsigned root = 0;
    for (Unsigned bit = value == 0 ? 0 : Unsigned{1} << ((std::bit_width(value) - 1) & ~1U); bit != 0; bit >>= 2) {
        const Unsigned trial = root + bit;
        root >>= 1;
        if (value >= trial) {
            value -= trial;
            root += bit;
        }
    }
    return static_cast<uint32_t>(root);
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
        const auto size = static_cast<uint32_t>(magnitude(numerator));
        const auto whole = static_cast<uint32_t>(value);
        auto result = static_cast<uint32_t>((uint64_t{size} * reciprocal) >> 32);
        const uint32_t twice_rest = 2 * (size - result * whole);
        result += (twice_rest >= whole ? 1U : 0U) + (twice_rest >= 3 * whole ? 1U : 0U);
        return detail::negate_if(numerator < 0, result);
    }
};

}  // namespace fixstep
