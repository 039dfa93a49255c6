#include <gtest/gtest.h>

#include <fixstep/steer/landing.hpp>

#include "steer/oracle.hpp"

namespace fixstep {
namespace {

using namespace oracle;

struct Swing {
    long ticks = 0;  ///< Until on the aim and turning with it.
    double turned = 0;
    double lowest = 0;
    double highest = 0;
};

// Runs to the end, and fails on the first tick that breaks a limit or turns by more than its rate.
Swing swing_to(Mover mover, Aim aim, long most_ticks, const Ease& ease = {}) {
    const Mover start = mover;
    const double rate = mover.tick_rate.per_second();
    const Fixed acceleration = mover.limits.max_turn_acceleration;
    const double change = acceleration == Fixed::max() ? 1e10 : std::max(3.0, acceleration.raw() / rate);
    Swing swing;
    for (; mover.heading != aim.heading || mover.turn_rate != aim.turn_rate; ++swing.ticks) {
        aim.heading += mover.tick_rate.turn(aim.turn_rate);
        const Turn turn = align(mover, aim, ease);
        const double step = to_double(turn.turn_rate) / rate;
        if (swing.ticks > most_ticks || std::abs(1.0 * turn.turn_rate.raw() - mover.turn_rate.raw()) > change ||
            abs(turn.turn_rate) > max(mover.limits.max_turn_rate, abs(mover.turn_rate)) ||
            std::abs(std::remainder(degrees(turn.heading - mover.heading) - step, 360)) > 4e-5) {
            ADD_FAILURE() << "tick " << swing.ticks << " of at most " << most_ticks << "\nfrom " << start << "\nnow "
                          << mover << "\nto " << aim.heading.raw() << ' ' << aim.turn_rate.raw();
            break;
        }
        swing.turned += step + std::remainder(degrees(turn.heading - mover.heading) - step, 360);
        swing.lowest = std::min(swing.lowest, swing.turned);
        swing.highest = std::max(swing.highest, swing.turned);
        mover.heading = turn.heading;
        mover.turn_rate = turn.turn_rate;
    }
    for (int tick = 0; tick < 3; ++tick) {
        aim.heading += mover.tick_rate.turn(aim.turn_rate);
        EXPECT_EQ(align(mover, aim, ease), (Turn{aim.heading, aim.turn_rate})) << mover;
        mover.heading = aim.heading;
    }
    return swing;
}

long fewest(const Mover& mover, double angle) {
    const Fixed acceleration = mover.limits.max_turn_acceleration;
    return fewest_ticks(angle, to_double(mover.turn_rate), to_double(mover.limits.max_turn_rate),
                        acceleration == Fixed::max() ? 1e9 : to_double(acceleration), mover.tick_rate.per_second());
}

Mover random_mover(Dice& dice) {
    const double top = dice.spread(20, 5000);
    const Fixed acceleration = Fixed::from_double(std::min(top / dice.spread(0.01, 4), 32000.0));
    return {.heading = dice.angle(),
            .limits = {.max_turn_rate = Fixed::from_double(top),
                       .max_turn_acceleration = dice.one_in(10) ? Fixed::max() : acceleration},
            .tick_rate = static_cast<int32_t>(dice.one_in(5) ? dice.spread(1, 1001) : dice.between(10, 241))};
}

TEST(Align, TurnsTheShortWayAcrossTheSeam) {
    EXPECT_NEAR(swing_to({.heading = 170_deg}, {-160_deg}, 60).turned, 30, 1e-6);
    EXPECT_EQ(align({.heading = 40_deg}, 40_deg), (Turn{40_deg, 0_fx}));
}

TEST(Align, Turns170DegreesIn61Ticks) {
    const Swing swing = swing_to({}, {170_deg}, 61);
    EXPECT_LE(swing.ticks, 61);
    EXPECT_NEAR(swing.highest, 170, 1e-6);
}

TEST(Align, BreaksTheHalfTurnTieTowardPlusY) {
    Dice dice(1);
    for (int round = 0; round < 200; ++round) {
        const Mover mover = random_mover(dice);
        EXPECT_NEAR(swing_to(mover, {mover.heading + 180_deg}, 100000).turned, 180, 1e-6) << mover;
    }
}

TEST(Align, FromRestItLandsWithinTwoTicksOfTheFastestAndNeverPasses) {
    Dice dice(2);
    for (int round = 0; round < 6000 && !HasFailure(); ++round) {
        const Mover mover = random_mover(dice);
        const Angle rest = dice.one_in(2) ? dice.angle() : Angle::from_raw(static_cast<uint32_t>(dice.spread(1, 2e9)));
        const Swing swing = swing_to(mover, {mover.heading + rest}, fewest(mover, degrees(rest)) + 2);
        EXPECT_NEAR(swing.highest, std::max(degrees(rest), 0.0), 1e-8) << mover;
        EXPECT_NEAR(swing.lowest, std::min(degrees(rest), 0.0), 1e-8) << mover;
    }
}

TEST(Align, FromAnySpinItTakesTheTurnNearestItsStopWithinTwoTicksOfTheFastest) {
    Dice dice(3);
    for (int round = 0; round < 6000 && !HasFailure(); ++round) {
        Mover mover = random_mover(dice);
        const double spin = to_double(mover.limits.max_turn_rate) * dice.between(-1.5, 1.5);
        mover.turn_rate = Fixed::from_double(spin);
        const Swing swing = swing_to(mover, {dice.angle()}, 100000);
        EXPECT_LE(swing.ticks, fewest(mover, swing.turned) + 2) << mover;

        const Fixed acceleration = mover.limits.max_turn_acceleration;
        const double rate = mover.tick_rate.per_second();
        const double change = acceleration == Fixed::max() ? 1e9 : to_double(acceleration) / rate;
        double stop = 0;
        for (double left = std::abs(spin) - change; left > 0; left -= change) stop += std::copysign(left, spin) / rate;
        EXPECT_LE(std::abs(swing.turned - stop), 181 + change / rate / 8) << mover;
        if (spin > 0 && swing.turned > stop) {
            EXPECT_NEAR(swing.highest, swing.turned, 1e-8) << mover;
        }
    }
}

TEST(Align, StopsTheFastestSpin) {
    for (const Fixed spin : {Fixed::max(), -Fixed::max()}) {
        const Swing swing = swing_to({.turn_rate = spin}, {10_deg}, 60 * 48);
        EXPECT_GT(std::abs(swing.turned), 700000);
    }
}

TEST(Align, CatchesATurningTargetAndFollowsItWithoutLag) {
    Dice dice(4);
    for (int round = 0; round < 3000 && !HasFailure(); ++round) {
        Mover mover = random_mover(dice);
        const double top = to_double(mover.limits.max_turn_rate);
        mover.turn_rate = Fixed::from_double(top * dice.between(-1, 1));
        const double seconds = 360 / (0.2 * top) + 10 * top / to_double(mover.limits.max_turn_acceleration) + 5;
        const Aim aim = {dice.angle(), Fixed::from_double(top * dice.between(-0.8, 0.8))};
        EXPECT_GT(swing_to(mover, aim, std::lround(seconds * mover.tick_rate.per_second())).ticks, 0);
    }
}

TEST(Align, ALimitOfZeroHoldsTheHeading) {
    EXPECT_EQ(align({.limits = {.max_turn_rate = 0_fx}}, 20_deg), Turn{});
    EXPECT_EQ(align({.limits = {.max_turn_acceleration = 0_fx}}, 20_deg), Turn{});
}

TEST(Align, WithTheTextbookParametersItIsSofterAndStillStops) {
    const Ease ease = {.slow_radius = 120_fx, .target_radius = 2_fx, .time_to_target = 0.1_fx};
    const Swing swing = swing_to({}, {170_deg}, 240, ease);
    EXPECT_GT(swing.ticks, 90);
    EXPECT_NEAR(swing.highest, 170, 1e-6);

    Dice dice(5);
    for (int round = 0; round < 500 && !HasFailure(); ++round) {
        const Mover mover = random_mover(dice);
        const Angle rest = Angle::from_raw(dice.angle().raw() / 2);
        const Ease random_ease = {Fixed::from_double(dice.between(0, 180)), Fixed::from_double(dice.between(0, 5)),
                                  Fixed::from_double(dice.between(0, 1))};
        const long most = 100L * mover.tick_rate.per_second();
        EXPECT_NEAR(swing_to(mover, {mover.heading + rest}, most, random_ease).highest, degrees(rest), 1e-8) << mover;
    }
}

}  // namespace
}  // namespace fixstep
