#pragma once

// The functions of angles beyond `sin`, `cos` and `atan2`.

#include <fixstep/math/precise.hpp>

namespace fixstep {

/// Saturates near a quarter turn: 90° gives the largest value and -90° the lowest.
[[nodiscard]] constexpr Fixed tan(Angle angle) {
    const auto [sine, cosine] = detail::precise_sin_cos(angle);
    return Fixed::from_raw(saturate(detail::scaled(sine, Fixed::raw_one, cosine)));
}

/// The direction of (x, y). (0, 0) gives zero.
[[nodiscard]] constexpr Angle atan2(Wide y, Wide x) {
    const int excess = detail::excess_bits(magnitude(y.raw()) | magnitude(x.raw()), 31);
    return atan2(Fixed::from_raw(static_cast<int32_t>(detail::drop_bits(y.raw(), excess))),
                 Fixed::from_raw(static_cast<int32_t>(detail::drop_bits(x.raw(), excess))));
}

/// -90° to 90°. A value beyond ±1 counts as ±1.
[[nodiscard]] constexpr Angle asin(Fixed sine) {
    const Fixed opposite = clamp(sine, -1_fx, 1_fx) * 8192;
    return atan2(opposite, sqrt(square(8192_fx) - square(opposite)));
}

/// 0° to 180°. A value beyond ±1 counts as ±1.
[[nodiscard]] constexpr Angle acos(Fixed cosine) { return Angle::quarter_turn() - asin(cosine); }

}  // namespace fixstep
