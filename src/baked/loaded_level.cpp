// A level keeps pieces and not the definition that they came from. This works one out that gives the same pieces.

#include <fixstep/baked/baked_level.hpp>

#include "baked/recovered_wall.hpp"
#include "collide/level_data.hpp"

namespace fixstep {
namespace {

/// The walls of all shaped kinds, and then the level's own.
class RecoveredWalls {
public:
    explicit RecoveredWalls(const WallSet& set) : set_(set) {
        // With room for the most that there can be, the views of both stay good.
        points_.reserve(2 * static_cast<size_t>(set.end));
        walls_.reserve(static_cast<size_t>(set.end));
    }

    /// Those whose pieces are in these slots.
    std::span<const WallDef> between(int32_t first, int32_t end, bool if_standing = false) {
        const size_t before = walls_.size();
        for (int32_t slot = first; slot < end; ++slot) {
            if (set_.pieces[slot].wall == slot && (!if_standing || set_.standing.has(slot)))
                walls_.push_back(recover_wall(set_, slot, points_));
        }
        return std::span(walls_).subspan(before);
    }

private:
    const WallSet& set_;
    std::vector<Vec2> points_;
    std::vector<WallDef> walls_;
};

Status bake(const Level& level, bool with_edits, std::vector<std::byte>& out) {
    const auto& [tiles, set, edits, hash] = level.data();
    RecoveredWalls walls(set);
    std::vector<TileKind> kinds;
    int32_t part_count = 0;
    for (const TileTraits& kind : std::span(tiles.kinds, static_cast<size_t>(tiles.kind_count))) {
        part_count = kind.first_piece + kind.piece_count;
        kinds.push_back({kind.form, kind.layer, kind.terrain, kind.user, walls.between(kind.first_piece, part_count)});
    }
    std::vector<uint16_t> cells(tiles.cells, tiles.cells + tiles.index_of(0, tiles.y.count));
    if (!with_edits)
        edits.for_each_edited_cell([&](int32_t cell, uint16_t kind) { cells[static_cast<size_t>(cell)] = kind; });

    // A map with no cells forgets their size, and the largest has room for any kind's parts.
    const Vec2 cell_size =
        tiles.empty() ? Vec2{Fixed::max(), Fixed::max()} : to_vec2({tiles.x.cell_size, tiles.y.cell_size});
    const LevelDef def{.tiles = {.columns = tiles.x.count,
                                 .rows = tiles.y.count,
                                 .cells = cells,
                                 .kinds = kinds,
                                 .cell_size = cell_size,
                                 .origin = to_vec2(tiles.area().low),
                                 .edge = tiles.edge_layer == 0 && !tiles.empty() ? Edge::open : Edge::wall,
                                 .edge_layer = tiles.edge_layer},
                       .walls = walls.between(part_count, with_edits ? set.end : set.first_added, with_edits),
                       .max_added_pieces = set.capacity - set.first_added,
                       .max_tile_edits = edits.tile_capacity()};
    return bake_level(def, {}, out);
}

}  // namespace

Status bake_level(const Level& level, std::vector<std::byte>& out) { return bake(level, false, out); }
Status bake_edited_level(const Level& level, std::vector<std::byte>& out) { return bake(level, true, out); }

}  // namespace fixstep
