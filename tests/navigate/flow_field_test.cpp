#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "navigate/grid_oracle.hpp"

namespace fixstep {
namespace {

using testing::no_path;
using testing::PlainGrid;

void check_field(const PlainGrid& plain, const std::vector<Cell>& goals, std::mt19937& random) {
    PathGrid grid;
    FlowField field;
    ASSERT_TRUE(grid.load(plain.def()).ok());
    ASSERT_TRUE(field.build(grid, goals).ok());
    const std::vector<double> best = plain.dijkstra(goals);
    for (int index = 0; index < plain.columns * plain.rows; ++index) {
        const std::optional<Wide> cost = field.cost({index % plain.columns, index / plain.columns});
        ASSERT_EQ(cost.has_value(), best[index] != no_path);
        if (cost) {
            ASSERT_NEAR(to_double(*cost), best[index], 1e-6 + best[index] / 19000);
        }
    }
    // Waypoints lead to a goal by open legs.
    Cell at = plain.any_cell(random);
    ASSERT_EQ(field.waypoint(at).has_value(), best[plain.index(at)] != no_path);
    for (int legs = 0; field.waypoint(at) && best[plain.index(at)] > 0; ++legs) {
        ASSERT_LT(legs, 2000);
        ASSERT_TRUE(plain.is_line_open(at, *field.waypoint(at)));
        at = *field.waypoint(at);
    }
}

TEST(FlowField, MatchesDijkstraWithOneGoalOrSeveral) {
    std::mt19937 random(1);
    for (int count = 0; count < 600; ++count) {
        const PlainGrid plain = PlainGrid::random(random, 90, count % 3 == 0);
        std::vector<Cell> goals(1 + (count % 2 == 0 ? 0 : random() % 6));
        for (Cell& goal : goals) goal = plain.any_cell(random);
        ASSERT_NO_FATAL_FAILURE(check_field(plain, goals, random)) << count;
    }
}

TEST(FlowField, IsRightWithMoreGoalsThanItsQueueHolds) {
    std::mt19937 random(2);
    for (int count = 0; count < 60; ++count) {
        const PlainGrid plain = PlainGrid::random(random, 90, count % 2 == 0);
        std::vector<Cell> goals(plain.costs.size() / 10 + 1);
        for (Cell& goal : goals) goal = plain.any_cell(random);
        ASSERT_NO_FATAL_FAILURE(check_field(plain, goals, random)) << count;
    }
}

TEST(FlowField, PointsStraightAtTheGoalInOpenGround) {
    PathGrid grid;
    FlowField field;
    const Cell goal{20, 31};
    ASSERT_TRUE(grid.load({64, 64}).ok());
    ASSERT_TRUE(field.build(grid, {&goal, 1}).ok());
    for (Fixed y = 0.1_fx; y < 64_fx; y += 1.7_fx) {
        for (Fixed x = 0.2_fx; x < 64_fx; x += 1.3_fx) {
            ASSERT_EQ(field.direction({x, y}), normalize(Vec2{20.5_fx - x, 31.5_fx - y}));
        }
    }
    EXPECT_EQ(field.direction({-1_fx, 3_fx}), Vec2{});
}

TEST(FlowField, DescribesTheGridAsItWasUntilItIsBuiltAgain) {
    PathGrid grid;
    FlowField field;
    const Cell goal{4, 0};
    EXPECT_FALSE(field.cost(goal));
    ASSERT_TRUE(grid.load({5, 1}).ok());
    ASSERT_TRUE(field.build(grid, {&goal, 1}).ok());
    ASSERT_TRUE(grid.set_cost({2, 0}, impassable).ok());
    EXPECT_EQ(field.waypoint({0, 0}), goal);
    EXPECT_THAT(field.build(grid, {}).message(), ::testing::HasSubstr("at least one goal"));
    EXPECT_EQ(field.cost({0, 0}), 4_wide);
    ASSERT_TRUE(field.build(grid, {&goal, 1}).ok());
    EXPECT_FALSE(field.waypoint({0, 0}));
}

}  // namespace
}  // namespace fixstep
