#include "demo/game.hpp"

#include <algorithm>

#include <fixstep/baked.hpp>

#include "measure/report.hpp"

namespace fixstep::gba {
namespace {

constexpr WorldDef world_def{.max_bodies = 4,
                             .max_events = 8,
                             .max_characters = 0,
                             .max_sensors = 0,
                             .navigation = {.router = {.max_grids = 1}, .work_per_tick = 16, .max_orders = 4},
                             .steering = {.code = nullptr}};

constexpr uint8_t baked_level[] = {
#include "level.inc"
};

// Lengths are pixels.
constexpr Fixed walking_speed = 80_fx;
constexpr Fixed shot_stride = 20_fx;  // In a tick: more than a wall or a guard is thick.
constexpr int32_t daze_ticks = 120;

struct Moment {
    Game::State state;
    std::array<std::byte, 1100> snapshot;
};
constexpr uint32_t ticks_a_moment = 2;
constexpr uint32_t most_moments = 150;

// A desktop's pointers and padding take more than the console's.
FIXSTEP_GBA_EWRAM std::array<std::byte, 10000 * sizeof(void*)> engine_block;
FIXSTEP_GBA_EWRAM std::array<Moment, most_moments> history;

Vec2 centre_of(int32_t column, int32_t row) { return {16_fx * column + 8_fx, 16_fx * row + 8_fx}; }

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
    state_.player = create(centre_of(7, 8), walking_speed);
    state_.guards = {
        {{create(centre_of(1, 1), 40_fx)}, {create(centre_of(14, 2), 46_fx)}, {create(centre_of(2, 14), 52_fx)}}};
    for (const Guard& guard : state_.guards) require(world_.approach(guard.body, state_.player, 24_fx));
    // The first route also maps the level for bodies of that size, which takes several frames.
    require(world_.step());
}

void Game::load_level() {
    BakedLevel baked;
    require(baked.open(std::as_bytes(std::span(baked_level)), std::as_writable_bytes(std::span(history))));
    LevelDef level = baked.def();
    level.max_added_pieces = 0;
    level.max_tile_edits = 0;
    require(world_.set_level(level, std::span(engine_block).subspan(engine_memory_)));
    engine_memory_ += world_.level_memory_needed(level);
}

void Game::play(uint32_t keys) {
    if ((keys & key::b) != 0) return rewind();
    if (world_.tick() % ticks_a_moment == 0) remember();
    walk(keys);
    for (size_t index = 0; index < state_.guards.size(); ++index)
        watch(state_.guards[index], world_.tick() % 8 == 2 * index + 1);
    shoot((keys & key::a) != 0);
    require(world_.step());
}

void Game::walk(uint32_t keys) {
    const auto axis = [&](uint32_t more, uint32_t less) {
        return Fixed::from_int(((keys & more) != 0 ? 1 : 0) - ((keys & less) != 0 ? 1 : 0));
    };
    const Vec2 way = normalize(Vec2{axis(key::right, key::left), axis(key::down, key::up)});
    world_.set_drive(state_.player, way * walking_speed);
    if (way != Vec2{}) world_.align(state_.player, heading(way));
}

void Game::watch(Guard& guard, bool may_look) {
    const Body body = world_.body(guard.body);
    if (guard.daze > 0) {
        world_.align(guard.body, body.heading + Angle::quarter_turn());
        if (--guard.daze == 0) world_.approach(guard.body, state_.player, 24_fx);
        return;
    }
    const Vec2 player = world_.body(state_.player)->position;
    if (may_look) {
        guard.sees_player = world_.level().line_of_sight(body.position, player);
        if (*world_.order_status(guard.body) == OrderStatus::idle) world_.approach(guard.body, state_.player, 24_fx);
    }
    guard.sees_player ? world_.align(guard.body, heading(player - body.position)) : world_.stop_aligning(guard.body);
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

Fixed Game::past() const { return Fixed::from_int(moments_) / most_moments; }

}  // namespace fixstep::gba
