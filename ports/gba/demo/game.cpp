#include "demo/game.hpp"

#include <algorithm>

#include <fixstep/baked.hpp>

#include "measure/report.hpp"

namespace fixstep::gba {
namespace {

constexpr WorldDef world_def{.max_bodies = 4,
                             .tick_rate = 30,
                             .max_events = 8,
                             .max_characters = 0,
                             .max_sensors = 0,
                             .navigation = {.finds_routes = false, .max_orders = 0},
                             .steering = {.max_behaviours = 0, .max_point_lists = 0, .max_points = 0}};

constexpr uint8_t baked_level[] = {
#include "level.inc"
};

// Lengths are pixels.
constexpr Fixed walking_speed = 80_fx;
constexpr Fixed shot_stride = 20_fx;  // In a frame: more than a wall or a guard is thick.
constexpr Fixed guarding_distance = 30_fx;
constexpr int32_t tiles_a_side = 16;
constexpr int32_t daze_ticks = 60;

struct Moment {
    Game::State state;
    std::array<std::byte, 1100> snapshot;
};
constexpr uint32_t most_moments = 150;

// A desktop's pointers and padding take more than the console's.
FIXSTEP_GBA_EWRAM std::array<std::byte, 10000 * sizeof(void*)> engine_block;
FIXSTEP_GBA_EWRAM std::array<Moment, most_moments> history;

Vec2 centre_of(Cell cell) { return {16_fx * cell.x + 8_fx, 16_fx * cell.y + 8_fx}; }
Cell cell_at(Vec2 point) { return {floor_to_int(point.x) / 16, floor_to_int(point.y) / 16}; }

}  // namespace

Game::Game() : world_(world_def, engine_block), engine_memory_(World::memory_needed(world_def)) {
    load_level();
    const auto create = [&](Vec2 position, Fixed speed) {
        const Result<BodyId> body = world_.create({.position = position,
                                                   .shape = circle(6_fx),
                                                   .max_speed = speed,
                                                   .max_turn_rate = 720_fx,
                                                   .max_turn_acceleration = 5000_fx});
        require(body.status());
        return *body;
    };
    state_.player = create(centre_of({7, 8}), walking_speed);
    state_.guards = {
        {{create(centre_of({1, 1}), 40_fx)}, {create(centre_of({14, 2}), 46_fx)}, {create(centre_of({2, 14}), 52_fx)}}};
}

void Game::load_level() {
    BakedLevel baked;
    require(baked.open(std::as_bytes(std::span(baked_level)), std::as_writable_bytes(std::span(history))));
    LevelDef level = baked.def();
    level.max_added_pieces = 0;
    level.max_tile_edits = 0;
    require(world_.set_level(level, std::span(engine_block).subspan(engine_memory_)));
    engine_memory_ += world_.level_memory_needed(level);

    std::array<Fixed, size_t{tiles_a_side} * tiles_a_side> costs;
    std::ranges::transform(level.tiles.cells, costs.begin(),
                           [](uint16_t kind) { return kind == 0 ? 1_fx : impassable; });
    const PathGridDef grid{tiles_a_side, tiles_a_side, costs};
    require(paths_.load(grid, std::span(engine_block).subspan(engine_memory_)));
    engine_memory_ += PathGrid::memory_needed(grid);
}

void Game::play(uint32_t keys) {
    if ((keys & key::b) != 0) return rewind();
    shoot((keys & key::a) != 0);
    // A tick has a frame to itself, since bodies that press on each other make it dear. All else is done in the next.
    state_.is_between_ticks = !state_.is_between_ticks;
    if (state_.is_between_ticks) {
        state_.before[state_.player.slot] = position_of(state_.player);
        for (const Guard& guard : state_.guards) state_.before[guard.body.slot] = position_of(guard.body);
        return require(world_.step());
    }
    const uint32_t turn = world_.tick() % (2 * state_.guards.size());
    if (Guard& guard = state_.guards[turn / 2]; guard.daze == 0) turn % 2 == 0 ? look(guard) : chase(guard);
    for (Guard& guard : state_.guards) face(guard);
    walk(keys);
    remember();
}

void Game::walk(uint32_t keys) {
    const auto axis = [&](uint32_t more, uint32_t less) {
        return Fixed::from_int(((keys & more) != 0 ? 1 : 0) - ((keys & less) != 0 ? 1 : 0));
    };
    const Vec2 way = normalize(Vec2{axis(key::right, key::left), axis(key::down, key::up)});
    world_.set_drive(state_.player, way * walking_speed);
    if (way != Vec2{}) world_.align(state_.player, heading(way));
}

void Game::look(Guard& guard) {
    guard.sees_player = world_.level().line_of_sight(position_of(guard.body), position_of(state_.player));
}

// A world's own routing would take several frames here, so a guard heads for the first bend of a path over the tiles.
void Game::chase(const Guard& guard) {
    const Vec2 from = position_of(guard.body);
    const Vec2 to = position_of(state_.player);
    std::array<Cell, 2> bends;
    if (length_squared(to - from) < square(guarding_distance)) {
        world_.stop(guard.body);
    } else if (paths_.find_path(cell_at(from), cell_at(to), bends)->point_count > 1) {
        world_.go_to(guard.body, centre_of(bends[1]));
    }
}

void Game::face(Guard& guard) {
    if (guard.daze > 0) {
        --guard.daze;
        world_.align(guard.body, world_.body(guard.body)->heading + Angle::quarter_turn());
    } else if (guard.sees_player) {
        world_.align(guard.body, heading(position_of(state_.player) - position_of(guard.body)));
    } else {
        world_.stop_aligning(guard.body);
    }
}

void Game::shoot(bool is_firing) {
    state_.spark_life = std::max<int32_t>(state_.spark_life - 1, 0);
    if (state_.shot_step == Vec2{}) {
        if (!is_firing || state_.spark_life > 0) return;
        const Body player = world_.body(state_.player);
        state_.shot = player.position;
        state_.shot_step = direction(player.heading) * shot_stride;
    }
    const Hit hit = world_.ray(state_.shot, state_.shot + state_.shot_step, {.except = state_.player});
    state_.shot = hit.position;
    if (!hit) return;
    state_.shot_step = {};
    state_.spark = hit.point;
    state_.spark_life = 9;
    for (Guard& guard : state_.guards) {
        if (guard.body != hit.target.body()) continue;
        world_.hold(guard.body);
        guard = {guard.body, daze_ticks};
        ++state_.hits;
    }
}

void Game::remember() {
    Moment& moment = history[next_moment_];
    moment.state = state_;
    require(world_.save(moment.snapshot).status());
    next_moment_ = (next_moment_ + 1) % most_moments;
    moments_ = std::min(moments_ + 1, most_moments);
}

void Game::rewind() {
    if (moments_ == 0) return;
    --moments_;
    next_moment_ = (next_moment_ + most_moments - 1) % most_moments;
    state_ = history[next_moment_].state;
    require(world_.restore(history[next_moment_].snapshot));
}

Body Game::shown(BodyId id) const {
    Body body = world_.body(id);
    if (state_.is_between_ticks) body.position = lerp(state_.before[id.slot], body.position, 0.5_fx);
    return body;
}

Fixed Game::past() const { return Fixed::from_int(moments_) / most_moments; }

}  // namespace fixstep::gba
