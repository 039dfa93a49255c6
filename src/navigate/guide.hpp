#pragma once

#include <cstdint>
#include <optional>

#include "navigate/chart.hpp"

namespace fixstep {

/// Takes one body between its own positions and the cells of its chart.
class Guide {
public:
    Guide(const Level& level, const Traveller& traveller, Chart& chart);

    [[nodiscard]] const Traveller& traveller() const { return traveller_; }
    [[nodiscard]] const Lattice& lattice() const { return chart_.lattice; }
    [[nodiscard]] PreparedGrid& grid() const { return chart_.grid; }
    [[nodiscard]] Offset centre(Cell cell) const { return chart_.lattice.centre(cell); }

    /// Whether the body can go straight there, by the exact test. It ignores terrain.
    [[nodiscard]] bool is_clear(Offset from, Offset to) const;
    /// Whether it gets there by heading straight for it, if need be with a rounded side brushing a corner. Quick.
    [[nodiscard]] bool sees(Offset from, Offset to) const;

    /// Whether the cells say for certain that `sees` may start or end there.
    [[nodiscard]] bool fits_at(Offset position) const;

    /// An open cell nearby that the body can go straight to.
    [[nodiscard]] std::optional<Cell> cell_beside(Offset position) const;
    /// That, or else the nearest open cell. None if all are closed.
    [[nodiscard]] std::optional<Cell> start_cell(Offset position) const;
    /// The cell that stands for a goal, if a path from `start` gets there.
    [[nodiscard]] std::optional<Cell> goal_cell(Cell start, Offset goal) const;
    /// The cell nearest to a goal that a path from `start` gets to.
    [[nodiscard]] Cell nearest_cell(Cell start, Offset goal) const;

    /// How far the body gets from its last cell toward the goal.
    [[nodiscard]] Offset resting_place(Cell last, Offset goal) const;
    /// Whether to rest there is to fall short of the goal, and not merely to stand beside it.
    [[nodiscard]] bool falls_short(Offset place, Offset goal) const;

    /// What the exact tests so far took, in the units of `PathSearch::work`.
    [[nodiscard]] int64_t work() const { return work_; }

private:
    [[nodiscard]] bool keeps_to_terrain() const { return traveller_.terrain.impassable_count != 0; }
    [[nodiscard]] std::optional<Cell> nearest_open(Cell cell) const;

    const Level& level_;
    Traveller traveller_;
    Chart& chart_;
    GridPoint margin_;  ///< What `sees` keeps from closed cells.
    mutable int64_t work_ = 0;
};

/// The straight-line length in raw units.
constexpr int64_t length_of(Offset offset) {
    if (span_of(offset) > INT32_MAX) return 4 * length_of(Offset{offset.x / 4, offset.y / 4});
    return floor_root(static_cast<uint64_t>(offset.x * offset.x + offset.y * offset.y));
}

}  // namespace fixstep
