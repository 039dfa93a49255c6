#pragma once

#include <algorithm>
#include <cstdint>

#include <fixstep/collide/shape.hpp>

#include "base/int128.hpp"

namespace fixstep {

/// A point or a difference of points in raw units. Across the whole range a difference outgrows `Vec2`.
struct Offset {
    detail::Member64 x = 0;
    detail::Member64 y = 0;

    friend constexpr Offset operator+(Offset a, Offset b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Offset operator-(Offset a, Offset b) { return {a.x - b.x, a.y - b.y}; }
    constexpr Offset operator-() const { return {-x, -y}; }
    friend constexpr bool operator==(Offset, Offset) = default;

    [[nodiscard]] constexpr bool is_zero() const { return (x | y) == 0; }
    [[nodiscard]] constexpr bool is_axial() const { return x == 0 || y == 0; }
};

constexpr int64_t size_of(int64_t value) { return value < 0 ? -value : value; }
constexpr int64_t sign_of(int64_t value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }
constexpr int32_t saturated(int64_t value) {
    return static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX));
}

constexpr Offset to_offset(Vec2 vector) { return {vector.x.raw(), vector.y.raw()}; }
constexpr Vec2 to_vec2(Offset offset) {
    return {Fixed::from_raw(saturated(offset.x)), Fixed::from_raw(saturated(offset.y))};
}

constexpr Int128 dot(Offset a, Offset b) { return product(a.x, b.x) + product(a.y, b.y); }
constexpr Int128 cross(Offset a, Offset b) { return product(a.x, b.y) - product(a.y, b.x); }
constexpr Offset perpendicular(Offset offset) { return {-offset.y, offset.x}; }
constexpr Offset signs(Offset offset) { return {sign_of(offset.x), sign_of(offset.y)}; }
constexpr Offset lower(Offset a, Offset b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
constexpr Offset upper(Offset a, Offset b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

/// The larger of the two sizes: within a factor of 1.42 of the length.
constexpr int64_t span_of(Offset offset) { return std::max(size_of(offset.x), size_of(offset.y)); }

/// `offset * numerator / divisor`, rounded to nearest.
constexpr Offset scaled(Offset offset, Int128 numerator, Int128 divisor) {
    return {rounded_quotient(numerator * offset.x, divisor), rounded_quotient(numerator * offset.y, divisor)};
}

/// The direction as a vector of length 1, or zero.
constexpr Vec2 direction_of(Offset offset) {
    if (offset.is_axial()) return to_vec2({sign_of(offset.x) * 65536, sign_of(offset.y) * 65536});
    while (span_of(offset) > INT32_MAX) offset = {offset.x / 2, offset.y / 2};
    return normalize(to_vec2(offset));
}

/// Times within a sweep have 32 fraction bits.
inline constexpr int64_t whole_time = int64_t{1} << 32;

/// `part / whole` as a time, rounded down.
constexpr int64_t time_of(Int128 part, Int128 whole) { return part == 0 ? 0 : floor_quotient(part << 32, whole); }

/// How far a motion has gone at a time from 0 to 1, rounded to nearest with ties away from zero.
constexpr Offset travel(Offset motion, int64_t time) {
    const auto along = [time](int64_t distance) {
        return static_cast<int64_t>((product(distance, time) + (whole_time / 2 - (distance < 0 ? 1 : 0))) >> 32);
    };
    return {along(motion.x), along(motion.y)};
}

/// An axis-aligned area in raw units.
struct Area {
    Offset low;
    Offset high;

    [[nodiscard]] constexpr Area grown(Offset by) const { return {low - by, high + by}; }
    [[nodiscard]] constexpr Area joined(const Area& other) const {
        return {lower(low, other.low), upper(high, other.high)};
    }

    /// Whether the two overlap or touch.
    [[nodiscard]] constexpr bool meets(const Area& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    [[nodiscard]] constexpr bool contains(const Area& other) const {
        return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y && other.high.y <= high.y;
    }
};

constexpr Area area_between(Offset a, Offset b) { return {lower(a, b), upper(a, b)}; }
constexpr Area to_area(const Bounds& bounds) { return {to_offset(bounds.low), to_offset(bounds.high)}; }
constexpr Bounds to_bounds(const Area& area) { return {to_vec2(area.low), to_vec2(area.high)}; }

/// A `Shape` in raw units.
struct Hull {
    Offset half;
    detail::Member64 radius = 0;

    [[nodiscard]] constexpr Offset extent() const { return {half.x + radius, half.y + radius}; }
    [[nodiscard]] constexpr bool is_point() const { return (half.x | half.y | radius) == 0; }

    /// The Minkowski sum: two shapes overlap when one's centre lies inside this, placed on the other's.
    friend constexpr Hull operator+(const Hull& a, const Hull& b) { return {a.half + b.half, a.radius + b.radius}; }
};

constexpr Hull to_hull(const Shape& shape) { return {to_offset(shape.half_size), shape.radius.raw()}; }

}  // namespace fixstep
