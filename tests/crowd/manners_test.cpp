// How agents treat each other, and what is not an agent.

#include "support/crowds.hpp"

namespace fixstep {
namespace {

using testing::CrowdRun;
using testing::open_ground;
using workloads::add_agent;
using workloads::add_body;

constexpr BodyDef idle_agent(Vec2 position) {
    return {.position = position, .shape = circle(0.5_fx), .max_speed = 2_fx};
}

// Runs for a while, and returns how far a body strays from the x axis.
Fixed widest_swerve(CrowdRun& run, size_t index, int ticks) {
    Fixed widest;
    for (int tick = 0; tick < ticks; ++tick, run.step()) widest = max(widest, abs(run.body(index).position.y));
    return widest;
}

int count_events(const World& world, EventType type) {
    return static_cast<int>(std::ranges::count(world.events(), type, &Event::type));
}

TEST(Manners, AnAgentLevelWithTheEndOfAWallGoesNoDeeper) {
    const std::array points{Vec2{0_fx, 0_fx}, Vec2{10_fx, 0_fx}};
    const std::array walls{WallDef{.points = points}};
    World world;
    ASSERT_TRUE(world.set_level({.walls = walls}));
    const BodyId agent = world.create(
        {.position = {10_fx, 0.5_fx}, .shape = circle(1_fx), .velocity = {-1_fx, -1_fx}, .max_speed = 2_fx});
    world.create(idle_agent({12_fx, 1_fx}));
    ASSERT_TRUE(world.go_to(agent, {5_fx, -5_fx}));
    Fixed clearance = 0.5_fx;
    for (int tick = 0; tick < 120; ++tick) {
        world.step();
        const Body body = world.body(agent);
        const Fixed now = distance(body.position, {clamp(body.position.x, 0_fx, 10_fx), 0_fx});
        ASSERT_GE(now, min(clearance, 1_fx));
        ASSERT_LE(length(body.velocity), 2_fx);
        clearance = now;
    }
}

TEST(Manners, IdleAgentsMadeOnOnePointSpreadWithinTheirSpeed) {
    formats::Scene scene = open_ground();
    for (int index = 0; index < 40; ++index) add_body(scene, idle_agent({3_fx, 4_fx}));
    CrowdRun run(scene);
    for (int tick = 0; tick < 900; ++tick) {
        run.step();
        for (size_t index = 0; index < run.size(); ++index) ASSERT_LE(length(run.body(index).velocity), 2_fx);
    }
    EXPECT_EQ(run.overlapping_pairs(), 0);
    EXPECT_TRUE(run.is_everyone_still());
    for (size_t index = 0; index < run.size(); ++index)
        EXPECT_LT(distance(run.body(index).position, {3_fx, 4_fx}), 8_fx);
}

TEST(Manners, AGroupPacksRoundOnePointAndComesToRest) {
    for (const auto& [count, scale] : {std::pair(200, 1), std::pair(200, 32), std::pair(3, 1), std::pair(12, 1)}) {
        formats::Scene scene = count == 3 ? workloads::ring(3) : workloads::plaza(count);
        const Vec2 goal = count == 3 ? Vec2{} : Vec2{60_fx, 10_fx};
        for (formats::SceneBody& body : scene.bodies) body.goal = goal;
        CrowdRun run(workloads::scaled(scene, Fixed::from_int(scale)));
        int arrivals = 0;
        for (int tick = 0; tick < 1800; ++tick, run.step()) arrivals += count_events(run.world(), EventType::arrived);
        EXPECT_EQ(run.tally().arrived, count);
        EXPECT_EQ(arrivals, count);
        EXPECT_EQ(run.overlapping_pairs(), 0);
        for (int tick = 0; tick < 60; ++tick, run.step()) ASSERT_TRUE(run.is_everyone_still()) << count;
        // The tightest disc that holds them has a radius of 0.53 times the root of their number. A pack trails toward
        // where it came from.
        const Fixed bound = (sqrt(Fixed::from_int(count)) * 1.15_fx) * scale;
        for (size_t index = 0; index < run.size(); ++index)
            ASSERT_LT(distance(run.body(index).position, goal * scale), bound) << count;
    }
}

TEST(Manners, IdleAndArrivedAgentsMakeWayAndGoBack) {
    for (const bool has_goal : {false, true}) {
        formats::Scene scene = open_ground();
        add_agent(scene, {-6_fx, 0_fx}, {6_fx, 0_fx});
        add_body(scene, idle_agent({0_fx, 0.125_fx}));
        if (has_goal) scene.bodies[1].goal = scene.bodies[1].def.position;
        CrowdRun run(scene);
        EXPECT_GT(widest_swerve(run, 1, 300), 0.25_fx);
        EXPECT_EQ(run.body(0).position, (Vec2{6_fx, 0_fx}));
        EXPECT_EQ(run.body(1).position, scene.bodies[1].def.position);
        EXPECT_EQ(run.world().order_status(run.id(1)).value(), has_goal ? OrderStatus::arrived : OrderStatus::idle);
    }
}

TEST(Manners, HoldingAndHostileAgentsNeverYield) {
    for (const bool is_hostile : {false, true}) {
        formats::Scene scene = open_ground();
        add_agent(scene, {-8_fx, 0_fx}, {8_fx, 0_fx});
        for (int row = -1; row <= 1; ++row) {
            add_body(scene, idle_agent({0_fx, 1.25_fx * row}));
            scene.bodies.back().def.manners.team = is_hostile ? 1 : 0;
        }
        CrowdRun run(scene);
        for (size_t index = 1; index < run.size() && !is_hostile; ++index) ASSERT_TRUE(run.world().hold(run.id(index)));
        for (int tick = 0; tick < 600; ++tick, run.step()) {
            for (size_t index = 1; index < run.size(); ++index)
                ASSERT_EQ(run.body(index).position, scene.bodies[index].def.position);
        }
        EXPECT_TRUE(run.is_everyone_at_their_goal());
    }
}

TEST(Manners, TheLowerPriorityDoesTheGivingWay) {
    formats::Scene scene = open_ground();
    add_agent(scene, {-8_fx, 0_fx}, {8_fx, 0_fx});
    add_agent(scene, {8_fx, 0_fx}, {-8_fx, 0_fx});
    scene.bodies[0].def.manners.priority = 1;
    CrowdRun first(scene);
    CrowdRun second(scene);
    EXPECT_LT(widest_swerve(first, 0, 300), 0.1_fx);
    EXPECT_GT(widest_swerve(second, 1, 300), 0.9_fx);
    EXPECT_EQ(first.world().set_manners(first.id(0), {.priority = 8}).message(), "priority is 8, and must be 0 to 7");
}

TEST(Manners, AgentsDodgeABodyThatDoesNotCooperate) {
    for (const Shape& shape : {circle(0.5_fx), circle(4_fx), box(1_fx, 1_fx)}) {
        formats::Scene scene = open_ground();
        add_agent(scene, {-12_fx, 0_fx}, {12_fx, 0_fx});
        add_body(scene, {.position = {12_fx, 0.25_fx}, .shape = shape, .drive = Vec2{-0.9375_fx, 0_fx}});
        CrowdRun run(scene);
        run.step(640);
        EXPECT_TRUE(run.is_everyone_at_their_goal());
        EXPECT_LT(distance(run.body(1).position, {-8_fx, 0.25_fx}), 0.1_fx) << "the agent got in its way";
    }
}

TEST(Manners, AgentsPassThroughWhatTheirLayersIgnore) {
    formats::Scene scene = open_ground();
    add_agent(scene, {-8_fx, 0_fx}, {8_fx, 0_fx});
    add_agent(scene, {8_fx, 0_fx}, {-8_fx, 0_fx});
    add_agent(scene, {0_fx, 40_fx}, {0_fx, 41_fx});
    scene.bodies[1].def.layer = 2;
    scene.bodies[0].def.collides_with = 1;
    CrowdRun run(scene);
    EXPECT_EQ(widest_swerve(run, 0, 300), 0_fx);
}

TEST(Manners, AgentsPassThroughThoseThatRulesExceptAndAvoidTheRest) {
    for (const bool is_by_pair : {false, true}) {
        formats::Scene scene = open_ground();
        add_agent(scene, {-8_fx, 0_fx}, {24_fx, 0_fx});
        add_agent(scene, {8_fx, 0_fx}, {-8_fx, 0_fx});
        add_body(scene, {.position = {16_fx, 0_fx}, .shape = circle(0.5_fx)});
        scene.bodies[1].def.layer = 2;
        CrowdRun run(scene);
        // A rule for one of the two holds for both.
        ASSERT_TRUE(is_by_pair ? run.world().set_ignored(run.id(0), run.id(1))
                               : run.world().set_response(Layers{2}, Layers{1}, Response::cross));
        EXPECT_EQ(widest_swerve(run, 0, 240), 0_fx);
        EXPECT_EQ(run.body(1).position.y, 0_fx);
        while (run.body(0).position.x < 14.5_fx) run.step();
        EXPECT_GT(abs(run.body(0).position.y), 0.1_fx);
    }
}

TEST(Manners, MixedSizesSpeedsAndShapesCrossARing) {
    formats::Scene scene = workloads::scaled(workloads::ring(24), 3_fx);
    const std::array shapes{circle(0.1_fx), circle(0.5_fx), box(0.6_fx, 0.6_fx), capsule(0.4_fx, 0.5_fx), circle(1_fx)};
    for (size_t index = 0; index < scene.bodies.size(); ++index) {
        BodyDef& def = scene.bodies[index].def;
        def.shape = index == 0 ? circle(6_fx) : shapes[index % shapes.size()];
        def.max_speed = 2_fx + Fixed::from_int(index % 3);
        def.max_acceleration = 3_fx;
    }
    CrowdRun run(scene);
    EXPECT_LE(run.ticks_until_all_arrive(1800, 1), 1800);
}

TEST(Manners, AvoidanceKeepsToTheLimits) {
    formats::Scene scene = open_ground();
    add_agent(scene, {-8_fx, 0_fx}, {8_fx, 0_fx});
    add_agent(scene, {0_fx, -8_fx}, {0_fx, 8_fx});
    for (formats::SceneBody& body : scene.bodies) body.def.max_acceleration = 1.5_fx;
    CrowdRun run(scene);
    for (int tick = 0; tick < 450; ++tick) {
        const Vec2 before = run.body(0).velocity;
        run.step();
        ASSERT_LE(length(run.body(0).velocity), 2_fx);
        ASSERT_LE(length(run.body(0).velocity - before), 1.5_fx / 30 + Fixed::from_raw(1));
    }
    EXPECT_TRUE(run.is_everyone_at_their_goal());
}

TEST(Manners, AnAgentThatIsWalledInByBodiesSaysSoOnce) {
    formats::Scene scene = open_ground();
    add_agent(scene, {}, {20_fx, 0_fx});
    for (uint32_t index = 0; index < 8; ++index)
        add_body(scene, {.position = direction(Angle::from_raw(index << 29)) * 1.5_fx, .shape = circle(0.5_fx)});
    CrowdRun run(scene);
    int reports = 0;
    for (int tick = 0; tick < 900; ++tick, run.step()) reports += count_events(run.world(), EventType::stuck);
    EXPECT_EQ(reports, 1);
    EXPECT_EQ(run.world().order_status(run.id(0)).value(), OrderStatus::stuck);
    EXPECT_EQ(run.tally().arrived, 0);

    for (size_t index = 1; index < run.size(); ++index) run.world().destroy(run.id(index));
    run.step(400);
    EXPECT_EQ(run.world().order_status(run.id(0)).value(), OrderStatus::arrived);
}

TEST(Manners, AgentsWhoseGoalsOverlapSettleSideBySide) {
    formats::Scene scene = workloads::plaza(6);
    for (int index = 0; index < 6; ++index)
        scene.bodies[static_cast<size_t>(index)].goal = Vec2{20_fx + 0.125_fx * index, 3_fx};
    CrowdRun run(scene);
    run.step(900);
    EXPECT_EQ(run.tally().arrived, 6);
    EXPECT_TRUE(run.is_everyone_still());
}

}  // namespace
}  // namespace fixstep
