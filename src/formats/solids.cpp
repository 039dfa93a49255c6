#include <fixstep/formats/level.hpp>

#include "collide/offset.hpp"
#include "formats/wall_bounds.hpp"

namespace fixstep::formats {

Solids measure_solids(const LevelDescription& level) {
    std::vector<Bounds> within_cell;
    for (const auto& [kind, parts, color] : level.kinds) {
        Bounds& bounds = within_cell.emplace_back(parts.empty() ? Bounds{{}, level.cell_size} : no_bounds);
        for (const WallDescription& part : parts) bounds = joined(bounds, bounds_of(part));
    }
    Solids solids{level.survey.cells_as_walls, std::ssize(level.walls), no_bounds};
    auto cell = level.cells.begin();
    for (int64_t row = 0; row < level.rows; ++row) {
        for (int64_t column = 0; column < level.columns; ++column, ++cell) {
            if (level.kinds[*cell].kind.form == TileForm::empty) continue;
            const Offset along{column * level.cell_size.x.raw(), row * level.cell_size.y.raw()};
            const Vec2 corner = to_vec2(to_offset(level.origin) + along);
            solids.bounds = joined(solids.bounds, {corner + within_cell[*cell].low, corner + within_cell[*cell].high});
            ++solids.cells;
        }
    }
    for (const WallDescription& wall : level.walls) solids.bounds = joined(solids.bounds, bounds_of(wall));
    if (solids.bounds == no_bounds) solids.bounds = {};
    return solids;
}

}  // namespace fixstep::formats
