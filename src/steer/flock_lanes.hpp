// Flocking on lanes. Each lane works in a frame of its own, in which its range and its top speed have 14 bits.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_STEER_FLOCK_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_STEER_FLOCK_LANES_HPP
#undef FIXSTEP_STEER_FLOCK_LANES_HPP
#else
#define FIXSTEP_STEER_FLOCK_LANES_HPP
#endif

#include <fixstep/steer/flocking.hpp>

#include "steer/polar_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

/// The binary logarithm of a value from 1 to below 2^24, with 23 fraction bits and straight between powers of two. That
/// is the layout of a float, which holds such a number exactly.
HWY_INLINE Int rough_log(Int value) {
#if HWY_TARGET == HWY_SCALAR
    const Int whole = bit_width(value) - splat(1);
    return shift_left<23>(whole - splat(1)) + (value << (splat(23) - whole));
#else
    return hn::BitCast(IntTag(), hn::ConvertTo(hn::RebindToFloat<IntTag>(), value)) - splat(127 << 23);
#endif
}

/// Its inverse, rounded down. Together they divide to within an eighth, in far less time than `quotient`.
HWY_INLINE Int rough_power(Int log) {
#if HWY_TARGET == HWY_SCALAR
    return ((log & splat((1 << 23) - 1)) | splat(1 << 23)) >> (splat(23) - shift_right<23>(log));
#else
    return hn::ConvertTo(IntTag(), hn::BitCast(hn::RebindToFloat<IntTag>(), log + splat(127 << 23)));
#endif
}

/// `Flocking` as raw values.
struct FlockWeights {
    Int separation;
    Int cohesion;
    Int alignment;
    Int cruise;
};

/// Adds up the neighbours of one member to a lane.
class FlockTally {
public:
    /// Raw values, each within its limits, and a range of 1 or more.
    HWY_INLINE FlockTally(Pair position, Int range, Int space, Int max_speed)
        : position_(position),
          bound_(range + shift_right<2>(range) + splat(1)),
          spare_(leading_zeros(range) - splat(2)),
          reach_(shift_right<16>(range << spare_)),
          reach_squared_((reach_ - splat(2)) * (reach_ - splat(2))),
          space_(shift_right<16>(reach_ * space)),
          space_log_(rough_log(shift_right<6>(space_ * space_))),
          max_speed_(max_speed),
          speed_shift_(max(bit_width(max_speed) - splat(14), zeros())) {}

    /// Counts another body in the `heeded` lanes that it is near. `nudge`, at most 1 a side, parts two on one spot.
    HWY_INLINE void add(Pair position, Pair velocity, Pair nudge, Mask heeded) {
        const auto offset = [&](Int to, Int from) HWY_ATTR {
            return shift_right<16>(clamp(to - from, negate(bound_), bound_) << spare_);
        };
        const Int x = offset(position.x, position_.x) + nudge.x;
        const Int y = offset(position.y, position_.y) + nudge.y;
        const Int squared = x * x + y * y;
        const Mask is_near = both(both(heeded, squared < reach_squared_), count_ < splat(most_flock_neighbours));
        // Across many lanes this branch is too hard to predict to pay.
        if (lane_count <= 4 && !any(is_near)) return;

        // (space / distance)² - 1, with 6 fraction bits. It stops growing at a 32nd of the space.
        const Int below = min(space_log_ - rough_log(shift_right<6>(squared) | splat(1)), splat(10 << 23));
        const Int closeness = rough_power(max(below, zeros()) + splat(6 << 23));
        const Int push = keep(is_near, closeness - splat(64));
        crowding_ = {crowding_.x + shift_right<6>(x * push), crowding_.y + shift_right<6>(y * push)};
        offsets_ = {offsets_.x + keep(is_near, x), offsets_.y + keep(is_near, y)};
        velocities_ = {velocities_.x + keep(is_near, velocity.x >> speed_shift_),
                       velocities_.y + keep(is_near, velocity.y >> speed_shift_)};
        count_ = count_ + keep(is_near, splat(1));
    }

    [[nodiscard]] HWY_INLINE Mask has_opinion(const FlockWeights& weights) const {
        return (count_ | weights.cruise) > zeros();
    }

    /// The desired velocity. `course` is any vector along the way that the member is going.
    [[nodiscard]] HWY_INLINE Pair desired(const FlockWeights& weights, Pair course) const {
        const Int top = max_speed_ >> speed_shift_;
        const Int speed_per_reach = quotient(shift_left<14>(top), reach_);
        const Int speed_per_space = quotient(shift_left<14>(top), space_);
        const Int count = max(count_, splat(1));
        const Polar ahead = polar(abs(course.x), abs(course.y));

        const auto side = [&](Int crowding, Int offsets, Int velocities, Int unit, Int sign) HWY_ATTR {
            const auto weighed = [](Int size, Int direction, Int weight)
                                     HWY_ATTR { return with_sign(multiply_shift<16>(size, weight), direction); };
            const Int away = min(multiply_shift<15>(abs(crowding), speed_per_space), splat(1 << 24));
            const Int inward = shift_right<14>(quotient(abs(offsets), count) * speed_per_reach);
            const Int with = quotient(unsigned_min(abs(velocities), shift_left<19>(count)), count);
            return weighed(inward, offsets, weights.cohesion) - weighed(away, crowding, weights.separation) +
                   weighed(with, velocities, weights.alignment) + weighed(along(unit, top), sign, weights.cruise);
        };
        const Int x = side(crowding_.x, offsets_.x, velocities_.x, ahead.unit.x, course.x);
        const Int y = side(crowding_.y, offsets_.y, velocities_.y, ahead.unit.y, course.y);

        const Polar way = polar(abs(x), abs(y));
        const Int speed = select(way.length < top, way.length << speed_shift_, max_speed_);
        return toward({abs(x), x}, {abs(y), y}, way, speed);
    }

private:
    Pair position_;
    Int bound_;  ///< Offsets are cut here, too far out for a nudge to bring them in range.
    Int spare_;
    Int reach_;          ///< The range in the lane's frame.
    Int reach_squared_;  ///< A little short, so that rounding never admits a body out of range.
    Int space_;
    Int space_log_;  ///< Of its square, with 6 bits dropped.
    Int max_speed_;
    Int speed_shift_;

    Int count_ = zeros();
    Pair crowding_ = {zeros(), zeros()};
    Pair offsets_ = {zeros(), zeros()};
    Pair velocities_ = {zeros(), zeros()};
};

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
