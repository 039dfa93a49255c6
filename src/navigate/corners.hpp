#pragma once

// A corner is an open cell that a shortest path can bend round: a diagonal neighbour is closed, and the two cells
// between them are open.

#include <bit>

#include "navigate/ground.hpp"

namespace fixstep {

constexpr bool is_corner_toward(Neighbourhood around, Cell diagonal) {
    return !is_open(around, diagonal) && is_open(around, {diagonal.x, 0}) && is_open(around, {0, diagonal.y});
}

/// Visits the corners within a box of the grid, in reading order.
template <class Visitor>
void for_each_corner(const Ground& ground, const CellBox& box, const Visitor& visit) {
    const int32_t stride = ground.by_row.stride;
    for (int32_t y = box.low.y; y <= box.high.y; ++y) {
        const uint32_t* const line = ground.by_row.line(y);
        // A window holds 31 cells and one to each side.
        for (int32_t x = box.low.x; x <= box.high.x; x += 31) {
            const uint64_t above = BitPlane::window(line - stride, x - 1);
            const uint64_t own = BitPlane::window(line, x - 1);
            const uint64_t below = BitPlane::window(line + stride, x - 1);
            const auto beside = [own](uint64_t other) { return other >> 1 & ((own & ~other) | (own & ~other) >> 2); };
            auto corners = static_cast<uint32_t>(own >> 1 & (beside(above) | beside(below)));
            corners &= UINT32_MAX >> std::max<int32_t>(1, 31 - (box.high.x - x));
            for (; corners != 0; corners &= corners - 1) visit(Cell{x + std::countr_zero(corners), y});
        }
    }
}

}  // namespace fixstep
