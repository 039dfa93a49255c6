#pragma once

#include <fixstep/math/angle.hpp>
#include <fixstep/math/wide.hpp>

namespace fixstep {

struct Vec2 {
    Fixed x;
    Fixed y;

    friend constexpr bool operator==(Vec2, Vec2) = default;

    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Fixed b) { return {a.x * b, a.y * b}; }
    friend constexpr Vec2 operator*(Fixed a, Vec2 b) { return b * a; }
    friend constexpr Vec2 operator/(Vec2 a, Fixed b) { return {a.x / b, a.y / b}; }
    friend constexpr Vec2 operator*(Vec2 a, std::integral auto b) { return {a.x * b, a.y * b}; }
    friend constexpr Vec2 operator*(std::integral auto a, Vec2 b) { return b * a; }
    friend constexpr Vec2 operator/(Vec2 a, std::integral auto b) { return {a.x / b, a.y / b}; }

    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(Fixed other) { return *this = *this * other; }
    constexpr Vec2& operator/=(Fixed other) { return *this = *this / other; }
    constexpr Vec2& operator*=(std::integral auto other) { return *this = *this * other; }
    constexpr Vec2& operator/=(std::integral auto other) { return *this = *this / other; }
};

[[nodiscard]] constexpr Wide dot(Vec2 a, Vec2 b) { return wide_product(a.x, b.x) + wide_product(a.y, b.y); }

/// Positive if `b` lies less than half a turn from `a` toward +y.
[[nodiscard]] constexpr Wide cross(Vec2 a, Vec2 b) {
    return Wide::from_raw(wide_product(a.x, b.y).raw() - wide_product(a.y, b.x).raw());
}

[[nodiscard]] constexpr Wide length_squared(Vec2 vector) { return dot(vector, vector); }
[[nodiscard]] constexpr Fixed length(Vec2 vector) { return hypot(vector.x, vector.y); }

/// Where the difference saturates, so does the distance.
[[nodiscard]] constexpr Fixed distance(Vec2 a, Vec2 b) { return length(b - a); }

/// The unit vector. (0, 0) gives (0, 0).
[[nodiscard]] constexpr Vec2 normalize(Vec2 vector) {
    auto x = static_cast<uint32_t>(vector.x.raw());
    auto y = static_cast<uint32_t>(vector.y.raw());
    detail::single::normalize(x, y);
    return {Fixed::from_raw(static_cast<int32_t>(x)), Fixed::from_raw(static_cast<int32_t>(y))};
}

/// (0, 0) gives zero.
[[nodiscard]] constexpr Angle heading(Vec2 vector) { return atan2(vector.y, vector.x); }

/// The unit vector with this heading.
[[nodiscard]] constexpr Vec2 direction(Angle angle) { return {cos(angle), sin(angle)}; }

/// Turned by a quarter, from +x toward +y.
[[nodiscard]] constexpr Vec2 perpendicular(Vec2 vector) { return {-vector.y, vector.x}; }

[[nodiscard]] constexpr Vec2 abs(Vec2 vector) { return {abs(vector.x), abs(vector.y)}; }
[[nodiscard]] constexpr Vec2 min(Vec2 a, Vec2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
[[nodiscard]] constexpr Vec2 max(Vec2 a, Vec2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
[[nodiscard]] constexpr Vec2 clamp(Vec2 vector, Vec2 low, Vec2 high) { return min(max(vector, low), high); }
[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, Fixed share) {
    return {lerp(from.x, to.x, share), lerp(from.y, to.y, share)};
}

}  // namespace fixstep
