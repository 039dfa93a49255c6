#pragma once

#include <fixstep/math/fixed.hpp>
#include <fixstep/math/formulas.hpp>

namespace fixstep {

/// A direction or a rotation as a 32-bit share of a turn, which wraps by itself. Zero is +x and a quarter turn is +y.
/// Angles have no order; compare their `difference`.
class Angle {
public:
    constexpr Angle() = default;

    [[nodiscard]] static constexpr Angle from_raw(uint32_t raw) {
        Angle angle;
        angle.raw_ = raw;
        return angle;
    }

    [[nodiscard]] static constexpr Angle from_degrees(Fixed degrees) {
        // 2^16 / 360 is 182 + 2/45, which keeps the division in 32 bits.
        const auto size = static_cast<uint32_t>(magnitude(degrees.raw()));
        const Angle angle = from_raw(size * 182 + size / 45 * 2 + (size % 45 * 2 + 22) / 45);
        return degrees.raw() < 0 ? -angle : angle;
    }

    [[nodiscard]] static constexpr Angle from_radians(Fixed radians) {
        // 2^64 / 2π in two parts, so that 32767 radians is as exact as 1.
        constexpr uint64_t scale = 2935890503282001226;
        const uint64_t size = magnitude(radians.raw());
        const uint64_t turns = size * (scale >> 32) + (size * (scale & UINT32_MAX) >> 32);
        const Angle angle = from_raw(static_cast<uint32_t>((turns + (1U << 15)) >> 16));
        return radians.raw() < 0 ? -angle : angle;
    }

    [[nodiscard]] static constexpr Angle from_turns(Fixed turns) {
        return from_raw(static_cast<uint32_t>(turns.raw()) << 16);
    }

    /// On the circle of 256 steps.
    [[nodiscard]] static constexpr Angle from_steps(int32_t steps) {
        return from_raw(static_cast<uint32_t>(steps) << 24);
    }

    [[nodiscard]] static constexpr Angle quarter_turn() { return from_raw(uint32_t{1} << 30); }
    [[nodiscard]] static constexpr Angle half_turn() { return from_raw(uint32_t{1} << 31); }

    [[nodiscard]] constexpr uint32_t raw() const { return raw_; }

    /// The raw value as a rotation of at most half a turn either way. Half a turn is positive.
    [[nodiscard]] constexpr int64_t signed_raw() const { return int64_t{static_cast<int32_t>(raw_ - 1)} + 1; }

    friend constexpr bool operator==(Angle, Angle) = default;

    friend constexpr Angle operator-(Angle angle) { return from_raw(0 - angle.raw_); }
    friend constexpr Angle operator+(Angle a, Angle b) { return from_raw(a.raw_ + b.raw_); }
    friend constexpr Angle operator-(Angle a, Angle b) { return from_raw(a.raw_ - b.raw_); }
    friend constexpr Angle operator*(Angle a, std::integral auto b) {
        return from_raw(a.raw_ * static_cast<uint32_t>(b));
    }
    friend constexpr Angle operator*(std::integral auto a, Angle b) { return b * a; }

    /// A share of the signed rotation.
    friend constexpr Angle operator*(Angle a, Fixed share) {
        return from_raw(static_cast<uint32_t>(shift_rounded(a.signed_raw() * share.raw(), Fixed::fraction_bits)));
    }

    constexpr Angle& operator+=(Angle other) { return *this = *this + other; }
    constexpr Angle& operator-=(Angle other) { return *this = *this - other; }

private:
    uint32_t raw_ = 0;
};

namespace detail {

/// The nearest angle to a number of degrees whose whole part is below `Decimal::too_large`.
constexpr Angle degrees_to_angle(const Decimal& degrees) {
    const uint64_t halves = ((degrees.whole % 360 << Decimal::fraction_bits) + degrees.fraction) / 360;
    const Angle angle = Angle::from_raw(static_cast<uint32_t>((halves + 1) / 2));
    return degrees.negative ? -angle : angle;
}

/// The signed rotation in units of which a turn has `turn`. What rounds to minus a half turn is plus a half.
constexpr Fixed in_units(Angle angle, int64_t turn) {
    const int64_t half = turn * Fixed::raw_one / 2;
    const int64_t raw = shift_rounded(angle.signed_raw() * turn, 16);
    return Fixed::from_raw(static_cast<int32_t>(raw == -half ? half : raw));
}

}  // namespace detail

inline namespace literals {

/// `90_deg`, `22.5_deg`: the nearest angle to the degrees as written.
template <char... Letters>
consteval Angle operator""_deg() {
    return detail::degrees_to_angle(detail::read_literal<Letters...>(0, INT32_MAX));
}

}  // namespace literals

/// In (-180, 180].
[[nodiscard]] constexpr Fixed to_degrees(Angle angle) { return detail::in_units(angle, 360); }
/// In (-π, π].
[[nodiscard]] constexpr Fixed to_radians(Angle angle) {
    constexpr int64_t two_pi_q28 = 1686629713;
    return Fixed::from_raw(static_cast<int32_t>(shift_rounded(angle.signed_raw() * two_pi_q28, 44)));
}
/// In (-0.5, 0.5].
[[nodiscard]] constexpr Fixed to_turns(Angle angle) { return detail::in_units(angle, 1); }
/// The nearest of 256 steps, 0 to 255.
[[nodiscard]] constexpr int32_t to_steps(Angle angle) { return static_cast<int32_t>((angle.raw() + (1U << 23)) >> 24); }

/// The shortest turn from one angle to another, in degrees in (-180, 180].
[[nodiscard]] constexpr Fixed difference(Angle from, Angle to) { return to_degrees(to - from); }

/// Turns the shorter way by at most `step`, and stops on the target. The step is read as 0° up to a whole turn.
[[nodiscard]] constexpr Angle turn_toward(Angle from, Angle target, Angle step) {
    const int64_t rest = (target - from).signed_raw();
    if (magnitude(rest) <= step.raw()) return target;
    return rest < 0 ? from - step : from + step;
}

/// Along the shorter way round.
[[nodiscard]] constexpr Angle lerp(Angle from, Angle to, Fixed share) { return from + (to - from) * share; }

[[nodiscard]] constexpr Fixed sin(Angle angle) {
    return Fixed::from_raw(static_cast<int32_t>(detail::single::quick_sin(angle.raw())));
}

[[nodiscard]] constexpr Fixed cos(Angle angle) { return sin(angle + Angle::quarter_turn()); }

struct SinCos {
    Fixed sin;
    Fixed cos;
};

[[nodiscard]] constexpr SinCos sin_cos(Angle angle) { return {sin(angle), cos(angle)}; }

/// The direction of (x, y). (0, 0) gives zero.
[[nodiscard]] constexpr Angle atan2(Fixed y, Fixed x) {
    return Angle::from_raw(detail::single::atan2(static_cast<uint32_t>(y.raw()), static_cast<uint32_t>(x.raw())));
}

[[nodiscard]] constexpr Angle atan(Fixed slope) { return atan2(slope, 1_fx); }

}  // namespace fixstep
