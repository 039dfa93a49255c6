#include <fixstep/steer/launch.hpp>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer/behaviours.hpp>

namespace fixstep {
namespace {

/// The lowest count from `low` to `high` that passes, where all above it pass too and `high` is taken to.
template <class Test>
int32_t first_passing(int32_t low, int32_t high, const Test& passes) {
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (passes(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

int32_t nearest_ticks(Fixed seconds, const TickRate& rate) {
    const int64_t ticks = shift_rounded(int64_t{seconds.raw()} * rate.per_second(), Fixed::fraction_bits);
    return static_cast<int32_t>(std::clamp<int64_t>(ticks, 1, longest_jump_ticks));
}

/// The seconds that it takes to fall so far from rest.
Fixed fall_time(Fixed height, Fixed gravity) { return sqrt(Wide(height) * 2 / Wide(gravity)); }

}  // namespace

std::optional<LeadShot> lead_shot(Vec2 from, const Observed& target, Fixed speed) {
    if (from == target.position) return LeadShot{};
    // The shot matches the target's motion across the line of sight, and closes along it with the speed that is left.
    const Vec2 sight = toward(from, target.position, 16384_fx);
    const Fixed receding = to_fixed(dot(sight, target.velocity) / 16384);
    const Fixed across = to_fixed(cross(sight, target.velocity) / 16384);
    if (abs(across) > speed) return std::nullopt;
    const Fixed along = sqrt(square(speed) - square(across));
    if (along <= receding) return std::nullopt;
    const auto part = [](Vec2 way, Fixed size) {
        return Vec2{multiply_divide(way.x, size, 16384_fx), multiply_divide(way.y, size, 16384_fx)};
    };
    return LeadShot{part(sight, along) + part(perpendicular(sight), across),
                    distance(from, target.position) / (along - receding)};
}

std::optional<Jump> jump_in(const Flight& flight, int32_t ticks) {
    if (ticks < 1 || ticks > longest_jump_ticks) return std::nullopt;
    // Over n ticks the mean velocity is the first one plus (n + 1) / 2 ticks of gravity.
    const auto side = [&](Fixed from, Fixed to, Fixed gravity) {
        const int64_t twice_mean = (int64_t{to.raw()} - from.raw()) * flight.tick_rate.per_second() * 2 / ticks;
        const int64_t twice_fall = int64_t{flight.tick_rate.step(gravity).raw()} * (ticks + 1);
        return Fixed::from_raw(saturate(shift_rounded(twice_mean - twice_fall, 1)));
    };
    const Vec2 velocity = {side(flight.from.x, flight.to.x, flight.gravity.x),
                           side(flight.from.y, flight.to.y, flight.gravity.y)};
    if (length(velocity) == Fixed::max()) return std::nullopt;
    return Jump{velocity, ticks};
}

std::optional<Jump> jump_at_speed(const Flight& flight, Fixed speed, Arc arc) {
    const auto can_make = [&](int32_t ticks) {
        const std::optional<Jump> jump = jump_in(flight, ticks);
        return jump && length(jump->velocity) <= speed;
    };
    // The speed needed falls and then rises with the time. It is least near the time to fall as far as the jump is
    // long.
    const Fixed gravity = length(flight.gravity);
    int32_t easiest = longest_jump_ticks;
    if (gravity > 0_fx) {
        easiest = nearest_ticks(fall_time(distance(flight.from, flight.to), gravity), flight.tick_rate);
        if (!can_make(easiest)) easiest += can_make(easiest - 1) ? -1 : 1;
    }
    if (!can_make(easiest)) return std::nullopt;
    if (arc == Arc::low || gravity == 0_fx) return jump_in(flight, first_passing(1, easiest, can_make));
    const auto is_last = [&](int32_t ticks) { return !can_make(ticks + 1); };
    return jump_in(flight, first_passing(easiest, longest_jump_ticks, is_last));
}

std::optional<Jump> jump_over(const Flight& flight, Fixed height) {
    const Fixed gravity = length(flight.gravity);
    if (gravity == 0_fx || height < 0_fx) return std::nullopt;
    const Fixed step = abs(to_fixed(dot(normalize(flight.gravity), flight.to - flight.from)));
    const Fixed seconds = fall_time(height, gravity) + fall_time(height + step, gravity);
    return jump_in(flight, nearest_ticks(seconds, flight.tick_rate));
}

}  // namespace fixstep
