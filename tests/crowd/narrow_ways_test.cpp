// Agents that meet where they cannot pass each other.

#include <fixstep/formats/populate.hpp>
#include <fixstep/navigate/cell.hpp>
#include <fixstep/rollback/stored.hpp>

#include <array>
#include <string_view>

#include "support/crowds.hpp"

namespace fixstep {
namespace {

using testing::CrowdRun;

/// In tiles.
struct Trip {
    Cell from;
    Cell to;
};

formats::Scene drawn(std::initializer_list<std::string_view> rows) {
    formats::Scene scene{.tick_rate = 60};
    scene.level = workloads::empty_map(static_cast<int32_t>(rows.begin()->size()), static_cast<int32_t>(rows.size()));
    auto cell = scene.level.cells.begin();
    for (const std::string_view row : rows) {
        for (const char letter : row) *cell++ = letter == '#' ? formats::LevelDescription::solid : 0;
    }
    return scene;
}

Vec2 middle_of(Cell cell) { return {1_fx * cell.x + 0.5_fx, 1_fx * cell.y + 0.5_fx}; }

void add_walker(formats::Scene& scene, Vec2 from, Vec2 to) {
    workloads::add_body(scene, {.position = from, .shape = circle(0.4_fx), .max_speed = 6_fx});
    scene.bodies.back().goal = to;
}

formats::Scene with_trips(formats::Scene scene, std::initializer_list<Trip> trips) {
    for (const Trip& trip : trips) add_walker(scene, middle_of(trip.from), middle_of(trip.to));
    return scene;
}

/// So many go each way between the first and the last 6 columns.
formats::Scene with_streams(formats::Scene scene, size_t count, uint32_t seed) {
    std::vector<Vec2> spots;
    for (int32_t index = 0; index < 6 * scene.level.rows; ++index) spots.push_back(middle_of({index % 6, index / 6}));
    workloads::Dice(seed).shuffle(spots);
    const auto mirrored = [&](Vec2 spot) { return Vec2{1_fx * scene.level.columns - spot.x, spot.y}; };
    for (size_t index = 0; index < count; ++index) {
        add_walker(scene, spots[index], mirrored(spots[index + 1]));
        add_walker(scene, mirrored(spots[index]), spots[index + 1]);
    }
    return scene;
}

formats::Scene winding_way() {
    return drawn(
        {"..........###########..........", "..........###########..........", "..........###...#####..........",
         "..........###.#.#####..........", "..............#.#..............", "..........#####.#.###..........",
         "..........#####...###..........", "..........###########..........", "..........###########.........."});
}

formats::Scene nook() { return drawn({".....######", ".....######", "........###", ".....##.###", ".....##...."}); }

void expect_all_arrive(const formats::Scene& scene, int seconds) {
    const int ticks = seconds * scene.tick_rate;
    EXPECT_LE(CrowdRun(scene).ticks_until_all_arrive(ticks), ticks);
}

TEST(NarrowWays, TwoQueuesGetPastEachOtherInAPassageOneBodyWide) {
    formats::Scene scene = testing::open_ground();
    scene.level = workloads::empty_map(40, 13);
    for (int32_t cell = 0; cell < 40 * 13; ++cell) {
        if (cell % 40 >= 16 && cell % 40 < 24 && cell / 40 != 6) scene.level.cells[static_cast<size_t>(cell)] = 1;
    }
    for (int index = 0; index < 12; ++index) {
        const Vec2 spot{3.5_fx + 2_fx * (index / 4), 2.5_fx + 2.5_fx * (index % 4)};
        workloads::add_agent(scene, spot, {40_fx - spot.x, spot.y});
        workloads::add_agent(scene, {40_fx - spot.x, spot.y}, spot);
    }
    for (formats::SceneBody& body : scene.bodies) body.def.shape = circle(0.4_fx);
    expect_all_arrive(scene, 100);
}

TEST(NarrowWays, TwoStreamsTakeTurnsAtAWindingWay) {
    for (const uint32_t seed : {1, 2, 3}) {
        expect_all_arrive(with_streams(winding_way(), 1, seed), 15);
        expect_all_arrive(with_streams(winding_way(), 25, seed), 90);
    }
    expect_all_arrive(workloads::scaled(with_streams(winding_way(), 25, 4), 32_fx), 90);
}

TEST(NarrowWays, TheyDoSoBetweenWallsToo) {
    formats::Scene scene = with_streams(winding_way(), 6, 1);
    formats::LevelDescription& level = scene.level;
    for (const Fixed side : {-1_fx, 1_fx})
        level.walls.push_back({{.position = {15.5_fx, 4.5_fx + side * 3.125_fx}, .shape = box(4_fx, 2.5_fx)}});
    std::ranges::fill(level.cells, 0);
    expect_all_arrive(scene, 40);
}

TEST(NarrowWays, OneStepsIntoANicheRatherThanBackAllTheWay) {
    CrowdRun run(with_trips(drawn({"#################.#############", "..............................."}),
                            {{{0, 1}, {30, 1}}, {{30, 1}, {0, 1}}}));
    EXPECT_LE(run.ticks_until_all_arrive(900), 900);
}

TEST(NarrowWays, OneAtRestInAPassageComesOutForAnotherAndGoesBack) {
    CrowdRun run(with_trips(winding_way(), {{{2, 4}, {28, 4}}, {{15, 4}, {15, 4}}}));
    int arrivals = 0;
    for (int tick = 0; tick < 900; ++tick) {
        run.step();
        arrivals += static_cast<int>(std::ranges::count(run.world().events(), EventType::arrived, &Event::type));
    }
    EXPECT_TRUE(run.is_everyone_at_their_goal());
    EXPECT_EQ(arrivals, 2);
}

TEST(NarrowWays, GoalsInTheWrongOrderInANookAreAllReached) {
    expect_all_arrive(with_trips(nook(), {{{7, 3}, {7, 3}}, {{1, 1}, {10, 4}}}), 20);
    expect_all_arrive(with_trips(nook(), {{{10, 4}, {7, 3}}, {{7, 3}, {10, 4}}}), 20);
    expect_all_arrive(with_trips(nook(), {{{10, 4}, {9, 4}}, {{9, 4}, {10, 4}}}), 20);
    expect_all_arrive(with_trips(nook(), {{{10, 4}, {6, 2}}, {{8, 4}, {8, 4}}, {{6, 2}, {10, 4}}}), 60);
    for (uint32_t seed = 1; seed <= 10; ++seed) {
        SCOPED_TRACE(seed);
        expect_all_arrive(*formats::populate(nook().level, {.agents = 10, .seed = seed}, "nook"), 90);
    }
}

TEST(NarrowWays, WithNowhereToPassBothSayThatTheyAreStuck) {
    CrowdRun run(with_trips(drawn({"........"}), {{{0, 0}, {7, 0}}, {{7, 0}, {0, 0}}}));
    std::array<bool, 2> has_said{};
    for (int tick = 0; tick < 900; ++tick) {
        run.step();
        for (const Event& event : run.world().events()) {
            if (event.type == EventType::stuck) has_said.at(event.body.slot) = true;
        }
    }
    EXPECT_TRUE(has_said[0] && has_said[1]);
    EXPECT_EQ(run.tally().arrived, 0);
}

TEST(NarrowWays, AHostileAgentAtRestIsNotMoved) {
    formats::Scene scene = with_trips(winding_way(), {{{2, 4}, {28, 4}}, {{15, 4}, {15, 4}}});
    scene.bodies[1].def.manners.team = 1;
    CrowdRun run(scene);
    for (int tick = 0; tick < 900; ++tick, run.step()) ASSERT_EQ(run.body(1).position, middle_of({15, 4}));
    EXPECT_EQ(run.tally().stuck, 1);
}

TEST(NarrowWays, ATurnSurvivesBeingStoredAndLoadedIntoANewWorld) {
    const formats::Scene scene = with_streams(winding_way(), 8, 1);
    CrowdRun run(scene);
    for (int round = 0; round < 12; ++round) {
        CrowdRun other(scene, {.max_bodies = 1, .simd = Simd::scalar});
        std::vector<std::byte> stored;
        store_snapshot(run.world(), stored);
        ASSERT_TRUE(load_snapshot(other.world(), stored));
        for (int tick = 0; tick < 101; ++tick) {
            run.step();
            other.step();
            ASSERT_EQ(other.world().hash(), run.world().hash()) << "tick " << run.world().tick();
        }
    }
}

}  // namespace
}  // namespace fixstep
