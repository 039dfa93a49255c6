// Making a world, and its level.

#include <new>
#include <utility>

#include "world/navigation/agent.hpp"

namespace fixstep {
namespace {

Status check(const WorldDef& def) {
    if (def.max_bodies < 1 || def.max_bodies > most_bodies) {
        return {Error::out_of_range, "max_bodies is {}, and must be 1 to 1048576", def.max_bodies};
    }
    if (def.tick_rate < 1 || def.tick_rate > most_ticks_a_second) {
        return {Error::out_of_range, "tick_rate is {}, and must be 1 to 1000", def.tick_rate};
    }
    if (def.max_regions < 0 || def.max_regions > most_regions)
        return {Error::out_of_range, "max_regions is {}, and must be 0 to 256", def.max_regions};
    using Capacity = std::pair<const char*, int32_t>;
    for (const auto& [cause, count] :
         {Capacity("max_events is {}, and must be 0 to 16777216", def.max_events.value_or(0)),
          Capacity("max_ignored_pairs is {}, and must be 0 to 16777216", def.max_ignored_pairs.value_or(0)),
          Capacity("max_characters is {}, and must be 0 to 16777216", def.max_characters),
          Capacity("max_sensors is {}, and must be 0 to 16777216", def.max_sensors),
          Capacity("max_sensor_overlaps is {}, and must be 0 to 16777216", def.max_sensor_overlaps.value_or(0))}) {
        if (count < 0 || count > 16 * most_bodies) return {Error::out_of_range, cause, count};
    }
    const Status status = Navigation::check(def.navigation);
    return status ? SteeringState::check(def.steering) : status;
}

// The level comes first in its block, and navigation's data after it.
std::span<std::byte> lay_out_level(Arena& arena, Navigation& navigation, const LevelDef& def, size_t level_size) {
    auto* const level_block = arena.take<std::byte>(level_size);
    if (navigation.routing != nullptr) navigation.routing->allocate_for_level(navigation, arena, def);
    return {level_block, level_block == nullptr ? 0 : level_size};
}

void level_edited(Engine& engine, const Area& area) {
    engine.clock.is_disturbed = 1;
    navigation_level_edited(engine, area);
}

}  // namespace

void Engine::allocate(Arena& arena) {
    bodies.allocate(arena, def.max_bodies);
    navigation.allocate(arena, def);
    steering.allocate(arena, def);
    progress.allocate(arena, def.max_bodies);
    rules.allocate(arena, def.max_ignored_pairs.value_or(def.max_bodies / 4 + 16));
    characters.allocate(arena, std::min(def.max_characters, def.max_bodies));
    sensors.allocate(arena, def.max_sensors,
                     def.max_sensor_overlaps.value_or(4 * def.max_sensors + def.max_bodies / 16));
    regions.allocate(arena, def.max_regions);
    grid.allocate(arena, def.max_bodies);
    strays.allocate(arena, def.max_bodies, grid.spare_by_slot);

    motion.allocate(arena, def.max_bodies);
    events.allocate(arena, def.max_events.value_or(def.max_bodies + 64));
}

void Engine::sort_grid(Executor* executor) {
    std::exchange(is_listed, true) && grid.has_few() ? grid.follow(bodies) : grid.build(bodies, simd, executor);
    strays.clear();
    is_sorted = true;
}

Result<size_t> World::memory_needed(const WorldDef& def) {
    if (const Status status = check(def); !status) return status;
    Arena measure;
    Engine blank;
    blank.def = def;
    blank.allocate(measure);
    return measure.size();
}

// NOLINTNEXTLINE(*-member-init): the engine is made in place
World::World(const WorldDef& def, std::span<std::byte> block, const RoutingCode* routing) {
    static_assert(sizeof(Engine) <= sizeof(engine_) && alignof(Engine) <= 8);
    Engine& made = *new (engine_.data()) Engine();
    const Result<size_t> size = memory_needed(def);
    made.status = size.ok() ? made.memory.acquire(size, block) : size.status();
    if (!made.status) return;

    made.def = def;
    made.navigation.routing = routing;
    made.simd = resolve(def.simd);
    made.tick_rate = Divisor(def.tick_rate);
    made.clock = {0, def.seed, def.gravity};
    Arena arena(made.memory.data());
    made.allocate(arena);
    arena.note(def.tick_rate);
    made.layout = arena.shape();
    // An empty level has room for walls. Loading it now keeps earlier snapshots good once the first is added.
    if (block.empty()) made.status = set_level({});
    made.clock.is_disturbed = 0;
}

World::World(World&& other) noexcept {  // NOLINT(*-member-init)
    new (engine_.data()) Engine{.status = {Error::invalid_argument, "the world was moved from"}};
    *this = std::move(other);
}

World& World::operator=(World&& other) noexcept {
    std::swap(engine(), other.engine());
    return *this;
}

World::~World() { engine().~Engine(); }

Status World::status() const { return engine().status; }
uint32_t World::tick() const { return engine().clock.tick; }
int32_t World::tick_rate() const { return engine().tick_rate.value; }
Simd World::simd() const { return engine().simd; }
Vec2 World::gravity() const { return engine().clock.gravity; }
void World::set_gravity(Vec2 gravity) {
    engine().note<&World::set_gravity>(gravity);
    if (std::exchange(engine().clock.gravity, gravity) != gravity) engine().clock.is_disturbed = 1;
}
std::span<const Event> World::events() const { return engine().events.view(); }
const Level& World::level() const { return engine().level; }

Result<size_t> World::level_memory_needed(const LevelDef& def) const {
    if (!status()) return status();
    const Result<size_t> level_size = Level::memory_needed(def);
    if (!level_size.ok()) return level_size;
    Arena measure;
    Navigation navigation = engine().navigation;
    lay_out_level(measure, navigation, def, level_size);
    return measure.size();
}

Status World::set_level(const LevelDef& def, std::span<std::byte> block) {
    Engine& self = engine();
    const Result<size_t> size = level_memory_needed(def);
    if (!size.ok()) return size.status();
    if (const Status status = self.level_memory.acquire(size, block); !status) return status;
    Arena arena(self.level_memory.data());
    const Status status = self.level.load(def, lay_out_level(arena, self.navigation, def, Level::memory_needed(def)));
    self.clock.is_disturbed = 1;
    navigation_level_loaded(self);
    if (self.journal != nullptr) self.journal->note_jump(true);
    return status;
}

Status World::set_tile(int32_t column, int32_t row, uint16_t kind) {
    engine().note<&World::set_tile>(column, row, kind);
    Level& edited = engine().level;
    const Result<uint16_t> before = edited.tile(column, row);
    const Status status = edited.set_tile(column, row, kind);
    if (status && *before != kind) level_edited(engine(), edited.data().tiles.cell_area(column, row));
    return status;
}

Result<WallId> World::add_wall(const WallDef& def) {
    engine().note<&World::add_wall>(def);
    const Result<WallId> wall = engine().level.add_wall(def);
    if (wall.ok()) level_edited(engine(), level().data().walls.bounds(static_cast<int32_t>(wall->slot)));
    return wall;
}

Status World::remove_wall(WallId wall) {
    engine().note<&World::remove_wall>(wall);
    const Status status = engine().level.remove_wall(wall);
    if (status) level_edited(engine(), level().data().walls.bounds(static_cast<int32_t>(wall.slot)));
    return status;
}

}  // namespace fixstep
