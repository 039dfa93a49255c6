#include "formats/scene_tables.hpp"

namespace fixstep::formats {
namespace {

template <class Amount>
bool read_not_negative(Table& table, std::string_view key, Amount& out) {
    if (!table.read(key, out)) return false;
    if (out < 0_fx) table.fail(key, std::string(key) + " must not be negative");
    return true;
}

void read_motion(Table& table, SceneBody& body) {
    table.read("velocity", body.def.velocity);
    table.read("heading", body.def.heading);
    table.read("turn_rate", body.def.turn_rate);
    table.read("drive", body.def.drive);
}

void read_collision(Table& table, SceneBody& body) {
    read_size(table, "a body", body.def.shape);
    read_response(table, body.def.response);
    table.read_whole("user", body.def.user, 0, UINT32_MAX);
    table.read_whole("layer", body.def.layer, 0, all_layers);
    table.read_whole("collides_with", body.def.collides_with, 0, all_layers);
}

void read_limits(Table& table, SceneBody& body) {
    read_not_negative(table, "max_speed", body.def.max_speed);
    if (const auto value = table.find("max_acceleration"); value && value->is_infinity()) {
        body.def.max_acceleration = Fixed::max();
    } else {
        read_not_negative(table, "max_acceleration", body.def.max_acceleration);
    }
    read_not_negative(table, "max_turn_rate", body.def.max_turn_rate);
    read_not_negative(table, "max_turn_acceleration", body.def.max_turn_acceleration);
}

void read_aims(Table& table, SceneBody& body) {
    if (Vec2 goal; table.read_position("goal", goal)) body.goal = goal;
    table.read_whole("priority", body.def.manners.priority, 0, 7);
    table.read_whole("team", body.def.manners.team, 0, 15);
    table.read("align", body.align);
    if (body.goal && body.def.drive) table.fail("goal", "a body takes goal or drive, not both");
    read_behaviours(table, body);
}

}  // namespace

void read_body_keys(Table& table, const Scene& scene, SceneBody& body) {
    body.place = table.place();
    table.read("name", body.name);
    for (const auto read_keys : {read_motion, read_collision, read_physics, read_limits, read_aims})
        read_keys(table, body);
    read_orders(table, scene, body);
}

void read_body(Table& table, Scene& scene, Names& names) {
    if (!has_room_for_bodies(table, "position", scene, 1)) return;
    SceneBody body{.name = std::to_string(scene.bodies.size())};
    if (!read_place(table, scene, names, body.def.position, body.def.shape)) table.lacks("a body needs a position");
    read_body_keys(table, scene, body);
    scene.bodies.push_back(std::move(body));
}

bool read_place(Table& table, const Scene& scene, Names& names, Vec2& position, Shape& shape) {
    const bool has_position = table.read_position("position", position);
    const auto name = table.find("at");
    if (!name) return has_position;
    if (has_position) name->fail("give position or at, not both");
    if (const auto marker = names.marker(*name)) {
        position = scene.level.markers[*marker].position;
        shape = scene.level.markers[*marker].shape;
    }
    return true;
}

void read_size(Table& table, const std::string& thing, Shape& shape) {
    if (Shape given; read_shape(table, given)) {
        shape = given;
        table.check(table.has("radius") ? "radius" : "half_size", check_shape(shape));
    } else if (shape != Shape{}) {
        table.check("at", check_shape(shape));
    } else {
        table.lacks(thing + " needs a size: radius, half_size or both");
    }
}

bool read_shape(Table& table, Shape& shape) {
    const bool has_radius = read_not_negative(table, "radius", shape.radius);
    const bool has_box = table.read("half_size", shape.half_size);
    if (min(shape.half_size.x, shape.half_size.y) < 0_fx) table.fail("half_size", "half_size must not be negative");
    return has_radius || has_box;
}

std::optional<Bounds> read_area(Table& table, std::string_view key) {
    std::vector<Vec2> corners;
    if (!table.read_positions(key, corners)) return {};
    if (corners.size() != 2) {
        table.fail(key, std::string(key) + " must be two opposite corners, such as [[0, 0], [10, 5]]");
        return {};
    }
    return Bounds{min(corners[0], corners[1]), max(corners[0], corners[1])};
}

bool has_room_for_bodies(Table& table, std::string_view key, const Scene& scene, int32_t count) {
    if (std::ssize(scene.bodies) + count <= max_scene_bodies) return true;
    table.fail(key, "too many bodies: a scene holds at most " + std::to_string(max_scene_bodies));
    return false;
}

}  // namespace fixstep::formats
