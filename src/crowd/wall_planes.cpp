#include "crowd/wall_planes.hpp"

#include <tuple>

namespace fixstep {
namespace {

WallPlane plane_of(const Piece& piece, const Hull& hull, Offset position) {
    const Offset normal =
        piece.is_slanted() ? separation(piece, hull, position).normal : piece.around(hull, position).outward();
    const Offset way_out = normal.is_zero() ? separation(piece, hull, position).normal : normal;
    const Offset unit = to_offset(direction_of(way_out));
    const auto height = [&](Offset point) { return unit.x * (position.x - point.x) + unit.y * (position.y - point.y); };
    const Offset nearest{unit.x > 0 ? piece.end.x : piece.start.x, unit.y > 0 ? piece.end.y : piece.start.y};
    const int64_t to_centre =
        piece.form == PieceForm::box ? height(nearest) : std::min(height(piece.start), height(piece.end));
    const int64_t gap = ((to_centre - size_of(unit.x) * hull.half.x - size_of(unit.y) * hull.half.y) >> 16) -
                        piece.radius - hull.radius;
    return {static_cast<int32_t>(unit.x / 16), static_cast<int32_t>(unit.y / 16), saturated(std::max<int64_t>(gap, 0))};
}

bool is_nearer(const WallPlane& a, const WallPlane& b) {
    return std::tie(a.gap, a.normal_x, a.normal_y) < std::tie(b.gap, b.normal_x, b.normal_y);
}

}  // namespace

std::array<WallPlane, 2> nearest_walls(const LevelData& level, const Hull& hull, Offset position, Layers layers,
                                       int64_t range) {
    // The nearest in each quarter of the compass.
    std::array<WallPlane, 4> nearest;
    nearest.fill({0, 0, saturated(range)});
    level.for_each_piece(
        piece_of(hull, position).bounds().grown({range, range}), layers, [&](Feature /*feature*/, const Piece& piece) {
            if (piece.one_way || piece.form == PieceForm::inside) return;
            if (piece.form == PieceForm::edge && cross(piece.end - piece.start, position - piece.start) < 0) return;
            const WallPlane plane = plane_of(piece, hull, position);
            const bool is_sideways = size_of(plane.normal_x) > size_of(plane.normal_y);
            WallPlane& rival = nearest[is_sideways ? (plane.normal_x > 0 ? 0 : 1) : (plane.normal_y > 0 ? 2 : 3)];
            if (is_nearer(plane, rival)) rival = plane;
        });
    std::partial_sort(nearest.begin(), nearest.begin() + 2, nearest.end(), is_nearer);
    return {nearest[0], nearest[1]};
}

}  // namespace fixstep
