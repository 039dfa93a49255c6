#pragma once

// Plain descriptions of a level. They are views: a level copies what it is given.

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <fixstep/collide/hit.hpp>
#include <fixstep/collide/shape.hpp>

namespace fixstep {

/// A rounded box; or, if `points` has any, a segment (two) or a polygon (more: concave or not, in either winding).
struct WallDef {
    Vec2 position{};  ///< The centre of the box, or an offset to the points.
    Shape shape{};
    std::span<const Vec2> points{};
    bool one_way = false;  ///< Stops only what starts above it.
    Layers layer = 1;
    uint32_t user = 0;
};

enum class TileForm : uint8_t { empty, solid, one_way, shaped };

struct TileKind {
    TileForm form = TileForm::empty;
    Layers layer = 1;
    uint8_t terrain = 0;  ///< What navigation looks costs up by.
    uint32_t user = 0;
    /// Of a shaped tile: measured from the cell's low corner and inside the cell. They take the kind's layer and user.
    std::span<const WallDef> parts{};
};

/// The kinds of a map that gives none: 0 is empty, 1 solid and 2 one-way.
inline constexpr std::array<TileKind, 3> standard_tile_kinds{
    {{TileForm::empty}, {TileForm::solid}, {TileForm::one_way}}};

/// What lies outside a map.
enum class Edge : uint8_t { wall, open };

/// The most cells along either side of a map, and in all.
inline constexpr int32_t max_map_side = 32768;
inline constexpr int32_t max_map_cells = 1 << 26;

struct TileMap {
    int32_t columns = 0;
    int32_t rows = 0;
    std::span<const uint16_t> cells{};  ///< An index into `kinds` for each cell, row by row. y grows with the row.
    std::span<const TileKind> kinds = standard_tile_kinds;
    Vec2 cell_size{Fixed::from_int(1), Fixed::from_int(1)};
    Vec2 origin{};  ///< The low corner of the first cell.
    Edge edge = Edge::wall;
    Layers edge_layer = 1;
};

struct LevelDef {
    TileMap tiles{};
    std::span<const WallDef> walls{};
    /// Room for walls added while running. A box or a segment takes one piece, a polygon one more than its points.
    int32_t max_added_pieces = 256;
    /// How many tiles may differ from the loaded map at one time. By default all of them, up to 65,536.
    std::optional<int32_t> max_tile_edits{};
};

}  // namespace fixstep
