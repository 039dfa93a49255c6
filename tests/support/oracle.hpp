#pragma once

// Exact overlap tests by another method than the engine's: separating axes and distances between corners and sides.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <fixstep/collide.hpp>

namespace fixstep::oracle {

__extension__ using Big = __int128;

struct Point {
    int64_t x = 0;
    int64_t y = 0;
};

inline Point raw(Vec2 vector) { return {vector.x.raw(), vector.y.raw()}; }

/// A box dragged from one centre to another, then grown by a radius. Boxes, segments and sweeps are all of this form.
struct Solid {
    Point from;
    Point to;
    Point half;
    int64_t radius = 0;

    [[nodiscard]] std::array<Point, 8> corners() const {
        std::array<Point, 8> points;
        for (size_t index = 0; index < 8; ++index) {
            const Point centre = index < 4 ? from : to;
            points[index] = {centre.x + ((index & 1) != 0 ? half.x : -half.x),
                             centre.y + ((index & 2) != 0 ? half.y : -half.y)};
        }
        return points;
    }

    /// Smaller all round, to allow for rounding.
    [[nodiscard]] Solid shrunk(int64_t by) const {
        const int64_t rest = by - std::min(by, radius);
        return {from, to, {half.x - rest, half.y - rest}, radius - (by - rest)};
    }
    [[nodiscard]] Solid grown(int64_t by) const { return {from, to, half, radius + by}; }
};

inline Solid swept(const Shape& shape, Vec2 from, Vec2 to) {
    return {raw(from), raw(to), raw(shape.half_size), shape.radius.raw()};
}
inline Solid placed(const Shape& shape, Vec2 position) { return swept(shape, position, position); }
inline Solid segment(Vec2 from, Vec2 to) { return swept({}, from, to); }

inline bool is_within(Point point, Point start, Point end, int64_t distance) {
    const Big along_x = end.x - start.x;
    const Big along_y = end.y - start.y;
    const Big progress = (point.x - start.x) * along_x + (point.y - start.y) * along_y;
    const Big length_squared = along_x * along_x + along_y * along_y;
    const Big limit = Big{distance} * distance;
    if (progress <= 0 || progress >= length_squared) {
        const Point near = progress <= 0 ? start : end;
        return Big{point.x - near.x} * (point.x - near.x) + Big{point.y - near.y} * (point.y - near.y) < limit;
    }
    const Big aside = (point.x - start.x) * along_y - (point.y - start.y) * along_x;
    return aside < (Big{1} << 63) && aside > -(Big{1} << 63) && aside * aside < limit * length_squared;
}

inline bool overlap(const Solid& a, const Solid& b) {
    const int64_t radius = a.radius + b.radius;
    const auto gap_along = [&](Big x, Big y) {
        const auto at = [&](Point point) { return point.x * x + point.y * y; };
        const Big width = (a.half.x + b.half.x) * (x < 0 ? -x : x) + (a.half.y + b.half.y) * (y < 0 ? -y : y);
        return std::max(std::min(at(a.from), at(a.to)) - std::max(at(b.from), at(b.to)),
                        std::min(at(b.from), at(b.to)) - std::max(at(a.from), at(a.to))) -
               width;
    };
    Big gap = std::max(gap_along(1, 0), gap_along(0, 1));
    if (gap >= radius) return false;
    for (const Solid* solid : {&a, &b}) {
        const Point along{solid->to.x - solid->from.x, solid->to.y - solid->from.y};
        if (along.x != 0 || along.y != 0) gap = std::max(gap, gap_along(-along.y, along.x));
    }
    if (gap < 0 || radius == 0) return gap < 0;
    if (gap == 0) return true;

    const auto corner_near_side = [&](const Solid& first, const Solid& second) {
        constexpr std::array<std::array<size_t, 2>, 12> sides{
            {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {4, 5}, {6, 7}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}};
        const auto ends = second.corners();
        const auto points = first.corners();
        const auto distinct = [](const Solid& solid) { return solid.half.x == 0 && solid.half.y == 0 ? 4U : 1U; };
        for (size_t point = 0; point < 8; point += distinct(first)) {
            for (size_t side = distinct(second) == 4 ? 11 : 0; side < 12; ++side) {
                if (is_within(points[point], ends[sides[side][0]], ends[sides[side][1]], radius)) return true;
            }
        }
        return false;
    };
    return corner_near_side(a, b) || corner_near_side(b, a);
}

inline bool overlaps_any(const Solid& solid, std::span<const Solid> others) {
    return std::ranges::any_of(others, [&](const Solid& other) { return overlap(solid, other); });
}

/// By winding number, for a point that is not on the boundary.
inline bool is_inside(Vec2 point, std::span<const Vec2> polygon) {
    double turned = 0;
    const auto bearing = [&](Vec2 to) {
        return std::atan2(to_double(to.y) - to_double(point.y), to_double(to.x) - to_double(point.x));
    };
    for (size_t index = 0; index < polygon.size(); ++index) {
        turned += std::remainder(bearing(polygon[(index + 1) % polygon.size()]) - bearing(polygon[index]), 2 * M_PI);
    }
    return std::abs(turned) > M_PI;
}

}  // namespace fixstep::oracle
