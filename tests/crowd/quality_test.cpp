// The crowd quality table. Tick counts are exact, so its targets are tests.

#include "support/crowds.hpp"

namespace fixstep {
namespace {

using testing::CrowdRun;

int ticks_for(const formats::Scene& scene, int target) { return CrowdRun(scene).ticks_until_all_arrive(2 * target); }

void expect_within(const formats::Scene& scene, int target) {
    EXPECT_LE(ticks_for(scene, target), target) << scene.file << " of " << scene.bodies.size();
}

TEST(CrowdQuality, SmallRings) {
    for (const int count : {2, 3, 4, 6, 8, 9}) {
        expect_within(workloads::ring(count), 420);
        expect_within(workloads::scaled(workloads::ring(count), 32_fx), 420);
    }
}

TEST(CrowdQuality, LargeRings) {
    for (const int count : {250, 240, 247}) expect_within(workloads::ring(count), 2900);
    expect_within(workloads::scaled(workloads::ring(250), 32_fx), 2900);
}

TEST(CrowdQuality, Doorway) {
    for (const uint32_t seed : {1, 2, 3, 4, 5}) expect_within(workloads::doorway(200, seed), 2200);
    expect_within(workloads::doorway(180, 6), 2200);
    expect_within(workloads::scaled(workloads::doorway(200), 32_fx), 2200);
}

TEST(CrowdQuality, Corridor) {
    for (const uint32_t seed : {1, 2, 3, 4, 5}) expect_within(workloads::corridor(96, seed), 2200);
    expect_within(workloads::corridor(80, 6), 2200);
    expect_within(workloads::scaled(workloads::corridor(96), 32_fx), 2200);
}

TEST(CrowdQuality, PlazaGainsGroundSmoothly) {
    for (const auto& [seed, scale] : {std::pair(1U, 1), std::pair(2U, 32)}) {
        const formats::Scene scene = workloads::scaled(workloads::plaza(10000, seed), Fixed::from_int(scale));
        CrowdRun run(scene);
        std::vector<Vec2> velocities(run.size());
        double jitter = 0;
        for (int tick = 1; tick <= scene.ticks; ++tick) {
            run.step();
            for (size_t index = 0; index < run.size(); ++index) {
                const Vec2 velocity = run.body(index).velocity;
                jitter += to_double(length(velocity - std::exchange(velocities[index], velocity))) * scene.tick_rate;
            }
            if (tick % 50 == 0) {
                ASSERT_EQ(run.overlapping_pairs(), 0);
            }
        }
        double gain = 0;
        for (size_t index = 0; index < run.size(); ++index) {
            const formats::SceneBody& start = scene.bodies[index];
            gain +=
                to_double(distance(start.def.position, *start.goal) - distance(run.body(index).position, *start.goal));
        }
        EXPECT_GE(gain / 10000 / scale, 15.5);
        EXPECT_LE(jitter / 10000 / scene.ticks / scale, 1.2);
    }
}

TEST(CrowdQuality, TwoWhoMeetHeadOnVeerEarlyAndKeepTheirSpeed) {
    formats::Scene scene = testing::open_ground();
    workloads::add_agent(scene, {-10_fx, 0_fx}, {10_fx, 0_fx});
    workloads::add_agent(scene, {10_fx, 0_fx}, {-10_fx, 0_fx});
    CrowdRun run(scene);
    run.step(10);
    // They close at 4 a second and touch when 1 apart.
    while (run.body(1).position.x - run.body(0).position.x > 5.14_fx) run.step();
    EXPECT_GT(run.body(0).velocity.y, 0.02_fx);
    EXPECT_LT(run.body(1).velocity.y, -0.02_fx);
    for (int tick = 0; tick < 120; ++tick, run.step()) {
        ASSERT_GE(length(run.body(0).velocity), 1.8_fx);
        ASSERT_GE(length(run.body(1).velocity), 1.8_fx);
    }
}

}  // namespace
}  // namespace fixstep
