#include <fixstep/collide/level.hpp>

#include <algorithm>
#include <new>
#include <utility>

#include "base/hash.hpp"
#include "collide/level_check.hpp"
#include "collide/level_data.hpp"

namespace fixstep {
namespace {

constexpr LevelData no_level{};
constexpr int32_t default_tile_edits = 65536;

LevelData* lay_out(Arena& arena, const LevelDef& def, LevelData& level) {
    auto* const place = arena.take<LevelData>(1);
    const TileMap& map = def.tiles;
    const auto cell_count = static_cast<int32_t>(map.cells.size());
    level.tiles.cells = arena.take<uint16_t>(cell_count);
    // A kernel reads these in pairs.
    level.tiles.cell_layers = arena.take<Layers>(cell_count + 2);
    level.tiles.odd_layers = arena.take<Layers>(cell_count + 2);
    level.tiles.kinds = arena.take<TileTraits>(map.kinds.size());

    WallSet& walls = level.walls;
    walls.first_added = static_cast<int32_t>(loaded_piece_count(def));
    walls.capacity = walls.first_added + def.max_added_pieces;
    walls.loaded_count = static_cast<int32_t>(def.walls.size());
    walls.pieces = arena.take<StoredPiece>(walls.capacity);
    walls.loaded_walls = arena.take<int32_t>(def.walls.size());
    walls.standing.allocate(arena, walls.capacity);
    walls.tree.allocate(arena, walls.capacity);
    walls.grid.allocate(arena, def.walls.empty() ? 0 : walls.first_added);
    level.edits.allocate(arena, std::min(def.max_tile_edits.value_or(default_tile_edits), cell_count), walls);
    return place;
}

void fill_tiles(LevelData& level, const TileMap& map) {
    TileGrid& tiles = level.tiles;
    for (const TileKind& kind : map.kinds) {
        const int32_t first_piece = level.walls.end;
        for (const WallDef& part : kind.parts) level.walls.store(part, level.walls.end);
        const Layers layer = kind.form == TileForm::empty ? 0 : kind.layer;
        tiles.kinds[tiles.kind_count++] = {kind.form, kind.terrain, layer,
                                           kind.user, first_piece,  level.walls.end - first_piece};
    }
    if (map.cells.empty()) return;
    tiles.x = {map.origin.x, map.cell_size.x, map.columns};
    tiles.y = {map.origin.y, map.cell_size.y, map.rows};
    tiles.edge_layer = map.edge == Edge::wall ? map.edge_layer : 0;
    for (size_t cell = 0; cell < map.cells.size(); ++cell) tiles.set(static_cast<int32_t>(cell), map.cells[cell]);
}

uint64_t hash_of(const LevelData& level, const TileMap& map) {
    Hasher hasher;
    const auto add = [&](std::initializer_list<int64_t> values) { hasher.add(values.begin(), values.size() * 8, 8); };
    const TileGrid& tiles = level.tiles;
    add({tiles.x.origin, tiles.x.cell_size, tiles.x.count, tiles.y.origin, tiles.y.cell_size, tiles.y.count,
         tiles.edge_layer});
    add({level.edits.tile_capacity(), level.walls.capacity});
    for (const TileTraits& kind : std::span(tiles.kinds, map.kinds.size())) {
        add({static_cast<int64_t>(kind.form), kind.terrain, kind.layer, kind.user, kind.piece_count});
    }
    hasher.add(map.cells.data(), map.cells.size_bytes(), sizeof(uint16_t));
    hasher.rows("pieces", level.walls.pieces, level.walls.end);
    return hasher.result();
}

Status check_cell(const TileGrid& tiles, int32_t column, int32_t row) {
    if (column < 0 || column >= tiles.x.count) return {Error::out_of_range, "column {} is outside the map", column};
    if (row < 0 || row >= tiles.y.count) return {Error::out_of_range, "row {} is outside the map", row};
    return {};
}

}  // namespace

Level::Level() : data_(&no_level) {}

Level::Level(Level&& other) noexcept : Level() { *this = std::move(other); }

Level& Level::operator=(Level&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    std::swap(editable_, other.editable_);
    return *this;
}

Result<size_t> Level::memory_needed(const LevelDef& def) {
    if (const Status status = check_level(def); !status) return status;
    Arena measure;
    LevelData level;
    lay_out(measure, def, level);
    return measure.size();
}

Status Level::load(const LevelDef& def, std::span<std::byte> block) {
    const Result<size_t> size = memory_needed(def);
    if (!size.ok()) return size.status();
    if (const Status status = memory_.acquire(size, block); !status) return status;

    Arena arena(memory_.data());
    LevelData level;
    LevelData* const place = lay_out(arena, def, level);
    fill_tiles(level, def.tiles);
    WallSet& walls = level.walls;
    const int32_t first_wall = walls.end;
    for (size_t index = 0; index < def.walls.size(); ++index)
        walls.loaded_walls[index] = walls.store(def.walls[index], walls.end);
    walls.grid.fill(walls.pieces, first_wall, walls.end);
    for (size_t index = 0; index < def.walls.size(); ++index) walls.set_standing(walls.loaded_walls[index], true);
    level.hash = hash_of(level, def.tiles);
    data_ = editable_ = new (place) LevelData(level);
    return {};
}

int32_t Level::columns() const { return data_->tiles.x.count; }
int32_t Level::rows() const { return data_->tiles.y.count; }

Result<uint16_t> Level::tile(int32_t column, int32_t row) const {
    if (const Status status = check_cell(data_->tiles, column, row); !status) return status;
    return data_->tiles.cells[data_->tiles.index_of(column, row)];
}

Status Level::set_tile(int32_t column, int32_t row, uint16_t kind) {
    if (const Status status = check_cell(data_->tiles, column, row); !status) return status;
    if (kind >= data_->tiles.kind_count) return {Error::invalid_argument, "the map has no tile kind {}", kind};
    return editable_->edits.set_tile(editable_->tiles, data_->tiles.index_of(column, row), kind);
}

Result<WallId> Level::loaded_wall(size_t index) const {
    if (index >= static_cast<size_t>(data_->walls.loaded_count)) {
        return Status(Error::out_of_range, "the level was loaded with no wall {}", static_cast<int64_t>(index));
    }
    return WallId{static_cast<uint32_t>(data_->walls.loaded_walls[index]), 1};
}

Result<WallId> Level::add_wall(const WallDef& def) {
    if (const Status status = check_wall(def); !status) return status;
    if (editable_ == nullptr)
        return Status(Error::full, "there is no room for walls until a level is loaded, which may be empty");
    WallSet& walls = editable_->walls;
    if (!walls.has_room_for(def)) {
        return Status(Error::full, "there is no room for the wall: max_added_pieces is {}",
                      walls.capacity - walls.first_added);
    }
    const int32_t wall = editable_->edits.add_wall(walls, def);
    return WallId{static_cast<uint32_t>(wall), walls.pieces[wall].generation};
}

Status Level::remove_wall(WallId wall) {
    if (!data_->walls.is_standing(wall))
        return {Error::stale_id, "the id of wall {} is stale or was never given", wall.slot};
    editable_->edits.remove_wall(editable_->walls, static_cast<int32_t>(wall.slot));
    return {};
}

}  // namespace fixstep
