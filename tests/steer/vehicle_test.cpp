#include <gtest/gtest.h>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer.hpp>

#include "steer/oracle.hpp"

namespace fixstep {
namespace {

using namespace oracle;

// Moves on by a tick, checking that the vehicle goes the way it faces and keeps to its limits.
Mover after(const Mover& mover, const VehicleState& state) {
    const double rate = mover.tick_rate.per_second();
    const Vec2 own = rotate(state.velocity, -state.heading);
    const Vec2 before = rotate(mover.velocity, -mover.heading);
    EXPECT_LE(std::abs(own.y.raw()), 8 * rate + 2) << mover;
    EXPECT_LE(std::abs(own.x.raw() - before.x.raw()), mover.limits.max_acceleration.raw() / rate + 3) << mover;
    EXPECT_LE(raw_gap(state.velocity, {}), mover.limits.max_speed.raw() + 3) << mover;
    EXPECT_LE(abs(state.turn_rate), mover.limits.max_turn_rate);
    return {mover.position + mover.tick_rate.step(state.velocity),
            state.velocity,
            state.heading,
            state.turn_rate,
            mover.radius,
            mover.limits,
            mover.tick_rate};
}

Mover random_vehicle(Dice& dice, double scale) {
    const Angle heading = dice.angle();
    return {.velocity = rotate(point(dice.one_in(2) ? 0 : scale * dice.between(0, 3), 0), heading),
            .heading = heading,
            .limits = {Fixed::from_double(scale * 3), Fixed::from_double(scale * dice.between(2, 12)),
                       Fixed::from_double(dice.between(60, 360))},
            .tick_rate = static_cast<int32_t>(dice.between(20, 121))};
}

TEST(Tank, TurnsOnTheSpotBeforeItDrivesAndParksAsTold) {
    const Vec2 goal = {-4_fx, 3_fx};
    Mover tank;
    for (int tick = 0; tick < 400; ++tick) {
        const double error = degrees(heading(goal) - tank.heading);
        const bool waits = tank.position == Vec2{} && std::abs(error) > 10;
        tank = after(tank, drive_tank(tank, arrive(tank, goal), 10_fx, Aim{-90_deg}));
        ASSERT_TRUE(!waits || tank.position == Vec2{});
    }
    EXPECT_EQ(tank.position, goal);
    EXPECT_EQ(tank.heading, -90_deg);
}

TEST(Tank, LandsExactlyFromAnywhere) {
    Dice dice(1);
    for (int round = 0; round < 400 && !HasFailure(); ++round) {
        const double scale = dice.spread(0.5, 100);
        Mover tank = random_vehicle(dice, scale);
        const Vec2 goal = dice.vector(scale * dice.spread(0.001, 10));
        for (int tick = 0; tick < 15 * tank.tick_rate.per_second() && !HasFailure(); ++tick) {
            tank = after(tank, drive_tank(tank, arrive(tank, goal)));
        }
        EXPECT_EQ(tank.position, goal) << round << ": " << tank;
        EXPECT_EQ(tank.turn_rate, 0_fx);
    }
}

TEST(Car, NeverTurnsInsideItsCircleAndLandsExactlyFromAnywhere) {
    Dice dice(2);
    for (int round = 0; round < 400 && !HasFailure(); ++round) {
        const double scale = dice.spread(0.5, 100);
        const double radius = scale * dice.between(1, 4);
        Mover car = random_vehicle(dice, scale);
        const Vec2 goal = dice.vector(scale * dice.spread(0.001, 15));
        for (int tick = 0; tick < 30 * car.tick_rate.per_second() && !HasFailure(); ++tick) {
            car = after(car, drive_car(car, arrive(car, goal), Fixed::from_double(radius), goal));
            EXPECT_LE(std::abs(to_double(car.turn_rate)) / 57.29578, (size(car.velocity) + 5e-5) / radius + 1e-6);
        }
        EXPECT_EQ(car.position, goal) << round << ": " << car;
        EXPECT_EQ(car.velocity, Vec2{});
    }
}

TEST(Car, TurnsRoundOnItsTurningCircle) {
    Mover car = {.velocity = {2_fx, 0_fx}};
    for (int tick = 0; tick < 600; ++tick) car = after(car, drive_car(car, {-2_fx, 0_fx}, 3_fx));
    EXPECT_NEAR(to_double(car.position.y), 6, 0.02);
    EXPECT_EQ(car.velocity, (Vec2{-2_fx, 0_fx}));
}

}  // namespace
}  // namespace fixstep
