#pragma once

#include <optional>

#include "collide/contact.hpp"
#include "collide/tile_grid.hpp"

namespace fixstep {

/// The first tile that a ray hits, if any, by stepping from cell to cell. It gives no answer where more than one plain
/// side could matter: on a grid line or corner, at a shaped or one-way tile, or outside the map.
inline std::optional<Contact> step_through_tiles(const TileGrid& tiles, Offset from, Offset motion, Layers layers) {
    const Area map = tiles.area();
    if (tiles.empty() || !map.grown({-1, -1}).contains({from, from})) return {};

    struct Axis {
        int64_t gap;    // To the first grid line ahead.
        int32_t lines;  // How many the ray passes within the map.
        int32_t cell;
        bool is_on_line;

        Axis(const GridAxis& grid, int64_t start, int64_t distance) : cell(grid.cell_at(start)) {
            const int64_t inset = start - grid.start_of(cell);
            const int32_t last = grid.cell_at(start + distance - (distance > 0 ? 1 : 0));
            gap = distance < 0 ? inset : grid.cell_size - inset;
            lines = static_cast<int32_t>(size_of(last - cell));
            is_on_line = inset == 0;
        }
    };
    const Axis x(tiles.x, from.x, motion.x);
    const Axis y(tiles.y, from.y, motion.y);
    int32_t cell = tiles.index_of(x.cell, y.cell);
    if (x.is_on_line || y.is_on_line || (tiles.cell_layers[cell] & layers) != 0) return {};

    // How much later the next line of x is met than that of y, times both speeds. Masks stand in for a branch that
    // would be mispredicted at every other cell.
    const Offset speed{size_of(motion.x), size_of(motion.y)};
    const Offset stride{motion.x < 0 ? -1 : 1, motion.y < 0 ? -tiles.x.count : tiles.x.count};
    const Offset change{tiles.x.cell_size * speed.y, tiles.y.cell_size * speed.x};
    int64_t lag = x.gap * speed.y - y.gap * speed.x;
    Offset left{x.lines, y.lines};
    int64_t by_x = 0;
    do {
        if (lag == 0) return {};
        by_x = lag >> 63;
        left = {left.x + by_x, left.y + ~by_x};
        if ((left.x | left.y) < 0) {
            return map.contains({from + motion, from + motion}) ? std::optional(Contact{}) : std::nullopt;
        }
        lag += (change.x & by_x) - (change.y & ~by_x);
        cell += static_cast<int32_t>((stride.x & by_x) | (stride.y & ~by_x));
    } while ((tiles.cell_layers[cell] & layers) == 0);
    if (tiles.odd_count > 0 && tiles.odd_layers[cell] != 0) return {};

    const auto pick = [by_x](int64_t of_x, int64_t of_y) { return (of_x & by_x) | (of_y & ~by_x); };
    const int64_t distance =
        pick(x.gap + (x.lines - 1 - left.x) * tiles.x.cell_size, y.gap + (y.lines - 1 - left.y) * tiles.y.cell_size);
    const auto time = (static_cast<uint64_t>(distance) << 32) / static_cast<uint64_t>(pick(speed.x, speed.y));
    return Contact{{static_cast<int64_t>(time), {pick(-sign_of(motion.x), 0), pick(0, -sign_of(motion.y))}},
                   {TargetKind::tile, cell}};
}

}  // namespace fixstep
