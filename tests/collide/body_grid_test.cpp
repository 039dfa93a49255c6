#include <gtest/gtest.h>

#include <random>
#include <set>

#include "world/engine.hpp"

namespace fixstep {
namespace {

// One tight group gets a bucket for each cell, a few far apart get pages, and an even scatter is searched.
TEST(BodyGrid, RunsHoldAllThatIsNearHoweverTheBodiesAreSpread) {
    for (uint32_t seed = 0; seed < 120; ++seed) {
        std::mt19937 random(seed);
        const auto within = [&](uint32_t side) {
            return Fixed::from_raw(static_cast<int32_t>(random() % (side << 16)));
        };
        const uint32_t ground = 20U << (seed % 10);
        std::vector<Vec2> groups(1 + random() % (seed % 3 == 0 ? 300 : 4));
        for (Vec2& group : groups) group = {within(ground), within(ground)};
        World world({.max_bodies = 600});
        std::vector<BodyId> made;
        for (uint32_t count = 21 + random() % 579; count > 0; --count) {
            const Vec2 position = groups[random() % groups.size()] + Vec2{within(12), within(12)};
            made.push_back(world.create({.position = position, .shape = circle(0.5_fx)}));
        }
        for (const BodyId body : made) {
            if (seed % 2 == 0 && random() % 10 == 0) world.destroy(body);
        }

        const Bodies& bodies = world.engine().bodies;
        const BodyGrid& grid = world.engine().sorted_grid();
        ASSERT_EQ(std::set(grid.slot, grid.slot + grid.count).size(), static_cast<size_t>(bodies.count));
        for (int32_t rank = 0; rank < grid.count; ++rank) {
            const Offset centre = bodies.position.offset(grid.slot[rank]);
            ASSERT_EQ(grid.rank_of(grid.slot[rank], centre), rank) << "seed " << seed;
            const int64_t reach = within(8).raw();
            const auto count_near = [&](int32_t begin, int32_t end) {
                return std::count_if(grid.slot + begin, grid.slot + end, [&](int32_t slot) {
                    return span_of(bodies.position.offset(slot) - centre) <= reach;
                });
            };
            std::ptrdiff_t found = 0;
            grid.for_each_run_near(rank, rank, reach,
                                   [&](int32_t begin, int32_t end) { found += count_near(begin, end); });
            ASSERT_EQ(found, count_near(0, grid.count)) << "seed " << seed;
        }
    }
}

}  // namespace
}  // namespace fixstep
