#include <fixstep/collide/level.hpp>

#include "formats/scene_tables.hpp"

namespace fixstep::formats {

void read_wall(Table& table, Scene& scene) {
    WallDescription& wall = scene.level.walls.emplace_back();
    const bool has_position = table.read_position("position", wall.def.position);
    const bool has_shape = read_shape(table, wall.def.shape);
    const bool has_points = table.read_positions("points", wall.points);
    table.read("one_way", wall.def.one_way);
    table.read_whole("layer", wall.def.layer, 0, all_layers);
    table.read_whole("user", wall.def.user, 0, UINT32_MAX);
    std::string name;
    bool is_present = true;
    table.read("name", name);
    table.read("present", is_present);
    if (!is_present && name.empty()) table.lacks("a wall that is not present needs a name, for a command to add it by");

    if (has_points && has_shape) table.fail("points", "a wall takes points, or half_size and radius, not both");
    if (has_points && wall.points.size() < 2) table.fail("points", "a wall needs two points or more");
    if (!has_points && !(has_position && has_shape)) {
        table.lacks("a wall needs points, or a position with half_size or radius");
    }
    if (!table.ok()) return;

    // The level is the judge of a wall. Asking about this one alone lets the message give its line.
    WallDef def = wall.def;
    def.points = wall.points;
    table.check("points", Level::memory_needed({.walls = {&def, 1}}).status());
    if (!name.empty()) scene.named_walls.push_back({name, wall});
    if (!is_present) scene.level.walls.pop_back();
}

}  // namespace fixstep::formats
