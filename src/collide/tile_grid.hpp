#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <fixstep/collide/level_def.hpp>

#include "collide/piece.hpp"

namespace fixstep {

struct CellRange {
    int32_t first = 0;
    int32_t last = -1;

    [[nodiscard]] constexpr bool empty() const { return last < first; }
};

/// The columns, or the rows, of a map.
struct GridAxis {
    int64_t origin = 0;
    int64_t cell_size = 1;
    int32_t count = 0;
    uint32_t reciprocal = 0;  ///< Just under 2^32 / cell_size.
    int32_t near_end = 0;     ///< `end()`, for kernels.

    constexpr GridAxis() = default;
    constexpr GridAxis(Fixed low, Fixed size, int32_t cells)
        : origin(low.raw()),
          cell_size(size.raw()),
          count(cells),
          reciprocal(UINT32_MAX / static_cast<uint32_t>(size.raw())),
          near_end(near_start_of(cells)) {}

    /// The low side of a cell.
    [[nodiscard]] constexpr int64_t start_of(int32_t cell) const { return origin + cell * cell_size; }
    [[nodiscard]] constexpr int64_t end() const { return start_of(count); }

    /// The same for a cell of the map, or its end, in 32 bits: a map lies within the limits of positions.
    [[nodiscard]] constexpr int32_t near_start_of(int32_t cell) const {
        return static_cast<int32_t>(static_cast<uint32_t>(origin) +
                                    static_cast<uint32_t>(cell_size) * static_cast<uint32_t>(cell));
    }

    /// The cells that hold the raw coordinates from `low` up to `high`, or none unless the map holds them all. Either
    /// may have wrapped.
    [[nodiscard]] constexpr CellRange cells_between(int32_t low, int32_t high) const {
        if (low < static_cast<int32_t>(origin) || high > near_end || high <= low) return {};
        const auto offset = [&](int32_t coordinate) {
            return static_cast<uint32_t>(coordinate) - static_cast<uint32_t>(origin);
        };
        return {cell_after(offset(low)), cell_after(offset(high - 1))};
    }

    /// The cell that holds a raw coordinate, or the nearest one to it.
    [[nodiscard]] constexpr int32_t cell_at(int64_t coordinate) const {
        return cell_after(static_cast<uint32_t>(std::clamp<int64_t>(coordinate - origin, 0, count * cell_size - 1)));
    }

    /// The cell that lies so far into the map.
    [[nodiscard]] constexpr int32_t cell_after(uint32_t offset) const {
        const auto size = static_cast<uint32_t>(cell_size);
        const auto guess = static_cast<uint32_t>((uint64_t{offset} * reciprocal) >> 32);
        return static_cast<int32_t>(guess + (offset - guess * size >= size ? 1 : 0));
    }
};

/// One or two columns of one or two rows. Most bodies span no more, and loops over so few would be mispredicted.
struct CellBlock {
    int32_t column;
    int32_t row;
    int32_t is_wide;  ///< 0 or 1.
    int32_t is_tall;
    int32_t map_columns;

    /// A bit for each of the four cells, row by row, that is in the block and has any of `wanted`.
    [[nodiscard]] uint32_t find(const Layers* layers, Layers wanted) const {
        const Layers* const top = layers + (row * map_columns + column);
        const Layers* const bottom = top + (map_columns & -is_tall);
        const auto bit = [wanted](Layers cell) { return (cell & wanted) != 0 ? 1 : 0; };
        return static_cast<uint32_t>(bit(top[0]) | ((bit(top[is_wide]) & is_wide) << 1) |
                                     ((bit(bottom[0]) & is_tall) << 2) |
                                     ((bit(bottom[is_wide]) & is_wide & is_tall) << 3));
    }
};

/// A `TileKind` as a level keeps it.
struct TileTraits {
    TileForm form = TileForm::empty;
    uint8_t terrain = 0;
    Layers layer = 0;  ///< Zero for an empty kind.
    uint32_t user = 0;
    int32_t first_piece = 0;  ///< Of a shaped kind, in `WallSet::pieces`.
    int32_t piece_count = 0;
};

/// The tiles as they are now.
struct TileGrid {
    GridAxis x;
    GridAxis y;
    uint16_t* cells = nullptr;      ///< The kind of each cell, row by row.
    Layers* cell_layers = nullptr;  ///< The layer of each cell's kind, which spares most tests a second look-up.
    Layers* odd_layers = nullptr;   ///< The same for one-way and shaped cells alone.
    int32_t odd_count = 0;
    TileTraits* kinds = nullptr;
    int32_t kind_count = 0;
    Layers edge_layer = 0;  ///< Zero if the map is open.

    [[nodiscard]] constexpr bool empty() const { return x.count == 0; }
    [[nodiscard]] constexpr Area area() const { return {{x.origin, y.origin}, {x.end(), y.end()}}; }
    [[nodiscard]] constexpr int32_t index_of(int32_t column, int32_t row) const { return row * x.count + column; }
    [[nodiscard]] constexpr Area cell_area(int32_t column, int32_t row) const {
        return {{x.start_of(column), y.start_of(row)}, {x.start_of(column + 1), y.start_of(row + 1)}};
    }
    [[nodiscard]] constexpr Area cell_area(int32_t cell) const { return cell_area(cell % x.count, cell / x.count); }
    [[nodiscard]] const TileTraits& traits(int32_t cell) const { return kinds[cells[cell]]; }

    void set(int32_t cell, uint16_t kind) {
        cells[cell] = kind;
        cell_layers[cell] = kinds[kind].layer;
        const Layers odd = kinds[kind].form == TileForm::solid ? 0 : kinds[kind].layer;
        if (odd == odd_layers[cell]) return;
        odd_count += (odd != 0 ? 1 : 0) - (odd_layers[cell] != 0 ? 1 : 0);
        odd_layers[cell] = odd;
    }

    /// The cells that the inside of an area overlaps, if they make a block and the area is all within the map.
    [[nodiscard]] std::optional<CellBlock> block_under(const Area& inner) const {
        const Offset low = inner.low - Offset{x.origin, y.origin};
        if ((low.x | low.y | (x.end() - inner.high.x) | (y.end() - inner.high.y) | (inner.high.x - inner.low.x - 1) |
             (inner.high.y - inner.low.y - 1)) < 0)
            return {};
        const int32_t column = x.cell_after(static_cast<uint32_t>(low.x));
        const int32_t row = y.cell_after(static_cast<uint32_t>(low.y));
        const Offset beyond = inner.high - Offset{x.start_of(column + 1), y.start_of(row + 1)};
        if (beyond.x > x.cell_size || beyond.y > y.cell_size) return {};
        return CellBlock{column, row, beyond.x > 0 ? 1 : 0, beyond.y > 0 ? 1 : 0, x.count};
    }

    /// Calls `visit(column, row)`, row by row, for the cells on `layers` that hold any raw point of `points`.
    template <class Visitor>
    void for_each_within(const Area& points, Layers layers, const Visitor& visit) const {
        if (empty() || !points.meets(area())) return;
        const int32_t first_column = x.cell_at(points.low.x);
        const int32_t last_column = x.cell_at(points.high.x);
        const int32_t first_row = y.cell_at(points.low.y);
        const int32_t last_row = y.cell_at(points.high.y);
        for (int32_t row = first_row; row <= last_row; ++row) {
            for (int32_t column = first_column; column <= last_column; ++column) {
                if ((cell_layers[index_of(column, row)] & layers) != 0) visit(column, row);
            }
        }
    }

    /// The same for the cells along a probe's way, nearest first. It stops past `latest`, which the visitor may lower.
    template <class Visitor>
    void for_each_along(const Probe& probe, const Area& points, const int64_t& latest, const Visitor& visit) const {
        if (size_of(probe.motion.x) <= x.cell_size && size_of(probe.motion.y) <= y.cell_size) {
            for_each_within(points, probe.layers, visit);
        } else if (empty() || !points.meets(area())) {
            return;
        } else if (size_of(probe.motion.x) >= size_of(probe.motion.y)) {
            walk<&Offset::x, &Offset::y>(x, y, probe, points, latest, visit);
        } else {
            walk<&Offset::y, &Offset::x>(y, x, probe, points, latest, visit);
        }
    }

private:
    // Takes the strips of cells across the main axis of motion in turn, and in each the few that the way can touch.
    template <int64_t Offset::* Main, int64_t Offset::* Side, class Visitor>
    void walk(const GridAxis& main, const GridAxis& side, const Probe& probe, const Area& points, const int64_t& latest,
              const Visitor& visit) const {
        constexpr bool by_columns = Main == &Offset::x;
        constexpr int64_t rounding = 16;  // Raw units: more than the slope's 28 bits can lose.
        const Offset extent = probe.hull.extent();
        const int64_t distance = size_of(probe.motion.*Main);
        const int64_t slope = probe.motion.*Side * (int64_t{1} << 28) / distance;
        const int64_t drift = (slope * (main.cell_size + 2 * extent.*Main)) >> 28;
        const int64_t margin = extent.*Side + 2 * rounding;
        const int64_t below = probe.from.*Side + std::min<int64_t>(drift, 0) - margin;
        const int64_t above = probe.from.*Side + std::max<int64_t>(drift, 0) + margin;

        const bool forward = probe.motion.*Main > 0;
        const int32_t step = forward ? 1 : -1;
        int32_t strip = main.cell_at((forward ? points.low : points.high).*Main);
        const int32_t end = main.cell_at((forward ? points.high : points.low).*Main) + step;
        // How far the centre has come when the hull first reaches the strip.
        int64_t reached = (main.start_of(forward ? strip : strip + 1) - probe.from.*Main) * step - extent.*Main;
        const auto layers_at = [&](int32_t cell) {
            return cell_layers[by_columns ? index_of(strip, cell) : index_of(cell, strip)];
        };

        for (; strip != end; strip += step, reached += main.cell_size) {
            if (reached > ((distance * (latest >> 4)) >> 28) + 2 * rounding) return;
            const int64_t shift = (slope * reached) >> 28;
            const int32_t first = side.cell_at(below + shift);
            const int32_t last = side.cell_at(above + shift);
            if (last - first <= 1 && ((layers_at(first) | layers_at(last)) & probe.layers) == 0) continue;
            for (int32_t cell = first; cell <= last; ++cell) {
                if ((layers_at(cell) & probe.layers) != 0) by_columns ? visit(strip, cell) : visit(cell, strip);
            }
        }
    }
};

}  // namespace fixstep
