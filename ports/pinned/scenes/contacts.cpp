// Every shape and response against every kind of level, with sensors, rules, edits and queries.

#include "scene.hpp"

namespace fixstep::pinned {
namespace {

constexpr std::array<Vec2, 3> ramp{{{0_fx, 1_fx}, {1_fx, 0_fx}, {1_fx, 1_fx}}};
constexpr std::array<WallDef, 1> ramp_parts{{{.points = ramp}}};
constexpr std::array<TileKind, 4> pit_kinds{
    {{TileForm::empty}, {TileForm::solid}, {TileForm::one_way}, {.form = TileForm::shaped, .parts = ramp_parts}}};
constexpr auto pit_cells = cells_of(
    "................"
    "................"
    "................"
    "..---.......##.."
    "................"
    "................"
    "................"
    "#............../"
    "##............/#"
    "###.........../#",
    ".#-/");
constexpr std::array<Vec2, 5> notch{{{5_fx, 9_fx}, {6.1_fx, 6.7_fx}, {7_fx, 8.2_fx}, {8.3_fx, 7.1_fx}, {9_fx, 9_fx}}};
constexpr std::array<Vec2, 2> chute{{{6_fx, 3.1_fx}, {9.7_fx, 4.9_fx}}};
constexpr std::array<WallDef, 3> pit_walls{
    {{.points = notch}, {.points = chute, .one_way = true}, {{12_fx, 6.3_fx}, {{0.6_fx, 0_fx}, 0.2_fx}}}};

constexpr std::array<Shape, 4> pit_shapes{circle(0.23_fx), box(0.15_fx, 0.3_fx), capsule(0.2_fx, 0.15_fx),
                                          Shape{{0.2_fx, 0.1_fx}, 0.1_fx}};
constexpr uint32_t pit_bodies = 14;
constexpr Layers shot_layer = 2;

void fill_pit(Turn& turn) {
    World& world = turn.world;
    for (uint32_t index = 0; index < pit_bodies; ++index) {
        turn.must(world.create({.position = {1_fx * index + 1.5_fx, turn.between(0.6_fx, 2_fx)},
                                .shape = pit_shapes[index % 4],
                                .velocity = turn.within({-6_fx, -2_fx}, {6_fx, 2_fx}),
                                .response = static_cast<Response>(index % 7 % 4),
                                .user = 100 + index,
                                .physics = {.restitution = 0.8_fx,
                                            .weight = static_cast<uint8_t>(1 + index % 3),
                                            .gravity_scale = index % 7 == 3 ? 0_fx : 1_fx,
                                            .max_fall_speed = 7_fx,
                                            .reports_contacts = index % 2 == 1}}));
    }
    turn.must(world.set_ignored(first_in_slot(0), first_in_slot(1)));
    turn.must(world.set_response(shot_layer, 1, Response::bounce));
    turn.must(world.add_sensor({.position = {8_fx, 5.5_fx}, .shape = box(5_fx, 0.4_fx), .user = 7}));
    turn.must(world.add_sensor({.position = {0.6_fx, 0_fx}, .shape = circle(0.7_fx), .rides_on = first_in_slot(2)}));
}

void replace_shot(Turn& turn) {
    std::array<BodyId, pit_bodies + 1> ids{};
    if (turn.world.list_bodies(ids) == ids.size()) turn.must(turn.world.destroy(ids.back()));
    const BodyId shot = turn.must(turn.world.create({.position = {0.2_fx, 0.2_fx},
                                                     .shape = circle(0.05_fx),
                                                     .velocity = turn.within({200_fx, 50_fx}, {900_fx, 400_fx}),
                                                     .layer = shot_layer,
                                                     .physics = {.reports_contacts = true}}));
    turn.note(shot.slot, shot.generation);
}

void toggle_post(Turn& turn) {
    constexpr Vec2 post{3.5_fx, 7_fx};
    std::array<Target, 1> found{};
    turn.must(turn.world.find_at(post, found));
    if (found[0].wall()) return turn.must(turn.world.remove_wall(found[0].wall()));
    turn.note(turn.must(turn.world.add_wall({post, capsule(0.2_fx, 0.5_fx)})).generation);
}

void meddle(Turn& turn, BodyId body) {
    World& world = turn.world;
    const Vec2 spot = turn.within({1_fx, 1_fx}, {15_fx, 8_fx});
    switch (turn.tick / 3 % 8) {
        case 0:
            return turn.must(world.add_impulse(body, {spot.x - 8_fx, -spot.y}));
        case 1:
            turn.must(world.teleport(body, spot));
            return turn.note(turn.must(world.push_out(body)));
        case 2:
            return turn.note(turn.must(world.move(body, spot)).position);
        case 3:
            turn.must(world.resize(body, pit_shapes[turn.tick % 4]));
            return turn.note(*world.push_apart(body, first_in_slot(4)));
        case 4:
            return turn.must(world.drop_through(body));
        case 5:
            return turn.must(world.set_tile(floor_to_int(spot.x), 5, static_cast<uint16_t>(turn.tick / 24 % 4)));
        case 6:
            return turn.must(world.set_sensor_mirrored({1, 1}, turn.tick / 24 % 2 == 0));
        default:
            return toggle_post(turn);
    }
}

void ask_about(Turn& turn, Vec2 low, Vec2 high, const Shape& shape) {
    World& world = turn.world;
    const Vec2 from = turn.within(low, high);
    const Vec2 to = turn.within(low, high);
    turn.note(turn.must(world.ray(from, to)));
    turn.note(turn.must(world.cast({shape, to, from})));
    turn.note(turn.must(world.line_of_sight(to, from)), turn.must(world.overlaps(shape, from)));
    std::array<Target, 4> targets{};
    turn.note(turn.must(world.find_overlaps(shape, to, targets)));
    for (const Target& target : targets) turn.note(target);
    std::array<NearBody, 3> nearest{};
    turn.must(world.find_nearest(from, nearest));
    for (const NearBody& found : nearest) turn.note(found.body.slot, found.distance);
    turn.note(turn.must(world.try_move(first_in_slot(0), to)).position);
}

void play_contacts(Turn& turn) {
    if (turn.tick == 0) fill_pit(turn);
    if (turn.every(10)) replace_shot(turn);
    if (turn.every(3, 2)) meddle(turn, first_in_slot(turn.tick % pit_bodies));
    if (turn.tick == 150) turn.world.set_gravity({6_fx, 0_fx});
    ask_about(turn, {}, {16_fx, 10_fx}, pit_shapes[turn.tick % 4]);
}

constexpr Vec2 far_corner{position_limit, position_limit};
constexpr std::array<Vec2, 3> great_wedge{{{-31000_fx, -29000_fx}, {30500_fx, 31900_fx}, {-20000_fx, 9000_fx}}};
constexpr std::array<WallDef, 2> great_walls{{{.points = great_wedge}, {{20000_fx, -20000_fx}, circle(2000_fx)}}};

// Sweeps across the whole range take the wide arithmetic, which machines without 128-bit integers do by parts.
void play_far_corners(Turn& turn) {
    for (uint32_t index = 0; turn.tick == 0 && index < 8; ++index) {
        const Fixed size = index % 4 == 0 ? 1500_fx : 0.01_fx * (1 << 2 * index);
        turn.must(turn.world.create({.position = {4000_fx * index - 2000_fx, -29000_fx},
                                     .shape = index % 2 == 0 ? circle(size) : box(size, size / 3),
                                     .response = index % 3 == 0 ? Response::slide : Response::bounce,
                                     .physics = {.reports_contacts = true}}));
    }
    turn.must(turn.world.set_velocity(first_in_slot(turn.tick % 8), direction(turn.any_angle()) * 30000));
    ask_about(turn, -far_corner, far_corner, circle(turn.between(1_fx, 900_fx)));
}

}  // namespace

constinit const Scene contacts{
    .name = "contacts",
    .ticks = 200,
    .world = {.max_bodies = 16, .gravity = {0_fx, 9.81_fx}, .navigation = {.finds_routes = false}},
    .level = {.tiles = {16, 10, pit_cells, pit_kinds}, .walls = pit_walls, .max_added_pieces = 4},
    .play = play_contacts};

constinit const Scene far_corners{.name = "far_corners",
                                  .ticks = 60,
                                  .world = {.max_bodies = 8, .tick_rate = 2, .navigation = {.finds_routes = false}},
                                  .level = {.walls = great_walls, .max_added_pieces = 0},
                                  .play = play_far_corners};

}  // namespace fixstep::pinned
