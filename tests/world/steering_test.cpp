#include <gtest/gtest.h>

#include <vector>

#include <fixstep/steer/landing.hpp>
#include <fixstep/world.hpp>

#include "steer/oracle.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

using namespace oracle;

// The kernels skip work by whole vectors, so bodies of every kind and scale are mixed in each.
TEST(SteeringPasses, EverySetGivesEachBodyWhatThePureFunctionsGive) {
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
        if (!is_supported(simd)) continue;
        for (const int32_t rate : {1, 60, 1000}) {
            Dice dice(rate);
            World world({.max_bodies = 300, .tick_rate = rate, .simd = simd});
            Engine& engine = world.engine();
            std::vector<Mover> movers;
            std::vector<Angle> aims;
            for (int32_t slot = 0; slot < 300; ++slot) {
                const double scale = dice.spread(0.01, 5000);
                const auto acceleration = [&](double top) {
                    return dice.one_in(8) ? Fixed::max() : Fixed::from_double(top * rate / dice.spread(0.5, 100));
                };
                const Mover mover = {
                    .position = dice.vector(scale),
                    .velocity = dice.vector(scale * dice.between(0, 1)),
                    .heading = dice.angle(),
                    .turn_rate = Fixed::from_double(dice.between(-900, 900)),
                    .limits = {Fixed::from_double(scale), acceleration(scale), 500_fx, acceleration(90)},
                    .tick_rate = rate};
                const BodyId body = world.create({.position = mover.position,
                                                  .shape = circle(1_fx),
                                                  .velocity = mover.velocity,
                                                  .heading = mover.heading,
                                                  .turn_rate = mover.turn_rate});
                movers.push_back(mover);
                aims.push_back(dice.angle());
                ASSERT_TRUE(world.set_limits(body, mover.limits) && world.align(body, aims.back()));
                engine.navigation.travelling.add(slot);
                engine.navigation.target.set(slot, mover.position + dice.vector(scale * dice.spread(1e-4, 200) / rate));
                engine.navigation.beyond[slot] = dice.one_in(4) ? Fixed::from_double(scale).raw() : 0;
            }
            engine.navigation.run_on = engine.navigation.beyond;
            for (int tick = 0; tick < 200; ++tick) {
                steer(engine);
                accelerate_bodies(engine);
                for (int32_t slot = 0; slot < 300; ++slot) {
                    Mover& mover = movers[slot];
                    const Fixed beyond = Fixed::from_raw(engine.navigation.beyond[slot]);
                    const Vec2 velocity = accelerate(mover, arrive(mover, engine.navigation.target[slot], beyond));
                    const Turn turn = align(mover, aims[slot]);
                    const Body body = world.body(engine.bodies.id(slot));
                    ASSERT_EQ(body.velocity, velocity) << to_string(simd) << ", " << mover;
                    ASSERT_EQ((Turn{body.heading, body.turn_rate}), turn) << to_string(simd) << ", " << mover;
                    mover = {mover.position + mover.tick_rate.step(velocity),
                             velocity,
                             turn.heading,
                             turn.turn_rate,
                             {},
                             mover.limits,
                             rate};
                    engine.bodies.position.set(slot, mover.position);
                }
            }
        }
    }
}

TEST(WorldSteering, AnAgentLandsFacingTheWayItCameAndThenHoldsStill) {
    World world;
    const BodyId scout = world.create({.shape = circle(0.5_fx), .heading = 180_deg});
    ASSERT_TRUE(world.go_to(scout, {0.3_fx, 0.4_fx}));
    for (int tick = 0; tick < 90; ++tick) world.step();
    const Body landed = world.body(scout);
    EXPECT_EQ(landed.position, (Vec2{0.3_fx, 0.4_fx}));
    EXPECT_NEAR(degrees(landed.heading), 53.13, 0.05);
    for (int tick = 0; tick < 60; ++tick) {
        world.step();
        ASSERT_EQ(world.body(scout)->heading, landed.heading);
        ASSERT_EQ(world.body(scout)->turn_rate, 0_fx);
        ASSERT_EQ(world.body(scout)->velocity, Vec2{});
    }
}

TEST(WorldSteering, ALoneAgentLandsExactlyAndInTimeThroughTheWholeTick) {
    Dice dice(1);
    for (int round = 0; round < 400; ++round) {
        const auto rate = static_cast<int32_t>(dice.between(10, 241));
        const double speed = dice.spread(1, 2000);
        const double acceleration = std::clamp(speed / dice.spread(0.02, 3), rate * rate / 8192.0, 32000.0);
        const Vec2 start = dice.vector(dice.spread(1, 15000));
        const Vec2 goal = start + dice.vector(speed * dice.spread(1e-5, 5));
        World world({.max_bodies = 1, .tick_rate = rate});
        const BodyId body = world.create({.position = start,
                                          .shape = circle(Fixed::from_double(speed / dice.between(2, 20))),
                                          .max_speed = Fixed::from_double(speed),
                                          .max_acceleration = Fixed::from_double(acceleration)});
        ASSERT_TRUE(world.go_to(body, goal));
        const long ticks = fewest_ticks(gap(start, goal), 0, speed, acceleration, rate) + 2;
        for (long tick = 0; tick < ticks; ++tick) {
            world.step();
            ASSERT_LE(dot(world.body(body)->position - goal, goal - start), Wide()) << round;
        }
        ASSERT_EQ(world.body(body)->position, goal) << round;
        ASSERT_EQ(world.body(body)->velocity, Vec2{}) << round;
    }
}

TEST(WorldSteering, AlignHoldsItsHeadingWhileTheAgentTravelsUntilItIsStopped) {
    World world;
    const BodyId scout = world.create({.shape = circle(0.5_fx)});
    ASSERT_TRUE(world.go_to(scout, {0_fx, -50_fx}) && world.align(scout, 170_deg));
    for (int tick = 0; tick < 61; ++tick) world.step();
    EXPECT_EQ(world.body(scout)->heading, 170_deg);
    EXPECT_EQ(world.body(scout)->turn_rate, 0_fx);
    ASSERT_TRUE(world.stop_aligning(scout));
    for (int tick = 0; tick < 61; ++tick) world.step();
    EXPECT_EQ(world.body(scout)->heading, -90_deg);
}

TEST(WorldSteering, ABodyWithNoAimSpinsFreely) {
    World world;
    const BodyId top = world.create({.shape = circle(1_fx), .turn_rate = -500_fx});
    for (int tick = 0; tick < 60; ++tick) world.step();
    EXPECT_NEAR(degrees(world.body(top)->heading), -140, 1e-4);
    EXPECT_EQ(world.body(top)->turn_rate, -500_fx);
}

TEST(WorldSteering, LimitsComeFromTheSizeAndANegativeOneIsNamed) {
    World world;
    const BodyId body = world.create({.shape = circle(16_fx)});
    EXPECT_EQ(*world.limits(body), (SteeringLimits{64_fx, 256_fx, 360_fx, 720_fx}));
    const uint64_t hash = world.hash();
    EXPECT_EQ(world.set_limits(body, {.max_turn_rate = -1.5_fx}).message(),
              "max_turn_rate is -1.5, and must not be negative");
    EXPECT_EQ(world.create({.shape = circle(1_fx), .max_speed = -2_fx}).status().message(),
              "max_speed is -2, and must not be negative");
    EXPECT_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace fixstep
