#include "collide/wall_set.hpp"

namespace fixstep {

int32_t WallSet::store(const WallDef& def, int32_t from) {
    const WallPieces source(def);
    const int32_t wall = standing.find(false, from, capacity);
    int32_t slot = wall;
    for (size_t index = 0; index < source.size(); ++index) {
        const Piece piece = source[index];
        const int32_t next = index + 1 < source.size() ? standing.find(false, slot + 1, capacity) : 0;
        const uint32_t traits =
            def.layer | (static_cast<uint32_t>(piece.form) << 16) | (piece.one_way ? uint32_t{1} << 24 : 0);
        const uint32_t generation = slot < end ? std::max<uint32_t>(pieces[slot].generation + 1, 1) : 1;
        pieces[slot] = {
            to_vec2(piece.start), to_vec2(piece.end), def.shape.radius, traits, wall, next, def.user, generation};
        end = std::max(end, slot + 1);
        slot = next;
    }
    return wall;
}

bool WallSet::has_room_for(const WallDef& def) const {
    int32_t slot = first_added - 1;
    for (size_t needed = WallPieces::count(def); needed > 0 && slot < capacity; --needed) {
        slot = standing.find(false, slot + 1, capacity);
    }
    return slot < capacity;
}

bool WallSet::is_standing(WallId wall) const {
    if (wall.slot >= static_cast<uint32_t>(end)) return false;
    const auto slot = static_cast<int32_t>(wall.slot);
    return standing.has(slot) && pieces[slot].wall == slot && pieces[slot].generation == wall.generation;
}

void WallSet::set_standing(int32_t wall, bool stands) {
    set_piece_standing(wall, stands);
    for (int32_t slot = pieces[wall].next; slot != 0; slot = pieces[slot].next) set_piece_standing(slot, stands);
}

void WallSet::set_piece_standing(int32_t slot, bool stands) {
    standing.set(slot, stands);
    for (uint32_t rest = pieces[slot].layer(); rest != 0; rest &= rest - 1)
        layer_counts[static_cast<size_t>(std::countr_zero(rest))] += stands ? 1 : -1;
    if (stands) {
        tree.insert(slot, bounds(slot), grid.holds(slot, bounds(slot)));
    } else {
        tree.remove(slot);
    }
}

bool WallSet::has_any_meeting(const Area& area) const {
    bool found = false;
    search(area, [&](const Area& /*bounds*/) { return !found; }, [&](int32_t /*slot*/) { found = true; });
    return found;
}

Separation WallSet::inside(int32_t slot, const Hull& hull, Offset position) const {
    if (!bounds(slot).meets({position, position})) return {};
    InsideTest test(position);
    for (int32_t edge = pieces[slot].next; edge != 0; edge = pieces[edge].next) test.count(pieces[edge].piece());
    if (!test.is_inside()) return {};
    for (int32_t edge = pieces[slot].next; edge != 0; edge = pieces[edge].next) {
        if (pieces[edge].form() == PieceForm::edge) test.measure(pieces[edge].piece());
    }
    return test.way_out(hull);
}

}  // namespace fixstep
