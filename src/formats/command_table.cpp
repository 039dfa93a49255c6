#include "formats/scene_tables.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

void read_velocity(Table& table, std::string_view key, std::optional<Vec2>& out) {
    if (!table.read(key, out)) return;
    const auto square = [](Fixed part) { return magnitude(int64_t{part.raw()} * part.raw()); };
    if (square(out->x) + square(out->y) >= uint64_t{1} << 62)
        table.fail(key, std::string(key) + " must have a speed below 32768");
}

void read_point(Table& table, std::string_view key, std::optional<Vec2>& out) {
    if (Vec2 point; table.read_position(key, point)) out = point;
}

void read_body_command(Table& table, const Scene& scene, Names& names, SceneCommand& command) {
    BodyCommand deeds;
    read_point(table, "teleport", deeds.teleport);
    table.read("frozen", deeds.frozen);
    read_velocity(table, "velocity", deeds.velocity);
    read_velocity(table, "drive", deeds.drive);
    read_velocity(table, "impulse", deeds.impulse);
    table.read("walk", deeds.walk);
    table.read("jump", deeds.jump);
    table.read("drop", deeds.drops);
    table.read("stop", deeds.stops);
    table.read("hold", deeds.holds);
    read_point(table, "goal", deeds.goal);

    const bool does_something = deeds.teleport || deeds.frozen || deeds.velocity || deeds.drive || deeds.impulse ||
                                deeds.walk || deeds.jump || deeds.drops || deeds.stops || deeds.holds || deeds.goal;
    const auto name = table.find("body");
    if (name.has_value() != does_something)
        table.lacks(name ? "this command does nothing to its body" : "this command needs a body to act on");
    const std::optional<size_t> body = name ? names.body(*name) : std::nullopt;
    if (!body) return;
    if ((deeds.walk || deeds.jump) && !can_walk(scene.bodies[*body].def))
        table.fail(deeds.walk ? "walk" : "jump", "walk and jump are for a character that is not top-down");
    deeds.body = *body;
    command.body = deeds;
}

void read_sensor_command(Table& table, Names& names, SceneCommand& command) {
    SensorCommand deeds;
    table.read("enabled", deeds.enabled);
    table.read("mirrored", deeds.mirrored);
    const auto name = table.find("sensor");
    if (name.has_value() != (deeds.enabled || deeds.mirrored)) table.lacks("sensor goes with enabled or mirrored");
    if (!name) return;
    deeds.sensor = names.sensor(*name).value_or(0);
    command.sensor = deeds;
}

void read_tile_command(Table& table, const Scene& scene, SceneCommand& command) {
    std::vector<Value> cell;
    std::string letter;
    const bool has_cell = table.read("cell", cell);
    if (has_cell != table.read("tile", letter)) return table.lacks("cell and tile go together");
    if (!has_cell) return;
    if (scene.level.columns == 0) return table.fail("cell", "the scene has no map");
    if (cell.size() != 2) return table.fail("cell", "cell must be a column and a row, such as [4, 2]");
    int64_t column = 0;
    int64_t row = 0;
    cell[0].as_whole(column, 0, scene.level.columns - 1);
    cell[1].as_whole(row, 0, scene.level.rows - 1);
    const std::string letters = tile_letters(scene);
    const size_t kind = letter.size() == 1 ? letters.find(letter) : std::string::npos;
    if (kind == std::string::npos) return table.fail("tile", "tile must be one of the letters " + in_quotes(letters));
    command.tile = {static_cast<int32_t>(column), static_cast<int32_t>(row), static_cast<uint16_t>(kind)};
}

}  // namespace

void read_command(Table& table, Scene& scene, Names& names) {
    SceneCommand& command = scene.commands.emplace_back();
    if (!table.read_whole("tick", command.tick, 0, INT32_MAX)) table.lacks("a command needs a tick");
    table.read_whole("every", command.every, 1, INT32_MAX);
    read_body_command(table, scene, names, command);
    read_sensor_command(table, names, command);
    read_tile_command(table, scene, command);
    if (const auto name = table.find("remove_wall")) command.removed_wall = names.wall(*name);
    if (const auto name = table.find("add_wall")) command.added_wall = names.wall(*name);
    if (!command.body && !command.sensor && !command.tile && !command.removed_wall && !command.added_wall)
        table.lacks("a command needs body, sensor, cell, remove_wall or add_wall");
}

}  // namespace fixstep::formats
