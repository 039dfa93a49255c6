#include <array>

#include "support/random_level.hpp"
#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;
using testing::block;
using testing::RandomLevel;

TEST(Level, TilesHaveLayersTagsAndAnySizeOrOrigin) {
    const std::array<TileKind, 3> kinds{{{}, {TileForm::solid, 1, 0, 7}, {TileForm::solid, 2, 0, 8}}};
    const std::array<uint16_t, 4> cells{0, 2, 0, 1};
    Level level;
    ASSERT_TRUE(level.load({.tiles = {4, 1, cells, kinds, at(3, 5), at(-100, 20), Edge::open}}));
    const Hit water = level.ray(at(-110, 22), at(0, 22));
    EXPECT_EQ(water.point, at(-97, 22));
    EXPECT_EQ(water.target, (Target{TargetKind::tile, 2, 1, 0, 8}));
    EXPECT_EQ(level.ray(at(-110, 22), at(0, 22), {.layers = 1})->target.user, 7U);
    ASSERT_TRUE(level.set_tile(3, 0, 0));
    EXPECT_TRUE(*level.line_of_sight(at(-110, 22), at(0, 22), {.layers = 1}));
    EXPECT_EQ(level.set_tile(4, 0, 0).error(), Error::out_of_range);
    EXPECT_EQ(level.set_tile(0, 0, 3).error(), Error::invalid_argument);
}

TEST(Level, OneWaySurfacesStopOnlyWhatStartsAbove) {
    const testing::Rows rows{".", "-", "."};
    Level level;
    ASSERT_TRUE(level.load({.tiles = rows.map()}));
    const Shape shape = box(0.25_fx, 0.25_fx);
    EXPECT_EQ(level.cast({shape, at(0.5, 0.5), at(0.5, 2.5)})->position, at(0.5, 0.75));
    EXPECT_FALSE(*level.cast({shape, at(0.5, 0.76), at(0.5, 2.5)}));
    EXPECT_FALSE(*level.cast({shape, at(0.5, 2.5), at(0.5, 0.5)}));
    EXPECT_FALSE(*level.cast({shape, at(0.5, 0.5), at(0.5, 2.5)}, {.up = {}}));
    EXPECT_EQ(level.ray(at(0.5, 0.5), at(0.5, 2.5))->point, at(0.5, 1));
    EXPECT_FALSE(*level.ray(at(0.5, 2.5), at(0.5, 0.5)));
}

TEST(Level, WallsComeAndGo) {
    Level level;
    ASSERT_TRUE(level.load({.max_added_pieces = 5}));
    const std::array corners{at(0, 0), at(4, 0), at(0, 4)};
    const WallId triangle = level.add_wall({.points = corners, .user = 3});
    const WallId square = level.add_wall(block(1, 1, 2, 2));
    EXPECT_EQ(level.add_wall(block(5, 5, 6, 6)).status().error(), Error::full);
    std::array<Target, 1> found;
    EXPECT_EQ(*level.find_overlaps(circle(3_fx), at(1, 1), found), 2U);
    EXPECT_EQ(found[0].wall(), triangle);
    ASSERT_TRUE(level.remove_wall(triangle));
    EXPECT_EQ(level.remove_wall(triangle).error(), Error::stale_id);
    EXPECT_EQ(level.ray(at(-5, 1.5), at(5, 1.5))->target.wall(), square);
}

// Two levels of the same squares: as tiles, which rays step through, and as walls, which they test one by one.
TEST(Level, RaysHitTilesAsTheyDoWalls) {
    for (uint64_t seed = 0; seed < static_cast<uint64_t>(testing::case_count(200)); ++seed) {
        RandomLevel random(seed);
        TileMap map = random.def.tiles;
        map.edge = Edge::open;
        map.kinds = standard_tile_kinds;
        map.cell_size.y = map.cell_size.y * 0.75_fx;
        std::vector<uint16_t> cells;
        std::vector<WallDef> walls;
        for (int32_t cell = 0; cell < map.columns * map.rows; ++cell) {
            cells.push_back(random.between(0, 9) == 0 ? 1 : 0);
            const Vec2 corner{map.cell_size.x * (cell % map.columns), map.cell_size.y * (cell / map.columns)};
            if (cells.back() == 1)
                walls.push_back({map.origin + corner + map.cell_size / 2,
                                 {map.cell_size / 2},
                                 {},
                                 false,
                                 1,
                                 static_cast<uint32_t>(cell)});
        }
        map.cells = cells;
        std::array<Level, 2> levels;
        ASSERT_TRUE(levels[0].load({.tiles = map}) && levels[1].load({.walls = walls}));
        int others = 0;
        for (int round = 0; round < 500; ++round) {
            const Vec2 from = random.position();
            const Vec2 to = round % 10 == 0 ? Vec2{} : random.position();
            const Hit found = levels[0].ray(from, to);
            const Hit expected = levels[1].ray(from, to);
            ASSERT_EQ(found.time, expected.time) << seed << ", " << round;
            ASSERT_EQ(found.position, expected.position) << seed << ", " << round;
            others += found.target.index != expected.target.user ? 1 : 0;
            // Two squares met at one rounded time may come in either order.
            ASSERT_TRUE(found.time == Time{} || found.target.index != expected.target.user ||
                        found.normal == expected.normal)
                << seed << ", " << round;
        }
        ASSERT_LE(others, 2) << seed;
    }
}

// A ray also hits what it grazes, so the oracle brackets it.
TEST(Level, RaysAndCastsAgreeWithTheOracle) {
    int64_t hits = 0;
    for (uint64_t seed = testing::first_seed(); hits < testing::case_count(30000); ++seed) {
        RandomLevel random(seed);
        Level level;
        ASSERT_TRUE(level.load(random.def));
        for (int round = 0; round < 100; ++round) {
            const Sweep way{round % 3 == 0 ? random.shape() : Shape{}, random.position(), random.position()};
            const bool is_ray = way.shape == Shape{};
            const bool is_clear = random.is_clear(is_ray ? circle(Fixed::from_raw(2)) : way.shape, way.from);
            if (!is_ray) {
                ASSERT_EQ(*level.overlaps(way.shape, way.from), !is_clear) << seed << ", " << round;
            }
            if (!is_clear || way.from == way.to) continue;
            const Hit hit = level.cast(way);
            const auto meets = [&](const oracle::Solid& solid) { return oracle::overlaps_any(solid, random.solids); };
            ASSERT_TRUE(!hit || meets(oracle::swept(way.shape, way.from, way.to).grown(is_ray ? 1 : 0)))
                << seed << ", " << round;
            if (is_ray) {
                ASSERT_EQ(*level.line_of_sight(way.from, way.to), !hit);
                ASSERT_EQ(*level.ray(way.from, way.to), hit);
            }
            // The point where a ray ends is rounded, which may swing the line past a corner that it only just missed.
            if (!is_ray || !hit) {
                ASSERT_FALSE(meets(oracle::swept(way.shape, way.from, hit.position))) << seed << ", " << round;
            } else {
                const double time = std::ldexp(static_cast<double>(hit.time.raw()), -32);
                for (int part = 1; part < 32; ++part) {
                    const Vec2 motion = way.to - way.from;
                    const double share = time * part / 32;
                    const Vec2 point = way.from + at(to_double(motion.x) * share, to_double(motion.y) * share);
                    ASSERT_TRUE(std::ranges::none_of(
                        random.solids,
                        [&](const oracle::Solid& solid) {
                            return solid.half.x > 0 && oracle::overlap(oracle::placed({}, point), solid.shrunk(4));
                        }))
                        << seed << ", " << round;
                }
            }
            if (!hit) continue;
            ++hits;
            ASSERT_TRUE(meets(oracle::placed({}, hit.point).grown(20))) << seed << ", " << round;
        }
    }
}

}  // namespace
}  // namespace fixstep
