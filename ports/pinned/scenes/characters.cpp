// A platform game in pixels: slopes, steps, one-way and moving platforms, and a crusher.

#include "scene.hpp"

namespace fixstep::pinned {
namespace {

constexpr std::array<Vec2, 3> slope{{{0_fx, 16_fx}, {16_fx, 0_fx}, {16_fx, 16_fx}}};
constexpr std::array<WallDef, 1> slope_parts{{{.points = slope}}};
constexpr std::array<TileKind, 4> stage_kinds{
    {{TileForm::empty}, {TileForm::solid}, {TileForm::one_way}, {.form = TileForm::shaped, .parts = slope_parts}}};
constexpr auto stage_cells = cells_of(
    "...................."
    "...................."
    "......##............"
    "...................."
    "..---.........../###"
    ".............../####"
    "############..######",
    ".#-/");
constexpr std::array<Vec2, 3> steep_rock{{{130_fx, 96_fx}, {138_fx, 80_fx}, {170_fx, 96_fx}}};
constexpr std::array<WallDef, 2> stage_walls{{{.points = steep_rock}, {{100_fx, 94.5_fx}, box(9_fx, 1.5_fx)}}};

constexpr uint32_t walkers = 5, flier = 3;
constexpr BodyId lift = first_in_slot(walkers), crusher = first_in_slot(walkers + 1);

void people_stage(Turn& turn) {
    for (uint32_t index = 0; index < walkers; ++index) {
        turn.must(turn.world.create({.position = {60_fx * index + 12_fx, index == 0 ? 80_fx : 12_fx},
                                     .shape = index % 2 == 0 ? box(5_fx, 7_fx) : capsule(5_fx, 3_fx),
                                     .physics = {.max_fall_speed = 300_fx},
                                     .character = CharacterDef{.top_down = index == flier}}));
    }
    turn.must(turn.world.create(
        {.position = {208_fx, 90_fx}, .shape = box(14_fx, 2_fx), .physics = {.platform = true, .one_way = true}}));
    turn.must(
        turn.world.create({.position = {14_fx, 30_fx}, .shape = box(12_fx, 4_fx), .physics = {.platform = true}}));
}

void play_characters(Turn& turn) {
    World& world = turn.world;
    if (turn.tick == 0) people_stage(turn);
    if (turn.every(60)) {
        const Fixed way = turn.every(120) ? 1_fx : -1_fx;
        turn.must(world.set_drive(lift, Vec2{-11_fx, -45_fx} * way));
        turn.must(world.set_drive(crusher, Vec2{0_fx, 70_fx} * way));
    }
    // The first stands under the crusher until that has come down.
    for (uint32_t index = turn.tick < 70 ? 1 : 0; index < walkers; ++index) {
        const BodyId body = first_in_slot(index);
        const CharacterState state = turn.must(world.character(body));
        turn.note(state.grounded, state.on_wall, state.on_ceiling, state.ground_normal, state.carried);
        if (index == flier) {
            if (turn.every(40)) turn.must(world.set_velocity(body, direction(turn.any_angle()) * 90));
            continue;
        }
        if (state.on_wall || turn.every(50, index)) turn.must(world.walk(body, turn.between(-130_fx, 130_fx)));
        if (state.grounded && turn.every(23, index)) turn.must(world.jump(body, turn.between(150_fx, 330_fx)));
        if (state.on_one_way && turn.every(9)) turn.must(world.drop_through(body));
    }
}

}  // namespace

constinit const Scene characters{
    .name = "characters",
    .ticks = 300,
    .world = {.max_bodies = 8, .gravity = {0_fx, 900_fx}, .navigation = {.finds_routes = false}},
    .level = {.tiles = {20, 7, stage_cells, stage_kinds, {16_fx, 16_fx}}, .walls = stage_walls, .max_added_pieces = 0},
    .play = play_characters};

}  // namespace fixstep::pinned
