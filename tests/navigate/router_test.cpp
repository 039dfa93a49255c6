#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include <fixstep/navigate.hpp>

#include "navigate/random_level.hpp"

namespace fixstep {
namespace {

using namespace testing;
using ::testing::HasSubstr;

struct Routed {
    Level level;
    Router router;

    explicit Routed(const LevelDef& def, const RouterDef& router_def = {}) {
        EXPECT_TRUE(level.load(def).ok());
        EXPECT_TRUE(router.load(level, router_def).ok());
    }

    std::vector<Vec2> points(const RouteQuery& query) {
        std::vector<Vec2> found(1000);
        found.resize(router.find_route(query, found)->point_count);
        return found;
    }
    bool gets_there(const RouteQuery& query) { return router.find_route(query)->end == query.to; }
};

TEST(Router, FindsEachGapBetweenTilesThatABodyFitsAndNoOther) {
    for (const Fixed tile : {1_fx, 32_fx, 0.3_fx}) {
        for (int32_t gap = 1; gap <= 9; ++gap) {
            Routed routed({Drawing(40, 30).fill(19, 0, 2, 30).fill(19, 7, 2, gap, grass).map(tile)});
            const Fixed exact = Fixed::from_raw((tile * gap).raw() / 2);
            for (const Fixed extent : {exact - tile * 0.45_fx, exact, exact + Fixed::epsilon(), exact + tile / 3}) {
                for (const Shape& shape : {circle(extent), box(extent, extent), box(tile * 2, extent)}) {
                    const RouteQuery query{shape, Vec2{8_fx, 22_fx} * tile, Vec2{32_fx, 21_fx} * tile};
                    EXPECT_EQ(routed.gets_there(query), extent <= exact) << gap << " " << to_double(extent);
                    EXPECT_EQ(routed.router.find_route(query)->is_blocked, extent > exact);
                }
            }
        }
    }
}

TEST(Router, ALargeBodyTakesTheWideGapAndASmallOneTheNearGap) {
    Routed routed({Drawing(30, 30).fill(15, 0, 1, 30).fill(15, 4, 1, 1, grass).fill(15, 22, 1, 3, grass).map()});
    const Vec2 from{5_fx, 4.5_fx};
    const Vec2 to{25_fx, 4.5_fx};
    EXPECT_EQ(routed.router.find_route({circle(0.5_fx), from, to})->length, 20_wide);
    EXPECT_GT(routed.router.find_route({circle(1.2_fx), from, to})->length, 40_wide);
    EXPECT_TRUE(routed.gets_there({circle(1.2_fx), from, to}));
}

TEST(Router, FindsAGapBetweenWallsAThirdWiderThanTheBody) {
    std::mt19937 random(1);
    for (int count = 0; count < 60; ++count) {
        const Fixed radius = between(random, 0.3_fx, 1.5_fx);
        const Fixed low = between(random, 1_fx, 3_fx);
        for (const Fixed gap : {radius * 2 * 1.34_fx, radius * 2 * 0.99_fx}) {
            // A closed room, parted by two walls.
            const std::vector<Vec2> corners{{0_fx, 0_fx},  {20_fx, 0_fx},      {20_fx, 12_fx},
                                            {0_fx, 12_fx}, {0_fx, 0_fx},       {10_fx, 0_fx},
                                            {10_fx, low},  {10_fx, low + gap}, {10_fx, 12_fx}};
            std::vector<WallDef> walls;
            for (const size_t first : {0, 1, 2, 3, 5, 7})
                walls.push_back({.points = std::span(corners).subspan(first, 2)});
            Routed routed({.walls = walls});
            EXPECT_EQ(routed.gets_there({circle(radius), {4_fx, 9_fx}, {16_fx, 9_fx}}), gap > radius * 2) << count;
        }
    }
}

TEST(Router, GoesRoundALoneWallAndRoundTheOutsideOfAnOpenMap) {
    const WallDef wall{.shape = box(1_fx, 6_fx)};
    Routed walled({.walls = {&wall, 1}});
    const Route route = walled.router.find_route({circle(0.5_fx), {-40_fx, 1_fx}, {40_fx, 1_fx}});
    EXPECT_EQ(route.end, (Vec2{40_fx, 1_fx}));
    EXPECT_NEAR(to_double(route.length), 80.8, 0.3);

    const Drawing drawing = Drawing(20, 20).fill(10, 0, 1, 20);
    for (const Edge edge : {Edge::open, Edge::wall}) {
        TileMap map = drawing.map();
        map.edge = edge;
        EXPECT_EQ(Routed({map}).gets_there({circle(0.4_fx), {3_fx, 3_fx}, {17_fx, 3_fx}}), edge == Edge::open);
    }
}

TEST(Router, EveryLegIsClearForTheBody) {
    std::mt19937 random(2);
    int legs = 0;
    int reached = 0;
    for (uint32_t count = 0; count < 150; ++count) {
        const RandomLevel level(random, count);
        Routed routed(level.def());
        for (int trip = 0; trip < 12; ++trip) {
            const Shape shape = level.any_shape(random);
            const RouteQuery query{shape, level.free_spot(random, routed.level, shape), level.any_spot(random)};
            if (routed.level.overlaps(shape, query.from).value()) continue;
            const std::vector<Vec2> points = routed.points(query);
            ASSERT_EQ(points.front(), query.from);
            for (size_t leg = 1; leg < points.size(); ++leg, ++legs) {
                ASSERT_FALSE(routed.level.cast({shape, points[leg - 1], points[leg]}).value())
                    << "level " << count << ", trip " << trip << ", leg " << leg << " of " << points.size();
            }
            reached += points.back() == query.to ? 1 : 0;
        }
    }
    EXPECT_GT(legs, 3000);
    EXPECT_GT(reached, 700);
}

TEST(Router, RoutesDependOnTheLevelAndNotOnItsHistoryOrOnTheGridsKept) {
    std::mt19937 random(3);
    for (uint32_t count = 0; count < 40; ++count) {
        RandomLevel level(random, count);
        Routed edited(level.def());
        const std::array shapes{level.any_shape(random), level.any_shape(random), level.any_shape(random)};
        for (int round = 0; round < 8; ++round) {
            for (const Shape& shape : shapes) edited.points({shape, level.any_spot(random), level.any_spot(random)});
            for (int edit = 0; edit < 5; ++edit) edited.router.level_changed(level.edit(random, edited.level));
        }
        Router fresh;
        ASSERT_TRUE(fresh.load(edited.level, {.max_grids = 1}).ok());
        for (size_t trip = 0; trip < 9; ++trip) {
            const RouteQuery query{shapes[trip % 3], level.any_spot(random), level.any_spot(random)};
            std::vector<Vec2> points(1000);
            points.resize(fresh.find_route(query, points)->point_count);
            ASSERT_EQ(edited.points(query), points) << count;
        }
    }
}

TEST(Router, EndsBesideWhatCutsTheGoalOff) {
    Routed routed({Drawing(20, 9).fill(12, 0, 1, 9).fill(5, 2, 1, 7).map()});
    const Route cut_off = routed.router.find_route({circle(0.25_fx), middle_of(1, 4), middle_of(17, 4)});
    EXPECT_TRUE(cut_off.is_blocked);
    EXPECT_EQ(cut_off.end, (Vec2{11.75_fx, 4.5_fx}));
    const Route by_the_wall = routed.router.find_route({circle(0.25_fx), middle_of(1, 4), {11.9_fx, 4.5_fx}});
    EXPECT_FALSE(by_the_wall.is_blocked);
    EXPECT_EQ(by_the_wall.end, cut_off.end);
}

TEST(Router, HeedsLayersTerrainAndOneWayTiles) {
    const Drawing drawing{"..~..", "..~..", "..-..", "....."};
    Routed routed({drawing.map()});
    const std::array dry{1_fx, 1_fx, 1_fx, impassable};
    RouteQuery query{circle(0.4_fx), middle_of(0, 0), middle_of(4, 0)};
    EXPECT_EQ(routed.router.find_route(query)->length, 4_wide);
    query.terrain_costs = dry;
    EXPECT_THAT(routed.points(query), ::testing::Contains(middle_of(3, 3)));
    query.layers = 0;
    EXPECT_THAT(routed.points(query), ::testing::Contains(middle_of(3, 2)));
}

TEST(Router, WorksAcrossTheWholeRangeOfPositions) {
    const std::array<Vec2, 2> ends{{{-31000_fx, 31000_fx}, {20000_fx, -20000_fx}}};
    const WallDef wall{.points = ends};
    Routed routed({.walls = {&wall, 1}});
    for (const Shape& shape : {circle(0.1_fx), box(2048_fx, 2048_fx)}) {
        EXPECT_TRUE(routed.gets_there({shape, {-32000_fx, -32000_fx}, {32000_fx, 32000_fx}}));
    }
}

TEST(Router, RefusesBadArguments) {
    Router router;
    EXPECT_THAT(router.find_route({}).status().message(), HasSubstr("no level"));
    const Level level;
    EXPECT_THAT(router.load(level, {.max_cells = 3}).message(), HasSubstr("max_cells is 3"));
    ASSERT_TRUE(router.load(level).ok());
    EXPECT_EQ(router.find_route({circle(1_fx), {}, {3_fx, 4_fx}})->length, 5_wide);
    EXPECT_THAT(router.find_route({circle(1_fx), {}, {32001_fx, 0_fx}}).status().message(), HasSubstr("32001"));
    const Fixed cost = -1_fx;
    EXPECT_THAT(router.find_route({.shape = circle(1_fx), .terrain_costs = {&cost, 1}}).status().message(),
                HasSubstr("cost is -1"));
}

}  // namespace
}  // namespace fixstep
