#pragma once

// The two convex things that everything is made of, seen from a point at the origin: the moving shape has been added
// to the obstacle, and its centre subtracted. Whether there is a hit is decided exactly; only its time is rounded.

#include <optional>

#include "collide/offset.hpp"

namespace fixstep {

struct Impact {
    int64_t time = 0;  ///< From 0 up to `whole_time`, never later than the true contact.
    Offset normal;     ///< Out of the obstacle, of any length.
    /// At a corner or an end, which may be the hidden side of a seam. A flat face met at the same spot comes first.
    bool at_corner = false;
};

/// How the origin stands to an obstacle.
struct Separation {
    bool overlapping = false;
    Offset normal;      ///< The way out, of any length. No motion with a part along it of 0 or more goes deeper.
    int64_t depth = 0;  ///< Of an overlap, rounded up.
};

/// The area `core` grown by `radius`.
struct RoundedBox {
    Area core;
    int64_t radius = 0;

    /// From the nearest point of the core to the origin.
    [[nodiscard]] constexpr Offset outward() const { return -upper(core.low, lower({}, core.high)); }
    [[nodiscard]] constexpr Area bounds() const { return core.grown({radius, radius}); }

    [[nodiscard]] constexpr bool covers_origin() const {
        const Area outer = bounds();
        if (outer.low.x >= 0 || outer.high.x <= 0 || outer.low.y >= 0 || outer.high.y <= 0) return false;
        const Offset away = outward();
        return radius == 0 || away.x * away.x + away.y * away.y < radius * radius;
    }
};

/// A hull centred on `centre`.
constexpr RoundedBox place(const Hull& hull, In<Offset> centre) {
    return {{centre - hull.half, centre + hull.half}, hull.radius};
}

/// All that a hull covers on its way from `start` to `end`, which differ on both axes.
struct SweptHull {
    Offset start;
    Offset end;
    Hull hull;
};

/// Where ways out tie, `preferred` picks the one that it has the most of.
Separation separation(const RoundedBox& box, In<Offset> preferred = {});
Separation separation(const SweptHull& swept, In<Offset> preferred = {});

/// The first moment at which a point moving from the origin would be inside, or deeper inside.
std::optional<Impact> impact(const RoundedBox& box, In<Offset> motion);
std::optional<Impact> impact(const SweptHull& swept, In<Offset> motion);

/// The same for a ray and a sharp box, where grazing counts and so does starting inside.
std::optional<Impact> ray_impact(const Area& box, In<Offset> motion);

/// Whether a motion from the origin, boxed in, overlaps an area: the cheap test that comes first.
constexpr bool may_enter(const Area& area, In<Offset> motion) {
    return std::min<int64_t>(motion.x, 0) < area.high.x && std::max<int64_t>(motion.x, 0) > area.low.x &&
           std::min<int64_t>(motion.y, 0) < area.high.y && std::max<int64_t>(motion.y, 0) > area.low.y;
}

}  // namespace fixstep
