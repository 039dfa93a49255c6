#include <fixstep/steer/avoidance.hpp>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer/behaviours.hpp>

namespace fixstep {
namespace {

/// Seconds until two circles come within `reach` of each other, zero if they are within it and closing, or else never.
Fixed seconds_to_meet(Vec2 offset, Vec2 closing, Fixed reach) {
    if (dot(offset, closing) <= Wide()) return Fixed::max();
    const Vec2 way = normalize(closing);
    const Wide half_chord = square(reach) - square(to_fixed(cross(way, offset)));
    if (half_chord <= Wide()) return Fixed::max();
    return max(to_fixed(dot(way, offset)) - sqrt(half_chord), 0_fx) / length(closing);
}

}  // namespace

Vec2 avoid_collisions(const Mover& mover, Vec2 desired, std::span<const Observed> others, Fixed horizon, Fixed margin) {
    // Clearing one thing may lead into the next. Always turning the same way gets round a row of them.
    constexpr int most_turns = 4;
    int side = 0;
    for (int turn = 0; turn < most_turns; ++turn) {
        const Observed* first = nullptr;
        Fixed soonest = horizon;
        for (const Observed& other : others) {
            const Fixed seconds = seconds_to_meet(other.position - mover.position, desired - other.velocity,
                                                  mover.radius + other.radius + margin);
            if (seconds < soonest) {
                soonest = seconds;
                first = &other;
            }
        }
        if (first == nullptr) break;

        const Vec2 offset = first->position - mover.position;
        const Vec2 closing = desired - first->velocity;
        // The present velocity has a say in the side, so that a choice once made holds.
        if (side == 0) side = cross(offset, closing / 2 + (mover.velocity - first->velocity) / 2) > Wide() ? 1 : -1;
        const Fixed reach = mover.radius + first->radius + margin;
        const Angle past = atan2(reach, sqrt(length_squared(offset) - square(reach))) + 0.5_deg;
        desired = match_velocity(mover, first->velocity + toward({}, rotate(offset, past * side), length(closing)));
    }
    return desired;
}

Vec2 avoid_walls(const Mover& mover, Vec2 desired, const Feeler& feeler, Fixed horizon) {
    if (desired == Vec2{}) return desired;
    Fixed best_share = feeler.clear_share(mover.position, mover.position + desired * horizon);
    if (best_share >= 1_fx) return desired;

    Angle best_turn;
    const auto is_clear = [&](Angle turn) {
        const Fixed share = feeler.clear_share(mover.position, mover.position + rotate(desired, turn) * horizon);
        if (share > best_share || share >= 1_fx) {
            best_share = share;
            best_turn = turn;
        }
        return share >= 1_fx;
    };
    // The side that the mover already leans to has a head start, or it would dither in front of a wall.
    constexpr int steps_to_behind = 12;
    constexpr int head_start = 3;
    const int lean = cross(desired, mover.velocity) > Wide() ? 1 : -1;
    int found = 0;
    for (int step = 1; found == 0 && step < steps_to_behind + head_start; ++step) {
        if (step <= steps_to_behind && is_clear(15_deg * (lean * step))) {
            found = lean;
        } else if (step > head_start && is_clear(15_deg * (lean * (head_start - step)))) {
            found = -lean;
        }
    }
    if (found != 0) {
        for (const Angle back : {7.5_deg, 3.75_deg, 1.875_deg}) is_clear(best_turn - back * found);
    }
    return match_velocity(mover, rotate(desired, best_turn) * min(best_share, 1_fx));
}

}  // namespace fixstep
