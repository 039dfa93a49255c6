#include "move/corner_step.hpp"

namespace fixstep {
namespace {

// Raw units. Whatever lies within a short step of a body fits 32 bits, which a small processor needs.
struct Near {
    int32_t x;
    int32_t y;
};

Near raw(Vec2 vector) { return {vector.x.raw(), vector.y.raw()}; }
Vec2 as_vec2(Near near) { return {Fixed::from_raw(near.x), Fixed::from_raw(near.y)}; }
int64_t dot(Near a, Near b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }

int64_t square_of(int32_t size) { return dot(Near{size, 0}, Near{size, 0}); }

struct LoneTile {
    int32_t column = -1;
    int32_t row = -1;

    friend bool operator==(LoneTile, LoneTile) = default;
};

// The only tile that a box meets on its way, if that is solid and the box stays on the map.
FIXSTEP_FAST LoneTile lone_tile(const TileGrid& tiles, Layers layers, const Near& from, const Near& step,
                                const Near& extent) {
    const auto cells_along = [](const GridAxis& axis, int32_t start, int32_t way, int32_t reach) {
        return axis.cells_between(start + std::min<int32_t>(way, 0) - reach, start + std::max<int32_t>(way, 0) + reach);
    };
    const CellRange columns = cells_along(tiles.x, from.x, step.x, extent.x);
    const CellRange rows = cells_along(tiles.y, from.y, step.y, extent.y);
    LoneTile found;
    for (int32_t row = rows.first; row <= rows.last; ++row) {
        const Layers* const cells = tiles.cell_layers + tiles.index_of(0, row);
        for (int32_t column = columns.first; column <= columns.last; ++column) {
            if ((cells[column] & layers) == 0) continue;
            if (found.row >= 0 || (tiles.odd_count > 0 && tiles.odd_layers[tiles.index_of(column, row)] != 0))
                return {};
            found = {column, row};
        }
    }
    return found;
}

// One axis, mirrored so that the tile lies behind the body.
struct Side {
    int32_t sign;
    int32_t gap;  // From the tile to the core of the shape. Negative where they overlap along this axis.

    Side(int32_t centre, int32_t half, int32_t low, int32_t high)
        : sign(centre > (low >> 1) + (high >> 1) ? 1 : -1), gap((sign > 0 ? centre - high : low - centre) - half) {}
};

// Whether a point outside a disc round the origin enters it.
bool enters_disc(Near point, Near step, int32_t radius) {
    const int64_t closing = -dot(point, step);
    const int64_t clear = dot(point, point) - square_of(radius);
    const int64_t length_squared = dot(step, step);
    if (closing <= 0) return false;
    if (clear + length_squared < 2 * closing) return true;
    return closing < length_squared &&
           detail::full_product(clear, length_squared) < detail::full_product(closing, closing);
}

// The tangent to a disc round the origin at the place nearest to a point, which is positive on both axes.
class Tangent {
public:
    Tangent(Near point, int32_t radius) {
        // With 30 bits, the length is as good as exact at any scale.
        const int spare = detail::leading_zeros(static_cast<uint32_t>(point.x | point.y)) - 2;
        normal_ = {point.x << spare, point.y << spare};
        length_ = floor_root(static_cast<uint64_t>(dot(normal_, normal_)));
        gap_ = static_cast<int32_t>(length_ >> spare) - radius;
    }

    // Rounds outward, so the result is allowed.
    [[nodiscard]] Near allowed(Near step) const {
        const auto up = [&](int64_t size) {
            return static_cast<int32_t>(narrow_quotient(static_cast<uint64_t>(size) + length_ - 1, length_));
        };
        const int32_t depth = up(-dot(normal_, step)) - gap_;
        const Near left{step.x + up(dot(normal_, {depth, 0})), step.y + up(dot(normal_, {0, depth}))};
        // Head on, rounding would have it back off and close in for ever.
        return dot(left, step) > 0 ? left : Near{};
    }

    // What does not lead into the disc. It never grows.
    [[nodiscard]] Near remaining(Near velocity) const {
        if (dot(normal_, velocity) >= 0) return velocity;
        const auto down = [&](int64_t value) {
            return saturate(narrow_quotient(magnitude(value), length_ + 1), value < 0);
        };
        const Near along{-normal_.y, normal_.x};
        const int32_t speed = down(dot(along, velocity));
        return {down(dot(along, {speed, 0})), down(dot(along, {0, speed}))};
    }

private:
    Near normal_;
    uint32_t length_;
    int32_t gap_;
};

}  // namespace

FIXSTEP_WIDE std::optional<CornerStep> step_past_corner(const TileGrid& tiles, Layers layers, const Shape& shape,
                                                        Vec2 from, Vec2 step, Vec2 velocity) {
    const int32_t radius = shape.radius.raw();
    const Near half = raw(shape.half_size);
    const Near extent{half.x + radius, half.y + radius};
    const LoneTile tile = lone_tile(tiles, layers, raw(from), raw(step), extent);
    if (tile.row < 0) return {};

    const Side x(from.x.raw(), half.x, tiles.x.near_start_of(tile.column), tiles.x.near_start_of(tile.column + 1));
    const Side y(from.y.raw(), half.y, tiles.y.near_start_of(tile.row), tiles.y.near_start_of(tile.row + 1));
    const auto mirrored = [&](Near near) { return Near{near.x * x.sign, near.y * y.sign}; };
    Near way = mirrored(raw(step));
    Near speed = mirrored(raw(velocity));
    Near normal{x.gap, y.gap};
    const Near end{x.gap + way.x, y.gap + way.y};
    if (std::min(x.gap, end.x) >= radius || std::min(y.gap, end.y) >= radius) return CornerStep{step, velocity};

    if (x.gap == radius && y.gap < 0) {
        way.x = speed.x = 0;
        normal = {1, 0};
    } else if (y.gap == radius && x.gap < 0) {
        way.y = speed.y = 0;
        normal = {0, 1};
    } else if (radius == 0 || std::min({x.gap, y.gap, end.x, end.y}) <= 0 || dot(normal, normal) < square_of(radius)) {
        return {};
    } else if (!enters_disc(normal, way, radius)) {
        return CornerStep{step, velocity};
    } else {
        const Tangent tangent(normal, radius);
        way = tangent.allowed(way);
        speed = tangent.remaining(speed);
        if (lone_tile(tiles, layers, raw(from), mirrored(way), extent) != tile) return {};
    }
    return CornerStep{as_vec2(mirrored(way)),
                      as_vec2(mirrored(speed)),
                      {TargetKind::tile, tiles.index_of(tile.column, tile.row)},
                      as_vec2(mirrored(normal))};
}

}  // namespace fixstep
