#pragma once

// Straight lines over a grid, at any angle.

#include <cstdint>

#include "navigate/ground.hpp"

namespace fixstep {

/// A place on a grid or a size, in cells with 16 fraction bits. Cell (0, 0) runs from 0 to 1.
struct GridPoint {
    int32_t x = 0;
    int32_t y = 0;

    [[nodiscard]] constexpr Cell cell() const { return {x >> 16, y >> 16}; }
};

inline constexpr int32_t half_cell = 1 << 15;
/// Taken off each margin, so that rounding cannot turn a touch into an overlap. No margin is smaller.
inline constexpr int32_t sight_slack = 2;

constexpr GridPoint centre_of(Cell cell) { return {(cell.x << 16) + half_cell, (cell.y << 16) + half_cell}; }

/// Whether a box with half sizes `margin`, which are at most half a cell, stays on open cells from one point to
/// another. It may touch closed ones. Both points lie on the grid.
bool is_line_open(const Ground& ground, GridPoint from, GridPoint to, GridPoint margin);

/// The same for one point.
inline bool is_box_open(const Ground& ground, GridPoint centre, GridPoint margin) {
    const int32_t left = (centre.x - margin.x + sight_slack) >> 16;
    const int32_t right = (centre.x + margin.x - sight_slack) >> 16;
    const int32_t top = (centre.y - margin.y + sight_slack) >> 16;
    const int32_t bottom = (centre.y + margin.y - sight_slack) >> 16;
    return ground.is_open({left, top}) && ground.is_open({right, top}) && ground.is_open({left, bottom}) &&
           ground.is_open({right, bottom});
}

/// The same for a whole cell, from one centre to another.
inline bool is_line_open(const Ground& ground, Cell from, Cell to) {
    return is_line_open(ground, centre_of(from), centre_of(to), {half_cell, half_cell});
}

/// The length of a line with 16 fraction bits, times the mean weight along it.
int64_t line_cost(const Ground& ground, Cell from, Cell to);

}  // namespace fixstep
