// Looks tiles up for a vector of bodies at once.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_COLLIDE_TILE_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_COLLIDE_TILE_LANES_HPP
#undef FIXSTEP_COLLIDE_TILE_LANES_HPP
#else
#define FIXSTEP_COLLIDE_TILE_LANES_HPP
#endif

#include "base/lanes.hpp"
#include "collide/tile_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

/// As `GridAxis::cell_at`.
HWY_INLINE Int cell_at(const GridAxis& axis, Int coordinate) {
    const Int origin = splat(static_cast<int32_t>(axis.origin));
    const Int size = splat(static_cast<int32_t>(axis.cell_size));
    const Int offset = clamp(coordinate, origin, splat(static_cast<int32_t>(axis.end() - 1))) - origin;
    const Int guess = multiply_shift<32>(offset, splat(static_cast<int32_t>(axis.reciprocal)));
    return guess - hn::BroadcastSignBit(size - splat(1) - (offset - guess * size));
}

/// The layers of a cell in the low 16 bits, and those of the next cell in the high 16.
HWY_INLINE Int cell_pair_layers(const TileGrid& tiles, Int cell) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_WASM
    std::array<int32_t, lane_count> lanes{};
    store(lanes.data(), cell);
    for (int32_t& lane : lanes)
        lane = static_cast<int32_t>(tiles.cell_layers[lane] | (uint32_t{tiles.cell_layers[lane + 1]} << 16));
    return load(lanes.data());
#else
    return hn::GatherOffset(IntTag(), reinterpret_cast<const int32_t*>(tiles.cell_layers), cell + cell);
#endif
}

/// False only where the inside of the bounds lies within the map and in no cell on `layers`.
HWY_INLINE Mask may_overlap_tiles(const TileGrid& tiles, Int low_x, Int low_y, Int high_x, Int high_y, Int layers) {
    const Area map = tiles.area();
    const auto at = [](int64_t coordinate) HWY_ATTR { return splat(static_cast<int32_t>(coordinate)); };
    const Mask leaves = either(either(low_x<at(map.low.x), high_x> at(map.high.x)),
                               either(low_y<at(map.low.y), high_y> at(map.high.y)));

    const Int one = splat(1);
    const Int column = cell_at(tiles.x, low_x);
    const Int row = cell_at(tiles.y, low_y);
    const Int more_columns = cell_at(tiles.x, high_x - one) - column;
    const Int last_row = cell_at(tiles.y, high_y - one);
    const Int width = splat(tiles.x.count);
    const Int found =
        cell_pair_layers(tiles, row * width + column) | cell_pair_layers(tiles, last_row * width + column);
    const Int wanted = layers | keep(more_columns > zeros(), shift_left<16>(layers));
    return either(either(leaves, max(more_columns, last_row - row) > one), hn::Not((found & wanted) == zeros()));
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
