#pragma once

// Cells, the eight steps between them, and what steps cost.

#include <algorithm>
#include <array>
#include <cstdint>

#include <fixstep/navigate/cell.hpp>
#include <fixstep/navigate/cost.hpp>

namespace fixstep {

/// A cell of a grid in one word.
using PackedCell = uint32_t;

constexpr PackedCell pack(Cell cell) { return static_cast<uint32_t>(cell.x) | static_cast<uint32_t>(cell.y) << 16; }
constexpr Cell unpack(PackedCell cell) {
    return {static_cast<int32_t>(cell & 0xFFFF), static_cast<int32_t>(cell >> 16)};
}

constexpr Cell transposed(Cell cell) { return {cell.y, cell.x}; }
constexpr Cell sizes(Cell step) { return {step.x < 0 ? -step.x : step.x, step.y < 0 ? -step.y : step.y}; }
constexpr Cell signs(Cell step) {
    return {(step.x > 0 ? 1 : 0) - (step.x < 0 ? 1 : 0), (step.y > 0 ? 1 : 0) - (step.y < 0 ? 1 : 0)};
}
constexpr int64_t cross(Cell a, Cell b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }
constexpr int64_t dot(Cell a, Cell b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }

/// The straight-line length in cells, with 16 fraction bits.
constexpr int64_t length_of(Cell step) { return floor_root(static_cast<uint64_t>(dot(step, step)) << 32); }

/// A rectangle of cells, both corners included.
struct CellBox {
    Cell low;
    Cell high;

    [[nodiscard]] constexpr bool empty() const { return low.x > high.x || low.y > high.y; }
    [[nodiscard]] constexpr bool meets(const CellBox& other) const {
        return ((other.high.x - low.x) | (high.x - other.low.x) | (other.high.y - low.y) | (high.y - other.low.y)) >= 0;
    }
    [[nodiscard]] constexpr bool contains(Cell cell) const { return meets({cell, cell}); }
    [[nodiscard]] constexpr CellBox grown(int32_t by) const { return {low - Cell{by, by}, high + Cell{by, by}}; }
    [[nodiscard]] constexpr CellBox joined(const CellBox& other) const {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    [[nodiscard]] constexpr CellBox within(const CellBox& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }
    [[nodiscard]] constexpr Cell nearest_to(Cell cell) const {
        return {std::clamp(cell.x, low.x, high.x), std::clamp(cell.y, low.y, high.y)};
    }
};

/// The straight steps, then the diagonal ones.
inline constexpr std::array<Cell, 8> unit_steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

constexpr int index_of_step(Cell step) {
    constexpr std::array<uint8_t, 9> indices{7, 3, 6, 1, 0, 0, 5, 2, 4};
    return indices[step.y * 3 + step.x + 4];
}

/// Whole numbers whose ratio stands for √2.
struct Metric {
    int32_t straight;
    int32_t diagonal;

    /// The length of the shortest way over open ground.
    [[nodiscard]] constexpr uint32_t across(Cell step) const {
        const Cell size = sizes(step);
        return static_cast<uint32_t>(std::max(size.x, size.y) * straight +
                                     std::min(size.x, size.y) * (diagonal - straight));
    }
};

/// Orders two paths as √2 does unless their numbers of diagonal steps differ by 13,860 or more.
inline constexpr Metric exact_metric{13860, 19601};
/// Within 1 part in 19,000, which leaves room to multiply by costs.
inline constexpr Metric short_metric{70, 99};

/// A cost in eighths. Zero is impassable.
using Weight = uint8_t;
inline constexpr Weight plain_weight = 8;

constexpr Weight to_weight(Fixed cost) { return cost == impassable ? 0 : static_cast<Weight>(to_q<3>(cost)); }
constexpr Fixed to_cost(Weight weight) { return weight == 0 ? impassable : Fixed::from_q<3>(weight); }

/// A step spends half its length in each of its two cells.
constexpr uint32_t step_cost(int step, Weight from, Weight to) {
    return static_cast<uint32_t>((step < 4 ? short_metric.straight : short_metric.diagonal) * (from + to));
}
inline constexpr uint32_t plain_step_cost = step_cost(0, plain_weight, plain_weight);

/// The 3×3 cells round one, a bit for each that is open, row by row.
using Neighbourhood = uint32_t;
inline constexpr Neighbourhood all_open = 0x1FF;

constexpr bool is_open(Neighbourhood around, Cell step) { return ((around >> (step.y * 3 + step.x + 4)) & 1) != 0; }

/// For each neighbourhood, a bit for each of `unit_steps` that ends on an open cell and cuts no corner.
inline constexpr std::array<uint8_t, 512> legal_steps = [] {
    std::array<uint8_t, 512> table{};
    for (Neighbourhood around = 0; around < table.size(); ++around) {
        for (size_t index = 0; index < unit_steps.size(); ++index) {
            const Cell step = unit_steps[index];
            if (is_open(around, step) && is_open(around, {step.x, 0}) && is_open(around, {0, step.y})) {
                table[around] |= static_cast<uint8_t>(1 << index);
            }
        }
    }
    return table;
}();

/// The steps worth taking after step `arrival` on plain ground: of equally short paths, only the one that takes its
/// diagonal steps first. A straight run therefore turns only where it has just passed the end of an obstacle.
constexpr uint32_t onward_steps(Neighbourhood around, int arrival) {
    constexpr std::array<uint8_t, 8> natural{0x01, 0x02, 0x04, 0x08, 0x15, 0x26, 0x49, 0x8A};
    // For each straight arrival and each side: the bit of the cell behind on that side, and the steps that it forces.
    constexpr std::array<std::array<uint8_t, 4>, 4> turns{
        {{6, 0x14, 0, 0x48}, {8, 0x24, 2, 0x88}, {2, 0x11, 0, 0x22}, {8, 0x41, 6, 0x82}}};
    uint32_t wanted = natural[arrival];
    if (arrival < 4) {
        const auto& turn = turns[arrival];
        wanted |= (((around >> turn[0]) & 1) - 1) & turn[1];
        wanted |= (((around >> turn[2]) & 1) - 1) & turn[3];
    }
    return wanted & legal_steps[around];
}

}  // namespace fixstep
