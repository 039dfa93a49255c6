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

    friend FIXSTEP_APART constexpr Offset operator+(In<Offset> a, In<Offset> b) { return {a.x + b.x, a.y + b.y}; }
    friend FIXSTEP_APART constexpr Offset operator-(In<Offset> a, In<Offset> b) { return {a.x - b.x, a.y - b.y}; }
    FIXSTEP_APART constexpr Offset operator-() const { return {-x, -y}; }
    friend constexpr bool operator==(const Offset&, const Offset&) = default;

    [[nodiscard]] constexpr bool is_zero() const { return (x | y) == 0; }
    [[nodiscard]] constexpr bool is_axial() const { return x == 0 || y == 0; }
};

FIXSTEP_APART constexpr int64_t size_of(int64_t value) { return value < 0 ? -value : value; }
FIXSTEP_APART constexpr int64_t sign_of(int64_t value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }
constexpr int32_t saturated(int64_t value) {
    return static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX));
}

constexpr Offset to_offset(Vec2 vector) { return {vector.x.raw(), vector.y.raw()}; }
constexpr Vec2 to_vec2(In<Offset> offset) {
    return {Fixed::from_raw(saturated(offset.x)), Fixed::from_raw(saturated(offset.y))};
}

constexpr Int128 dot(In<Offset> a, In<Offset> b) { return product(a.x, b.x) + product(a.y, b.y); }
constexpr Int128 cross(In<Offset> a, In<Offset> b) { return product(a.x, b.y) - product(a.y, b.x); }
FIXSTEP_APART constexpr Offset perpendicular(In<Offset> offset) { return {-offset.y, offset.x}; }
FIXSTEP_APART constexpr Offset signs(In<Offset> offset) { return {sign_of(offset.x), sign_of(offset.y)}; }
FIXSTEP_APART constexpr Offset lower(In<Offset> a, In<Offset> b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
FIXSTEP_APART constexpr Offset upper(In<Offset> a, In<Offset> b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

/// The larger of the two sizes: within a factor of 1.42 of the length.
constexpr int64_t span_of(In<Offset> offset) { return std::max(size_of(offset.x), size_of(offset.y)); }

/// `offset * numerator / divisor`, rounded to nearest.
constexpr Offset scaled(In<Offset> offset, In<Int128> numerator, In<Int128> divisor) {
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
constexpr int64_t time_of(In<Int128> part, In<Int128> whole) {
    return part == 0 ? 0 : floor_quotient(part << 32, whole);
}

/// How far a motion has gone at a time from 0 to 1, rounded to nearest with ties away from zero.
constexpr Offset travel(In<Offset> motion, int64_t time) {
    const auto along = [time](int64_t distance) {
        return static_cast<int64_t>((product(distance, time) + (whole_time / 2 - (distance < 0 ? 1 : 0))) >> 32);
    };
    return {along(motion.x), along(motion.y)};
}

/// An axis-aligned area in raw units.
struct Area {
    Offset low;
    Offset high;

    [[nodiscard]] FIXSTEP_APART constexpr Area grown(In<Offset> by) const { return {low - by, high + by}; }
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

FIXSTEP_APART constexpr Area area_between(In<Offset> a, In<Offset> b) { return {lower(a, b), upper(a, b)}; }
constexpr Area to_area(const Bounds& bounds) { return {to_offset(bounds.low), to_offset(bounds.high)}; }
constexpr Bounds to_bounds(const Area& area) { return {to_vec2(area.low), to_vec2(area.high)}; }

/// A `Shape` in raw units.
struct Hull {
    Offset half;
    detail::Member64 radius = 0;

    [[nodiscard]] FIXSTEP_APART constexpr Offset extent() const { return {half.x + radius, half.y + radius}; }
    [[nodiscard]] constexpr bool is_point() const { return (half.x | half.y | radius) == 0; }

    /// The Minkowski sum: two shapes overlap when one's centre lies inside this, placed on the other's.
    friend FIXSTEP_APART constexpr Hull operator+(const Hull& a, const Hull& b) {
        return {a.half + b.half, a.radius + b.radius};
    }
};

constexpr Hull to_hull(const Shape& shape) { return {to_offset(shape.half_size), shape.radius.raw()}; }

}  // namespace fixstep
