// Descriptions to and from the baked form.

#include <fixstep/baked/baked_level.hpp>

#include "formats/map_readers.hpp"

namespace fixstep::formats {
namespace {

std::vector<WallDescription> copy_of(std::span<const WallDef> walls) {
    std::vector<WallDescription> list;
    for (const WallDef& wall : walls) {
        list.push_back({wall, {wall.points.begin(), wall.points.end()}});
        list.back().def.points = {};
    }
    return list;
}

MarkerDescription copy_of(const Marker& marker) {
    MarkerDescription copy{std::string(marker.name),  std::string(marker.type),
                           std::string(marker.layer), std::string(marker.id),
                           marker.position,           marker.shape,
                           marker.rotation,           {marker.points.begin(), marker.points.end()}};
    for (const auto& [name, type, text, number] : marker.properties)
        copy.properties.push_back({std::string(name), type, std::string(text), number});
    return copy;
}

}  // namespace

Loaded<std::vector<std::byte>> bake(const LevelDescription& level, const std::string& file) {
    const LevelView view(level);
    std::vector<std::byte> bytes;
    if (const Status status = bake_level(view.def(), view.markers(), bytes); !status)
        return Problem{file, {}, status.message()};
    return bytes;
}

LevelDescription describe_level(const LevelDef& def) {
    const TileMap& map = def.tiles;
    LevelDescription level{map.columns, map.rows,          {map.cells.begin(), map.cells.end()},
                           {},          map.cell_size,     map.origin,
                           map.edge,    copy_of(def.walls)};
    for (const TileKind& kind : map.kinds) {
        level.kinds.push_back({kind, copy_of(kind.parts)});
        level.kinds.back().kind.parts = {};
    }
    return level;
}

Loaded<LevelDescription> load_baked(const std::string& path, const Resolver& resolver) {
    const Loaded<std::string> bytes = resolver(path);
    if (!bytes) return bytes.problem();
    BakedLevel baked;
    if (const Status status = baked.open(std::as_bytes(std::span(*bytes))); !status)
        return Problem{path, {}, status.message()};

    LevelDescription level = describe_level(baked.def());
    for (const Marker& marker : baked.markers()) level.markers.push_back(copy_of(marker));
    return level;
}

}  // namespace fixstep::formats
