#include <gtest/gtest.h>

#include <fixstep/steer/launch.hpp>

#include "steer/oracle.hpp"

namespace fixstep {
namespace {

using namespace oracle;

// Flies the jump, checks where it lands, and returns the least y that it reached.
double fly(const Flight& flight, Jump jump) {
    Vec2 position = flight.from;
    double peak = to_double(position.y);
    for (int32_t tick = 0; tick < jump.ticks; ++tick) {
        jump.velocity += flight.tick_rate.step(flight.gravity);
        position += flight.tick_rate.step(jump.velocity);
        peak = std::min(peak, to_double(position.y));
    }
    EXPECT_LE(raw_gap(position, flight.to), jump.ticks + 1);
    return peak;
}

TEST(LeadShot, MeetsTheTargetAtTheEarlierRootOfTheQuadratic) {
    Dice dice(1);
    int misses = 0;
    for (int round = 0; round < 20000; ++round) {
        const double scale = dice.spread(1, 2000);
        const Observed target = {dice.vector(scale * dice.between(0.2, 5)), dice.vector(scale * dice.between(0, 2))};
        const double a = to_double(length_squared(target.velocity)) - scale * scale;
        const double b = to_double(dot(target.position, target.velocity));
        const double c = to_double(length_squared(target.position));
        const double seconds = c / (std::sqrt(b * b - a * c) - b);
        const std::optional<LeadShot> shot = lead_shot({}, target, Fixed::from_double(scale));
        if (std::abs(b * b - a * c) < 0.01 * c * scale * scale || std::abs(seconds) > 20) continue;
        ASSERT_EQ(shot.has_value(), seconds > 0);
        misses += shot ? 0 : 1;
        if (!shot) continue;
        ASSERT_NEAR(to_double(shot->seconds), seconds, 0.002 * seconds + 1e-4);
        ASSERT_NEAR(size(shot->velocity), scale, 1e-4 * scale);
        ASSERT_LT(gap((shot->velocity - target.velocity) * shot->seconds, target.position), 0.002 * scale);
    }
    EXPECT_GT(misses, 1000);
}

TEST(Jump, LandsOnTheDestinationByEitherArcWheneverItIsInReach) {
    Dice dice(2);
    for (int round = 0; round < 3000; ++round) {
        const double scale = dice.spread(0.5, 200);
        const double gravity = scale * dice.between(5, 30);
        const Flight flight = {{},
                               dice.vector(scale * dice.between(0.5, 8)),
                               point(0, gravity),
                               static_cast<int32_t>(dice.between(30, 241))};
        // The least speed that reaches a point, in continuous time.
        const double least = std::sqrt(gravity * (size(flight.to) - to_double(flight.to.y)));
        const double tick_of_gravity = gravity / flight.tick_rate.per_second();
        const Fixed speed = Fixed::from_double(least * dice.between(1.01, 2) + 2 * tick_of_gravity);
        const std::optional<Jump> low = jump_at_speed(flight, speed);
        const std::optional<Jump> high = jump_at_speed(flight, speed, Arc::high);
        ASSERT_TRUE(low && high) << round;
        EXPECT_LE(fly(flight, *high), fly(flight, *low));
        EXPECT_LE(max(length(low->velocity), length(high->velocity)), speed);
        EXPECT_GT(length(jump_in(flight, high->ticks + 1)->velocity), speed);
        EXPECT_TRUE(low->ticks == 1 ||
                    length(jump_in(flight, low->ticks - 1).value_or(Jump{{Fixed::max(), {}}}).velocity) > speed);
        EXPECT_FALSE(jump_at_speed(flight, Fixed::from_double(least * 0.99 - tick_of_gravity)));
    }
}

TEST(Jump, PeaksAtTheHeightAskedFor) {
    const Flight up = {{1_fx, 5_fx}, {7_fx, 3_fx}, {0_fx, 20_fx}};
    EXPECT_NEAR(fly(up, *jump_over(up, 1.5_fx)), 1.5, 0.08);
    const Flight down = {up.to, up.from, up.gravity};
    EXPECT_NEAR(fly(down, *jump_over(down, 1.5_fx)), 1.5, 0.08);
}

TEST(Jump, WithoutGravityItIsAStraightLine) {
    const Flight flight = {{}, {6_fx, 0_fx}};
    EXPECT_EQ(jump_at_speed(flight, 3_fx, Arc::high)->ticks, 120);
    EXPECT_FALSE(jump_over(flight, 1_fx));
    EXPECT_FALSE(jump_in(flight, 0));
    EXPECT_FALSE(jump_in({{}, {1000_fx, 0_fx}}, 1));
}

}  // namespace
}  // namespace fixstep
