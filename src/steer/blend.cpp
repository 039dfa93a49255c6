#include <fixstep/steer/blend.hpp>

#include <fixstep/steer/behaviours.hpp>
#include <fixstep/steer/landing.hpp>

namespace fixstep {

bool Blend::Voices::admit(Fixed own_weight, int32_t own_priority) {
    if (own_weight <= 0_fx || (count > 0 && own_priority < priority)) return false;
    if (count == 0 || own_priority > priority) *this = {own_priority};
    ++count;
    weight += own_weight;
    return true;
}

void Blend::add(std::optional<Vec2> velocity, Fixed weight, int32_t priority) {
    if (!velocity || !linear_.admit(weight, priority)) return;
    if (linear_.count == 1) {
        first_ = *velocity;
        sum_ = {};
    }
    sum_ += *velocity * weight;
}

void Blend::add(std::optional<Aim> aim, Fixed weight, int32_t priority) {
    if (!aim || !angular_.admit(weight, priority)) return;
    const Fixed share = weight / angular_.weight;
    aim_ = {lerp(aim_.heading, aim->heading, share), lerp(aim_.turn_rate, aim->turn_rate, share)};
}

std::optional<Vec2> Blend::velocity(const Mover& mover) const {
    Vec2 total = linear_.count == 1 && linear_.weight > 1_fx ? first_ : sum_;
    if (force_ != Vec2{}) {
        const SteeringLimits& limits = mover.limits;
        if (linear_.count == 0) {
            total = mover.velocity + mover.tick_rate.step(force_);
        } else {
            // Unlimited acceleration gives no scale, so there the default stands in.
            const Fixed full = limits.max_acceleration == Fixed::max() ? limits.max_speed * 4 : limits.max_acceleration;
            total +=
                {multiply_divide(force_.x, limits.max_speed, full), multiply_divide(force_.y, limits.max_speed, full)};
        }
    } else if (linear_.count == 0) {
        return std::nullopt;
    }
    return match_velocity(mover, total);
}

Mover advance(Mover mover, std::optional<Vec2> desired, std::optional<Aim> aim) {
    if (desired) mover.velocity = accelerate(mover, *desired);
    if (!aim) aim = look_where_going(mover);
    const Turn turn = aim ? align(mover, *aim) : stop_turning(mover);
    mover.position += mover.tick_rate.step(mover.velocity);
    mover.heading = turn.heading;
    mover.turn_rate = turn.turn_rate;
    return mover;
}

}  // namespace fixstep
