#pragma once

#include <fixstep/math/fixed.hpp>

namespace fixstep {

/// `1 / value`.
[[nodiscard]] constexpr Fixed reciprocal(Fixed value) { return 1_fx / value; }

/// `1 / value` from a table, for processors that cannot divide. It errs by at most half a unit plus 1/65536 of the
/// result, and is exact for powers of two.
[[nodiscard]] constexpr Fixed fast_reciprocal(Fixed value) {
    const auto size = static_cast<uint32_t>(magnitude(value.raw()));
    if (size <= 2) return value.raw() < 0 ? Fixed::lowest() : Fixed::max();
    const int spare = detail::leading_zeros(size);
    const uint32_t half = (uint32_t{1} << 29) >> spare;
    const uint32_t result = (detail::small_machine::table_reciprocal(size << spare) + half) >> (30 - spare);
    return Fixed::from_raw(detail::negate_if(value.raw() < 0, result));
}

/// `1 / sqrt(value)` with one rounding. A value of 0 or less gives the largest value.
[[nodiscard]] constexpr Fixed inverse_sqrt(Fixed value) {
    if (value.raw() <= 0) return Fixed::max();
    const uint32_t twice = floor_root((uint64_t{1} << 50) / static_cast<uint32_t>(value.raw()));
    return Fixed::from_raw(static_cast<int32_t>((twice + 1) / 2));
}

}  // namespace fixstep
