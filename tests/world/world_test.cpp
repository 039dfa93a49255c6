// Making a world, its ids, its memory and its snapshots.

#include <gmock/gmock.h>

#include "support/crowds.hpp"

namespace fixstep {
namespace {

using ::testing::HasSubstr;

constexpr BodyDef ball{.shape = circle(0.5_fx)};

TEST(World, GivesTheLowestFreeSlotAndRefusesStaleIds) {
    World world({.max_bodies = 3});
    const BodyId first = world.create(ball);
    const BodyId second = world.create(ball);
    ASSERT_TRUE(world.create(ball).ok());
    EXPECT_EQ(world.create(ball).status().message(), "there is one body too many: max_bodies is 3");

    ASSERT_TRUE(world.destroy(second));
    ASSERT_TRUE(world.destroy(first));
    const BodyId again = world.create(ball);
    EXPECT_EQ(again.slot, first.slot);
    EXPECT_NE(again, first);
    for (const BodyId stale : {first, second, BodyId{}, BodyId{99, 1}, BodyId{UINT32_MAX, 1}}) {
        EXPECT_EQ(world.set_velocity(stale, {}).error(), Error::stale_id);
        EXPECT_FALSE(world.contains(stale));
    }
}

TEST(World, ARefusedCallNamesTheCauseAndChangesNothing) {
    World world;
    const BodyId body = world.create(ball);
    world.step();
    const uint64_t before = world.hash();
    EXPECT_EQ(world.teleport(body, {32000.5_fx, 0_fx}).message(), "position x is 32000.5, outside ±32000");
    EXPECT_THAT(world.create({.shape = box(1_fx, 0_fx)}).status().message(), HasSubstr("degenerate"));
    EXPECT_THAT(world.create({.shape = circle(-1_fx)}).status().message(), HasSubstr("radius is negative: -1"));
    EXPECT_THAT(world.set_velocity(body, {30000_fx, 30000_fx}).message(), HasSubstr("below 32768"));
    EXPECT_THAT(world.set_tiles({.columns = 2, .rows = 2}).message(), HasSubstr("columns × rows"));
    EXPECT_EQ(world.hash(), before);
}

TEST(World, OneThatCouldNotBeMadeSaysWhyOnEveryCall) {
    World world({.tick_rate = 0});
    EXPECT_EQ(world.status().message(), "tick_rate is 0, and must be 1 to 1000");
    EXPECT_EQ(world.create(ball).status().message(), world.status().message());
    EXPECT_FALSE(world.step());
    EXPECT_FALSE(world.set_tiles({}));
    EXPECT_EQ(world.body_count(), 0);
}

TEST(World, RunsInTheCallersBlockOfTheSizeThatItAskedFor) {
    const WorldDef def{.max_bodies = 8};
    const std::array<uint16_t, 9> cells{0, 0, 0, 0, 1, 0, 0, 0, 0};
    const LevelDef level{.tiles = {3, 3, cells}};
    std::vector<std::byte> block(World::memory_needed(def) + 1, std::byte{0xAB});
    EXPECT_EQ(World(def, std::span(block).subspan(2)).status().error(), Error::out_of_memory);

    World lent(def, std::span(block).subspan(1));
    World own(def);
    std::vector<std::byte> level_block(lent.level_memory_needed(level), std::byte{0xCD});
    ASSERT_TRUE(lent.set_level(level, level_block));
    ASSERT_TRUE(own.set_level(level));
    World moved = std::move(lent);
    for (World* world : {&moved, &own}) {
        const BodyId scout = world->create({.position = {0.5_fx, 0.5_fx}, .shape = circle(0.4_fx)});
        world->go_to(scout, {2.5_fx, 2.5_fx});
        for (int tick = 0; tick < 300; ++tick) world->step();
        EXPECT_EQ(world->body(scout)->position, (Vec2{2.5_fx, 2.5_fx}));
    }
    EXPECT_EQ(moved.hash(), own.hash());
}

TEST(World, SnapshotsKeepToTheirSizes) {
    for (const auto& [scene, most] : {std::pair(workloads::rubble(10000), 64), std::pair(workloads::plaza(10000), 128),
                                      std::pair(workloads::doorway(400), 128)}) {
        testing::CrowdRun run(scene);
        run.step(3);
        EXPECT_LE(run.world().snapshot_size(), most * run.size()) << scene.file;
    }
}

TEST(World, RefusesASnapshotThatIsShortOrOfAnotherWorld) {
    World world({.max_bodies = 4});
    world.create(ball);
    Snapshot snapshot;
    world.save(snapshot);
    world.step();
    const uint64_t before = world.hash();
    for (size_t size = 0; size < snapshot.size(); ++size)
        ASSERT_EQ(world.restore(std::span(snapshot).first(size)).error(), Error::mismatch);
    EXPECT_EQ(world.hash(), before);
    EXPECT_EQ(world.save(std::span(snapshot).first(8)).status().error(), Error::full);
    EXPECT_THAT(World({.max_bodies = 5}).restore(snapshot).message(), HasSubstr("capacities"));
    EXPECT_THAT(World({.max_bodies = 4, .tick_rate = 30}).restore(snapshot).message(), HasSubstr("tick rate"));

    const std::array<uint16_t, 1> cell{};
    ASSERT_TRUE(world.set_tiles({1, 1, cell}));
    EXPECT_EQ(world.restore(snapshot).message(), "the snapshot is of another level");
}

}  // namespace
}  // namespace fixstep
