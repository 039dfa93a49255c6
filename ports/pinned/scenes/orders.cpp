// Every kind of order, over terrain, past a door that opens and shuts.

#include "scene.hpp"

namespace fixstep::pinned {
namespace {

constexpr uint8_t marsh = 1;
constexpr std::array<TileKind, 3> fort_kinds{{{TileForm::empty}, {TileForm::solid}, {.terrain = marsh}}};
constexpr auto fort_cells = cells_of(
    ".......#........"
    ".......#...###.."
    "..~~~..#...#.#.."
    "..~~~......###.."
    "..~~~..#........"
    ".......#..~~~..."
    "..##...#..~~~..."
    "..##............"
    ".......#........"
    ".......#.######."
    ".......#........",
    ".#~");
constexpr std::array<Vec2, 2> wells{{{14.5_fx, 7.5_fx}, {9.5_fx, 0.5_fx}}};
constexpr Vec2 walled_in{12.5_fx, 2.5_fx};
constexpr uint32_t garrison = 12;

void muster(Turn& turn) {
    World& world = turn.world;
    for (uint32_t index = 0; index < garrison; ++index) {
        const BodyId body = turn.must(
            world.create({.position = {index < 6 ? 0.6_fx : 5.7_fx, 1.7_fx * (index % 6) + 1_fx},
                          .shape = index % 5 == 4 ? box(0.25_fx, 0.3_fx) : circle(index == 2 ? 0.45_fx : 0.3_fx),
                          .max_speed = turn.between(3_fx, 5_fx),
                          .manners = {static_cast<uint8_t>(index % 3), static_cast<uint8_t>(index / 10)}}));
        turn.must(world.set_movement_class(body, index % 2));
        if (index < 4) turn.must(world.go_to(body, {13_fx, 5_fx}));
    }
    turn.must(world.set_terrain_cost(1, marsh, 6_fx));
    turn.must(world.go_to(first_in_slot(0), {1_fx, 10_fx}, When::queued));
    turn.must(world.go_to_nearest(first_in_slot(4), wells));
    turn.must(world.approach(first_in_slot(5), first_in_slot(11), 0.5_fx));
    turn.must(world.approach(first_in_slot(6), Bounds{{2_fx, 6_fx}, {4_fx, 8_fx}}, 0.2_fx));
    turn.must(world.go_to(first_in_slot(7), walled_in));
    turn.must(world.go_to(first_in_slot(11), {15_fx, 10.5_fx}));
    // One stands its ground in the only mouth of a dead end, and another tries to get past.
    turn.must(world.set_tile(8, 9, 1));
    turn.must(world.teleport(first_in_slot(10), {15.5_fx, 9.5_fx}));
    turn.must(world.hold(first_in_slot(10)));
}

void play_orders(Turn& turn) {
    World& world = turn.world;
    if (turn.tick == 0) muster(turn);
    if (turn.every(45, 20)) turn.must(world.set_tile(7, 3, turn.every(90, 20) ? 1 : 0));
    const Vec2 spot = turn.within({0.5_fx, 0.5_fx}, {15.5_fx, 8.5_fx});
    if (turn.every(30)) turn.must(world.go_to(first_in_slot(8 + turn.tick / 30 % 2), spot));
    if (turn.tick == 100) turn.must(world.stop(first_in_slot(1)));
    if (turn.tick == 380) turn.must(world.destroy(first_in_slot(11)));
    turn.note(static_cast<int>(*world.order_status(first_in_slot(turn.tick % garrison))));
    if (turn.every(16)) {
        std::array<Vec2, 8> points{};
        turn.note(turn.must(world.find_route({circle(0.4_fx), {0.5_fx, 0.5_fx}, spot}, points)).length);
        for (const Vec2 point : points) turn.note(point);
    }
}

}  // namespace

constinit const Scene orders{.name = "orders",
                             .ticks = 400,
                             .world = {.max_bodies = garrison, .tick_rate = 20},
                             .level = {.tiles = {16, 11, fort_cells, fort_kinds}, .max_added_pieces = 0},
                             .play = play_orders};

}  // namespace fixstep::pinned
