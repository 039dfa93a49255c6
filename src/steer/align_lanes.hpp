// Align on raw values: Arrive's braking curve on a circle, in the frame that turns with the target.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_STEER_ALIGN_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_STEER_ALIGN_LANES_HPP
#undef FIXSTEP_STEER_ALIGN_LANES_HPP
#else
#define FIXSTEP_STEER_ALIGN_LANES_HPP
#endif

#include "steer/arrive_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

struct Spin {
    Int heading;
    Int turn_rate;
};

inline constexpr int32_t half_turn_degrees = 180 << 16;

/// `TickRate::turn` on lanes.
HWY_INLINE Int turn_in_tick(Int turn_rate, const TickRate& rate) {
    return with_sign(multiply_shift<24>(abs(turn_rate), splat(static_cast<int32_t>(rate.angle_per_rate()))), turn_rate);
}

/// Whether a spinning body would stop nearer to a target that lies `ahead` if that were some whole turns, in degrees,
/// further on.
HWY_INLINE Mask overshoots(Int ahead, Int turns, Int speed, Int acceleration) {
    const Int midway = ahead + turns - splat(half_turn_degrees);
    return hn::Not(unsigned_at_most(multiply_shift<32>(speed, speed), multiply_shift<31>(acceleration, midway)));
}

/// The turns to add to the target, so that it lies nearest to where the body can stop. Up to 63.
FIXSTEP_RARE_PART Int turns_to_add(Int ahead, Int speed, Int acceleration, Mask active) {
    Int added = zeros();
    for (int32_t turns = 32; turns > 0; turns /= 2) {
        const Int more = added + splat(turns * 2 * half_turn_degrees);
        added = select(both(active, overshoots(ahead, more, speed, acceleration)), more, added);
    }
    return added;
}

/// The next heading and turn rate of the `active` lanes. `aim` is where the target is at the end of the tick.
HWY_INLINE Spin align(Spin body, Spin aim, Int max_turn_rate, Int max_turn_acceleration, Mask active,
                      const TickRate& rate) {
    const Int rest = aim.heading - turn_in_tick(aim.turn_rate, rate) - body.heading;
    const Mask is_busy = but_not(active, is_zero(rest | body.turn_rate | aim.turn_rate));
    if (!any(is_busy)) return body;

    const Int way = rest - splat(1);  // Only its sign is read, and half a turn becomes positive.
    const Int degrees = multiply_shift<32>(abs(rest), splat(2 * half_turn_degrees));
    const Mask is_limited = but_not(is_busy, is_unlimited(max_turn_acceleration));
    const Int change = change_per_tick(max_turn_acceleration, rate);
    const Int braking = select(is_limited, change, splat(INT32_MAX));

    const Gap spin = gap(aim.turn_rate, body.turn_rate);
    const Int ahead = with_sign(degrees, way ^ spin.sign);
    const Int mean_spin = spin.size - shift_right<1>(change);
    const Mask goes_round = both(but_not(is_limited, unsigned_at_most(spin.size, change)),
                                 overshoots(ahead, splat(2 * half_turn_degrees), mean_spin, max_turn_acceleration));
    const Int added = any(goes_round) ? turns_to_add(ahead, mean_spin, max_turn_acceleration, goes_round) : zeros();
    const Mask is_direct = is_zero(added);

    // The rate that closes the gap in one tick. Under a raw degree, the gap counts as closed.
    const Int in_one_tick = select(both(is_direct, degrees < splat(rate.longest_step())),
                                   multiply_shift<16>(abs(rest), splat(360 * rate.per_second())), splat(INT32_MAX));
    const Mask is_last = either(both(is_direct, is_zero(degrees)), hn::Not(in_one_tick > braking));
    Int speed = min(in_one_tick, braking);
    if (any(but_not(is_busy, is_last))) {
        speed = select(is_last, speed, braking_speed(abs(ahead + added), change, rate));
    }

    // In the direction of the turn, the target's rate and the closing speed share the limit.
    const Int sign = select(is_direct, way, spin.sign);
    const Int carried = clamp(with_sign(aim.turn_rate, sign), negate(max_turn_rate), max_turn_rate);
    const Int room = max_turn_rate - carried;
    const Int desired = with_sign(carried + unsigned_min(speed, room), sign);
    const Gap shortfall = gap(body.turn_rate, desired);
    const Int applied = select(is_limited, unsigned_min(shortfall.size, change), shortfall.size);
    const Int turn_rate = body.turn_rate + with_sign(applied, shortfall.sign);

    // A turn rate cannot name every angle, so the last step takes up the remainder.
    const Mask keeps_up = both(unsigned_at_most(speed, room), unsigned_at_most(abs(aim.turn_rate), max_turn_rate));
    const Mask lands = both(both(is_last, keeps_up), turn_rate == desired);
    const Int heading = select(lands, aim.heading, body.heading + turn_in_tick(turn_rate, rate));
    return {select(is_busy, heading, body.heading), select(is_busy, turn_rate, body.turn_rate)};
}

/// Whether a body goes fast enough for its direction to be worth facing. The last steps of a landing and a nudge from
/// a neighbour do not, so a body at rest never twitches.
HWY_INLINE Mask has_course(Pair velocity, Int max_speed, Int max_acceleration) {
    return max(abs(velocity.x), abs(velocity.y)) > shift_right<3>(min(max_speed, max_acceleration));
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
