#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "navigate/stage.hpp"
#include "workloads.hpp"

namespace fixstep {
namespace {

using namespace testing;
using ::testing::HasSubstr;

/// Two rooms, with a gap at the bottom of the wall between them.
Drawing rooms() { return Drawing(30, 20).fill(15, 0, 1, 17); }

TEST(Orders, GoToEndsExactlyOnTheGoalWithOneEvent) {
    Stage stage(rooms());
    const BodyId agent = stage.ghost(middle_of(3, 3));
    EXPECT_EQ(stage.state(agent), OrderStatus::idle);
    ASSERT_TRUE(stage.go_to(agent, {26.2_fx, 2.7_fx}).ok());
    EXPECT_EQ(stage.state(agent), OrderStatus::moving);
    stage.run(1);
    std::array<Vec2, 5> points{};
    ASSERT_EQ(stage.waypoints(agent, points).value(), 4);
    EXPECT_LT(distance(points[0], middle_of(14, 17)), 0.5_fx);
    EXPECT_EQ(points[1], middle_of(16, 17));

    EXPECT_LT(stage.settle(agent), 420);
    stage.run(60);
    EXPECT_EQ(stage.position(agent), (Vec2{26.2_fx, 2.7_fx}));
    EXPECT_EQ(stage.state(agent), OrderStatus::arrived);
    EXPECT_EQ(stage.count(EventType::arrived), 1);
}

TEST(Orders, AnUnreachableGoalIsKnownOnTheFirstTickAndReachedWhenADoorOpens) {
    Stage stage(rooms().fill(15, 0, 1, 20));
    const BodyId agent = stage.ghost(middle_of(3, 3));
    ASSERT_TRUE(stage.go_to(agent, middle_of(25, 9)).ok());
    stage.run(1);
    EXPECT_EQ(stage.state(agent), OrderStatus::blocked);
    EXPECT_EQ(stage.count(EventType::blocked), 1);
    stage.run(600);
    EXPECT_EQ(stage.state(agent), OrderStatus::stopped_short);
    EXPECT_LT(distance(stage.position(agent), {14.6_fx, 9.5_fx}), 0.001_fx);

    ASSERT_TRUE(stage.set_tile(2, 2, rock).ok());
    stage.run(5);
    EXPECT_EQ(stage.state(agent), OrderStatus::stopped_short);
    ASSERT_TRUE(stage.set_tile(15, 1, grass).ok());
    stage.settle(agent);
    EXPECT_EQ(stage.state(agent), OrderStatus::arrived);
    EXPECT_LE(distance(stage.position(agent), middle_of(25, 9)), 0.4_fx);
    EXPECT_EQ(stage.count(EventType::blocked), 1);
    EXPECT_EQ(stage.count(EventType::arrived), 1);
    EXPECT_EQ(stage.count(EventType::stuck), 0);
}

TEST(Orders, AnAgentTakesADoorThatOpensAndGivesUpOneThatCloses) {
    const auto ticks_with = [](bool starts_open, bool ends_open) {
        Stage stage(rooms().fill(15, 3, 1, 1, starts_open ? grass : rock));
        const BodyId agent = stage.ghost(middle_of(3, 3));
        EXPECT_TRUE(stage.go_to(agent, middle_of(26, 2)).ok());
        stage.run(20);
        EXPECT_TRUE(stage.set_tile(15, 3, ends_open ? grass : rock).ok());
        const int ticks = stage.settle(agent);
        EXPECT_EQ(stage.state(agent), OrderStatus::arrived);
        return ticks;
    };
    EXPECT_LT(ticks_with(false, true), ticks_with(true, true) + 30);
    EXPECT_LT(ticks_with(true, false), ticks_with(false, false) + 30);
    EXPECT_GT(ticks_with(false, false), ticks_with(true, true) + 100);
}

TEST(Orders, AnAgentGoesRoundAWallThatIsAddedToAnEmptyLevel) {
    Stage stage(LevelDef{});
    const BodyId agent = stage.ghost({});
    ASSERT_TRUE(stage.go_to(agent, {30_fx, 0_fx}).ok());
    stage.run(20);
    ASSERT_TRUE(stage.add_wall({{10_fx, 0_fx}, box(1_fx, 5_fx)}).ok());
    stage.run(20);
    ASSERT_TRUE(stage.add_wall({{20_fx, -3_fx}, box(1_fx, 15_fx)}).ok());
    EXPECT_LT(stage.settle(agent), 450);
    EXPECT_EQ(stage.state(agent), OrderStatus::arrived);
}

TEST(Orders, AnAgentThatIsPushedOffItsRouteFindsItAgain) {
    Stage stage(rooms().fill(3, 8, 8, 1).fill(10, 8, 1, 6).fill(3, 13, 8, 1));
    const BodyId agent = stage.ghost(middle_of(1, 3));
    ASSERT_TRUE(stage.go_to(agent, middle_of(26, 2)).ok());
    stage.run(1);
    // Into the pocket, whose mouth faces away from the goal.
    for (const auto& [velocity, ticks] : {std::pair{Vec2{0_fx, 15_fx}, 28}, {{15_fx, 0_fx}, 40}}) {
        ASSERT_TRUE(stage.set_drive(agent, velocity).ok());
        stage.run(ticks);
    }
    ASSERT_LT(distance(stage.position(agent), middle_of(9, 10)), 0.5_fx);
    ASSERT_TRUE(stage.set_drive(agent, {}).ok());
    EXPECT_LT(stage.settle(agent), 520);
    EXPECT_EQ(stage.state(agent), OrderStatus::arrived);

    ASSERT_TRUE(stage.teleport(agent, middle_of(9, 10)).ok());
    EXPECT_LT(stage.settle(agent), 520);
    EXPECT_LE(distance(stage.position(agent), middle_of(26, 2)), 0.4_fx);
}

TEST(Orders, AnAgentThatIsStuckInANarrowWayTakesAWideOne) {
    Stage stage(rooms().fill(15, 3, 1, 1, grass));
    const BodyId agent = stage.create({.position = middle_of(10, 3), .shape = circle(0.4_fx), .max_speed = 6_fx});
    ASSERT_TRUE(stage.hold(stage.create({.position = middle_of(15, 3), .shape = circle(0.4_fx)})).ok());
    ASSERT_TRUE(stage.go_to(agent, middle_of(20, 3)).ok());
    EXPECT_LT(stage.settle(agent), 1200);
    EXPECT_EQ(stage.state(agent), OrderStatus::arrived);
    EXPECT_EQ(stage.count(EventType::stuck), 1);
}

TEST(Orders, ABodyThatFitsExactlyGetsThroughADoor) {
    for (const Shape& shape : {circle(0.5_fx), box(0.5_fx, 0.5_fx), box(0.49_fx, 0.49_fx)}) {
        for (const Fixed speed : {2_fx, 6_fx, 40_fx}) {
            Stage stage(rooms().fill(15, 0, 2, 20).fill(15, 9, 2, 1, grass));
            const BodyId agent = stage.ghost({3.3_fx, 3.1_fx}, shape, speed);
            ASSERT_TRUE(stage.go_to(agent, middle_of(28, 9)).ok());
            stage.settle(agent, 1500);
            EXPECT_EQ(stage.state(agent), OrderStatus::arrived) << to_double(speed);
            EXPECT_EQ(stage.count(EventType::stuck), 0);
        }
    }
}

TEST(Orders, QueuedWaypointsAreTakenInOrderAndANewOrderDropsThem) {
    Stage stage(rooms());
    const BodyId agent = stage.ghost(middle_of(3, 3));
    const std::array stops{middle_of(10, 3), middle_of(20, 3), middle_of(3, 18)};
    for (const Vec2 stop : stops) ASSERT_TRUE(stage.go_to(agent, stop, When::queued).ok());
    EXPECT_EQ(stage.queued_orders(agent).value(), 2);
    stage.settle(agent);
    ASSERT_EQ(stage.seen.size(), 3);
    for (size_t index = 0; index < 3; ++index) EXPECT_LE(distance(stage.seen[index].point, stops[index]), 0.41_fx);

    for (const Vec2 stop : stops) ASSERT_TRUE(stage.go_to(agent, stop, When::queued).ok());
    ASSERT_TRUE(stage.go_to(agent, middle_of(5, 18)).ok());
    EXPECT_EQ(stage.queued_orders(agent).value(), 0);
    EXPECT_LT(stage.settle(agent), 60);
}

TEST(Orders, StopBrakesAndLetsGoButHoldStandsItsGround) {
    for (const bool holds : {false, true}) {
        Stage stage(rooms());
        const BodyId agent = stage.ghost(middle_of(1, 3));
        ASSERT_TRUE(stage.go_to(agent, middle_of(14, 3)).ok());
        ASSERT_TRUE(stage.go_to(agent, middle_of(1, 9), When::queued).ok());
        stage.run(30);
        ASSERT_TRUE((holds ? stage.hold(agent) : stage.stop(agent)).ok());
        EXPECT_EQ(stage.state(agent), holds ? OrderStatus::holding : OrderStatus::idle);
        stage.run(20);
        EXPECT_EQ(stage.body(agent)->velocity, Vec2{});
        EXPECT_LT(stage.position(agent).x, 5_fx);
        ASSERT_TRUE(stage.set_velocity(agent, {0_fx, 2_fx}).ok());
        stage.run(20);
        EXPECT_EQ(stage.body(agent)->velocity, (Vec2{0_fx, holds ? 0_fx : 2_fx}));
    }
}

TEST(Orders, GoToNearestGoesByRouteAndNotAsTheCrowFlies) {
    Stage stage(rooms().fill(0, 6, 4, 1).fill(3, 0, 1, 6));
    const BodyId agent = stage.ghost(middle_of(13, 2));
    // Behind the wall, walled in, and far but open.
    const std::array goals{middle_of(17, 2), middle_of(1, 2), middle_of(2, 15)};
    ASSERT_TRUE(stage.go_to_nearest(agent, goals).ok());
    stage.settle(agent);
    EXPECT_LE(distance(stage.position(agent), goals[2]), 0.4_fx);
    ASSERT_TRUE(stage.set_tile(15, 14, grass).ok());
    ASSERT_TRUE(stage.go_to_nearest(agent, std::span(goals).first(2)).ok());
    stage.settle(agent);
    EXPECT_LE(distance(stage.position(agent), goals[0]), 0.4_fx);
    EXPECT_EQ(stage.count(EventType::blocked), 0);
}

TEST(Orders, ApproachCatchesAMovingBodyBehindAWall) {
    for (const Fixed range : {0_fx, 0.5_fx, 3_fx}) {
        Stage stage(rooms());
        const BodyId hunter = stage.create({.position = middle_of(3, 3), .shape = circle(0.4_fx), .max_speed = 6_fx});
        const BodyId prey =
            stage.create({.position = middle_of(28, 19), .shape = circle(0.5_fx), .drive = Vec2{0_fx, -2_fx}});
        ASSERT_TRUE(stage.approach(hunter, prey, range).ok());
        EXPECT_LT(stage.settle(hunter), 600);
        EXPECT_EQ(stage.state(hunter), OrderStatus::arrived);
        const Fixed gap = distance(stage.position(hunter), stage.position(prey)) - 0.9_fx;
        EXPECT_LE(gap, range + 0.1_fx);
        EXPECT_GE(gap, range - 0.5_fx);
        stage.run(60);
        EXPECT_EQ(stage.count(EventType::arrived), 1);
    }
}

TEST(Orders, ThirtyAttackersSurroundOneTarget) {
    Stage stage(LevelDef{}, {.tick_rate = 30});
    const Vec2 centre{30_fx, 5_fx};
    const BodyId target = stage.create({.position = centre, .shape = circle(1_fx)});
    ASSERT_TRUE(stage.hold(target).ok());
    std::vector<BodyId> attackers;
    for (const formats::SceneBody& body : workloads::plaza(30, 1).bodies) {
        attackers.push_back(stage.create(body.def));
        ASSERT_TRUE(stage.approach(attackers.back(), target, 3_fx).ok());
    }
    stage.run(1200);
    std::array<int, 4> quarters{};
    for (const BodyId attacker : attackers) {
        const Vec2 way = stage.position(attacker) - centre;
        EXPECT_LE(length(way), 4.501_fx);
        ++quarters[(way.x < 0_fx ? 1 : 0) + (way.y < 0_fx ? 2 : 0)];
    }
    EXPECT_THAT(quarters, ::testing::Each(::testing::Ge(3)));
    EXPECT_EQ(stage.count(EventType::arrived), 30);
}

TEST(Orders, AttackersWhoArePushedOutOfRangeFindOtherPlaces) {
    for (uint32_t seed = 2; seed < 12; ++seed) {
        Stage stage(LevelDef{}, {.tick_rate = 30});
        const BodyId target = stage.create({.position = {30_fx, 5_fx}, .shape = circle(1_fx)});
        std::vector<BodyId> attackers;
        for (const formats::SceneBody& body : workloads::plaza(30, seed).bodies) {
            attackers.push_back(stage.create(body.def));
            ASSERT_TRUE(stage.approach(attackers.back(), target, 3_fx).ok());
        }
        stage.run(1200);
        for (const BodyId attacker : attackers)
            EXPECT_LE(distance(stage.position(attacker), stage.position(target)), 4.501_fx) << "seed " << seed;
    }
}

TEST(Orders, ALostTargetEndsTheOrderAndTheNextBegins) {
    Stage stage(rooms());
    const BodyId agent = stage.ghost(middle_of(3, 3));
    const BodyId prey = stage.ghost(middle_of(28, 3));
    const WallId hut = stage.add_wall({{25_fx, 12_fx}, box(1_fx, 1_fx)});
    ASSERT_TRUE(stage.approach(agent, prey, 1_fx).ok());
    ASSERT_TRUE(stage.approach(agent, hut, 1_fx, When::queued).ok());
    stage.run(30);
    ASSERT_TRUE(stage.destroy(prey).ok());
    stage.run(30);
    EXPECT_EQ(stage.state(agent), OrderStatus::moving);
    ASSERT_TRUE(stage.remove_wall(hut).ok());
    stage.run(30);
    EXPECT_EQ(stage.state(agent), OrderStatus::idle);
    ASSERT_EQ(stage.seen.size(), 2);
    EXPECT_EQ(stage.count(EventType::target_lost), 2);
    EXPECT_EQ(stage.seen[0].other.body(), prey);
    EXPECT_EQ(stage.seen[1].other.wall(), hut);
}

TEST(Orders, ApproachFindsTheSideOfABuildingThatCanBeReached) {
    // The side that faces the agent is behind a thick wall.
    Stage stage(rooms().fill(13, 0, 3, 17).fill(16, 2, 4, 4));
    const BodyId agent = stage.ghost(middle_of(9, 3));
    ASSERT_TRUE(stage.approach(agent, Bounds{{16_fx, 2_fx}, {20_fx, 6_fx}}, 0.5_fx).ok());
    stage.settle(agent);
    EXPECT_EQ(stage.state(agent), OrderStatus::arrived);
    EXPECT_NEAR(to_double(stage.position(agent).y), 6.8, 0.15);

    const std::array<Vec2, 3> corners{{{2_fx, 2_fx}, {9_fx, 2_fx}, {2_fx, 9_fx}}};
    ASSERT_TRUE(stage.approach(agent, stage.add_wall({.points = corners}).value(), 1_fx).ok());
    stage.settle(agent);
    EXPECT_TRUE(overlaps(circle(1.41_fx), stage.position(agent), corners).value());
    EXPECT_FALSE(overlaps(circle(1.1_fx), stage.position(agent), corners).value());
    EXPECT_EQ(stage.count(EventType::blocked), 0);
}

TEST(Orders, AChangeOfClassOrCostGivesANewRoute) {
    Stage stage(Drawing(30, 20).fill(15, 0, 1, 20, water));
    const BodyId agent = stage.ghost(middle_of(3, 3));
    ASSERT_TRUE(stage.set_terrain_cost(2, water, impassable).ok());
    ASSERT_TRUE(stage.set_movement_class(agent, 2).ok());
    ASSERT_TRUE(stage.stop(agent).ok());
    ASSERT_TRUE(stage.go_to(agent, middle_of(26, 3)).ok());
    stage.settle(agent);
    EXPECT_EQ(stage.state(agent), OrderStatus::stopped_short);
    ASSERT_TRUE(stage.set_terrain_cost(2, water, 5_fx).ok());
    stage.settle(agent);
    EXPECT_EQ(stage.state(agent), OrderStatus::arrived);
}

TEST(Orders, ARefusedOrderNamesItsCauseAndChangesNothing) {
    Stage stage(rooms(), {.navigation = {.max_orders = 2, .max_goal_lists = 1}});
    const BodyId agent = stage.ghost(middle_of(3, 3));
    const BodyId other = stage.ghost(middle_of(5, 3));
    const std::array goals{middle_of(1, 1), middle_of(2, 2)};
    ASSERT_TRUE(stage.go_to_nearest(agent, goals).ok());
    const uint64_t one_order = stage.hash();
    EXPECT_THAT(stage.go_to_nearest(other, std::span(goals).first(1)).message(), HasSubstr("max_goal_lists is 1"));
    EXPECT_EQ(stage.hash(), one_order);
    ASSERT_TRUE(stage.go_to_nearest(agent, std::span(goals).first(1)).ok());
    ASSERT_TRUE(stage.go_to(agent, goals[1], When::queued).ok());

    const uint64_t before = stage.hash();
    EXPECT_THAT(stage.go_to(agent, goals[0], When::queued).message(), HasSubstr("max_orders is 2"));
    EXPECT_THAT(stage.approach(other, agent, 1_fx).message(), HasSubstr("max_orders is 2"));
    EXPECT_THAT(stage.go_to(agent, {0_fx, -32001_fx}).message(), HasSubstr("-32001"));
    EXPECT_THAT(stage.go_to_nearest(agent, {}).message(), HasSubstr("0 goals"));
    EXPECT_THAT(stage.approach(agent, agent, 1_fx).message(), HasSubstr("itself"));
    EXPECT_THAT(stage.approach(agent, other, -1_fx).message(), HasSubstr("range is -1"));
    EXPECT_THAT(stage.approach(agent, Bounds{goals[1], goals[0]}, 1_fx).message(), HasSubstr("low corner"));
    EXPECT_EQ(stage.approach(agent, WallId{}, 1_fx).error(), Error::stale_id);
    EXPECT_EQ(stage.hold(BodyId{}).error(), Error::stale_id);
    EXPECT_THAT(stage.set_movement_class(agent, 4).message(), HasSubstr("no movement class 4"));
    EXPECT_THAT(stage.set_terrain_cost(1, 0, 32_fx).message(), HasSubstr("cost is 32"));
    EXPECT_EQ(stage.hash(), before);

    // A destroyed agent gives its orders back.
    ASSERT_TRUE(stage.destroy(agent).ok());
    EXPECT_TRUE(stage.go_to_nearest(other, goals).ok());
    EXPECT_THAT(World({.navigation = {.work_per_tick = 0}}).status().message(), HasSubstr("work_per_tick is 0"));
}

}  // namespace
}  // namespace fixstep
