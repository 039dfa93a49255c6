// What the public calls seldom reach: many goals at once, which also overfills the search's queue.

#include <gtest/gtest.h>

#include "navigate/grid_oracle.hpp"
#include "navigate/search.hpp"

namespace fixstep {
namespace {

using testing::PlainGrid;

struct Prepared {
    PreparedGrid grid;
    PathSearch search;
    std::vector<std::byte> block;

    Prepared(const PlainGrid& plain, int32_t jump_words) {
        const auto lay_out = [&](Arena arena) {
            grid.allocate(arena, GridCapacity::of({plain.columns, plain.rows}), true, jump_words);
            search.allocate(arena, GridCapacity::of({plain.columns, plain.rows}));
            return arena.size();
        };
        block.resize(lay_out(Arena()));
        lay_out(Arena(block.data()));
        grid.reset({plain.columns, plain.rows});
        for (int32_t index = 0; index < grid.cell_count(); ++index) {
            const Cell cell = grid.cell_at(index);
            grid.by_row.fill({cell, cell}, plain.is_open(cell));
            if (plain.is_open(cell)) grid.set_weight(cell, to_weight(plain.costs[index]));
        }
        grid.commit(grid.box());
        grid.prepare();
    }

    std::vector<Cell> path(Cell from, std::span<const Cell> goals) {
        search.run(grid, from, goals);
        std::vector<Cell> points{from};
        PathSearch::Trail trail(search, grid, from);
        while (const std::optional<Cell> cell = trail.next()) points.push_back(*cell);
        return points;
    }
};

TEST(PathSearch, FindsTheNearestOfManyGoalsWithTheSameWorkWhateverListsAreKept) {
    std::mt19937 random(1);
    int overfilled = 0;
    for (int count = 0; count < 400; ++count) {
        const PlainGrid plain = PlainGrid::random(random, 70, count % 3 == 0);
        const Cell from = plain.any_cell(random);
        const std::vector<double> best = plain.dijkstra({&from, 1});
        Prepared roomy(plain, 100000);
        std::vector<Cell> goals;
        double nearest = testing::no_path;
        for (int32_t index = 0; index < roomy.grid.cell_count(); ++index) {
            if (best[index] == testing::no_path || best[index] < 15 || random() % (count % 2 == 0 ? 2 : 200) != 0)
                continue;
            goals.push_back(roomy.grid.cell_at(index));
            nearest = std::min(nearest, best[index]);
        }
        if (goals.empty()) continue;
        overfilled += std::ssize(goals) > roomy.grid.cell_count() / 8 + 64 ? 1 : 0;

        const std::vector<Cell> path = roomy.path(from, goals);
        ASSERT_NE(std::ranges::find(goals, path.back()), goals.end());
        ASSERT_NEAR(plain.cost_along(path), nearest, nearest / 19000) << count;
        for (const int32_t jump_words : {0, 400}) {
            Prepared cramped(plain, jump_words);
            ASSERT_EQ(cramped.path(from, goals), path);
            ASSERT_EQ(cramped.search.work(), roomy.search.work());
        }
    }
    EXPECT_GT(overfilled, 30);
}

}  // namespace
}  // namespace fixstep
