#pragma once

// Whole-number primitives that the number types and the geometry are built on.

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

// A square-root instruction gives an estimate. Where there is none, no float code may be linked.
#if defined(__arm__) && !defined(__ARM_FP)
#define FIXSTEP_HARDWARE_FLOAT 0
#else
#define FIXSTEP_HARDWARE_FLOAT 1
#endif

namespace fixstep {

/// The size of a value, which for the lowest one does not fit its own type.
[[nodiscard]] constexpr uint64_t magnitude(int64_t value) {
    return value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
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
        return static_cast<int32_t>(numerator < 0 ? 0 - result : result);
    }
};

}  // namespace fixstep
