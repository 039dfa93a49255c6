#pragma once

// Geometry in an editor's pixels. It is in integers too, so that a level is the same on every platform.

#include <algorithm>

#include <fixstep/math/precise.hpp>
#include <fixstep/math/vec2.hpp>

namespace fixstep::formats {

struct Pixels {
    Wide x{};
    Wide y{};

    friend constexpr auto operator<=>(Pixels, Pixels) = default;
    friend constexpr Pixels operator+(Pixels a, Pixels b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Pixels operator-(Pixels a, Pixels b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Pixels operator-(Pixels a) { return {-a.x, -a.y}; }
    friend constexpr Pixels operator*(Pixels a, Wide factor) { return {a.x * factor, a.y * factor}; }
    /// Each axis by its own factor.
    friend constexpr Pixels operator*(Pixels a, Pixels b) { return {a.x * b.x, a.y * b.y}; }
};

constexpr Pixels whole_pixels(int64_t x, int64_t y) { return {Wide::from_int(x), Wide::from_int(y)}; }
constexpr Pixels halved(Pixels size) { return size * Wide(0.5_fx); }

/// An affine map: where it takes a step along each axis, and the origin. In a product, the right one acts first.
struct Transform {
    Pixels across{1_fx, 0_fx};
    Pixels down{0_fx, 1_fx};
    Pixels offset{};

    /// Most are, and then need no multiplying.
    [[nodiscard]] constexpr bool is_shift() const { return across == Pixels{1_fx, 0_fx} && down == Pixels{0_fx, 1_fx}; }
    [[nodiscard]] constexpr Pixels of_step(Pixels step) const {
        return is_shift() ? step : across * step.x + down * step.y;
    }
    constexpr Pixels operator()(Pixels point) const { return of_step(point) + offset; }

    friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
        if (inner.is_shift()) return {outer.across, outer.down, outer(inner.offset)};
        return {outer.of_step(inner.across), outer.of_step(inner.down), outer(inner.offset)};
    }
};

constexpr Transform shift(Pixels offset) { return {.offset = offset}; }
constexpr Transform stretch(Pixels factors) { return {{factors.x, {}}, {{}, factors.y}}; }

/// From +x toward +y, which on a screen is clockwise.
constexpr Transform turn(Angle angle) {
    if (angle == Angle{}) return {};
    const auto [sine, cosine] = detail::precise_sin_cos(angle);
    const Pixels across{Wide::from_raw(detail::drop_bits(cosine, 30)), Wide::from_raw(detail::drop_bits(sine, 30))};
    return {across, {-across.y, across.x}};
}

/// Turns pixels into the level's units. A cell's size is rounded once and all else is measured by it, so what lies on
/// a line of the grid stays on it. Every result is an even number of raw units, so a box's centre is exact.
class Units {
public:
    constexpr Units(Pixels cell, Wide scale) : cell_(cell), halves_(cell * scale) {
        for (Wide* side : {&halves_.x, &halves_.y}) *side = *side / (int64_t{2} << Fixed::fraction_bits);
    }

    /// Saturates.
    constexpr Vec2 operator()(Pixels point) const {
        return {along(point.x, halves_.x, cell_.x), along(point.y, halves_.y, cell_.y)};
    }

private:
    static constexpr Fixed along(Wide pixels, Wide halves, Wide cell) {
        const int64_t count = detail::scaled(pixels.raw(), halves.raw(), cell.raw());
        return Fixed::from_raw(static_cast<int32_t>(2 * std::clamp<int64_t>(count, -INT32_MAX / 2, INT32_MAX / 2)));
    }

    Pixels cell_;
    Pixels halves_;  ///< Whose raw values are half those of the cell's size as a `Fixed`.
};

}  // namespace fixstep::formats
