#pragma once

// Series in 64 bits, for results that must be right in all 32 bits of a large `Fixed`.

#include <fixstep/math/angle.hpp>
#include <fixstep/math/wide.hpp>

namespace fixstep::detail {

/// The product of a value and a fraction of 64 bits.
constexpr uint64_t high_product(uint64_t a, uint64_t b) { return full_product(a, b).high; }

/// `value * precise / 2^32`, toward zero.
constexpr int64_t times(Fixed value, int64_t precise) {
    return negate_if((value.raw() ^ precise) < 0, high_product(magnitude(value.raw()) << 32, magnitude(precise)));
}

/// 1/0!, 1/1!, 1/2! and so on, with 62 fraction bits.
inline constexpr auto inverse_factorials = [] {
    struct {
        uint64_t at[15] = {uint64_t{1} << 62};
    } table;
    for (unsigned n = 1; n < 15; ++n) table.at[n] = table.at[n - 1] / n;
    return table;
}();

/// With 62 fraction bits.
struct PreciseSinCos {
    int64_t sin = 0;
    int64_t cos = 0;
};

/// Within 2^-45, and exact at quarter turns.
constexpr PreciseSinCos precise_sin_cos(Angle angle) {
    constexpr uint64_t two_pi_q60 = 7244019458077122842;
    const uint32_t quarters = (angle.raw() + (1U << 29)) >> 30;
    const auto rest = static_cast<int32_t>(angle.raw() - (quarters << 30));
    const uint64_t radians = high_product(magnitude(rest) << 34, two_pi_q60) << 2;
    const uint64_t square = high_product(radians, radians);
    uint64_t odd = 0;
    uint64_t even = inverse_factorials.at[14];
    for (int n = 12; n >= 0; n -= 2) {
        odd = inverse_factorials.at[n + 1] - high_product(square, odd);
        even = inverse_factorials.at[n] - high_product(square, even);
    }
    const int64_t sine = negate_if(rest < 0, high_product(radians, odd));
    const auto cosine = static_cast<int64_t>(even);
    const int64_t half_turn = quarters >= 2 ? -1 : 1;
    if (quarters % 2 == 0) return {sine * half_turn, cosine * half_turn};
    return {cosine * half_turn, -sine * half_turn};
}

/// The bits to drop so that no value whose size is among `sizes` passes `bits` bits.
constexpr int excess_bits(uint64_t sizes, int bits) { return static_cast<int>(std::bit_width(sizes >> bits)); }

/// `value / 2^bits`, toward zero, so that mirrored values stay mirrored.
constexpr int64_t drop_bits(int64_t value, int bits) { return saturate_wide(magnitude(value) >> bits, value < 0); }

}  // namespace fixstep::detail
