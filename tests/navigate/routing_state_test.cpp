// The budget, shared fields, and the rule that no result depends on a cache.

#include <gtest/gtest.h>

#include "navigate/random_level.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

using namespace testing;

void expect_ok(const Status& status) { EXPECT_TRUE(status.ok()) << status.message(); }

Drawing rubble(int32_t side) {
    std::mt19937 random(1);
    Drawing drawing(side, side);
    for (uint16_t& cell : drawing.cells) cell = random() % 10 == 0 ? rock : grass;
    return drawing.fill(0, 0, 6, side, grass).fill(side - 6, 0, 6, side, grass);
}

int32_t count_waiting(Stage& stage, std::span<const BodyId> agents) {
    return static_cast<int32_t>(
        std::ranges::count_if(agents, [&](BodyId agent) { return stage.waypoints(agent, {}).value() == 0; }));
}

/// How many ticks it takes until each of 1,000 agents has a route across the map.
int ticks_to_route(const NavigationDef& def, bool share_a_goal) {
    Stage stage(rubble(200), {.navigation = def});
    std::vector<BodyId> agents;
    for (int32_t index = 0; index < 1000; ++index) {
        agents.push_back(stage.ghost(middle_of(index % 5, index / 5)));
        EXPECT_TRUE(stage
                        .go_to(agents.back(),
                               middle_of(195 + (share_a_goal ? 0 : index % 5), share_a_goal ? 30 : 199 - index / 5))
                        .ok());
    }
    int ticks = 0;
    for (; count_waiting(stage, agents) > 0 && ticks < 2000; ++ticks) stage.run(1);
    EXPECT_EQ(stage.count(EventType::stuck) + stage.count(EventType::arrived), 0);
    return ticks;
}

TEST(RoutingState, ManyOrdersAreSpreadOverTicksByTheBudget) {
    const int usual = ticks_to_route({}, false);
    EXPECT_GT(usual, 20);
    EXPECT_LT(usual, 300);
    EXPECT_LT(ticks_to_route({.work_per_body = 128}, false), usual / 3);
    EXPECT_EQ(ticks_to_route({.work_per_tick = INT32_MAX}, false), 1);
}

TEST(RoutingState, AgentsWithOneGoalComeToShareAField) {
    EXPECT_LT(ticks_to_route({}, true) * 4, ticks_to_route({.max_fields = 0}, true));
}

/// A crowd with orders of every kind, a door, and a building that comes and goes.
class Siege {
public:
    static Drawing drawing() {
        return rubble(100).fill(50, 0, 1, 100).fill(50, 95, 1, 3, grass).fill(20, 40, 60, 2, road);
    }

    explicit Siege(const RouterDef& router = {})
        : stage(drawing(),
                {.max_bodies = 300, .navigation = {.router = router, .work_per_tick = 500, .work_per_body = 16}}) {}

    void step() {
        const uint32_t tick = stage.tick();
        if (tick == 0) muster();
        if (tick == 100 || tick == 230) expect_ok(stage.set_tile(50, 20, tick == 100 ? grass : rock));
        if (tick == 120) expect_ok(stage.add_wall({{30_fx, 30_fx}, circle(4_fx)}).status());
        if (tick == 150) expect_ok(stage.set_terrain_cost(3, road, 0.25_fx));
        if (tick == 170) expect_ok(stage.destroy({0, 1}));
        if (tick == 200) expect_ok(stage.remove_wall({0, 1}));
        stage.run(1);
    }

    Stage stage;

private:
    void muster() {
        EXPECT_TRUE(stage.set_terrain_cost(1, grass, 2_fx).ok());
        const std::array exits{middle_of(97, 5), middle_of(97, 90)};
        for (int32_t index = 0; index < 300; ++index) {
            const Shape shape = circle(index % 50 == 49 ? 0.7_fx : 0.3_fx);
            const BodyId agent = stage.create(
                {.position = middle_of(1 + index % 3 * 3 / 2, index / 3), .shape = shape, .max_speed = 9_fx});
            EXPECT_TRUE(stage.set_movement_class(agent, index % 13 == 0 ? 1 : (index % 29 == 0 ? 3 : 0)).ok());
            if (index % 7 == 1) expect_ok(stage.approach(agent, BodyId{0, 1}, 2_fx));
            if (index % 7 == 2) expect_ok(stage.go_to_nearest(agent, exits));
            EXPECT_TRUE(stage.go_to(agent, middle_of(97, index % 3 == 0 ? index / 3 : 20), When::queued).ok());
        }
    }
};

TEST(RoutingState, ARollbackAcrossADoorsOpeningRepeatsEveryHash) {
    constexpr size_t ticks = 300;
    Siege siege;
    std::vector<Snapshot> snapshots(ticks);
    std::vector<uint64_t> hashes;
    for (Snapshot& snapshot : snapshots) {
        siege.stage.save(snapshot);
        siege.step();
        hashes.push_back(siege.stage.hash());
    }
    ASSERT_GT(siege.stage.count(EventType::target_lost), 10);

    const auto replay = [&](Siege& again, size_t from, size_t count) {
        ASSERT_TRUE(again.stage.restore(snapshots[from]).ok());
        for (size_t tick = from; tick < std::min(from + count, ticks); ++tick) {
            again.step();
            ASSERT_EQ(again.stage.hash(), hashes[tick]) << "from " << from << ", at " << tick;
        }
    };
    for (const size_t from : {290, 95, 0, 225, 3, 140, 99, 101, 195}) {
        replay(siege, from, 60);
        // With every cache cold, and with too few grids to stay warm.
        Siege cold;
        replay(cold, from, 40);
        Siege cramped({.max_grids = 1});
        replay(cramped, from, 8);
    }
}

TEST(RoutingState, AnAgentTakes44BytesOfASnapshotHoweverLongItsRoute) {
    class Measure final : public StateWalker {
        void visit(const Array& array) override { size += array.size(); }

    public:
        size_t size = 0;
    };
    Stage stage(rubble(200));
    const auto size = [&] {
        Measure measure;
        stage.engine().navigation.walk(measure, stage.engine().bodies);
        return measure.size;
    };
    std::vector<BodyId> agents;
    for (int32_t index = 0; index < 100; ++index) agents.push_back(stage.ghost(middle_of(1, index)));
    const size_t before = size();
    for (const BodyId agent : agents) ASSERT_TRUE(stage.go_to(agent, middle_of(198, 150)).ok());
    stage.run(200);
    EXPECT_EQ(size() - before, 4400);
}

TEST(RoutingState, ASmallLevelFitsASmallMachine) {
    const Drawing drawing = rubble(32);
    const LevelDef level{.tiles = drawing.map(), .max_added_pieces = 0, .max_tile_edits = 16};
    const size_t with_routes = World({.max_bodies = 16}).level_memory_needed(level);
    const size_t without = World({.max_bodies = 16, .navigation = {.finds_routes = false}}).level_memory_needed(level);
    EXPECT_LT(with_routes - without, 22 * 1024);
    EXPECT_LT(without, Level::memory_needed(level).value() + 256);
}

}  // namespace
}  // namespace fixstep
