// Arrive and the acceleration step, on raw values. docs/steering.md derives the braking curve.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_STEER_ARRIVE_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_STEER_ARRIVE_LANES_HPP
#undef FIXSTEP_STEER_ARRIVE_LANES_HPP
#else
#define FIXSTEP_STEER_ARRIVE_LANES_HPP
#endif

#include <fixstep/steer/mover.hpp>

#include "steer/polar_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

HWY_INLINE Mask is_unlimited(Int acceleration) { return acceleration == splat(INT32_MAX); }

/// One tick's share of an acceleration, rounded down. Below 3, a change along a diagonal could round to nothing.
HWY_INLINE Int change_per_tick(Int acceleration, const TickRate& rate) {
    const Int ticks = splat(rate.per_second());
    const Int guess = multiply_shift<32>(acceleration, splat(static_cast<int32_t>(rate.divisor().reciprocal)));
    const Int share = guess - hn::BroadcastSignBit(ticks - splat(1) - (acceleration - guess * ticks));
    return max(share, keep(acceleration > zeros(), splat(3)));
}

/// The highest speed from which slowing by `braking` on each tick stops within the unsigned `distance`. Full braking
/// stays on this curve, and any speed below it can still stop.
HWY_INLINE Int braking_speed(Int distance, Int braking, const TickRate& rate) {
    return root_of_twice(braking * splat(rate.per_second()), distance) - shift_right<1>(braking + splat(1));
}

struct Approach {
    Pair position;
    Pair velocity;
    Pair target;
    Int beyond;
    Int max_speed;
    Int max_acceleration;
};

/// Whether the distance is surely too long for braking to matter, whichever way the body is going. It needs no root.
HWY_INLINE Mask is_far_from_braking(const Approach& body, Int distance, Int change, const TickRate& rate) {
    const Pair size = {abs(body.velocity.x), abs(body.velocity.y)};
    const Int braking = max(min(change, body.max_speed) - splat(2), zeros());
    const Int needed = body.max_speed + braking + shift_left<1>(size.x + size.y) + splat(rate.per_second());
    const Int allowed = multiply_shift<31>(braking * splat(rate.per_second()), distance);
    return but_not(is_zero(shift_right_logical<28>(body.max_speed | size.x | size.y)),
                   unsigned_at_most(allowed, multiply_shift<32>(needed, needed)));
}

/// Half the speed across the line to the target.
HWY_INLINE Int half_drift(Pair velocity, Gap x, Gap y, Pair unit) {
    return abs(with_sign(multiply_shift<31>(unit.y, abs(velocity.x)), velocity.x ^ y.sign) -
               with_sign(multiply_shift<31>(unit.x, abs(velocity.y)), velocity.y ^ x.sign));
}

/// The desired velocity of the `active` lanes. Each lane's result depends on that lane alone.
HWY_INLINE Pair arrive(const Approach& body, Mask active, const TickRate& rate) {
    const Gap x = gap(body.position.x, body.target.x);
    const Gap y = gap(body.position.y, body.target.y);
    if (!any(but_not(active, is_zero(x.size | y.size)))) return {zeros(), zeros()};

    const Polar way = polar(x.size, y.size);
    const Int distance = unsigned_sum(way.length, body.beyond);
    const Int change = change_per_tick(body.max_acceleration, rate);
    const Mask is_near = but_not(active, is_far_from_braking(body, distance, change, rate));
    if (!any(is_near)) return toward(x, y, way, body.max_speed);

    // Off an axis, the acceleration step rounds each side down, so the plan counts on a little less.
    const Mask is_straight = either(is_zero(x.size | body.velocity.x), is_zero(y.size | body.velocity.y));
    const Int planned = select(is_straight, change, max(change - shift_right<14>(change) - splat(2), zeros()));
    const Int braking = select(is_unlimited(body.max_acceleration), splat(INT32_MAX), planned);

    const Int ticks = splat(rate.per_second());
    const Mask in_range = unsigned_at_most(distance, splat(rate.longest_step()));
    const Int in_one_tick = select(in_range, distance * ticks, splat(INT32_MAX));
    const Mask must_brake = in_one_tick > braking;

    // Rounding can add half a raw unit to each side of each step, which is this much speed.
    const Int rounding = select(is_straight, splat(rate.per_second() / 2 + 1), splat((3 * rate.per_second() + 7) / 4));
    const Int curve = select(must_brake, braking_speed(distance, planned, rate) - rounding, in_one_tick);

    // Braking takes the whole acceleration, so sideways speed must be gone before it starts. Holding back one and a
    // half times as much sees to that, and makes an orbit impossible.
    const Int drift = half_drift(body.velocity, x, y, way.unit) - shift_right<9>(braking) - splat(2);
    const Int reserve = keep(must_brake, clamp(drift, zeros(), splat(INT32_MAX / 3)) * splat(3));
    const Int speed = select(is_near, min(max(curve, reserve) - reserve, body.max_speed), body.max_speed);

    // The last step is exact. With brakes too weak for that, the body creeps in by one raw unit a tick.
    const Mask lands = both(both(in_range, is_zero(body.beyond)),
                            min(braking, body.max_speed) - way.doubt * ticks > in_one_tick - splat(1));
    const Mask creeps = but_not(curve < rounding, body.max_speed < rounding);
    const auto side = [&](Gap axis, Int unit) HWY_ATTR {
        const Int creep = unsigned_min(axis.size, splat(1)) * splat((rate.per_second() + 1) / 2);
        const Int size = select(both(is_near, creeps), creep, along(unit, speed));
        return with_sign(select(both(is_near, lands), axis.size * ticks, size), axis.sign);
    };
    return {side(x, way.unit.x), side(y, way.unit.y)};
}

/// `velocity` moved toward `desired` by at most one tick's acceleration, in the `active` lanes.
HWY_INLINE Pair accelerate(Pair velocity, Pair desired, Int max_acceleration, Mask active, const TickRate& rate) {
    const Gap x = gap(velocity.x, desired.x);
    const Gap y = gap(velocity.y, desired.y);
    const Int change = change_per_tick(max_acceleration, rate);
    const Mask is_easy = either(is_unlimited(max_acceleration), unsigned_at_most(unsigned_sum(x.size, y.size), change));
    const Mask is_limited = but_not(active, is_easy);
    if (any(is_limited)) {
        const Polar way = polar(x.size, y.size);
        const Mask falls_short = but_not(is_limited, unsigned_at_most(unsigned_sum(way.length, way.doubt), change));
        const Pair push = toward(x, y, way, unsigned_min(change, way.length));
        desired = {select(falls_short, velocity.x + push.x, desired.x),
                   select(falls_short, velocity.y + push.y, desired.y)};
    }
    return {select(active, desired.x, velocity.x), select(active, desired.y, velocity.y)};
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
