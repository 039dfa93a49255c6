#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "navigate/grid_oracle.hpp"

namespace fixstep {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::no_path;
using testing::PlainGrid;

PathGrid loaded(const PlainGrid& plain) {
    PathGrid grid;
    EXPECT_TRUE(grid.load(plain.def()).ok());
    return grid;
}

std::vector<Cell> path_of(PathGrid& grid, Cell from, Cell to, bool is_taut = false) {
    std::vector<Cell> points(20000);
    points.resize((is_taut ? grid.find_taut_path(from, to, points) : grid.find_path(from, to, points))->point_count);
    return points;
}

/// Checks paths from one cell to several against Dijkstra's costs.
void check_paths(PathGrid& grid, const PlainGrid& plain, std::mt19937& random, double tolerance) {
    const Cell from = plain.any_cell(random);
    const std::vector<double> best = plain.dijkstra({&from, 1});
    for (int count = 0; count < 12; ++count) {
        const Cell to = plain.any_cell(random);
        const double expected = best[plain.index(to)];
        const std::vector<Cell> points = path_of(grid, from, to);
        ASSERT_EQ(grid.connects(from, to).value(), expected != no_path);
        ASSERT_EQ(points.empty(), expected == no_path);
        if (points.empty()) continue;
        ASSERT_TRUE(points.front() == from && points.back() == to);
        ASSERT_NEAR(plain.cost_along(points), expected, 1e-9 + expected * tolerance);
        if (tolerance == 0) {
            ASSERT_NEAR(to_double(grid.find_path(from, to)->length), expected, 1e-6);
        }
    }
}

void check_edited_grids(uint32_t seed, int grids, bool has_costs) {
    std::mt19937 random(seed);
    for (int count = 0; count < grids; ++count) {
        PlainGrid plain = PlainGrid::random(random, count % 8 == 0 ? 140 : 48, has_costs);
        PathGrid grid = loaded(plain);
        for (int round = 0; round < 6; ++round) {
            SCOPED_TRACE("grid " + std::to_string(count) + ", round " + std::to_string(round));
            ASSERT_NO_FATAL_FAILURE(check_paths(grid, plain, random, has_costs ? 1e-4 : 0));
            for (auto edits = 1 + random() % 30; edits > 0; --edits) {
                const Cell cell = plain.any_cell(random);
                plain.costs[plain.index(cell)] = PlainGrid::any_cost(random, has_costs);
                ASSERT_TRUE(grid.set_cost(cell, plain.costs[plain.index(cell)]).ok());
            }
            if (round % 2 == 0) grid.prepare();
        }
        // Not merely as short as on a fresh grid, but the very same path.
        PathGrid fresh = loaded(plain);
        for (int pair = 0; pair < 10; ++pair) {
            const Cell from = plain.any_cell(random);
            const Cell to = plain.any_cell(random);
            ASSERT_EQ(path_of(grid, from, to), path_of(fresh, from, to));
        }
    }
}

TEST(PathGrid, GoesRoundACornerAndNeverBetweenTwo) {
    PathGrid grid = loaded(PlainGrid::drawn({".#", ".."}));
    EXPECT_EQ(grid.find_path({0, 0}, {1, 1})->length, 2_wide);
    EXPECT_THAT(path_of(grid, {0, 0}, {1, 1}), ElementsAre(Cell{0, 0}, Cell{0, 1}, Cell{1, 1}));
    ASSERT_TRUE(grid.set_cost({0, 1}, impassable).ok());
    EXPECT_FALSE(grid.find_path({0, 0}, {1, 1}).value());
}

TEST(PathGrid, CrossesOpenGroundByTheOctileDistance) {
    PathGrid grid;
    ASSERT_TRUE(grid.load({10, 5}).ok());
    EXPECT_NEAR(to_double(grid.find_path({0, 0}, {9, 4})->length), 10.657, 0.0005);
    EXPECT_NEAR(to_double(grid.find_taut_path({0, 0}, {9, 4})->length), std::hypot(9, 4), 0.0001);
    EXPECT_THAT(path_of(grid, {3, 3}, {3, 3}), ElementsAre(Cell{3, 3}));
}

TEST(PathGrid, MatchesDijkstraOnRandomEditedGrids) { check_edited_grids(1, 400, false); }
TEST(PathGrid, MatchesDijkstraOnRandomEditedGridsWithCosts) { check_edited_grids(2, 150, true); }

TEST(PathGrid, StaysRightThroughManyEditsOfOneGrid) {
    std::mt19937 random(3);
    PlainGrid plain{70, 70, std::vector<Fixed>(4900, 1_fx)};
    PathGrid grid = loaded(plain);
    for (int edit = 0; edit < 6000; ++edit) {
        const Cell cell = plain.any_cell(random);
        plain.costs[plain.index(cell)] = random() % 100 < static_cast<unsigned>(edit / 100) ? impassable : 1_fx;
        ASSERT_TRUE(grid.set_cost(cell, plain.costs[plain.index(cell)]).ok());
        if (edit % 3 == 0) grid.prepare();
        if (edit % 40 == 0) {
            ASSERT_NO_FATAL_FAILURE(check_paths(grid, plain, random, 0));
        }
    }
}

TEST(PathGrid, StaysRightPastTheLastRunNumber) {
    PathGrid grid = loaded(PlainGrid::drawn({"....", ".##.", "...."}));
    for (int run = 0; run < 140000; ++run) {
        ASSERT_EQ(grid.find_path({0, 1}, run % 1000 == 0 ? Cell{3, 1} : Cell{0, 0})->length,
                  run % 1000 == 0 ? 5_wide : 1_wide);
    }
}

TEST(PathGrid, CrossesTheLongestSide) {
    PathGrid grid;
    ASSERT_TRUE(grid.load({32768, 3}).ok());
    ASSERT_TRUE(grid.set_cost({20000, 1}, impassable).ok());
    EXPECT_NEAR(to_double(grid.find_path({0, 1}, {32767, 1})->length), 32765 + 2 * std::sqrt(2), 1e-6);
    EXPECT_THAT(path_of(grid, {0, 1}, {32767, 1}, true), ::testing::SizeIs(4));
    EXPECT_TRUE(grid.is_line_open({32767, 0}, {0, 0}).value());
    EXPECT_FALSE(grid.is_line_open({32767, 2}, {0, 0}).value());
}

TEST(PathGrid, FindsTheNearestReachableCell) {
    std::mt19937 random(4);
    for (int count = 0; count < 600; ++count) {
        const PlainGrid plain = PlainGrid::random(random, 110, false);
        PathGrid grid = loaded(plain);
        const Cell from = plain.any_cell(random);
        const Cell goal = plain.any_cell(random);
        if (!plain.is_open(from)) continue;
        const std::vector<double> best = plain.dijkstra({&from, 1});
        const auto gap = [&](Cell cell) { return std::hypot(cell.x - goal.x, cell.y - goal.y); };
        double least = no_path;
        for (int index = 0; index < plain.columns * plain.rows; ++index) {
            if (best[index] != no_path) least = std::min(least, gap({index % plain.columns, index / plain.columns}));
        }
        const Cell found = grid.nearest_reachable(from, goal);
        ASSERT_NE(best[plain.index(found)], no_path);
        ASSERT_DOUBLE_EQ(gap(found), least);
    }
}

TEST(PathGrid, LinesOfSightAreExact) {
    std::mt19937 random(5);
    int open_count = 0;
    for (int count = 0; count < 300; ++count) {
        const PlainGrid plain = PlainGrid::random(random, count % 2 == 0 ? 12 : 90, false);
        const PathGrid grid = loaded(plain);
        for (int line = 0; line < 300; ++line) {
            const Cell from = plain.any_cell(random);
            const Cell to = plain.any_cell(random);
            ASSERT_EQ(grid.is_line_open(from, to).value(), plain.is_line_open(from, to));
            open_count += plain.is_line_open(from, to) ? 1 : 0;
        }
    }
    EXPECT_GT(open_count, 5000);
}

/// Whether a closed cell touches a bend on its inside, so that the line cannot be pulled any shorter there.
bool is_held(const PlainGrid& plain, Cell from, Cell bend, Cell to) {
    const auto cross = [](Cell a, Cell b) { return a.x * b.y - a.y * b.x; };
    const int turn = cross(bend - from, to - bend);
    for (const Cell side : {Cell{1, 1}, Cell{1, -1}, Cell{-1, 1}, Cell{-1, -1}}) {
        const bool is_inside =
            int64_t{turn} * cross(bend - from, side) > 0 && int64_t{turn} * cross(to - bend, side) > 0;
        if (is_inside && !plain.is_open(bend + side)) return true;
    }
    return false;
}

TEST(PathGrid, TautPathsAreOpenAndBendOnlyRoundCorners) {
    std::mt19937 random(6);
    int bends = 0;
    for (int count = 0; count < 500; ++count) {
        const bool has_costs = count % 5 == 0;
        const PlainGrid plain = PlainGrid::random(random, 120, has_costs);
        PathGrid grid = loaded(plain);
        for (int pair = 0; pair < 20; ++pair) {
            const Cell from = plain.any_cell(random);
            const Cell to = plain.any_cell(random);
            const std::vector<Cell> points = path_of(grid, from, to, true);
            ASSERT_EQ(!points.empty(), grid.connects(from, to).value());
            if (points.empty()) continue;
            ASSERT_TRUE(points.front() == from && points.back() == to);
            ASSERT_LE(grid.find_taut_path(from, to)->length, grid.find_path(from, to)->length + 0.0001_wide);
            for (size_t leg = 1; leg < points.size(); ++leg)
                ASSERT_TRUE(plain.is_line_open(points[leg - 1], points[leg]));
            for (size_t leg = 2; leg < points.size() && !has_costs; ++leg, ++bends) {
                ASSERT_TRUE(is_held(plain, points[leg - 2], points[leg - 1], points[leg])) << count << " " << leg;
            }
        }
    }
    EXPECT_GT(bends, 10000);
}

TEST(PathGrid, ATautPathKeepsToARoad) {
    PathGrid grid = loaded(PlainGrid::drawn({".999999.", ".999999.", ".999999.", "........"}));
    for (const Cell cell : path_of(grid, {0, 0}, {7, 0}, true)) EXPECT_EQ(grid.cost(cell).value(), 1_fx);
    EXPECT_GT(grid.find_taut_path({0, 0}, {7, 0})->length, 11_wide);
}

TEST(PathGrid, AShortBufferGetsTheFirstPointsAndTheWholeCount) {
    PathGrid grid = loaded(PlainGrid::drawn({".#.", ".#.", "..."}));
    std::array<Cell, 2> points{};
    EXPECT_EQ(grid.find_path({0, 0}, {2, 0}, points)->point_count, 4);
    EXPECT_THAT(points, ElementsAre(Cell{0, 0}, Cell{0, 2}));
}

TEST(PathGrid, RefusesBadArgumentsAndStaysAsItWas) {
    PathGrid grid;
    EXPECT_THAT(grid.find_path({}, {}).status().message(), HasSubstr("column 0 is outside"));
    ASSERT_TRUE(grid.load({4, 3}).ok());
    const std::vector<Fixed> costs(5, 1_fx);
    EXPECT_THAT(grid.load({4, 3, costs}).message(), HasSubstr("needs 12 costs"));
    EXPECT_THAT(grid.load({0, 3}).message(), HasSubstr("has 0 cells"));
    EXPECT_THAT(grid.load({30000, 30000}).message(), HasSubstr("900000000"));
    EXPECT_THAT(grid.set_cost({1, 1}, 0_fx).message(), HasSubstr("the cost is 0"));
    EXPECT_THAT(grid.find_path({0, 0}, {1, 3}).status().message(), HasSubstr("row 3"));
    EXPECT_EQ(grid.find_path({0, 1}, {3, 1})->length, 3_wide);
}

TEST(PathGrid, TakesAtMost32BytesACellAndCanUseTheCallersBlock) {
    EXPECT_LE(PathGrid::memory_needed({512, 512}).value(), 32U * 512 * 512);
    std::vector<std::byte> block(PathGrid::memory_needed({40, 40}), std::byte{0xAB});
    PathGrid grid;
    EXPECT_FALSE(grid.load({40, 40}, std::span(block).first(block.size() - 1)).ok());
    ASSERT_TRUE(grid.load({40, 40}, block).ok());
    EXPECT_EQ(grid.find_path({0, 0}, {39, 0})->length, 39_wide);
}

}  // namespace
}  // namespace fixstep
