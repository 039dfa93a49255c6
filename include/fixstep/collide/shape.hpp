#pragma once

#include <fixstep/base/status.hpp>
#include <fixstep/math/vec2.hpp>

namespace fixstep {

/// Each coordinate of a position lies within this of zero.
inline constexpr Fixed position_limit = Fixed::from_int(32000);

/// The least and the most that a moving shape may reach from its centre along an axis.
inline constexpr Fixed smallest_extent = Fixed::from_raw(64);
inline constexpr Fixed largest_extent = Fixed::from_int(2048);

/// A box grown by a radius: a box, a circle and a capsule in one type. It never rotates.
struct Shape {
    Vec2 half_size{};
    Fixed radius{};

    /// How far it reaches from its centre along each axis.
    [[nodiscard]] constexpr Vec2 extent() const { return {half_size.x + radius, half_size.y + radius}; }

    friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

[[nodiscard]] constexpr Shape circle(Fixed radius) { return {.radius = radius}; }
[[nodiscard]] constexpr Shape box(Fixed half_width, Fixed half_height) {
    return {.half_size = {half_width, half_height}};
}

/// An upright capsule whose end circles are centred `half_length` above and below its centre.
[[nodiscard]] constexpr Shape capsule(Fixed radius, Fixed half_length) {
    return {.half_size = {Fixed{}, half_length}, .radius = radius};
}

/// An axis-aligned area.
struct Bounds {
    Vec2 low{};
    Vec2 high{};

    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

[[nodiscard]] constexpr Bounds bounds_of(const Shape& shape, Vec2 position) {
    return {position - shape.extent(), position + shape.extent()};
}

/// Whether a body may have this shape, and if not, why.
[[nodiscard]] Status check_shape(const Shape& shape);

/// Whether a position lies within the limits, and if not, why.
[[nodiscard]] constexpr Status check_position(Vec2 position) {
    if (position.x < -position_limit || position.x > position_limit) {
        return Status::with_fixed(Error::out_of_range, "position x is {}, outside ±32000", position.x.raw());
    }
    if (position.y < -position_limit || position.y > position_limit) {
        return Status::with_fixed(Error::out_of_range, "position y is {}, outside ±32000", position.y.raw());
    }
    return {};
}

}  // namespace fixstep
