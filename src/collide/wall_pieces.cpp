#include <algorithm>

#include "collide/piece.hpp"

namespace fixstep {
namespace {

constexpr size_t max_polygon_points = 65536;

Int128 twice_area(std::span<const Vec2> points) {
    Int128 sum = 0;
    for (size_t index = 0; index < points.size(); ++index) {
        sum = sum + cross(to_offset(points[index]), to_offset(points[(index + 1) % points.size()]));
    }
    return sum;
}

Status check_box(const WallDef& def) {
    const Shape& shape = def.shape;
    const Fixed least = min(shape.radius, min(shape.half_size.x, shape.half_size.y));
    if (least < Fixed{})
        return Status::with_fixed(Error::invalid_argument, "a wall's half_size or radius is negative: {}", least.raw());
    if (shape == Shape{}) return {Error::invalid_argument, "the wall is degenerate: it has no size and no points"};
    if (shape.radius > largest_extent) {
        return Status::with_fixed(Error::out_of_range, "a wall's radius is {}, and the most is 2048",
                                  shape.radius.raw());
    }
    const Area bounds = piece_of(to_hull(shape), to_offset(def.position)).bounds();
    const int64_t furthest = std::max(span_of(bounds.low), span_of(bounds.high));
    if (furthest > INT32_MAX)
        return Status::with_fixed(Error::out_of_range, "the wall reaches {} from zero, and the most is 32767",
                                  furthest);
    return {};
}

}  // namespace

Status check_wall(const WallDef& def) {
    if (const Status status = check_position(def.position); !status) return status;
    if (def.points.empty()) return check_box(def);

    if (def.shape != Shape{}) return {Error::invalid_argument, "a wall has either points or a size, not both"};
    if (def.points.size() > max_polygon_points) {
        return {Error::out_of_range, "a polygon has {} points, and the most is 65536",
                static_cast<int64_t>(def.points.size())};
    }
    for (const Vec2 point : def.points) {
        if (const Status status = check_position(def.position + point); !status) return status;
    }
    if (def.points.size() <= 2 && def.points.front() == def.points.back()) {
        return {Error::invalid_argument, "the wall is degenerate: a segment needs two different points"};
    }
    if (def.points.size() > 2 && twice_area(def.points) == 0) {
        return {Error::invalid_argument, "the wall is degenerate: its polygon has no area"};
    }
    return {};
}

WallPieces::WallPieces(const WallDef& def) : def_(def), is_reversed_(twice_area(def.points) > 0) {}

Piece WallPieces::operator[](size_t index) const {
    const std::span<const Vec2> points = def_.points;
    Piece piece = piece_of(to_hull(def_.shape), {});
    if (points.size() == 2) {
        piece = {to_offset(points[0]), to_offset(points[1]), 0, PieceForm::segment};
    } else if (index > 0) {
        piece = {to_offset(points[index - 1]), to_offset(points[index % points.size()]), 0, PieceForm::edge};
        if (is_reversed_) std::swap(piece.start, piece.end);
        if (piece.start == piece.end) piece.form = PieceForm::none;
    } else if (!points.empty()) {
        Area bounds{to_offset(points[0]), to_offset(points[0])};
        for (const Vec2 point : points) bounds = bounds.joined({to_offset(point), to_offset(point)});
        piece = {bounds.low, bounds.high, 0, PieceForm::inside};
    }
    piece.one_way = def_.one_way;
    return piece.shifted(to_offset(def_.position));
}

}  // namespace fixstep
