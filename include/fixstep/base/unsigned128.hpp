#pragma once

// 128-bit arithmetic for processors that have none.

#include <bit>
#include <compare>
#include <cstdint>

#include <fixstep/base/integer.hpp>

#if defined(__SIZEOF_INT128__) && !FIXSTEP_SMALL_MACHINE
#define FIXSTEP_NATIVE_128 1
#else
#define FIXSTEP_NATIVE_128 0
#endif

namespace fixstep::detail {

/// It wraps. A shift is by 0 to 127 bits.
struct Unsigned128 {
    UnsignedMember64 high = 0;
    UnsignedMember64 low = 0;

    friend constexpr auto operator<=>(Unsigned128, Unsigned128) = default;

    friend constexpr Unsigned128 operator+(Unsigned128 a, Unsigned128 b) {
        return {a.high + b.high + (a.low + b.low < a.low ? 1 : 0), a.low + b.low};
    }
    friend constexpr Unsigned128 operator-(Unsigned128 a, Unsigned128 b) {
        return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
    }
    constexpr Unsigned128 operator<<(int bits) const {
        if (bits >= 64) return {low << (bits - 64), 0};
        return {(high << bits) | (low >> 1 >> (63 - bits)), low << bits};
    }
    constexpr Unsigned128 operator>>(int bits) const {
        if (bits >= 64) return {0, high >> (bits - 64)};
        return {high >> bits, (low >> bits) | (high << 1 << (63 - bits))};
    }

    [[nodiscard]] constexpr int width() const {
        return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(low);
    }
};

FIXSTEP_FAST constexpr Unsigned128 full_product(uint64_t a, uint64_t b) {
#if FIXSTEP_NATIVE_128
    const __uint128_t product = static_cast<__uint128_t>(a) * b;
    return {static_cast<uint64_t>(product >> 64), static_cast<uint64_t>(product)};
#else
    const uint64_t lowest = (a & UINT32_MAX) * (b & UINT32_MAX);
    const uint64_t first = (a >> 32) * (b & UINT32_MAX) + (lowest >> 32);
    const uint64_t second = (a & UINT32_MAX) * (b >> 32) + (first & UINT32_MAX);
    return {(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), second << 32 | (lowest & UINT32_MAX)};
#endif
}

FIXSTEP_APART constexpr Unsigned128 operator*(Unsigned128 a, Unsigned128 b) {
    return full_product(a.low, b.low) + Unsigned128{a.high * b.low + a.low * b.high, 0};
}

/// `rest / divisor`, rounded down, where the divisor is not 0 and the quotient fits 64 bits.
constexpr uint64_t long_quotient(Unsigned128 rest, Unsigned128 divisor) {
    // Long division in digits of 30 bits. The divisor's leading bits are rounded up, so no digit is too large.
    const int width = divisor.width();
    const int dropped = width > 31 ? width - 31 : 0;
    const auto leading = static_cast<uint32_t>((divisor >> dropped).low + (dropped > 0 ? 1 : 0));
    uint64_t result = 0;
    while (rest >= divisor) {
        const int place = rest.width() > width + 30 ? rest.width() - width - 30 : 0;
        const uint32_t estimate = narrow_quotient((rest >> (dropped + place)).low, leading);
        const uint64_t part = uint64_t{estimate > 0 ? estimate : 1} << place;
        rest = rest - divisor * Unsigned128{0, part};
        result += part;
    }
    return result;
}

/// `numerator / divisor`, rounded down. The divisor is not 0.
constexpr uint64_t wide_quotient(uint64_t numerator, uint64_t divisor) {
#if FIXSTEP_SMALL_MACHINE
    if (divisor >> 32 != 0) {
        // By the divisor's leading bits and half the numerator, the quotient is right or one too large.
        const int dropped = 32 - leading_zeros(static_cast<uint32_t>(divisor >> 32));
        const uint32_t estimate =
            narrow_quotient(numerator >> 1, static_cast<uint32_t>(divisor >> dropped)) >> (dropped - 1);
        const uint32_t least = estimate > 0 ? estimate - 1 : 0;
        return least + (numerator - least * divisor >= divisor ? 1 : 0);
    }
    const auto word = static_cast<uint32_t>(divisor);
    const auto high = static_cast<uint32_t>(numerator >> 32);
    const uint32_t upper = high < word ? 0 : word_quotient(high, word);
    return uint64_t{upper} << 32 | narrow_quotient(numerator - (uint64_t{upper * word} << 32), word);
#else
    return numerator / divisor;
#endif
}

/// `numerator / divisor`, rounded down and saturated. 0 / 0 is 0.
constexpr uint64_t narrowed(Unsigned128 numerator, uint64_t divisor) {
    const auto [high, low] = numerator;
    if (high >= divisor) return (high | low) == 0 ? 0 : UINT64_MAX;
    if (high == 0) return wide_quotient(low, divisor);
#if FIXSTEP_NATIVE_128
    return static_cast<uint64_t>((static_cast<__uint128_t>(high) << 64 | low) / divisor);
#else
    return long_quotient(numerator, {0, divisor});
#endif
}

}  // namespace fixstep::detail
