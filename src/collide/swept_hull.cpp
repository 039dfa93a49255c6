#include "collide/convex.hpp"

namespace fixstep {
namespace {

// The slanted side that faces the origin, before the radius is added. Lengths are scaled by the segment's.
struct Side {
    Offset along;
    Offset normal;
    Int128 length_squared;
    Int128 height;    // Of the origin above the side.
    Int128 progress;  // Of the origin along it: 0 to `length_squared` beside it.

    explicit Side(const SweptHull& swept)
        : along(swept.end - swept.start), normal(perpendicular(along)), length_squared(dot(along, along)) {
        // On the line itself this keeps the outside of a polygon's edge.
        if (dot(normal, swept.start) > 0) normal = -normal;
        const Offset corner =
            swept.start + Offset{sign_of(normal.x) * swept.hull.half.x, sign_of(normal.y) * swept.hull.half.y};
        height = -dot(normal, corner);
        progress = -dot(along, corner);
    }

    [[nodiscard]] int64_t thickness(int64_t radius) const {
        return radius == 0 ? 0 : ceiling_root(length_squared * (radius * radius));
    }
};

Area core_bounds(const SweptHull& swept) { return area_between(swept.start, swept.end).grown(swept.hull.half); }

// Whether the line of the motion passes through a sharp shape. A ray may touch it, so that it cannot slip between
// edges.
bool line_crosses(const SweptHull& swept, In<Offset> motion) {
    const Int128 width = product(size_of(motion.y), swept.hull.half.x) + product(size_of(motion.x), swept.hull.half.y) +
                         (swept.hull.is_point() ? 1 : 0);
    const Int128 first = cross(motion, swept.start);
    const Int128 second = cross(motion, swept.end);
    return std::min(first, second) < width && std::max(first, second) > -width;
}

}  // namespace

Separation separation(const SweptHull& swept, In<Offset> preferred) {
    const Side side(swept);
    const RoundedBox bounds{core_bounds(swept), swept.hull.radius};
    const bool beside = side.height > 0 && side.progress >= 0 && side.progress <= side.length_squared;
    const bool within = side.height <= 0 && bounds.outward().is_zero();

    if (!beside && !within) {
        const RoundedBox first = place(swept.hull, swept.start);
        const RoundedBox second = place(swept.hull, swept.end);
        const bool first_is_nearer = dot(first.outward(), first.outward()) <= dot(second.outward(), second.outward());
        return separation(first_is_nearer ? first : second, preferred);
    }

    const Int128 scaled_depth = side.thickness(swept.hull.radius) - side.height;
    if (scaled_depth <= 0) return {false, side.normal, 0};
    // Measured in 1/65536 of the segment, since a short one's whole length is too coarse.
    const int64_t length = ceiling_root(side.length_squared << 32) - 1;
    const Separation slanted{true, side.normal, floor_quotient(scaled_depth << 16, length) + 1};
    if (beside) return slanted;
    const Separation axial = separation(bounds, preferred);
    return axial.depth < slanted.depth ? axial : slanted;
}

std::optional<Impact> impact(const SweptHull& swept, In<Offset> motion) {
    const Hull& hull = swept.hull;
    const int64_t margin = hull.is_point() ? 1 : hull.radius;
    if (!may_enter(core_bounds(swept).grown({margin, margin}), motion)) return {};
    if (hull.radius == 0 && !line_crosses(swept, motion)) return {};

    const Side side(swept);
    const Int128 gap = side.height - side.thickness(hull.radius);
    const Int128 closing = -dot(side.normal, motion);
    if (gap >= 0) {
        if (closing <= gap || (hull.is_point() && gap == 0)) return {};
        const int64_t time = time_of(gap, closing);
        const Int128 progress = side.progress + dot(side.along, travel(motion, time));
        // The rounding of that point must not let it slip past an end.
        const Int128 slack = Int128(span_of(side.along)) * (2 + (span_of(motion) >> 30));
        if (hull.is_point() || (progress >= -slack && progress <= side.length_squared + slack)) {
            return Impact{time, side.normal, progress <= slack || progress >= side.length_squared - slack};
        }
    } else if (const Separation start = separation(swept, motion); start.overlapping) {
        if (dot(start.normal, motion) >= 0) return {};
        return Impact{0, start.normal, true};
    }

    const std::optional<Impact> first = impact(place(hull, swept.start), motion);
    const std::optional<Impact> second = impact(place(hull, swept.end), motion);
    std::optional<Impact> earlier = first && (!second || first->time <= second->time) ? first : second;
    if (earlier) earlier->at_corner = true;
    return earlier;
}

}  // namespace fixstep
