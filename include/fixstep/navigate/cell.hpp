#pragma once

#include <cstdint>

namespace fixstep {

/// A place on a grid, or a step between two. x counts columns and y rows.
struct Cell {
    int32_t x = 0;
    int32_t y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Cell operator*(Cell a, int32_t times) { return {a.x * times, a.y * times}; }
};

}  // namespace fixstep
