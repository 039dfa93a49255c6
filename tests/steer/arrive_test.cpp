#include <gtest/gtest.h>

#include <fixstep/steer/landing.hpp>

#include "steer/oracle.hpp"

namespace fixstep {
namespace {

using namespace oracle;

struct Trip {
    long ticks = 0;        ///< Until at rest on the target.
    double overshoot = 0;  ///< The furthest past the target along the first line to it, in raw units.
    double retreat = 0;    ///< The most that one tick added to the distance, in raw units.
    double sweep = 0;      ///< The degrees that it went round the target, until it was very close.
};

// Runs to the end, and fails on the first tick that breaks a limit.
Trip travel(Mover mover, Vec2 target, long most_ticks, const Ease& ease = {}) {
    const Mover start = mover;
    const auto rest_x = [&] { return static_cast<double>(target.x.raw()) - mover.position.x.raw(); };
    const auto rest_y = [&] { return static_cast<double>(target.y.raw()) - mover.position.y.raw(); };
    const double line_x = rest_x() / std::max(raw_gap(start.position, target), 1.0);
    const double line_y = rest_y() / std::max(raw_gap(start.position, target), 1.0);
    const double change = mover.limits.max_acceleration == Fixed::max()
                              ? 1e10
                              : std::max(3.0, 1.0 * mover.limits.max_acceleration.raw() / mover.tick_rate.per_second());
    Trip trip;
    for (; mover.position != target || mover.velocity != Vec2{}; ++trip.ticks) {
        const Vec2 desired = arrive(mover, target, ease);
        const Vec2 velocity = accelerate(mover, desired);
        const double top = mover.limits.max_speed.raw();
        if (trip.ticks > most_ticks || raw_gap(desired, {}) > top || raw_gap(velocity, mover.velocity) > change ||
            raw_gap(velocity, {}) > std::max(top, raw_gap(mover.velocity, {})) + 1.5) {
            ADD_FAILURE() << "tick " << trip.ticks << " of at most " << most_ticks << "\nfrom " << start << "\nnow "
                          << mover << "\nto " << target.x.raw() << ' ' << target.y.raw();
            break;
        }
        const double old_x = rest_x();
        const double old_y = rest_y();
        mover.velocity = velocity;
        mover.position += mover.tick_rate.step(velocity);
        const double rest = std::hypot(rest_x(), rest_y());
        trip.overshoot = std::max(trip.overshoot, -rest_x() * line_x - rest_y() * line_y);
        trip.retreat = std::max(trip.retreat, rest - std::hypot(old_x, old_y));
        if (rest > 16) {
            trip.sweep += std::atan2(old_x * rest_y() - old_y * rest_x(), old_x * rest_x() + old_y * rest_y()) * 57.3;
        }
    }
    EXPECT_EQ(arrive(mover, target, ease), Vec2{});
    return trip;
}

long fewest(const Mover& mover, Vec2 target, double speed = 0) {
    const Fixed acceleration = mover.limits.max_acceleration;
    return fewest_ticks(gap(mover.position, target), speed, to_double(mover.limits.max_speed),
                        acceleration == Fixed::max() ? 1e9 : to_double(acceleration), mover.tick_rate.per_second());
}

// Limits as games have them: in metres, tiles or pixels, and up to four seconds to top speed. Acceleration changes the
// step by at least 8 raw units a tick; below that, the rounding of positions decides the time, which has its own test.
Mover ordinary_mover(Dice& dice) {
    const double speed = dice.spread(1, 2000);
    const auto rate = static_cast<int32_t>(dice.between(10, 241));
    const Fixed acceleration =
        Fixed::from_double(std::clamp(speed / dice.spread(0.02, 4), rate * rate / 8192.0, 32000.0));
    return {.position = dice.vector(dice.spread(1, 10000)),
            .limits = {.max_speed = Fixed::from_double(speed),
                       .max_acceleration = dice.one_in(10) ? Fixed::max() : acceleration},
            .tick_rate = rate};
}

TEST(Arrive, FromRestItLandsWithinTwoTicksOfTheFastestAndNeverPasses) {
    Dice dice(1);
    for (int round = 0; round < 6000 && !HasFailure(); ++round) {
        const Mover mover = ordinary_mover(dice);
        Vec2 offset = dice.vector(to_double(mover.limits.max_speed) * dice.spread(1e-6, 8));
        if (dice.one_in(4)) offset.y = Fixed::from_raw(round % 3);
        const Vec2 target = mover.position + offset;
        const Trip trip = travel(mover, target, fewest(mover, target) + 2);
        EXPECT_LE(trip.overshoot, 0) << mover;
        EXPECT_LE(trip.retreat, 0) << mover;
    }
}

TEST(Arrive, AlongALineItIsWithinTwoTicksOfTheFastestFromAnySpeed) {
    Dice dice(2);
    for (int round = 0; round < 4000 && !HasFailure(); ++round) {
        Mover mover = ordinary_mover(dice);
        const double top = to_double(mover.limits.max_speed);
        const double speed = top * dice.between(-1, 1);
        const Vec2 target = mover.position + point(top * dice.spread(1e-4, 8), 0);
        mover.velocity = point(speed, 0);
        const Trip trip = travel(mover, target, fewest(mover, target, speed) + 2);
        const double braking_distance = speed * speed / 2 / to_double(mover.limits.max_acceleration);
        if (speed < 0 || braking_distance < gap(mover.position, target)) {
            EXPECT_LE(trip.overshoot, 0) << mover;
        }
    }
}

TEST(Arrive, FromAnyVelocityItNeverOrbitsAndBeatsStoppingFirst) {
    Dice dice(3);
    for (int round = 0; round < 6000 && !HasFailure(); ++round) {
        Mover mover = ordinary_mover(dice);
        const double top = to_double(mover.limits.max_speed);
        mover.velocity = dice.vector(top * dice.between(0, 1.5));
        const Vec2 target = mover.position + dice.vector(top * dice.spread(1e-4, 4));

        Mover stopped = mover;
        long stopping = 0;
        for (; stopped.velocity != Vec2{}; ++stopping) {
            stopped.velocity = accelerate(stopped, {});
            stopped.position += stopped.tick_rate.step(stopped.velocity);
        }
        const Trip trip = travel(mover, target, stopping + fewest(stopped, target) + 2);
        EXPECT_LT(std::abs(trip.sweep), 270) << mover;
        if (3 * gap(mover.position, stopped.position) < gap(mover.position, target)) {
            EXPECT_LE(trip.overshoot, 0) << mover;
        }
    }
}

TEST(Arrive, WithWeakBrakesRoundingCostsUnderOnePartInAHundred) {
    Dice dice(6);
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        const Mover mover = {.limits = {.max_speed = Fixed::from_double(dice.spread(1, 4)),
                                        .max_acceleration = Fixed::from_double(dice.spread(1, 7))},
                             .tick_rate = 240};
        const Vec2 target = dice.vector(dice.between(3, 10));
        EXPECT_LE(travel(mover, target, fewest(mover, target) * 101 / 100 + 2).overshoot, 0) << mover;
    }
}

TEST(Arrive, LandsExactlyAtEveryScaleAndTickRate) {
    Dice dice(4);
    for (int round = 0; round < 6000 && !HasFailure(); ++round) {
        const int rate = static_cast<int>(dice.spread(1, 1001));
        const double speed = dice.spread(rate * 2 / 65536.0, 32767);
        const double acceleration = std::clamp(speed * rate / dice.spread(0.1, 1000), rate * 3.01 / 65536, 32767.0);
        const Vec2 offset = dice.vector(dice.spread(1 / 65536.0, std::min(speed / rate * 1000, 32000.0)));
        const Mover mover = {
            .position = -offset,
            .limits = {.max_speed = Fixed::from_double(speed),
                       .max_acceleration = dice.one_in(10) ? Fixed::max() : Fixed::from_double(acceleration)},
            .tick_rate = rate};
        const Vec2 target = dice.one_in(2) ? offset : Vec2{};
        EXPECT_LE(travel(mover, target, 3 * fewest(mover, target) + rate).overshoot, 0) << mover;
    }
}

TEST(Arrive, CrossesTheWholeRangeFromCornerToCorner) {
    for (const int rate : {1, 60, 1000}) {
        for (const Fixed acceleration : {1000_fx, 32767_fx, Fixed::max()}) {
            const Mover mover = {.position = {-32000_fx, 32000_fx},
                                 .limits = {.max_speed = 32767_fx, .max_acceleration = acceleration},
                                 .tick_rate = rate};
            const Vec2 target = -mover.position;
            EXPECT_LE(travel(mover, target, fewest(mover, target) + 2).overshoot, 0) << mover;
        }
    }
}

TEST(Arrive, ReversesTheHighestSpeedInOneTickWhenUnlimited) {
    const Mover mover = {.velocity = {32767_fx, 0_fx},
                         .limits = {.max_speed = 32767_fx, .max_acceleration = Fixed::max()}};
    EXPECT_EQ(accelerate(mover, arrive(mover, {-30000_fx, 0_fx})), (Vec2{-32767_fx, 0_fx}));
}

TEST(Arrive, BrakesForTheEndOfTheRouteAndNotForAWaypoint) {
    const Mover mover = {.velocity = {4_fx, 0_fx}, .limits = {.max_speed = 4_fx, .max_acceleration = 2_fx}};
    EXPECT_EQ(arrive(mover, {0.5_fx, 0_fx}, 10_fx), mover.velocity);
    EXPECT_EQ(arrive(mover, {0.5_fx, 0_fx}, 0.5_fx), arrive(mover, {1_fx, 0_fx}));
    EXPECT_NEAR(size(arrive(mover, {1_fx, 0_fx})), 2, 0.02);
}

TEST(Arrive, ALimitOfZeroHoldsTheMoverStill) {
    for (const SteeringLimits limits : {SteeringLimits{.max_speed = 0_fx}, SteeringLimits{.max_acceleration = 0_fx}}) {
        const Mover mover = {.limits = limits};
        for (const Fixed side : {Fixed::epsilon(), 5_fx}) {
            EXPECT_EQ(accelerate(mover, arrive(mover, {side, side})), Vec2{});
        }
    }
}

TEST(Arrive, AnEaseIsSlowerAndStillExact) {
    Dice dice(5);
    for (int round = 0; round < 500 && !HasFailure(); ++round) {
        const Mover mover = ordinary_mover(dice);
        const double top = to_double(mover.limits.max_speed);
        const Vec2 target = mover.position + dice.vector(top * dice.between(1, 3));
        const Ease ease = {.slow_radius = Fixed::from_double(top * dice.between(0.5, 2)),
                           .target_radius = Fixed::from_double(top * dice.between(0, 0.05)),
                           .time_to_target = Fixed::from_double(dice.between(0, 0.5))};
        EXPECT_LE(travel(mover, target, 30 * mover.tick_rate.per_second(), ease).overshoot, 0) << mover;
    }
    const Vec2 target = {6_fx, 8_fx};
    EXPECT_GT(travel({}, target, 1000, {.slow_radius = 2_fx}).ticks, fewest({}, target) + 60);
    EXPECT_GT(travel({}, target, 1000, {.time_to_target = 1_fx}).ticks, fewest({}, target) + 30);
}

}  // namespace
}  // namespace fixstep
