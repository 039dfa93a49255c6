#pragma once

// Finds jump points: the cells where a shortest path over plain ground may have to turn round an obstacle
// (Harabor and Grastien, "Improving Jump Point Search", 2014). Each is reached by diagonal steps and then straight
// ones.

#include <bit>
#include <cstdint>

#include "navigate/ground.hpp"

namespace fixstep {

inline bool can_step_diagonally(const Ground& ground, Cell from, Cell step) {
    const int32_t x = from.x + (step.x >> 1);
    const uint32_t* const line = ground.by_row.line(from.y);
    return (BitPlane::window(line, x) & BitPlane::window(line + step.y * ground.by_row.stride, x) & 3) == 3;
}

/// Whether the way that takes its diagonal steps first is open.
inline bool is_direct(const Ground& ground, Cell from, Cell to) {
    const Cell size = sizes(to - from);
    const Cell step = signs(to - from);
    const Cell bend = from + step * std::min(size.x, size.y);
    const bool is_clear = size.x > size.y
                              ? ground.by_row.has_all(to.y, std::min(bend.x, to.x), std::max(bend.x, to.x))
                              : ground.by_column.has_all(to.x, std::min(bend.y, to.y), std::max(bend.y, to.y));
    if (!is_clear) return false;
    while (from != bend && can_step_diagonally(ground, from, step)) from = from + step;
    return from == bend;
}

struct RunEnd {
    int32_t place;  ///< Of a jump point, or else of the closed cell that ends the run.
    bool is_jump_point;
};

/// Runs along a line of a plane from an open cell, 32 cells at a time.
template <int Direction>
RunEnd run_along(const BitPlane& plane, Cell from) {
    const uint32_t* const line = plane.line(from.y);
    for (int32_t x = Direction > 0 ? from.x : from.x - 32;; x += 32 * Direction) {
        const uint64_t before = BitPlane::window(line - plane.stride, x);
        const uint64_t own = BitPlane::window(line, x);
        const uint64_t after = BitPlane::window(line + plane.stride, x);
        if constexpr (Direction > 0) {
            const auto stops = static_cast<uint32_t>(~(own >> 1) | (before >> 1 & ~before) | (after >> 1 & ~after));
            const int bit = std::countr_zero(stops) + 1;
            if (stops != 0) return {x + bit, ((own >> bit) & 1) != 0};
        } else {
            const auto stops = static_cast<uint32_t>(~own | (before & ~(before >> 1)) | (after & ~(after >> 1)));
            const int bit = 31 - std::countl_zero(stops);
            if (stops != 0) return {x + bit, ((own >> bit) & 1) != 0};
        }
    }
}

/// Calls `visit(cell, is_jump_point)` with the end of each run that starts with some of the steps from a cell.
template <class Visitor>
class JumpScan {
public:
    JumpScan(const Ground& ground, const Visitor& visit) : ground_(ground), visit_(visit) {}

    /// Returns a box round every cell that the runs crossed or ended on.
    CellBox from(Cell cell, uint32_t first_steps) {
        reach_ = {cell, cell};
        if ((first_steps & 0x01) != 0) across<1>(cell);
        if ((first_steps & 0x02) != 0) across<-1>(cell);
        if ((first_steps & 0x04) != 0) down<1>(cell);
        if ((first_steps & 0x08) != 0) down<-1>(cell);
        if ((first_steps & 0x10) != 0) diagonally<1, 1>(cell);
        if ((first_steps & 0x20) != 0) diagonally<-1, 1>(cell);
        if ((first_steps & 0x40) != 0) diagonally<1, -1>(cell);
        if ((first_steps & 0x80) != 0) diagonally<-1, -1>(cell);
        return reach_;
    }

private:
    template <int Direction>
    static void extend(int32_t& low, int32_t& high, int32_t place) {
        Direction > 0 ? high = std::max(high, place) : low = std::min(low, place);
    }

    template <int X>
    void across(Cell cell) {
        const RunEnd end = run_along<X>(ground_.by_row, cell);
        extend<X>(reach_.low.x, reach_.high.x, end.place);
        visit_(Cell{end.place, cell.y}, end.is_jump_point);
    }

    template <int Y>
    void down(Cell cell) {
        const RunEnd end = run_along<Y>(ground_.by_column, transposed(cell));
        extend<Y>(reach_.low.y, reach_.high.y, end.place);
        visit_(Cell{cell.x, end.place}, end.is_jump_point);
    }

    // The first step is known to be legal.
    template <int X, int Y>
    void diagonally(Cell cell) {
        do {
            cell = cell + Cell{X, Y};
            across<X>(cell);
            down<Y>(cell);
        } while (can_step_diagonally(ground_, cell, {X, Y}));
    }

    const Ground& ground_;
    const Visitor& visit_;
    CellBox reach_;
};

}  // namespace fixstep
