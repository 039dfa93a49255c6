#include <fixstep/formats/level.hpp>

namespace fixstep::formats {
namespace {

std::vector<WallDef> view_walls(const std::vector<WallDescription>& walls) {
    std::vector<WallDef> defs;
    defs.reserve(walls.size());
    for (const WallDescription& wall : walls) defs.emplace_back(wall.def).points = wall.points;
    return defs;
}

}  // namespace

LevelView::LevelView(const LevelDescription& level) : walls_(view_walls(level.walls)) {
    parts_.reserve(level.kinds.size());
    kinds_.reserve(level.kinds.size());
    for (const TileDescription& tile : level.kinds) {
        kinds_.emplace_back(tile.kind).parts = parts_.emplace_back(view_walls(tile.parts));
    }
    def_.tiles = {.columns = level.columns,
                  .rows = level.rows,
                  .cells = level.cells,
                  .kinds = kinds_,
                  .cell_size = level.cell_size,
                  .origin = level.origin,
                  .edge = level.edge};
    def_.walls = walls_;

    properties_.reserve(level.markers.size());
    for (const MarkerDescription& marker : level.markers) {
        std::vector<Property>& properties = properties_.emplace_back();
        for (const auto& [name, type, text, number] : marker.properties)
            properties.push_back({name, type, text, number});
        markers_.push_back({marker.name, marker.type, marker.layer, marker.id, marker.position, marker.shape,
                            marker.rotation, marker.points, properties});
    }
}

}  // namespace fixstep::formats
