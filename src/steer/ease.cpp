#include <fixstep/steer/landing.hpp>

namespace fixstep {
namespace {

/// The top speed for this tick.
Fixed eased(Fixed top_speed, Fixed speed, Fixed rest, const Ease& ease, const TickRate& rate) {
    // The textbook's speeds fall toward zero and so never get there. These have a floor.
    const Fixed floor = min(top_speed, max(top_speed / 64, Fixed::from_raw(2 * rate.per_second())));
    Fixed limit = top_speed;
    if (rest < ease.slow_radius) {
        limit = clamp(multiply_divide(top_speed, max(rest, ease.target_radius), ease.slow_radius), floor, top_speed);
    }
    const Fixed ticks = ease.time_to_target * rate.per_second();
    if (ticks > 1_fx && speed < limit) {
        limit = min(limit, max(speed + max((limit - speed) / ticks, Fixed::from_raw(4)), floor));
    }
    return limit;
}

}  // namespace

Vec2 arrive(const Mover& mover, Vec2 target, const Ease& ease) {
    Mover slowed = mover;
    slowed.limits.max_speed =
        eased(mover.limits.max_speed, length(mover.velocity), distance(mover.position, target), ease, mover.tick_rate);
    return arrive(slowed, target);
}

Turn align(const Mover& mover, Aim aim, const Ease& ease) {
    const Fixed rest = abs(difference(mover.heading + mover.tick_rate.turn(aim.turn_rate), aim.heading));
    const Fixed top = mover.limits.max_turn_rate;
    Mover slowed = mover;
    slowed.limits.max_turn_rate =
        min(top, abs(aim.turn_rate) + eased(top, abs(mover.turn_rate - aim.turn_rate), rest, ease, mover.tick_rate));
    return align(slowed, aim);
}

}  // namespace fixstep
