// A crowd on a real game map. FIXSTEP_THOROUGH=10 sends 2,000 agents across brc202d instead.

#include <fixstep/formats/populate.hpp>

#include "support/crowds.hpp"
#include "support/files.hpp"
#include "support/random_level.hpp"

namespace fixstep {
namespace {

int bodies_in_tiles(const testing::CrowdRun& run, const formats::LevelDescription& level) {
    int count = 0;
    for (size_t index = 0; index < run.size(); ++index) {
        const Body body = run.body(index);
        for (int32_t corner = 0; corner < 4; ++corner) {
            const int32_t column = floor_to_int(body.position.x - 0.5_fx) + corner % 2;
            const int32_t row = floor_to_int(body.position.y - 0.5_fx) + corner / 2;
            const bool is_outside = column < 0 || row < 0 || column >= level.columns || row >= level.rows;
            if (!is_outside && level.kinds[level.cells[static_cast<size_t>(row * level.columns + column)]].kind.form ==
                                   TileForm::empty)
                continue;
            const oracle::Solid tile =
                oracle::placed(box(0.5_fx, 0.5_fx), {1_fx * column + 0.5_fx, 1_fx * row + 0.5_fx});
            count += oracle::overlap(oracle::placed(body.shape, body.position), tile) ? 1 : 0;
        }
    }
    return count;
}

TEST(GameMap, EveryAgentArrivesWithNoOverlapOnAnyTick) {
    const bool is_thorough = testing::case_count(1) > 1;
    const std::optional<formats::LevelDescription> map = testing::public_map(is_thorough ? "brc202d" : "den312d");
    if (!map) GTEST_SKIP() << "the public maps are not here";
    const formats::Scene scene = *formats::populate(*map, {.agents = is_thorough ? 2000 : 200}, "map");

    testing::CrowdRun run(scene);
    while (run.tally().moving > 0) {
        run.step();
        ASSERT_LT(run.world().tick(), 20000U);
        ASSERT_EQ(run.overlapping_pairs(), 0) << "tick " << run.world().tick();
        ASSERT_EQ(bodies_in_tiles(run, scene.level), 0) << "tick " << run.world().tick();
    }
    EXPECT_TRUE(run.is_everyone_at_their_goal());
}

}  // namespace
}  // namespace fixstep
