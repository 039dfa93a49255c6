// The clock and interpolation.

#include "rollback/support.hpp"

namespace fixstep {
namespace {

constexpr int64_t millisecond = 1'000'000;

TEST(FixedClocks, NeverDrift) {
    FixedClock clock(60);
    testing::RandomLevel random(1);
    int64_t time = 0;
    int64_t ticks = 0;
    for (int frame = 0; frame < 100'000; ++frame) {
        const int64_t passed = random.between(0, 40 * millisecond);
        time += passed;
        ticks += clock.advance(passed);
    }
    EXPECT_EQ(ticks, time * 60 / (1000 * millisecond));
    EXPECT_NEAR(to_double(clock.blend()), static_cast<double>(time) * 60e-9 - static_cast<double>(ticks), 1.0 / 65536);
}

TEST(FixedClocks, DropWhatCannotBeCaughtUpAndSlowDownOnRequest) {
    FixedClock clock(100);
    EXPECT_EQ(clock.advance(-millisecond), 0);
    EXPECT_EQ(clock.advance(3005 * millisecond), 26);
    EXPECT_EQ(clock.dropped_ticks(), 274);
    EXPECT_EQ(clock.blend(), 0.5_fx);
    EXPECT_EQ(clock.advance(INT64_MAX), 26);

    clock.slow_down(3);
    int32_t ticks = 0;
    for (int frame = 1; frame <= 100; ++frame) {
        ticks += clock.advance(10 * millisecond);
        if (frame == 16) {
            EXPECT_EQ(ticks, 14);
        }
    }
    EXPECT_EQ(ticks, 97);
}

TEST(Interpolators, BlendMotionButNotJumps) {
    World world({.tick_rate = 1});
    const auto degrees = [](int32_t whole) { return Angle::from_degrees(Fixed::from_int(whole)); };
    const BodyId mover = world.create({.shape = circle(1_fx), .velocity = {4_fx, 0_fx}, .heading = degrees(135)});
    const BodyId doomed = world.create({.position = {0_fx, 9_fx}, .shape = circle(1_fx)});
    Interpolator interpolator;
    interpolator.remember(world);
    world.step();
    world.set_heading(mover, degrees(-135));
    world.destroy(doomed);
    const BodyId heir = world.create({.position = {50_fx, 0_fx}, .shape = circle(1_fx)});

    std::array<Pose, 3> poses{};
    EXPECT_EQ(interpolator.read_poses(world, 0.5_fx, poses), 2U);
    EXPECT_EQ(poses[0], (Pose{mover, {2_fx, 0_fx}, degrees(180)}));
    EXPECT_EQ(poses[1], (Pose{heir, {50_fx, 0_fx}}));
    EXPECT_EQ(interpolator.pose(world, mover, 7_fx)->position, (Vec2{4_fx, 0_fx}));
    EXPECT_EQ(interpolator.pose(world, doomed, 0_fx).status().error(), Error::stale_id);
    interpolator.snap(mover);
    EXPECT_EQ(interpolator.pose(world, mover, 0_fx)->position, (Vec2{4_fx, 0_fx}));
}

}  // namespace
}  // namespace fixstep
