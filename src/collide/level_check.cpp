#include "collide/level_check.hpp"

#include <algorithm>

#include "collide/piece.hpp"

namespace fixstep {
namespace {

constexpr int64_t max_pieces = 1 << 24;
constexpr int32_t least_cell_size = 256;

Status check_kind(const TileKind& kind, int64_t index, Vec2 cell_size) {
    if (kind.form > TileForm::shaped) return {Error::invalid_argument, "tile kind {} has an unknown form", index};
    if ((kind.form == TileForm::shaped) == kind.parts.empty()) {
        return {Error::invalid_argument, "tile kind {} must have parts if it is shaped, and otherwise none", index};
    }
    for (const WallDef& part : kind.parts) {
        if (const Status status = check_wall(part); !status) return status;
        if (!Area{{}, to_offset(cell_size)}.contains(WallPieces(part)[0].bounds())) {
            return {Error::invalid_argument, "a part of tile kind {} lies outside its cell: make it a wall", index};
        }
    }
    return {};
}

Status check_tiles(const TileMap& map) {
    for (const int32_t side : {map.columns, map.rows}) {
        if (side < 0 || side > max_map_side)
            return {Error::out_of_range, "the map has {} columns or rows, and may have 0 to 32768", side};
    }
    const int64_t cell_count = int64_t{map.columns} * map.rows;
    if (cell_count > max_map_cells)
        return {Error::out_of_range, "the map has {} cells, and the most is 67108864", cell_count};
    if (map.cells.size() != static_cast<size_t>(cell_count)) {
        return {Error::invalid_argument, "cells must hold columns × rows values, which is {}", cell_count};
    }
    if (const Fixed least = min(map.cell_size.x, map.cell_size.y); least.raw() < least_cell_size) {
        return Status::with_fixed(Error::invalid_argument, "the cell size is {}, and the least is 1/256", least.raw());
    }
    const Offset origin = to_offset(map.origin);
    const Offset end =
        origin + Offset{int64_t{map.cell_size.x.raw()} * map.columns, int64_t{map.cell_size.y.raw()} * map.rows};
    if (const int64_t furthest = std::max(span_of(origin), span_of(end)); furthest > position_limit.raw()) {
        return Status::with_fixed(Error::out_of_range, "the map reaches {} from zero, outside ±32000", furthest);
    }
    if (map.kinds.size() > 65536)
        return {Error::out_of_range, "the map has {} tile kinds, and the most is 65536",
                static_cast<int64_t>(map.kinds.size())};
    for (size_t index = 0; index < map.kinds.size(); ++index) {
        if (const Status status = check_kind(map.kinds[index], static_cast<int64_t>(index), map.cell_size); !status)
            return status;
    }
    if (map.cells.empty()) return {};
    const uint16_t highest = std::ranges::max(map.cells);
    if (highest >= map.kinds.size())
        return {Error::invalid_argument, "a cell holds {}, and the map has no such tile kind", highest};
    return {};
}

}  // namespace

int64_t loaded_piece_count(const LevelDef& def) {
    int64_t count = 0;
    const auto add = [&](std::span<const WallDef> walls) {
        for (const WallDef& wall : walls) count += static_cast<int64_t>(WallPieces::count(wall));
    };
    for (const TileKind& kind : def.tiles.kinds) add(kind.parts);
    add(def.walls);
    return count;
}

Status check_level(const LevelDef& def) {
    if (def.max_added_pieces < 0)
        return {Error::invalid_argument, "max_added_pieces is negative: {}", def.max_added_pieces};
    if (const int32_t edits = def.max_tile_edits.value_or(0); edits < 0)
        return {Error::invalid_argument, "max_tile_edits is negative: {}", edits};
    if (const int64_t pieces = loaded_piece_count(def) + def.max_added_pieces; pieces > max_pieces) {
        return {Error::out_of_range, "the walls take {} pieces, and the most is 16777216", pieces};
    }
    for (const WallDef& wall : def.walls) {
        if (const Status status = check_wall(wall); !status) return status;
    }
    return check_tiles(def.tiles);
}

}  // namespace fixstep
