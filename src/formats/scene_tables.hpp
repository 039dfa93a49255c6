#pragma once

// The readers of a scene file's tables. A new table joins the list in scene.cpp, and a new group of body keys the list
// in body_table.cpp, which serves groups too.

#include <fixstep/formats/scene.hpp>

#include "formats/document.hpp"
#include "formats/names.hpp"

namespace fixstep::formats {

void read_terrain(Table& table, Scene& scene);
void read_movement(Table& table, Scene& scene);
void read_tile(Table& table, Scene& scene);
void read_map(Table& table, Scene& scene, const Resolver& resolver);
void read_wall(Table& table, Scene& scene);
void read_body(Table& table, Scene& scene, Names& names);
/// Needs the level and the single bodies, to place its own clear of them.
void read_groups(Table& top, Scene& scene);
/// These three name bodies, so they come after all of them.
void read_sensor(Table& table, Scene& scene, Names& names);
void read_rule(Table& table, Scene& scene, Names& names);
void read_command(Table& table, Scene& scene, Names& names);

/// The letter of each of the level's kinds of tile, in order.
std::string tile_letters(const Scene& scene);
inline bool can_walk(const BodyDef& def) { return def.character && !def.character->top_down; }

/// Every key of a body but its position.
void read_body_keys(Table& table, const Scene& scene, SceneBody& body);
void read_orders(Table& table, const Scene& scene, SceneBody& body);
void read_physics(Table& table, SceneBody& body);
bool read_response(Table& table, Response& response);
void read_behaviours(Table& table, SceneBody& body);
/// `position`; or `at`, which names a marker and gives its shape too. Returns whether either is there.
bool read_place(Table& table, const Scene& scene, Names& names, Vec2& position, Shape& shape);
/// The shape of something that needs one. It stays as it is if the table gives none.
void read_size(Table& table, const std::string& thing, Shape& shape);
/// `radius` and `half_size`. Returns whether either is there.
bool read_shape(Table& table, Shape& shape);
/// Two opposite corners.
std::optional<Bounds> read_area(Table& table, std::string_view key);
/// Whether the scene can take so many more. If not, that is a fault at `key`.
bool has_room_for_bodies(Table& table, std::string_view key, const Scene& scene, int32_t count);

}  // namespace fixstep::formats
