#include <algorithm>

#include "base/damage.hpp"
#include "collide/level_edits.hpp"

namespace fixstep {
namespace {

bool is_sound_box(const StoredPiece& stored) {
    const Offset low = to_offset(stored.start);
    const Offset high = to_offset(stored.end);
    const Offset half{(high.x - low.x) / 2, (high.y - low.y) / 2};
    if (low + half + half != high) return false;
    return check_wall({.position = to_vec2(low + half), .shape = {to_vec2(half), stored.radius}}).ok();
}

bool is_sound_line(const StoredPiece& stored) {
    return check_position(stored.start) && check_position(stored.end) && stored.radius == Fixed{} &&
           (stored.start == stored.end) == (stored.form() == PieceForm::none);
}

/// Returns how many pieces the wall has, or 0 if it is no wall that `WallSet::store` could have made.
int32_t count_pieces(std::span<const StoredPiece> added, int32_t first_added, const StoredPiece& head) {
    if (head.form() == PieceForm::box) return head.next == 0 && is_sound_box(head) ? 1 : 0;
    if (head.form() == PieceForm::segment) return head.next == 0 && is_sound_line(head) ? 1 : 0;
    if (head.form() != PieceForm::inside || !is_sound_line(head)) return 0;

    int32_t count = 1;
    std::optional<Area> bounds;
    Offset way_round;
    for (int32_t before = head.wall, slot = head.next; slot != 0; ++count) {
        if (slot <= before || slot - first_added >= std::ssize(added)) return 0;
        const StoredPiece& edge = added[static_cast<size_t>(slot - first_added)];
        if (edge.wall != head.wall || (edge.form() != PieceForm::edge && edge.form() != PieceForm::none) ||
            !is_sound_line(edge))
            return 0;
        bounds = bounds.value_or(edge.piece().bounds()).joined(edge.piece().bounds());
        way_round = way_round + to_offset(edge.end) - to_offset(edge.start);
        before = std::exchange(slot, edge.next);
    }
    const bool is_closed = count > 3 && way_round == Offset{};
    return is_closed && bounds->low == to_offset(head.start) && bounds->high == to_offset(head.end) ? count : 0;
}

}  // namespace

Status LevelEdits::audit(const TileGrid& tiles, const WallSet& walls) const {
    const std::span<const TileEdit> old_edits(before_restore_.tiles, static_cast<size_t>(before_restore_.tile_count));
    for (int32_t index = 0; index < now_.tile_count; ++index) {
        const auto [cell, kinds] = now_.tiles[index];
        if (cell <= (index == 0 ? -1 : now_.tiles[index - 1].cell) || cell >= tiles.x.count * tiles.y.count)
            return damage("the snapshot is damaged: it edits cell {} out of order, or off the map", cell);
        const auto old = std::ranges::lower_bound(old_edits, cell, {}, &TileEdit::cell);
        const uint32_t loaded = old != old_edits.end() && old->cell == cell ? old->kinds >> 16 : tiles.cells[cell];
        const uint32_t present = kinds & 0xFFFF;
        if (kinds >> 16 != loaded || present == loaded || present >= static_cast<uint32_t>(tiles.kind_count))
            return damage("the snapshot is damaged: its edit of cell {} does not fit the map", cell);
    }

    for (int32_t index = 0; index < now_.removed_count; ++index) {
        const int32_t wall = now_.removed[index];
        if ((index > 0 && wall <= now_.removed[index - 1]) ||
            !std::binary_search(walls.loaded_walls, walls.loaded_walls + walls.loaded_count, wall))
            return damage("the snapshot is damaged: it removes wall {}, which is not there", wall);
    }

    const std::span<const StoredPiece> added(now_.added, static_cast<size_t>(now_.added_count));
    int32_t strays = 0;
    for (int32_t slot = walls.first_added; const StoredPiece& piece : added) {
        const int32_t count = piece.wall == slot ? count_pieces(added, walls.first_added, piece) : 0;
        const bool is_free = piece == StoredPiece{.wall = -1, .generation = piece.generation};
        if (piece.wall == slot ? count == 0 : !is_free && piece.wall < 0)
            return damage("the snapshot is damaged: added wall {} is malformed", slot);
        strays += (is_free ? 0 : 1) - count;
        ++slot;
    }
    return strays == 0 ? Status() : damage("the snapshot is damaged: {} added pieces belong to no wall", strays);
}

}  // namespace fixstep
