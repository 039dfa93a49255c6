#include "move/corner_step.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include <fixstep/math.hpp>

#include "collide/level_data.hpp"

namespace fixstep {
namespace {

double size_of_vector(Vec2 vector) { return std::hypot(vector.x.raw(), vector.y.raw()); }

// The general sweep is the judge: it shares no arithmetic with the step.
TEST(CornerStep, IsFreeOnlyWhereASweepIsAndNeverEntersTheTile) {
    std::mt19937 random(1);
    constexpr std::array<uint16_t, 9> cells{0, 0, 0, 0, 1, 0, 0, 0, 0};
    int free_steps = 0;
    int deflected_steps = 0;
    for (const Fixed tile : {0.01_fx, 1_fx, 16_fx, 4000_fx}) {
        Level level;
        ASSERT_TRUE(level.load({.tiles = {.columns = 3, .rows = 3, .cells = cells, .cell_size = {tile, tile}}}));
        for (int round = 0; round < 5000; ++round) {
            const auto up_to = [&](Fixed most) { return random_fixed(random, -most, most); };
            const Fixed half = round % 3 == 0 ? tile / 8 : Fixed{};
            const Shape shape{{half, half}, round % 9 == 0 ? Fixed{} : tile / 4};
            const Fixed thickness = shape.extent().x;
            Vec2 from = Vec2{tile, tile} * 1.5_fx + Vec2{up_to(tile), up_to(tile)};
            if (round % 5 == 0) from.y = tile - thickness;
            const Vec2 step{up_to(thickness), up_to(thickness)};
            const auto made = step_past_corner(level.data().tiles, all_layers, shape, from, step, step * 4);
            if (!made || *level.overlaps(shape, from)) continue;

            const bool is_free = made->touched.kind() == TargetKind::none;
            ASSERT_EQ(is_free, !*level.cast({shape, from, from + step}));
            ASSERT_FALSE(*level.cast({shape, from, from + made->step}));
            ++(is_free ? free_steps : deflected_steps);
            if (is_free) continue;
            // It keeps the motion along the surface, and gains no speed.
            const Vec2 along = perpendicular(made->normal);
            const auto part_along = [&](Vec2 vector) {
                return static_cast<double>(dot(vector, along).raw()) / size_of_vector(along);
            };
            if (made->step != Vec2{}) {
                ASSERT_NEAR(part_along(made->step), part_along(step), 2);
            }
            ASSERT_NEAR(part_along(made->velocity), part_along(step * 4), 8);
            ASSERT_LE(size_of_vector(made->velocity), size_of_vector(step * 4));
        }
    }
    EXPECT_GT(free_steps, 100);
    EXPECT_GT(deflected_steps, 500);
}

}  // namespace
}  // namespace fixstep
