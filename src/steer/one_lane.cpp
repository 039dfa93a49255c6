// The public functions that are a world's kernels, on one lane.

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "steer/one_lane.cpp"
#include <hwy/foreach_target.h>

#include <fixstep/steer/behaviours.hpp>
#include <fixstep/steer/landing.hpp>

#include "steer/align_lanes.hpp"
#include "steer/flock_lanes.hpp"

#if HWY_TARGET == HWY_SCALAR
namespace fixstep {
namespace {

namespace lane = N_SCALAR;

lane::Int to_lane(Fixed value) { return lane::splat(value.raw()); }
lane::Int to_lane(Angle value) { return lane::splat(static_cast<int32_t>(value.raw())); }
lane::Pair to_lane(Vec2 value) { return {to_lane(value.x), to_lane(value.y)}; }
lane::Int limit_lane(Fixed value) { return to_lane(max(value, Fixed())); }
lane::Mask active() { return lane::mask_from_bits(1); }

Fixed to_fixed(lane::Int value) { return Fixed::from_raw(value.raw); }
Vec2 to_vector(lane::Pair value) { return {to_fixed(value.x), to_fixed(value.y)}; }

}  // namespace

Vec2 arrive(const Mover& mover, Vec2 target, Fixed beyond) {
    const lane::Approach body = {to_lane(mover.position),
                                 to_lane(mover.velocity),
                                 to_lane(target),
                                 limit_lane(beyond),
                                 limit_lane(mover.limits.max_speed),
                                 limit_lane(mover.limits.max_acceleration)};
    return to_vector(lane::arrive(body, active(), mover.tick_rate));
}

Vec2 accelerate(const Mover& mover, Vec2 desired) {
    return to_vector(lane::accelerate(to_lane(mover.velocity), to_lane(desired),
                                      limit_lane(mover.limits.max_acceleration), active(), mover.tick_rate));
}

Turn align(const Mover& mover, Aim aim) {
    const lane::Spin next =
        lane::align({to_lane(mover.heading), to_lane(mover.turn_rate)}, {to_lane(aim.heading), to_lane(aim.turn_rate)},
                    limit_lane(mover.limits.max_turn_rate), limit_lane(mover.limits.max_turn_acceleration), active(),
                    mover.tick_rate);
    return {Angle::from_raw(static_cast<uint32_t>(next.heading.raw)), to_fixed(next.turn_rate)};
}

Vec2 toward(Vec2 from, Vec2 to, Fixed speed) {
    const lane::Gap x = lane::gap(to_lane(from.x), to_lane(to.x));
    const lane::Gap y = lane::gap(to_lane(from.y), to_lane(to.y));
    return to_vector(lane::toward(x, y, lane::polar(x.size, y.size), limit_lane(speed)));
}

std::optional<Aim> look_where_going(const Mover& mover) {
    const lane::Mask has_course = lane::has_course(to_lane(mover.velocity), limit_lane(mover.limits.max_speed),
                                                   limit_lane(mover.limits.max_acceleration));
    if (!lane::any(has_course)) return std::nullopt;
    return Aim{heading(mover.velocity)};
}

std::optional<Vec2> flock(const Mover& mover, std::span<const Observed> others, Fixed range, const Flocking& weights) {
    range = clamp(range, Fixed::epsilon(), longest_flocking_range);
    lane::FlockTally tally(to_lane(mover.position), to_lane(range),
                           to_lane(clamp(weights.space, least_flocking_space, 1_fx)),
                           limit_lane(mover.limits.max_speed));
    for (const Observed& other : others) {
        if (other.position == mover.position) continue;
        tally.add(to_lane(other.position), to_lane(other.velocity), to_lane(Vec2{}), active());
    }
    const auto weight = [](Fixed value) { return limit_lane(min(value, heaviest_flocking_weight)); };
    const lane::FlockWeights urges = {weight(weights.separation), weight(weights.cohesion), weight(weights.alignment),
                                      weight(weights.cruise)};
    if (!lane::any(tally.has_opinion(urges))) return std::nullopt;
    const Vec2 course = mover.velocity == Vec2{} ? direction(mover.heading) : mover.velocity;
    return to_vector(tally.desired(urges, to_lane(course)));
}

}  // namespace fixstep
#endif
