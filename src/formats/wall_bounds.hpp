#pragma once

#include <fixstep/formats/level.hpp>

namespace fixstep::formats {

/// Encloses nothing, and is lost in whatever it is joined to.
inline constexpr Bounds no_bounds{{Fixed::max(), Fixed::max()}, {Fixed::lowest(), Fixed::lowest()}};

constexpr Bounds joined(const Bounds& first, const Bounds& second) {
    return {min(first.low, second.low), max(first.high, second.high)};
}

constexpr Bounds bounds_of(std::span<const Vec2> points, Vec2 offset = {}) {
    Bounds bounds = no_bounds;
    for (const Vec2 point : points) bounds = joined(bounds, {offset + point, offset + point});
    return bounds;
}

inline Bounds bounds_of(const WallDescription& wall) {
    return wall.points.empty() ? fixstep::bounds_of(wall.def.shape, wall.def.position)
                               : bounds_of(wall.points, wall.def.position);
}

}  // namespace fixstep::formats
