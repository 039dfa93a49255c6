// How things meet: a body's physics and gait, kinds of tile, sensors and rules.

#include <algorithm>

#include "formats/scene_tables.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

void read_distance(Table& table, std::string_view key, std::optional<Fixed>& out) {
    if (table.read(key, out) && (*out < 0_fx || *out > largest_extent))
        table.fail(key, std::string(key) + " must be from 0 to 2048");
}

void read_character(Table& table, CharacterDef& def) {
    if (table.read("slope_limit", def.slope_limit) && def.slope_limit.raw() > Angle::from_degrees(85_fx).raw())
        table.fail("slope_limit", "slope_limit must be from 0 to 85");
    read_distance(table, "step_height", def.step_height);
    read_distance(table, "snap_distance", def.snap_distance);
    read_distance(table, "corner_nudge", def.corner_nudge);
    table.read("top_down", def.top_down);
}

}  // namespace

bool read_response(Table& table, Response& response) {
    return table.read_choice("response", response,
                             {{"slide", Response::slide},
                              {"stop", Response::stop},
                              {"bounce", Response::bounce},
                              {"cross", Response::cross}});
}

void read_physics(Table& table, SceneBody& body) {
    Physics& physics = body.def.physics;
    if (table.read("restitution", physics.restitution) && (physics.restitution < 0_fx || physics.restitution > 1_fx))
        table.fail("restitution", "restitution must be from 0 to 1");
    table.read_whole("weight", physics.weight, 0, UINT8_MAX);
    table.read("gravity_scale", physics.gravity_scale);
    if (table.read("max_fall_speed", physics.max_fall_speed) && physics.max_fall_speed < 0_fx)
        table.fail("max_fall_speed", "max_fall_speed must not be negative");
    table.read("frozen", physics.frozen);
    table.read("platform", physics.platform);
    table.read("one_way", physics.one_way);
    table.read("reports_contacts", physics.reports_contacts);

    if (const auto value = table.find("character"); value && value->is_table()) {
        value->as_table([&](Table& gait) { read_character(gait, body.def.character.emplace()); });
    } else if (bool is_one = false; value && value->as(is_one) && is_one) {
        body.def.character.emplace();
    }
    if (table.read("walk", body.walk) && !can_walk(body.def))
        table.fail("walk", "walk is for a character that is not top-down");
}

void read_tile(Table& table, Scene& scene) {
    std::string letter;
    if (!table.read("letter", letter)) {
        table.lacks("a tile needs a letter");
    } else if (letter.size() != 1) {
        table.fail("letter", "letter must be one ASCII character");
    } else if (tile_letters(scene).find(letter) != std::string::npos) {
        table.fail("letter", "the letter " + in_quotes(letter) + " is taken");
    }
    TileDescription tile{{TileForm::solid}};
    bool is_one_way = false;
    table.read("one_way", is_one_way);
    if (is_one_way) tile.kind.form = TileForm::one_way;
    table.read_whole("layer", tile.kind.layer, 0, all_layers);
    table.read_whole("user", tile.kind.user, 0, UINT32_MAX);
    if (WallDescription part{{.one_way = is_one_way}}; table.read("points", part.points)) {
        if (part.points.size() < 2) table.fail("points", "a tile's shape needs two points or more");
        const auto is_outside = [](Vec2 point) { return min(point.x, point.y) < 0_fx || max(point.x, point.y) > 1_fx; };
        if (std::ranges::any_of(part.points, is_outside))
            table.fail("points", "a tile's points are shares of its cell, from 0 to 1");
        tile.kind.form = TileForm::shaped;
        tile.parts.push_back(std::move(part));
    }
    if (!table.ok()) return;
    scene.level.kinds.push_back(std::move(tile));
    scene.tile_letters += letter;
}

void read_sensor(Table& table, Scene& scene, Names& names) {
    SceneSensor& sensor = scene.sensors.emplace_back(SceneSensor{.place = table.place()});
    table.read("name", sensor.name);
    if (const auto body = table.find("rides_on")) sensor.rides_on = names.body(*body);
    if (!read_place(table, scene, names, sensor.def.position, sensor.def.shape) && !table.has("rides_on"))
        table.lacks("a sensor needs a position, or a body that it rides_on");
    read_size(table, "a sensor", sensor.def.shape);
    table.read_whole("detects", sensor.def.detects, 0, all_layers);
    table.read("enabled", sensor.def.enabled);
    table.read("mirrored", sensor.def.mirrored);
    table.read_whole("user", sensor.def.user, 0, UINT32_MAX);
}

void read_rule(Table& table, Scene& scene, Names& names) {
    SceneRule& rule = scene.rules.emplace_back();
    const int layer_keys = (table.read_whole("movers", rule.movers, 0, all_layers) ? 1 : 0) +
                           (table.read_whole("targets", rule.targets, 0, all_layers) ? 1 : 0) +
                           (read_response(table, rule.response) ? 1 : 0);
    std::vector<Value> pair;
    const bool has_pair = table.read("ignore", pair);
    if (layer_keys != (has_pair ? 0 : 3)) table.lacks("a rule needs movers, targets and response, or else ignore");
    for (const Value& name : pair) rule.ignored.push_back(names.body(name).value_or(0));
    if (has_pair && (pair.size() != 2 || rule.ignored[0] == rule.ignored[1]))
        table.fail("ignore", "ignore must be the names of two bodies");
}

}  // namespace fixstep::formats
