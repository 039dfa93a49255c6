// `[[terrain]]`, `[[movement]]`, and the keys that give a body orders.

#include <algorithm>

#include "formats/scene_tables.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

constexpr size_t most_movements = 16;

template <class Item>
bool read_new_name(Table& table, const std::string& what, const std::vector<Item>& earlier, std::string& name) {
    if (!table.read("name", name)) {
        table.lacks("a " + what + " needs a name");
    } else if (std::ranges::find(earlier, name, &Item::name) != earlier.end()) {
        table.fail("name", "there is already a " + what + " named " + in_quotes(name));
    }
    return table.ok();
}

void read_letter(Table& table, const Scene& scene, SceneTerrain& terrain) {
    std::string text;
    if (!table.read("letter", text))
        return table.lacks("a terrain needs a letter, which stands for it in the map's rows");
    if (text.size() != 1 || text[0] <= ' ' || text[0] > '~')
        return table.fail("letter", "letter must be one visible ASCII character");
    terrain.letter = text[0];
    if (text == "#" || text == "-" || std::ranges::count(scene.terrains, text[0], &SceneTerrain::letter) != 0) {
        table.fail("letter", in_quotes(text) + " already stands for another tile");
    }
}

void read_positions(Table& table, std::string_view key, std::vector<Vec2>& points) {
    if (table.read_positions(key, points) && points.empty()) table.fail(key, std::string(key) + " is empty");
}

}  // namespace

void read_terrain(Table& table, Scene& scene) {
    SceneTerrain terrain;
    TileDescription tile{{.terrain = static_cast<uint8_t>(scene.terrains.size())}};
    read_new_name(table, "terrain", scene.terrains, terrain.name);
    read_letter(table, scene, terrain);
    if (table.read_whole("layer", tile.kind.layer, 1, all_layers)) tile.kind.form = TileForm::solid;
    if (table.read("color", tile.color) &&
        (tile.color.size() != 7 || tile.color[0] != '#' ||
         tile.color.find_first_not_of("0123456789abcdefABCDEF", 1) != tile.color.npos)) {
        table.fail("color", "color must be like \"#3a7bd5\", not " + in_quotes(tile.color));
    }
    if (!table.ok()) return;
    scene.terrains.push_back(std::move(terrain));
    scene.level.kinds.push_back(std::move(tile));
}

void read_movement(Table& table, Scene& scene) {
    SceneMovement movement{.costs = std::vector<Fixed>(scene.terrains.size(), 1_fx)};
    read_new_name(table, "movement", scene.movements, movement.name);
    if (scene.movements.size() == most_movements) table.fail("name", "a scene has at most 15 movement tables");
    table.read_table("costs", [&](Table& costs) {
        for (size_t index = 0; index < scene.terrains.size(); ++index) {
            const auto value = costs.find(scene.terrains[index].name);
            Fixed& cost = movement.costs[index];
            if (value && value->is_infinity()) {
                cost = Fixed::max();
            } else if (value && value->as(cost) && (cost < 0.125_fx || cost > 31_fx)) {
                value->fail("a cost must be 0.125 to 31, or inf where the way is barred");
            }
        }
    });
    scene.movements.push_back(std::move(movement));
}

void read_orders(Table& table, const Scene& scene, SceneBody& body) {
    SceneOrders& orders = body.orders;
    if (std::string name; table.read("movement", name)) {
        const auto found = std::ranges::find(scene.movements, name, &SceneMovement::name);
        if (found == scene.movements.end()) table.fail("movement", "no movement is named " + in_quotes(name));
        orders.movement_class = static_cast<int32_t>(found - scene.movements.begin());
    }
    read_positions(table, "waypoints", orders.waypoints);
    read_positions(table, "goals", orders.goals);
    if (table.read("approach", orders.approached_body) && orders.approached_body.empty()) {
        table.fail("approach", "approach must name a body");
    }
    orders.approached_area = read_area(table, "approach_area");
    if (table.read("range", orders.range) && !table.has("approach") && !table.has("approach_area")) {
        table.fail("range", "range needs approach or approach_area");
    }
    table.read("hold", orders.holds);

    // A body ends its journey in one way, and waypoints may lead to any of those but holding.
    std::string_view first = body.def.drive ? "drive" : (body.goal ? "goal" : "");
    const auto claim = [&](std::string_view key) {
        if (!first.empty())
            table.fail(key, "a body takes " + std::string(first) + " or " + std::string(key) + ", not both");
        first = key;
    };
    for (const std::string_view key : {"goals", "approach", "approach_area"}) {
        if (table.has(key)) claim(key);
    }
    if (orders.holds) claim("hold");
    if (!orders.waypoints.empty() && (orders.holds || body.def.drive)) claim("waypoints");
}

}  // namespace fixstep::formats
