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
FIXSTEP_FAST int64_t dot(Near a, Near b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }

int64_t square_of(int32_t size) { return dot(Near{size, 0}, Near{size, 0}); }

struct LoneTile {
    int32_t cell = -1;
    Near low{};
    Near high{};
};

// The only tile that a box meets on its way, if that is solid and the box stays on the map.
FIXSTEP_FAST LoneTile lone_tile(const TileGrid& tiles, Layers layers, Near from, Near step, Near extent) {
    // A map lies within the limits of positions, so this needs none of the 64 bits that `GridAxis` works in.
    const auto start_of = [](const GridAxis& axis, int32_t cell) {
        return static_cast<int32_t>(static_cast<uint32_t>(axis.origin) + static_cast<uint32_t>(axis.cell_size) * cell);
    };
    const auto cells_along = [&](const GridAxis& axis, int32_t start, int32_t end, int32_t reach) {
        const int32_t low = std::min(start, end) - reach;
        const int32_t high = std::max(start, end) + reach;
        if (low < start_of(axis, 0) || high > start_of(axis, axis.count)) return Near{0, -1};
        auto first = static_cast<int32_t>(uint64_t{static_cast<uint32_t>(low - axis.origin)} * axis.reciprocal >> 32);
        if (start_of(axis, first + 1) <= low) ++first;
        int32_t last = first;
        while (start_of(axis, last + 1) < high) ++last;
        return Near{first, last};
    };
    const Near columns = cells_along(tiles.x, from.x, from.x + step.x, extent.x);
    const Near rows = cells_along(tiles.y, from.y, from.y + step.y, extent.y);
    LoneTile found;
    for (int32_t row = rows.x; row <= rows.y; ++row) {
        for (int32_t column = columns.x; column <= columns.y; ++column) {
            const int32_t cell = tiles.index_of(column, row);
            if ((tiles.cell_layers[cell] & layers) == 0) continue;
            if (found.cell >= 0 || (tiles.odd_count > 0 && tiles.odd_layers[cell] != 0)) return {};
            found = {cell,
                     {start_of(tiles.x, column), start_of(tiles.y, row)},
                     {start_of(tiles.x, column + 1), start_of(tiles.y, row + 1)}};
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

std::optional<CornerStep> step_past_corner(const TileGrid& tiles, Layers layers, const Shape& shape, Vec2 from,
                                           Vec2 step, Vec2 velocity) {
    const int32_t radius = shape.radius.raw();
    const Near half = raw(shape.half_size);
    const Near extent{half.x + radius, half.y + radius};
    const LoneTile tile = lone_tile(tiles, layers, raw(from), raw(step), extent);
    if (tile.cell < 0) return {};

    const Side x(from.x.raw(), half.x, tile.low.x, tile.high.x);
    const Side y(from.y.raw(), half.y, tile.low.y, tile.high.y);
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
        if (lone_tile(tiles, layers, raw(from), mirrored(way), extent).cell != tile.cell) return {};
    }
    return CornerStep{
        as_vec2(mirrored(way)), as_vec2(mirrored(speed)), {TargetKind::tile, tile.cell}, as_vec2(mirrored(normal))};
}

}  // namespace fixstep
