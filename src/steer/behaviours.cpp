#include <fixstep/steer/behaviours.hpp>

#include <fixstep/math/random.hpp>
#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer/landing.hpp>
#include <fixstep/steer/launch.hpp>

namespace fixstep {
namespace {

/// Arrives on a moving point, in the frame that moves with it.
Vec2 keep_pace(const Mover& mover, Vec2 point, Vec2 velocity) {
    Mover relative = mover;
    relative.velocity -= velocity;
    relative.limits.max_speed += length(velocity);
    return match_velocity(mover, velocity + arrive(relative, point));
}

}  // namespace

Vec2 seek(const Mover& mover, Vec2 point) { return toward(mover.position, point, mover.limits.max_speed); }

std::optional<Vec2> flee(const Mover& mover, Vec2 point, Fixed range) {
    if (range != Fixed::max() && distance(mover.position, point) >= range) return std::nullopt;
    if (point == mover.position) return toward({}, direction(mover.heading), mover.limits.max_speed);
    return -seek(mover, point);
}

Vec2 pursue(const Mover& mover, const Observed& target, Fixed horizon) {
    const std::optional<LeadShot> shot = lead_shot(mover.position, target, mover.limits.max_speed);
    return seek(mover, target.position + target.velocity * (shot ? min(shot->seconds, horizon) : horizon));
}

std::optional<Vec2> evade(const Mover& mover, const Observed& threat, Fixed range, Fixed horizon) {
    const Fixed gap = distance(mover.position, threat.position);
    if (range != Fixed::max() && gap >= range) return std::nullopt;
    // Looking ahead by less than the threat needs to get here keeps the prediction on its side of the mover.
    const Fixed seconds = min(gap / (length(threat.velocity) + mover.limits.max_speed), horizon);
    return flee(mover, threat.position + threat.velocity * seconds);
}

Vec2 offset_pursuit(const Mover& mover, const Observed& leader, Vec2 offset) {
    const Vec2 arm = rotate(offset, leader.heading);
    const Vec2 swing = rotate(offset, leader.heading + mover.tick_rate.turn(leader.turn_rate)) - arm;
    return keep_pace(mover, leader.position + arm, leader.velocity + swing * mover.tick_rate.per_second());
}

Vec2 interpose(const Mover& mover, const Observed& first, const Observed& second, Fixed share) {
    return keep_pace(mover, lerp(first.position, second.position, share), lerp(first.velocity, second.velocity, share));
}

Vec2 hiding_spot(const Mover& mover, const Observed& threat, const Observed& obstacle, Fixed margin) {
    return obstacle.position + toward(threat.position, obstacle.position, obstacle.radius + mover.radius + margin);
}

Vec2 hide(const Mover& mover, const Observed& threat, std::span<const Observed> obstacles, Fixed margin) {
    const Observed* cover = nullptr;
    Vec2 nearest;
    for (const Observed& obstacle : obstacles) {
        const Vec2 spot = hiding_spot(mover, threat, obstacle, margin);
        if (cover == nullptr || distance_squared(mover.position, spot) < distance_squared(mover.position, nearest)) {
            cover = &obstacle;
            nearest = spot;
        }
    }
    if (cover == nullptr) return *evade(mover, threat);

    // From the wrong side, the way to the spot leads round the cover.
    const Vec2 from_cover = mover.position - cover->position;
    const Vec2 to_spot = nearest - cover->position;
    const Fixed reach = length(to_spot);
    const Fixed to_tangent = sqrt(length_squared(from_cover) - square(reach));
    const Angle visible = atan2(to_tangent, reach) + 20_deg;
    const int64_t round = angle_between(from_cover, to_spot).signed_raw();
    if (magnitude(round) <= visible.raw()) return arrive(mover, nearest);
    const Vec2 corner = cover->position + toward({}, rotate(from_cover, round < 0 ? -visible : visible), reach);
    return arrive(mover, corner, distance(corner, nearest));
}

Vec2 match_velocity(const Mover& mover, Vec2 velocity) {
    const Fixed top = mover.limits.max_speed;
    return top >= 0_fx && length_squared(velocity) <= square(top) ? velocity : toward({}, velocity, top);
}

Vec2 wander(const Mover& mover, const Wander& settings, uint64_t seed, uint32_t tick) {
    const int64_t ticks = int64_t{settings.period.raw()} * mover.tick_rate.per_second() >> Fixed::fraction_bits;
    const auto period = static_cast<uint32_t>(std::max<int64_t>(ticks, 1));
    const auto bend = [&](uint32_t index) {
        CounterRandom random(seed, index, 0);
        return random_fixed(random, -settings.turn_rate, settings.turn_rate);
    };
    const auto share = Fixed::from_raw(static_cast<int32_t>(uint64_t{tick % period} * Fixed::raw_one / period));
    const Fixed turn_rate = lerp(bend(tick / period), bend(tick / period + 1), share);
    const Angle course = mover.velocity == Vec2{} ? mover.heading : heading(mover.velocity);
    return toward({}, rotate({16384_fx, 0_fx}, course + mover.tick_rate.turn(turn_rate)), mover.limits.max_speed);
}

std::optional<Aim> face(const Mover& mover, const Observed& target) {
    // Halved where the difference would saturate, which would bend it.
    const auto bearing = [](Vec2 from, Vec2 to) {
        return heading(distance(from, to) == Fixed::max() ? to / 2 - from / 2 : to - from);
    };
    const TickRate& rate = mover.tick_rate;
    const Vec2 from = mover.position + rate.step(mover.velocity);
    const Vec2 to = target.position + rate.step(target.velocity);
    if (from == to || mover.position == target.position) return std::nullopt;
    const Angle next = bearing(from, to);
    const int64_t turn = (next - bearing(mover.position, target.position)).signed_raw();
    return Aim{next, Fixed::from_raw(saturate(shift_rounded(turn * 360 * rate.per_second(), 16)))};
}

}  // namespace fixstep
