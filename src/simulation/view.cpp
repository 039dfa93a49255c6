#include <fixstep/simulation/view.hpp>

#include "baked/recovered_wall.hpp"
#include "base/hash.hpp"
#include "world/engine.hpp"

namespace fixstep {

std::optional<Vec2> goal_of(const World& world, BodyId body) {
    const Navigation& navigation = world.engine().navigation;
    const Result<int32_t> slot = world.engine().bodies.find(body);
    if (!slot.ok() || !navigation.travelling.has(slot)) return {};
    const Itinerary itinerary = navigation.itinerary(slot);
    return itinerary.has(Itinerary::is_displaced) ? to_vec2(itinerary.given_goal()) : navigation.goal[slot];
}

std::vector<SensorId> sensors_of(const World& world) {
    std::vector<SensorId> sensors(world.list_sensors({}));
    world.list_sensors(sensors);
    return sensors;
}

uint64_t edits_digest(const Level& level) {
    Hasher hasher(level.data().hash);
    LevelEdits(level.data().edits).walk(hasher);
    return hasher.result();
}

std::vector<int32_t> edited_cells(const Level& level) {
    std::vector<int32_t> cells;
    level.data().edits.for_each_edited_cell([&](int32_t cell, uint16_t /*loaded_kind*/) { cells.push_back(cell); });
    return cells;
}

std::vector<WallId> standing_walls(const Level& level) {
    const WallSet& set = level.data().walls;
    std::vector<WallId> walls;
    set.standing.for_each(set.end, [&](int32_t slot) {
        if (set.pieces[slot].wall == slot) walls.push_back({static_cast<uint32_t>(slot), set.pieces[slot].generation});
    });
    return walls;
}

formats::WallDescription describe_wall(const Level& level, WallId wall) {
    formats::WallDescription description;
    const WallSet& set = level.data().walls;
    if (set.is_standing(wall)) description.def = recover_wall(set, static_cast<int32_t>(wall.slot), description.points);
    description.def.points = {};
    return description;
}

}  // namespace fixstep
