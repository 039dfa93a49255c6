#pragma once

#include <fixstep/math/precise.hpp>

namespace fixstep {

namespace detail {

inline constexpr uint64_t ln2_q64 = 12786308645202655660U;
inline constexpr uint64_t log2e_q62 = 6653256548922161246;

/// 2 to a power with 42 fraction bits, as a raw `Fixed` that is not yet saturated.
constexpr uint64_t power_of_two(int64_t exponent) {
    const int64_t whole = exponent >> 42;
    if (whole > 15) return UINT64_MAX;
    if (whole < -17) return 0;
    const uint64_t natural = high_product(static_cast<uint64_t>(exponent) << 22, ln2_q64);
    uint64_t series = inverse_factorials.at[13];
    for (int n = 12; n >= 0; --n) series = inverse_factorials.at[n] + high_product(natural, series);
    return ((series >> (45 - whole)) + 1) / 2;
}

/// 2 / ln 2 over 1, 3, 5 and so on, with 62 fraction bits: the series of log2((1 + s) / (1 - s)).
inline constexpr auto logarithm_series = [] {
    struct {
        uint64_t at[10] = {};
    } table;
    for (unsigned n = 0; n < 10; ++n) table.at[n] = 2 * log2e_q62 / (2 * n + 1);
    return table;
}();

/// log2 of a raw `Fixed` from 1 to 2^31, with 58 fraction bits. Each term gives 5 of them.
template <int Terms>
constexpr int64_t binary_logarithm(uint32_t raw) {
    // The value is 2^whole times a factor from √½ to √2.
    const int spare = leading_zeros(raw);
    const uint64_t factor = uint64_t{raw << spare} >> 1;
    const bool below_one = factor > 1518500250;
    const uint64_t one = uint64_t{1} << (below_one ? 31 : 30);
    const int64_t whole = (below_one ? 16 : 15) - spare;

    const uint64_t gap = magnitude(static_cast<int64_t>(factor - one)) << 32;
    const auto sum = static_cast<uint32_t>(factor + one);
    const uint64_t leading = narrow_quotient(gap, sum);
    const uint64_t ratio = leading << 32 | (Terms > 6 ? narrow_quotient((gap - leading * sum) << 32, sum) : 0);
    const uint64_t square = high_product(ratio, ratio);
    uint64_t series = logarithm_series.at[Terms - 1];
    for (int n = Terms - 2; n >= 0; --n) series = logarithm_series.at[n] + high_product(square, series);
    return whole * (int64_t{1} << 58) + negate_if(below_one, high_product(ratio, series) >> 4);
}

/// log2 times a fraction of 64 bits.
constexpr Fixed scaled_logarithm(Fixed value, uint64_t scale) {
    if (value.raw() <= 0) return Fixed::lowest();
    const int64_t binary = binary_logarithm<5>(static_cast<uint32_t>(value.raw()));
    return Fixed::from_raw(saturate(((high_product(magnitude(binary), scale) >> 41) + 1) / 2, binary < 0));
}

}  // namespace detail

[[nodiscard]] constexpr Fixed exp2(Fixed exponent) {
    return Fixed::from_raw(saturate(detail::power_of_two(exponent.raw() * (int64_t{1} << 26)), false));
}

[[nodiscard]] constexpr Fixed exp(Fixed exponent) {
    return Fixed::from_raw(saturate(detail::power_of_two(detail::times(exponent, detail::log2e_q62 >> 4)), false));
}

/// A logarithm of 0 or less is the lowest value.
[[nodiscard]] constexpr Fixed log2(Fixed value) { return detail::scaled_logarithm(value, UINT64_MAX); }
[[nodiscard]] constexpr Fixed log(Fixed value) { return detail::scaled_logarithm(value, detail::ln2_q64); }
[[nodiscard]] constexpr Fixed log10(Fixed value) {
    constexpr uint64_t log10_of_2_q64 = 5553023288523357132;
    return detail::scaled_logarithm(value, log10_of_2_q64);
}

/// Anything to the power 0 is 1. A negative base needs a whole exponent, and otherwise gives 0.
[[nodiscard]] constexpr Fixed pow(Fixed base, Fixed exponent) {
    if (exponent == 0_fx) return 1_fx;
    if (base == 0_fx) return exponent > 0_fx ? 0_fx : Fixed::max();
    if (base < 0_fx && fraction(exponent) != 0_fx) return 0_fx;
    const int64_t logarithm = detail::binary_logarithm<10>(static_cast<uint32_t>(magnitude(base.raw())));
    const bool negative = base < 0_fx && floor_to_int(exponent) % 2 != 0;
    return Fixed::from_raw(saturate(detail::power_of_two(detail::times(exponent, logarithm)), negative));
}

}  // namespace fixstep
