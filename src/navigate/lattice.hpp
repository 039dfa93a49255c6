#pragma once

#include <cstdint>
#include <optional>

#include "collide/level_data.hpp"
#include "navigate/sight.hpp"
#include "navigate/traveller.hpp"

namespace fixstep {

/// What a level holds now, as far as the choice of a lattice goes.
struct LevelSurvey {
    Area bounds;        ///< Of its map and walls.
    Layers layers = 0;  ///< Those that anything in it may be on.
    bool has_walls = false;

    static LevelSurvey of(const LevelData& level);
};

/// Lays a grid over a level for bodies of about one size. A cell stands for such a body at its centre.
///
/// `footprint` holds each of those bodies and spans whole cells, and the cells are placed so that it lines up with the
/// tiles. A body therefore finds each gap between rows or columns of tiles that it fits through, even exactly. If the
/// footprint is clear on two neighbouring cells, it is clear between them, and likewise within a square of four.
struct Lattice {
    Offset corner;  ///< The low corner of cell (0, 0).
    Offset step;
    Cell size;
    Hull footprint;

    /// With `is_fine`, cells are made smaller than tiles as far as the capacity allows.
    static Lattice choose(const LevelData& level, const LevelSurvey& survey, const Traveller& traveller,
                          const GridCapacity& capacity, bool is_fine);

    [[nodiscard]] Offset centre(Cell cell) const {
        return {corner.x + cell.x * step.x + step.x / 2, corner.y + cell.y * step.y + step.y / 2};
    }

    /// None if it lies outside.
    [[nodiscard]] std::optional<GridPoint> point_at(Offset position) const {
        const Offset within = position - corner;
        if ((within.x | within.y) < 0 || within.x >= size.x * step.x || within.y >= size.y * step.y) return {};
        return in_cells(within);
    }
    [[nodiscard]] GridPoint in_cells(Offset distance) const {
        return {static_cast<int32_t>((distance.x << 16) / step.x), static_cast<int32_t>((distance.y << 16) / step.y)};
    }

    [[nodiscard]] Cell nearest_cell(Offset position) const;
    /// The cells whose centres lie strictly inside an area.
    [[nodiscard]] CellBox cells_inside(const Area& area) const;

    friend constexpr bool operator==(const Lattice& a, const Lattice& b) {
        return a.footprint.half == b.footprint.half && a.footprint.radius == b.footprint.radius &&
               a.corner == b.corner && a.step == b.step && a.size == b.size;
    }
};

/// Whether routes end at the map's edge: it is a wall, or the body keeps to certain terrains, and there are none
/// beyond.
inline bool is_fenced(const TileGrid& tiles, Layers layers, const TerrainWeights& terrain) {
    return !tiles.empty() && ((tiles.edge_layer & layers) != 0 || terrain.impassable_count != 0);
}

}  // namespace fixstep
