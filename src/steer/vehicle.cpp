#include <fixstep/steer/vehicle.hpp>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer/behaviours.hpp>
#include <fixstep/steer/landing.hpp>

namespace fixstep {
namespace {

/// The sideways speed that covers the rounding of positions.
Fixed slip(const Mover& mover) { return Fixed::from_raw(4 * mover.tick_rate.per_second()); }

Vec2 in_own_frame(const Mover& mover, Vec2 vector) { return rotate(vector, -mover.heading); }
Vec2 along_heading(const Mover& mover, Fixed speed) { return rotate({speed, 0_fx}, mover.heading); }

/// The next velocity, before it turns. Whatever a collision left sideways is lost at once.
Vec2 roll(Mover mover, Vec2 wanted) {
    const Vec2 own = in_own_frame(mover, mover.velocity);
    if (abs(own.y) > slip(mover) * 2) mover.velocity = along_heading(mover, own.x);
    return accelerate(mover, wanted);
}

VehicleState turned(const Mover& mover, Vec2 velocity, Turn turn) {
    return {rotate(velocity, turn.heading - mover.heading), turn.heading, turn.turn_rate};
}

/// Whether a point in the car's own frame is inside one of its two turning circles.
bool is_inside_turn(Vec2 point, Fixed radius) { return length_squared(point) < wide_product(radius, abs(point.y)) * 2; }

}  // namespace

VehicleState drive_tank(const Mover& mover, Vec2 desired, Fixed tolerance, std::optional<Aim> parked) {
    if (parked && desired == Vec2{} && mover.velocity == Vec2{}) return turned(mover, {}, align(mover, *parked));
    const Vec2 own = in_own_frame(mover, desired);
    if (abs(own.y) <= slip(mover) && own.x >= -slip(mover)) {
        return turned(mover, roll(mover, desired), stop_turning(mover));
    }
    const bool drives = abs(difference(mover.heading, heading(desired))) <= tolerance;
    const Vec2 wanted = drives ? along_heading(mover, max(own.x, 0_fx)) : Vec2{};
    return turned(mover, roll(mover, wanted), align(mover, heading(desired)));
}

VehicleState drive_car(const Mover& mover, Vec2 desired, Fixed turning_radius, std::optional<Vec2> destination) {
    const Vec2 own = in_own_frame(mover, desired);
    bool backs_up = false;
    if (destination) {
        // Once it is backing up it makes room to spare, so that the next try succeeds.
        const Vec2 point = in_own_frame(mover, *destination - mover.position);
        const bool is_backing = in_own_frame(mover, mover.velocity).x < 0_fx;
        backs_up = is_inside_turn(point, is_backing ? turning_radius * 1.5_fx : turning_radius) ||
                   (point.x < 0_fx && length(point) < turning_radius);
    }
    const bool is_lined_up = abs(own.y) <= slip(mover) && (own.x >= -slip(mover) || backs_up);
    const Vec2 wanted = is_lined_up ? desired : along_heading(mover, backs_up ? -length(desired) / 2 : length(desired));
    const Vec2 velocity = roll(mover, match_velocity(mover, wanted));

    constexpr Fixed degrees_in_radian = 57.29577_fx;
    Mover steered = mover;
    Fixed& sharpest = steered.limits.max_turn_rate;
    if (turning_radius > 0_fx) {
        sharpest = min(sharpest, multiply_divide(length(velocity), degrees_in_radian, turning_radius));
        steered.turn_rate = clamp(mover.turn_rate, -sharpest, sharpest);
    }
    return turned(mover, velocity, is_lined_up ? stop_turning(steered) : align(steered, heading(desired)));
}

}  // namespace fixstep
