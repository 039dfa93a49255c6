#include "collide/level_edits.hpp"

#include <algorithm>

namespace fixstep {
namespace {

template <class Item>
void insert_at(Item* place, Item* items, int32_t& count, Item item) {
    std::copy_backward(place, items + count, items + count + 1);
    *place = item;
    ++count;
}

// Visits the items of one sorted list that another lacks.
template <class Item, class Visitor>
void for_each_missing(const Item* items, int32_t count, const Item* others, int32_t other_count, const Visitor& visit) {
    const Item* const others_end = others + other_count;
    for (const Item* item = items; item != items + count; ++item) {
        while (others != others_end && *others < *item) ++others;
        if (others == others_end || *others != *item) visit(*item);
    }
}

}  // namespace

void LevelEdits::allocate(Arena& arena, int32_t max_tile_edits, const WallSet& walls) {
    tile_capacity_ = max_tile_edits;
    removed_capacity_ = walls.loaded_count;
    added_capacity_ = walls.capacity - walls.first_added;
    for (Lists* lists : {&now_, &before_restore_}) {
        lists->tiles = arena.take<TileEdit>(max_tile_edits);
        lists->removed = arena.take<int32_t>(removed_capacity_);
        lists->added = arena.take<StoredPiece>(added_capacity_);
    }
}

Status LevelEdits::set_tile(TileGrid& tiles, int32_t cell, uint16_t kind) {
    if (tiles.cells[cell] == kind) return {};
    TileEdit* const end = now_.tiles + now_.tile_count;
    TileEdit* const place = std::lower_bound(now_.tiles, end, TileEdit{cell, 0});
    if (place == end || place->cell != cell) {
        if (now_.tile_count == tile_capacity_) {
            return {Error::full, "{} tiles already differ from the loaded map: raise max_tile_edits", tile_capacity_};
        }
        insert_at(place, now_.tiles, now_.tile_count, {cell, (uint32_t{tiles.cells[cell]} << 16) | kind});
    } else if (place->kinds >> 16 == kind) {
        std::copy(place + 1, end, place);
        --now_.tile_count;
    } else {
        place->kinds = (place->kinds & 0xFFFF0000) | kind;
    }
    tiles.set(cell, kind);
    return {};
}

int32_t LevelEdits::add_wall(WallSet& walls, const WallDef& def) {
    const int32_t wall = walls.store(def, walls.first_added);
    walls.set_standing(wall, true);
    record_added(walls, wall, true);
    return wall;
}

void LevelEdits::remove_wall(WallSet& walls, int32_t wall) {
    walls.set_standing(wall, false);
    if (wall >= walls.first_added) {
        record_added(walls, wall, false);
    } else {
        insert_at(std::lower_bound(now_.removed, now_.removed + now_.removed_count, wall), now_.removed,
                  now_.removed_count, wall);
    }
}

void LevelEdits::record_added(const WallSet& walls, int32_t wall, bool stands) {
    now_.added_count = walls.end - walls.first_added;
    int32_t slot = wall;
    do {
        const StoredPiece& piece = walls.pieces[slot];
        now_.added[slot - walls.first_added] = stands ? piece : StoredPiece{.wall = -1, .generation = piece.generation};
        slot = piece.next;
    } while (slot != 0);
}

void LevelEdits::walk(StateWalker& walker) {
    walker.count("edited tile count", now_.tile_count, tile_capacity_);
    walker.rows("edited tiles", now_.tiles, now_.tile_count);
    walker.count("removed wall count", now_.removed_count, removed_capacity_);
    walker.rows("removed walls", now_.removed, now_.removed_count);
    walker.count("added piece count", now_.added_count, added_capacity_);
    walker.rows("added pieces", now_.added, now_.added_count);
}

void LevelEdits::begin_restore() {
    Lists& before = before_restore_;
    std::copy_n(now_.tiles, before.tile_count = now_.tile_count, before.tiles);
    std::copy_n(now_.removed, before.removed_count = now_.removed_count, before.removed);
    std::copy_n(now_.added, before.added_count = now_.added_count, before.added);
}

void LevelEdits::finish_restore(TileGrid& tiles, WallSet& walls, LevelListener& listener) {
    const Lists& before = before_restore_;
    const auto set_tile = [&](int32_t cell, uint32_t kind) {
        tiles.set(cell, static_cast<uint16_t>(kind));
        listener.level_changed(tiles.cell_area(cell));
    };
    for_each_missing(before.tiles, before.tile_count, now_.tiles, now_.tile_count,
                     [&](TileEdit edit) { set_tile(edit.cell, edit.kinds >> 16); });
    for_each_missing(now_.tiles, now_.tile_count, before.tiles, before.tile_count,
                     [&](TileEdit edit) { set_tile(edit.cell, edit.kinds); });

    const auto set_wall = [&](int32_t wall, bool stands) {
        walls.set_standing(wall, stands);
        listener.level_changed(walls.bounds(wall));
    };
    for_each_missing(before.removed, before.removed_count, now_.removed, now_.removed_count,
                     [&](int32_t wall) { set_wall(wall, true); });
    for_each_missing(now_.removed, now_.removed_count, before.removed, before.removed_count,
                     [&](int32_t wall) { set_wall(wall, false); });

    // Polygons span slots, so all of them are put right before anyone is told.
    const auto row = [](const Lists& lists, int32_t index) {
        return index < lists.added_count ? lists.added[index] : StoredPiece{.wall = -1};
    };
    const int32_t row_count = std::max(before.added_count, now_.added_count);
    for (int32_t index = 0; index < row_count; ++index) {
        if (row(before, index) == row(now_, index)) continue;
        const int32_t slot = walls.first_added + index;
        if (walls.standing.has(slot)) walls.set_piece_standing(slot, false);
        walls.pieces[slot] = row(now_, index);
        if (walls.pieces[slot].wall >= 0) walls.set_piece_standing(slot, true);
    }
    walls.end = walls.first_added + now_.added_count;
    for (int32_t index = 0; index < row_count; ++index) {
        if (row(before, index) == row(now_, index)) continue;
        for (const StoredPiece& piece : {row(before, index), row(now_, index)}) {
            if (piece.wall >= 0) listener.level_changed(piece.piece().bounds());
        }
    }
}

}  // namespace fixstep
