#include <fixstep/steer/following.hpp>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer/avoidance.hpp>
#include <fixstep/steer/behaviours.hpp>
#include <fixstep/steer/landing.hpp>

namespace fixstep {
namespace {

struct Leg {
    Vec2 start;
    Vec2 end;
    bool stops;  ///< Whether the mover comes to rest at its end.

    /// The point `further` on from the one nearest to `position`, within the leg.
    [[nodiscard]] Vec2 point_near(Vec2 position, Fixed further = {}) const {
        const Fixed size = distance(start, end);
        if (size == 0_fx) return end;
        const auto passed = Fixed::from_raw(saturate(dot(position - start, end - start).raw() / size.raw()));
        return passed + further >= size ? end : start + toward(start, end, passed + further);
    }
};

/// The legs of a path with at least one point, in the order in which they are travelled.
class Legs {
public:
    explicit Legs(const Polyline& path) : path_(path), last_(static_cast<int32_t>(path.points.size()) - 1) {}

    [[nodiscard]] int32_t count() const {
        if (last_ == 0) return 1;
        return path_.mode == PathMode::closed ? last_ + 1 : path_.mode == PathMode::open ? last_ : 2 * last_;
    }

    [[nodiscard]] int32_t after(int32_t index) const { return index + 1 == count() ? 0 : index + 1; }

    Leg operator[](int32_t index) const {
        const auto point = [&](int32_t at) {
            return path_.points[at <= last_                                           ? at
                                : path_.mode == PathMode::back_and_forth && last_ > 0 ? 2 * last_ - at
                                                                                      : 0];
        };
        const bool at_end = index + 1 == last_ || index + 1 == count();
        return {point(index), point(index + 1), last_ == 0 || (at_end && path_.mode != PathMode::closed)};
    }

private:
    Polyline path_;
    int32_t last_;
};

/// How far past the end of a leg the mover may plan to stop: to the end of the path, or a little past a sharp corner.
Fixed room_after(const Legs& legs, int32_t index, Fixed look_ahead, Fixed braking_distance) {
    constexpr int most_legs = 64;
    Fixed room = Fixed::max();
    Fixed travelled;
    Leg leg = legs[index];
    Vec2 way = leg.end - leg.start;
    for (int seen = 0; seen < most_legs && !leg.stops && travelled < min(room, braking_distance); ++seen) {
        index = legs.after(index);
        leg = legs[index];
        if (leg.start == leg.end) continue;
        // A bend of angle θ over the look-ahead L allows the speed that brakes within L / 2θ.
        const Vec2 before = normalize(way);
        way = leg.end - leg.start;
        const Vec2 next = normalize(way);
        const Fixed ahead = max(to_fixed(dot(before, next)), 0_fx);
        room = min(room, travelled + multiply_divide(look_ahead, ahead, abs(to_fixed(cross(before, next))) * 2));
        travelled += length(way);
    }
    return min(room, travelled);
}

Vec2 nearest_on(const Legs& legs, Vec2 position) {
    Vec2 nearest = legs[0].start;
    Fixed least = distance(position, nearest);
    for (int32_t index = 0; index < legs.count(); ++index) {
        const Leg leg = legs[index];
        const Vec2 outside = abs(position - clamp(position, min(leg.start, leg.end), max(leg.start, leg.end)));
        if (max(outside.x, outside.y) >= least) continue;
        const Vec2 point = leg.point_near(position);
        if (distance(position, point) < least) {
            nearest = point;
            least = distance(position, point);
        }
    }
    return nearest;
}

/// Feels the sides of a path as walls.
class Kerbs final : public Feeler {
public:
    Kerbs(const Legs& legs, Fixed half_width) : legs_(legs), half_width_(half_width) {}

    [[nodiscard]] Fixed clear_share(Vec2 from, Vec2 to) const override {
        constexpr Fixed stride = 0.25_fx;
        for (Fixed share = stride; share <= 1_fx; share += stride) {
            const Vec2 point = lerp(from, to, share);
            if (distance(point, nearest_on(legs_, point)) > half_width_) return share - stride;
        }
        return 1_fx;
    }

private:
    Legs legs_;
    Fixed half_width_;
};

}  // namespace

Waypoint next_waypoint(const Mover& mover, const Polyline& path, PathProgress& progress, Fixed look_ahead) {
    if (path.points.empty()) return {mover.position};
    const Legs legs(path);
    // Never less than a tick's travel, or a fast mover could step over a corner without noticing.
    look_ahead = max(look_ahead, mover.tick_rate.step(mover.limits.max_speed) + Fixed::epsilon());
    int32_t& index = progress.leg;
    index = std::clamp<int32_t>(index, 0, legs.count() - 1);
    for (int32_t passed = 0; passed < legs.count(); ++passed) {
        const Leg leg = legs[index];
        if (leg.stops && path.mode == PathMode::open) break;
        if (distance(mover.position, leg.end) > (leg.stops ? look_ahead / 64 : look_ahead)) break;
        index = legs.after(index);
    }

    const Leg leg = legs[index];
    const Wide off_squared = distance_squared(mover.position, leg.point_near(mover.position));
    const bool sees_end = distance(mover.position, leg.end) <= look_ahead;
    const Vec2 point = sees_end ? leg.end : leg.point_near(mover.position, sqrt(square(look_ahead) - off_squared));
    const SteeringLimits& limits = mover.limits;
    const Fixed braking_distance = multiply_divide(limits.max_speed, limits.max_speed, limits.max_acceleration);
    return {point, distance(point, leg.end) + room_after(legs, index, look_ahead, braking_distance)};
}

Vec2 follow_path(const Mover& mover, const Polyline& path, PathProgress& progress, Fixed look_ahead) {
    const Waypoint waypoint = next_waypoint(mover, path, progress, look_ahead);
    return arrive(mover, waypoint.point, waypoint.beyond);
}

Vec2 stay_on_path(const Mover& mover, Vec2 desired, const Polyline& path, Fixed half_width, Fixed horizon) {
    if (path.points.empty()) return desired;
    const Legs legs({path.points, path.mode == PathMode::closed ? PathMode::closed : PathMode::open});
    const Vec2 nearest = nearest_on(legs, mover.position);
    const Fixed off = distance(mover.position, nearest);
    if (off > half_width) return arrive(mover, nearest);
    return avoid_walls(mover, desired, Kerbs(legs, max(half_width - min(mover.radius, half_width / 2), off)), horizon);
}

Vec2 sample(const VectorField& field, Vec2 position) {
    if (field.columns < 1 || field.cell_size <= 0_fx) return {};
    const auto rows = static_cast<int32_t>(field.vectors.size()) / field.columns;
    if (rows == 0) return {};
    struct Between {
        int32_t low;
        int32_t high;
        Fixed share;
    };
    const auto between = [&](Fixed at, Fixed origin, int32_t count) {
        const int64_t cells = (int64_t{at.raw()} - origin.raw()) * Fixed::raw_one / field.cell_size.raw();
        const int64_t centred = std::clamp<int64_t>(cells - Fixed::raw_one / 2, 0, int64_t{count - 1} * Fixed::raw_one);
        const auto low = static_cast<int32_t>(centred / Fixed::raw_one);
        return Between{low, std::min(low + 1, count - 1),
                       Fixed::from_raw(static_cast<int32_t>(centred % Fixed::raw_one))};
    };
    const Between x = between(position.x, field.origin.x, field.columns);
    const Between y = between(position.y, field.origin.y, rows);
    const auto in_row = [&](int32_t row) {
        return lerp(field.vectors[row * field.columns + x.low], field.vectors[row * field.columns + x.high], x.share);
    };
    return lerp(in_row(y.low), in_row(y.high), y.share);
}

Vec2 follow_flow(const Mover& mover, const VectorField& field) {
    const Vec2 flow = sample(field, mover.position + mover.tick_rate.step(mover.velocity) / 2);
    return match_velocity(mover, limit(flow, 1_fx) * mover.limits.max_speed);
}

}  // namespace fixstep
