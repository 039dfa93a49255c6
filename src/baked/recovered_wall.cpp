#include "baked/recovered_wall.hpp"

namespace fixstep {
namespace {

// The edges are in the order of the points, but each is turned round if the winding was the other way.
void add_corners(const WallSet& set, const StoredPiece& inside, std::vector<Vec2>& points) {
    bool is_turned = false;
    for (const StoredPiece* edge = &set.pieces[inside.next]; edge->next != 0; edge = &set.pieces[edge->next])
        is_turned = is_turned || edge->end != set.pieces[edge->next].start;
    for (int32_t slot = inside.next; slot != 0; slot = set.pieces[slot].next)
        points.push_back(is_turned ? set.pieces[slot].end : set.pieces[slot].start);
}

}  // namespace

WallDef recover_wall(const WallSet& set, int32_t slot, std::vector<Vec2>& points) {
    const StoredPiece& stored = set.pieces[slot];
    const Piece piece = stored.piece();
    WallDef wall{.one_way = piece.one_way, .layer = stored.layer(), .user = stored.user};
    const size_t before = points.size();
    if (piece.form == PieceForm::box) {
        const Offset size = piece.end - piece.start;
        const Offset half{size.x / 2, size.y / 2};
        wall.position = to_vec2(piece.start + half);
        wall.shape = {to_vec2(half), stored.radius};
    } else if (piece.form == PieceForm::segment) {
        points.insert(points.end(), {stored.start, stored.end});
    } else {
        add_corners(set, stored, points);
    }
    wall.points = std::span(points).subspan(before);
    return wall;
}

}  // namespace fixstep
