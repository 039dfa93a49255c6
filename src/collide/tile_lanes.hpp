// Looks tiles up for a vector of bodies at once.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_COLLIDE_TILE_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_COLLIDE_TILE_LANES_HPP
#undef FIXSTEP_COLLIDE_TILE_LANES_HPP
#else
#define FIXSTEP_COLLIDE_TILE_LANES_HPP
#endif

#include "base/lanes.hpp"
#include "base/prefetch.hpp"
#include "collide/tile_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

/// As `GridAxis::cell_at`.
HWY_INLINE Int cell_at(const GridAxis& axis, Int coordinate) {
    const Int origin = splat(static_cast<int32_t>(axis.origin));
    const Int size = splat(static_cast<int32_t>(axis.cell_size));
    const Int offset = clamp(coordinate, origin, splat(axis.near_end - 1)) - origin;
    const Int guess = multiply_shift<32>(offset, splat(static_cast<int32_t>(axis.reciprocal)));
    return guess - hn::BroadcastSignBit(size - splat(1) - (offset - guess * size));
}

/// The layers of a cell in the low 16 bits, and those of the next cell in the high 16.
HWY_INLINE Int cell_pair(const Layers* layers, Int cell) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_WASM
    std::array<int32_t, lane_count> lanes{};
    store(lanes.data(), cell);
    for (int32_t& lane : lanes) lane = static_cast<int32_t>(layers[lane] | (uint32_t{layers[lane + 1]} << 16));
    return load(lanes.data());
#else
    return hn::GatherOffset(IntTag(), reinterpret_cast<const int32_t*>(layers), cell + cell);
#endif
}

/// Starts to fetch the two rows of cells nearest to each point.
HWY_INLINE void prefetch_cells(const TileGrid& tiles, Int x, Int y) {
    const Int row = cell_at(tiles.y, y - splat(static_cast<int32_t>(tiles.y.cell_size / 2)));
    std::array<int32_t, lane_count> cells{};
    store(cells.data(), min(row, splat(tiles.y.count - 2)) * splat(tiles.x.count) + cell_at(tiles.x, x));
    for (const int32_t cell : cells) {
        prefetch(tiles.cell_layers + cell);
        prefetch(tiles.cell_layers + cell + tiles.x.count);
    }
}

/// One axis of the steps of a vector of bodies.
struct Stride {
    Int start;
    Int end;
    Int extent;
};

/// How such steps lie in the one or two cells that they span along an axis.
struct CellSpan {
    Int first;
    Int more;           ///< How many further cells.
    Mask leaves;        ///< The map.
    Mask is_second;     ///< Whether the centre starts in the second cell.
    Mask crosses;       ///< Whether it ends in the other.
    Int flush;          ///< Where the centre is when the body touches the other cell.
    Mask starts_clear;  ///< Of the other cell.

    HWY_INLINE CellSpan(const GridAxis& axis, const Stride& stride) {
        const Int low = min(stride.start, stride.end) - stride.extent;
        const Int high = max(stride.start, stride.end) + stride.extent;
        first = cell_at(axis, low);
        const Int size = splat(static_cast<int32_t>(axis.cell_size));
        const Int boundary = splat(static_cast<int32_t>(axis.origin)) + first * size + size;
        more = keep(high > boundary, splat(1)) + keep(high - boundary > size, splat(1));
        leaves = either(low<splat(static_cast<int32_t>(axis.origin)), high> splat(axis.near_end));
        is_second = hn::Not(stride.start < boundary);
        crosses = hn::Xor(is_second, hn::Not(stride.end < boundary));
        flush = select(is_second, boundary + stride.extent, boundary - stride.extent);
        starts_clear = hn::Not(select(is_second, stride.start - flush, flush - stride.start) < zeros());
    }
};

FIXSTEP_SHARED_PART CellSpan span_of_cells(const GridAxis& axis, const Stride& stride) { return {axis, stride}; }

/// Of one lane: whether all within `reach` of a point surely lies among empty cells of the map. `stop_at_tiles` takes
/// several times as long to tell.
FIXSTEP_SHARED_PART bool is_in_the_open(const TileGrid& tiles, Int x, Int y, Int reach, Int layers) {
    // Gives at least the cells that it spans, and returns whether they are on the map and at most two.
    const auto find_cells = [&](const GridAxis& axis, Int centre, int32_t& first, int32_t& last) HWY_ATTR {
        const Int offset = centre - splat(static_cast<int32_t>(axis.origin));
        const Int scale = splat(static_cast<int32_t>(axis.reciprocal));
        first = least_lane(multiply_shift<32>(offset - reach, scale));
        last = least_lane(multiply_shift<32>(offset + reach, scale + splat(1)));
        // Before the map's start, an offset wraps to past its end.
        return last < axis.count && static_cast<uint32_t>(last - first) <= 1;
    };
    int32_t left = 0;
    int32_t right = 0;
    int32_t top = 0;
    int32_t bottom = 0;
    if (!find_cells(tiles.x, x, left, right) || !find_cells(tiles.y, y, top, bottom)) return false;
    const Layers* const upper = tiles.cell_layers + tiles.index_of(0, top);
    const Layers* const lower = bottom == top ? upper : upper + tiles.x.count;
    return ((upper[left] | upper[right] | lower[left] | lower[right]) & least_lane(layers)) == 0;
}

struct TileVerdict {
    Mask stops_x;  ///< A flat side is in the way, and `end` is now flush with it.
    Mask stops_y;
    Mask needs_sweep;
};

/// Settles the steps that span at most 2×2 cells and meet nothing but the flat sides of solid tiles, where `may_stop`.
HWY_INLINE TileVerdict stop_at_tiles(const TileGrid& tiles, Stride& x, Stride& y, Int layers, Mask may_stop) {
    const CellSpan columns = span_of_cells(tiles.x, x);
    const CellSpan rows = span_of_cells(tiles.y, y);
    const Mask is_wide = either(either(columns.leaves, rows.leaves), max(columns.more, rows.more) > splat(1));
    const Int top = rows.first * splat(tiles.x.count) + columns.first;
    const Int bottom = top + keep(but_not(rows.more > zeros(), is_wide), splat(tiles.x.count));
    const Int wanted = layers | keep(columns.more > zeros(), shift_left<16>(layers));
    const Int upper = cell_pair(tiles.cell_layers, top) & wanted;
    const Int lower = keep(rows.more > zeros(), cell_pair(tiles.cell_layers, bottom) & wanted);

    const Int own_half = select(columns.is_second, splat(~0xFFFF), splat(0xFFFF));
    const Int own_row = select(rows.is_second, lower, upper);
    const Int other_row = select(rows.is_second, upper, lower);
    const auto is_set = [](Int bits) HWY_ATTR { return hn::Not(bits == zeros()); };
    const Mask beside = is_set(hn::AndNot(own_half, own_row));
    const Mask across = is_set(other_row & own_half);
    const Mask diagonal = is_set(hn::AndNot(own_half, other_row));

    // A corner is in play if it stands alone, or if the centre passes the end of a side.
    Mask is_hard = either(
        but_not(diagonal, either(beside, across)),
        but_not(either(but_not(both(beside, rows.crosses), across), but_not(both(across, columns.crosses), beside)),
                diagonal));
    is_hard = either(is_hard, either(but_not(beside, columns.starts_clear), but_not(across, rows.starts_clear)));
    is_hard = either(is_hard, either(is_set(own_row & own_half), but_not(is_set(upper | lower), may_stop)));
    if (tiles.odd_count > 0) {
        is_hard =
            either(is_hard, is_set((cell_pair(tiles.odd_layers, top) | cell_pair(tiles.odd_layers, bottom)) & wanted));
    }
    const Mask needs_sweep = either(is_wide, is_hard);
    const TileVerdict verdict{but_not(beside, needs_sweep), but_not(across, needs_sweep), needs_sweep};
    x.end = select(verdict.stops_x, columns.flush, x.end);
    y.end = select(verdict.stops_y, rows.flush, y.end);
    return verdict;
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
