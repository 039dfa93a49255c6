#pragma once

// The functions of vectors that need more than 64 bits on the way, to be right from raw 1 up to the largest vector.

#include <fixstep/math/trigonometry.hpp>
#include <fixstep/math/vec2.hpp>

namespace fixstep {

namespace detail {

/// Exact for a raw value below 2^32 in size.
constexpr uint64_t raw_square(int64_t raw) { return magnitude(raw) * magnitude(raw); }
constexpr uint64_t raw_square(Vec2 vector) { return raw_square(vector.x.raw()) + raw_square(vector.y.raw()); }

/// Twice one side of a vector that is scaled to `length`, rounded down. `side` and `whole` are squares.
constexpr uint64_t twice_scaled_side(uint64_t side, uint64_t whole, Fixed length) {
    return floor_root(narrowed(full_product(side, 4 * raw_square(length.raw())), whole));
}

/// One side of the projection onto `axis`, times `count`.
constexpr int64_t projected_side(Vec2 vector, Vec2 axis, Fixed axis_side, uint64_t count) {
    const int64_t along = dot(vector, axis).raw();
    const uint64_t size = scaled_size(count * magnitude(axis_side.raw()), magnitude(along), raw_square(axis));
    return saturate_wide(size, (axis_side.raw() ^ along) < 0);
}

}  // namespace detail

/// Exact, also between points too far apart for their difference to be a `Vec2`. Saturates past a distance of 46,340.
[[nodiscard]] constexpr Wide distance_squared(Vec2 a, Vec2 b) {
    const auto side = [](Fixed from, Fixed to) {
        return Wide::from_raw(detail::saturate_wide(detail::raw_square(int64_t{to.raw()} - from.raw()), false));
    };
    return side(a.x, b.x) + side(a.y, b.y);
}

/// The vector along this one with the given length, or against it for a negative one. (0, 0) stays.
[[nodiscard]] constexpr Vec2 with_length(Vec2 vector, Fixed length) {
    const auto side = [&](Fixed old) {
        const uint64_t twice = detail::twice_scaled_side(detail::raw_square(old.raw()), detail::raw_square(vector),
                                                         max(length, -Fixed::max()));
        return Fixed::from_raw(saturate((twice + 1) / 2, (old.raw() ^ length.raw()) < 0));
    };
    return {side(vector.x), side(vector.y)};
}

/// The vector, shortened if it is longer than `most`. It rounds toward zero, so the result is never longer.
/// A negative limit counts as 0.
[[nodiscard]] constexpr Vec2 limit(Vec2 vector, Fixed most) {
    const Fixed length = max(most, 0_fx);
    const uint64_t whole = detail::raw_square(vector);
    if (whole <= detail::raw_square(length.raw())) return vector;
    const auto side = [&](Fixed old) {
        const uint64_t twice = detail::twice_scaled_side(detail::raw_square(old.raw()), whole, length);
        return Fixed::from_raw(saturate(twice / 2, old < 0_fx));
    };
    return {side(vector.x), side(vector.y)};
}

/// Moves `step` along the straight line, and stops on the target. A negative step counts as 0.
[[nodiscard]] constexpr Vec2 move_toward(Vec2 from, Vec2 target, Fixed step) {
    const Fixed reach = max(step, 0_fx);
    if (distance_squared(from, target) <= square(reach)) return target;
    const uint64_t across = detail::raw_square(int64_t{target.x.raw()} - from.x.raw());
    const uint64_t along = detail::raw_square(int64_t{target.y.raw()} - from.y.raw());
    const int excess = detail::excess_bits(across | along, 62);
    const uint64_t whole = (across >> excess) + (along >> excess);
    const auto side = [&](uint64_t gap) {
        return Fixed::from_raw(saturate((detail::twice_scaled_side(gap >> excess, whole, reach) + 1) / 2, false));
    };
    return {move_toward(from.x, target.x, side(across)), move_toward(from.y, target.y, side(along))};
}

/// Turned from +x toward +y. Quarter turns are exact.
[[nodiscard]] constexpr Vec2 rotate(Vec2 vector, Angle angle) {
    using detail::times;
    const auto [sine, cosine] = detail::precise_sin_cos(angle);
    return {Fixed::from_raw(saturate(shift_rounded(times(vector.x, cosine) - times(vector.y, sine), 30))),
            Fixed::from_raw(saturate(shift_rounded(times(vector.x, sine) + times(vector.y, cosine), 30)))};
}

/// The part of the vector that lies along `axis`, which may have any length. An axis of (0, 0) gives (0, 0).
[[nodiscard]] constexpr Vec2 project(Vec2 vector, Vec2 axis) {
    return {Fixed::from_raw(saturate(detail::projected_side(vector, axis, axis.x, 1))),
            Fixed::from_raw(saturate(detail::projected_side(vector, axis, axis.y, 1)))};
}

/// The vector after a bounce off a surface, whose normal may have any length. A normal of (0, 0) changes nothing.
[[nodiscard]] constexpr Vec2 reflect(Vec2 vector, Vec2 normal) {
    return {Fixed::from_raw(saturate(vector.x.raw() - detail::projected_side(vector, normal, normal.x, 2))),
            Fixed::from_raw(saturate(vector.y.raw() - detail::projected_side(vector, normal, normal.y, 2)))};
}

/// The turn from the heading of one vector to that of another. Zero if either is (0, 0).
[[nodiscard]] constexpr Angle angle_between(Vec2 from, Vec2 to) { return atan2(cross(from, to), dot(from, to)); }

}  // namespace fixstep
