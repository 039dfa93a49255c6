#include "collide/convex.hpp"

namespace fixstep {
namespace {

// One axis of a sweep, mirrored so that the motion is not negative: an Aline with exact times.
struct Slab {
    int64_t entry;  // Distances: the times are these over the speed.
    int64_t exit;
    int64_t speed;
    int64_t direction;

    constexpr Slab(int64_t low, int64_t high, int64_t motion)
        : entry(motion < 0 ? -high : low),
          exit(motion < 0 ? -low : high),
          speed(size_of(motion)),
          direction(motion < 0 ? -1 : 1) {}
};

std::optional<Impact> disc_impact(In<Offset> centre, int64_t radius, In<Offset> motion) {
    const Int128 closing = dot(centre, motion);
    if (closing <= 0) return {};
    // The path crosses the square round the disc, which keeps this below 2^63.
    const auto aside = static_cast<int64_t>(cross(centre, motion));
    const Int128 length_squared = dot(motion, motion);
    const Int128 discriminant = length_squared * (radius * radius) - product(aside, aside);
    if (discriminant <= 0) return {};
    const Offset end = motion - centre;
    if (closing >= length_squared && dot(end, end) >= radius * radius) return {};

    const int64_t time = time_of(std::max<Int128>(closing - ceiling_root(discriminant), 0), length_squared);
    return Impact{time, travel(motion, time) - centre, true};
}

}  // namespace

Separation separation(const RoundedBox& box, In<Offset> preferred) {
    const bool overlapping = box.covers_origin();
    const Offset away = box.outward();
    if (!away.is_zero()) {
        return {overlapping, away, overlapping ? box.radius - floor_root(static_cast<uint64_t>(dot(away, away))) : 0};
    }
    Separation best{overlapping, {0, -1}, -box.core.low.y};
    const auto consider = [&](In<Offset> normal, int64_t depth) {
        if (depth < best.depth || (depth == best.depth && dot(normal - best.normal, preferred) > 0)) {
            best = {overlapping, normal, depth};
        }
    };
    consider({0, 1}, box.core.high.y);
    consider({-1, 0}, -box.core.low.x);
    consider({1, 0}, box.core.high.x);
    best.depth += box.radius;
    return best;
}

std::optional<Impact> impact(const RoundedBox& box, In<Offset> motion) {
    const Area outer = box.bounds();
    if (!may_enter(outer, motion)) return {};
    const Slab x(outer.low.x, outer.high.x, motion.x);
    const Slab y(outer.low.y, outer.high.y, motion.y);

    if (x.entry < 0 && y.entry < 0) {
        // Inside the bounds already: overlapping, or beside a rounded corner.
        if (!box.covers_origin()) return disc_impact(-box.outward(), box.radius, motion);
        const Offset normal = separation(box, motion).normal;
        if (dot(normal, motion) >= 0) return {};
        return Impact{0, normal, !normal.is_axial()};
    }

    // Contact starts at the later entry. A dead heat goes to y, so that a falling box lands on a ledge.
    const Int128 lead = product(x.entry, y.speed) - product(y.entry, x.speed);
    const bool enters_by_x = y.entry < 0 || (x.entry >= 0 && lead > 0);
    const Slab& last = enters_by_x ? x : y;
    const Slab& other = enters_by_x ? y : x;

    // Where along the other axis that happens, times the speed.
    const Int128 across = product(other.speed, last.entry);
    if (across >= product(other.exit, last.speed)) return {};
    const bool before_face = across < product(other.entry + box.radius, last.speed);
    if (before_face || across > product(other.exit - box.radius, last.speed)) {
        const int64_t ahead = (last.entry + box.radius) * last.direction;
        const int64_t aside = (before_face ? other.entry + box.radius : other.exit - box.radius) * other.direction;
        return disc_impact(enters_by_x ? Offset{ahead, aside} : Offset{aside, ahead}, box.radius, motion);
    }
    const Offset normal = enters_by_x ? Offset{-x.direction, 0} : Offset{0, -y.direction};
    return Impact{time_of(last.entry, last.speed), normal, lead == 0 && box.radius == 0};
}

std::optional<Impact> ray_impact(const Area& box, In<Offset> motion) {
    const Slab x(box.low.x, box.high.x, motion.x);
    const Slab y(box.low.y, box.high.y, motion.y);
    const auto misses = [](const Slab& slab) {
        return slab.speed == 0 ? slab.entry > 0 || slab.exit < 0 : slab.entry >= slab.speed || slab.exit <= 0;
    };
    if (misses(x) || misses(y)) return {};
    if (product(x.entry, y.speed) > product(y.exit, x.speed) || product(y.entry, x.speed) > product(x.exit, y.speed))
        return {};

    const Int128 lead = product(x.entry, y.speed) - product(y.entry, x.speed);
    const bool enters_by_x = y.speed == 0 || (x.speed != 0 && lead > 0);
    const Slab& last = enters_by_x ? x : y;
    const Offset normal = enters_by_x ? Offset{-x.direction, 0} : Offset{0, -y.direction};
    return Impact{last.entry <= 0 ? 0 : time_of(last.entry, last.speed), normal, lead == 0};
}

}  // namespace fixstep
