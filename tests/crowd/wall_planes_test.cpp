#include "crowd/wall_planes.hpp"

#include <gtest/gtest.h>

#include <random>
#include <tuple>
#include <vector>

namespace fixstep {
namespace {

// A wall far away sends every search the long way round, through pieces and 64 bits.
TEST(WallPlanes, PlainTilesGiveWhatAnyPiecesWould) {
    std::mt19937 random(4);
    const auto below = [&](Fixed limit) {
        return Fixed::from_raw(static_cast<int32_t>(random() % static_cast<uint32_t>(limit.raw())));
    };
    std::vector<uint16_t> cells(64);
    for (uint16_t& cell : cells) cell = random() % 4 == 0 ? 1 : 0;
    const LevelDef def{
        .tiles = {.columns = 8, .rows = 8, .cells = cells, .cell_size = {1.5_fx, 1_fx}, .origin = {-3_fx, 2_fx}}};
    Level plain;
    Level walled;
    ASSERT_TRUE(plain.load(def) && walled.load(def));
    ASSERT_TRUE(walled.add_wall({.position = {900_fx, 0_fx}, .shape = circle(1_fx)}).ok());
    int pairs = 0;
    for (int round = 0; round < 5000; ++round) {
        const Shape shape{round % 2 == 0 ? Vec2{} : Vec2{below(0.5_fx), below(0.5_fx)}, below(0.4_fx)};
        const Vec2 centre{below(14_fx) - 4_fx, below(10_fx) + 1_fx};
        const int32_t range = below(1_fx).raw();
        const auto found_in = [&](const Level& level) {
            const auto [a, b] = nearest_walls(level.data(), shape, centre, all_layers, range);
            return std::tuple(a.normal_x, a.normal_y, a.gap, b.normal_x, b.normal_y, b.gap);
        };
        ASSERT_EQ(found_in(plain), found_in(walled)) << round;
        pairs += std::get<5>(found_in(plain)) < range ? 1 : 0;
    }
    EXPECT_GT(pairs, 500);
}

}  // namespace
}  // namespace fixstep
