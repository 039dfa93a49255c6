// Enough bodies to fill every vector, to be shared among threads, and to be routed by flow fields.

#include "scene.hpp"

namespace fixstep::pinned {
namespace {

constexpr int32_t field_side = 144;
constexpr int32_t throng_side = 48;
constexpr int32_t throng = throng_side * throng_side;

/// Blocks in a pattern that leaves every third row and column open.
constexpr auto field_cells = [] {
    std::array<uint16_t, size_t{field_side} * field_side> cells{};
    for (int32_t row = 2; row < field_side; row += 3) {
        for (int32_t column = 2 + row % 4 * 3; column < field_side; column += 9)
            cells[static_cast<size_t>(row * field_side + column)] = 1;
    }
    return cells;
}();

/// Two by two in the open cells of each three by three.
Vec2 place_in_throng(Turn& turn, int32_t index) {
    const auto along = [](int32_t step) { return Fixed::from_int(step / 2 * 3 + step % 2); };
    return Vec2{along(index % throng_side), along(index / throng_side)} +
           turn.within({0.4_fx, 0.4_fx}, {0.6_fx, 0.6_fx});
}

void play_crowd(Turn& turn) {
    for (int32_t index = 0; turn.tick == 0 && index < throng; ++index) {
        const Vec2 place = place_in_throng(turn, index);
        const BodyId body =
            turn.must(turn.world.create({.position = place, .shape = circle(0.35_fx), .max_speed = 3_fx}));
        const Vec2 own_goal = place + turn.within({0_fx, 0_fx}, {12_fx, 12_fx});
        turn.must(turn.world.go_to(body, index % 3 == 0 ? own_goal : Vec2{index % 3 == 1 ? 130_fx : 4_fx, 40_fx}));
    }
}

void play_rubble(Turn& turn) {
    for (int32_t index = 0; turn.tick == 0 && index < throng; ++index) {
        turn.must(turn.world.create({.position = place_in_throng(turn, index),
                                     .shape = index % 9 == 0 ? box(0.3_fx, 0.35_fx) : circle(0.35_fx),
                                     .drive = direction(turn.any_angle()) * (index % 200 == 0 ? 300 : 8)}));
    }
}

constexpr LevelDef field{.tiles = {field_side, field_side, field_cells}};

}  // namespace

constinit const Scene crowd{"crowd", 30, {.max_bodies = throng, .tick_rate = 10}, field, play_crowd};
constinit const Scene rubble{"rubble", 16, {.max_bodies = throng}, field, play_rubble};

}  // namespace fixstep::pinned
