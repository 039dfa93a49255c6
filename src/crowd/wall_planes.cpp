#include "crowd/wall_planes.hpp"

#include <tuple>

namespace fixstep {
namespace {

WallPlane plane_along(Vec2 unit, int64_t gap) {
    return {unit.x.raw() / 16, unit.y.raw() / 16, saturate(std::max<int64_t>(gap, 0))};
}

WallPlane plane_of(const Piece& piece, const Hull& hull, Offset position) {
    const Offset normal = piece.is_slanted() ? Offset{} : piece.around(hull, position).outward();
    const Vec2 direction = direction_of(normal.is_zero() ? separation(piece, hull, position).normal : normal);
    const Offset unit = to_offset(direction);
    const auto height = [&](Offset point) { return unit.x * (position.x - point.x) + unit.y * (position.y - point.y); };
    const Offset nearest{unit.x > 0 ? piece.end.x : piece.start.x, unit.y > 0 ? piece.end.y : piece.start.y};
    const int64_t to_centre =
        piece.form == PieceForm::box ? height(nearest) : std::min(height(piece.start), height(piece.end));
    return plane_along(direction, ((to_centre - size_of(unit.x) * hull.half.x - size_of(unit.y) * hull.half.y) >> 16) -
                                      piece.radius - hull.radius);
}

// The same for a sharp box, from which a shape's core lies this far outward.
WallPlane plane_beside(int32_t x, int32_t y, int32_t radius) {
    const auto side = [](int32_t value) { return Fixed::from_int((value > 0 ? 1 : 0) - (value < 0 ? 1 : 0)); };
    if (x == 0 || y == 0) return plane_along({side(x), side(y)}, std::abs(x + y) - radius);
    const Vec2 outward{Fixed::from_raw(x), Fixed::from_raw(y)};
    const Vec2 unit = normalize(outward);
    return plane_along(unit, (dot(unit, outward).raw() >> 16) - radius);
}

bool is_nearer(const WallPlane& a, const WallPlane& b) {
    return std::tie(a.gap, a.normal_x, a.normal_y) < std::tie(b.gap, b.normal_x, b.normal_y);
}

// Keeps the nearest plane in each quarter of the compass, if that is one of the two nearest.
class NearestPlanes {
public:
    explicit NearestPlanes(int32_t range) : planes{{{0, 0, range}, {0, 0, range}}} {}

    void offer(const WallPlane& plane) {
        if (is_nearer(plane, planes[0])) {
            if (quarter_of(plane) != quarter_of(planes[0])) planes[1] = planes[0];
            planes[0] = plane;
        } else if (quarter_of(plane) != quarter_of(planes[0]) && is_nearer(plane, planes[1])) {
            planes[1] = plane;
        }
    }

    std::array<WallPlane, 2> planes;

private:
    static int quarter_of(const WallPlane& plane) {
        if (std::abs(plane.normal_x) > std::abs(plane.normal_y)) return plane.normal_x > 0 ? 0 : 1;
        return plane.normal_y > 0 ? 2 : 3;
    }
};

// Among plain tiles all fits 32 bits. Returns false, having perhaps offered some, for any other place.
bool offer_plain_tiles(const LevelData& level, const Shape& shape, Vec2 position, Layers layers, int32_t range,
                       NearestPlanes& nearest) {
    const TileGrid& tiles = level.tiles;
    const auto cells_round = [&](const GridAxis& axis, Fixed centre, Fixed half) {
        const int64_t reach = half.raw() + shape.radius.raw() + range + 1;
        return axis.cells_between(static_cast<int32_t>(centre.raw() - reach),
                                  static_cast<int32_t>(centre.raw() + reach + 1));
    };
    const CellRange columns = cells_round(tiles.x, position.x, shape.half_size.x);
    const CellRange rows = cells_round(tiles.y, position.y, shape.half_size.y);
    if (columns.empty() || rows.empty() || !level.walls.tree.empty()) return false;
    const auto outward = [](const GridAxis& axis, int32_t cell, Fixed centre, Fixed half) {
        if (const int32_t start = axis.near_start_of(cell); centre.raw() + half.raw() < start)
            return centre.raw() + half.raw() - start;
        const int32_t end = axis.near_start_of(cell + 1);
        return centre.raw() - half.raw() > end ? centre.raw() - half.raw() - end : 0;
    };
    for (int32_t row = rows.first; row <= rows.last; ++row) {
        for (int32_t column = columns.first; column <= columns.last; ++column) {
            const int32_t cell = tiles.index_of(column, row);
            if ((tiles.cell_layers[cell] & layers) == 0) continue;
            const int32_t x = outward(tiles.x, column, position.x, shape.half_size.x);
            const int32_t y = outward(tiles.y, row, position.y, shape.half_size.y);
            if (tiles.odd_layers[cell] != 0 || (x | y) == 0) return false;
            nearest.offer(plane_beside(x, y, shape.radius.raw()));
        }
    }
    return true;
}

}  // namespace

std::array<WallPlane, 2> nearest_walls(const LevelData& level, const Shape& shape, Vec2 centre, Layers layers,
                                       int32_t range) {
    NearestPlanes nearest(range);
    if (offer_plain_tiles(level, shape, centre, layers, range, nearest)) return nearest.planes;
    const Hull hull = to_hull(shape);
    const Offset position = to_offset(centre);
    level.for_each_piece(
        piece_of(hull, position).bounds().grown({range, range}), layers, [&](Feature /*feature*/, const Piece& piece) {
            if (piece.one_way || piece.form == PieceForm::inside) return;
            if (piece.form == PieceForm::edge && cross(piece.end - piece.start, position - piece.start) < 0) return;
            nearest.offer(plane_of(piece, hull, position));
        });
    return nearest.planes;
}

}  // namespace fixstep
