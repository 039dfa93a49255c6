#pragma once

#include <vector>

#include "formats/maps/pixels.hpp"
#include "formats/maps/stamps.hpp"

namespace fixstep::formats {

/// A block of cells: a layer, a chunk of one, or a level's whole grid.
struct Sheet {
    Pixels corner{};
    Pixels cell{};
    int32_t columns = 0;
    int32_t rows = 0;
    std::vector<Stamp> stamps{};  ///< Any cells past their end are empty.

    [[nodiscard]] Pixels corner_of(int64_t column, int64_t row) const {
        return corner + cell * whole_pixels(column, row);
    }
    [[nodiscard]] Pixels end() const { return corner_of(columns, rows); }
    [[nodiscard]] int64_t cell_count() const { return int64_t{columns} * rows; }
};

/// Gathers sheets into a level's one grid. That takes the size and place of cells that most of them have, and the
/// other sheets become walls.
class Grid {
public:
    /// `cell` serves if no sheet is added. Faults are given at `root`.
    Grid(Pixels cell, const Units& units, Stamps& stamps, const Node& root)
        : cell_(cell), units_(units), stamps_(stamps), root_(root) {}

    /// Widens the grid, unless that passes a limit, which is a fault at `where`.
    bool cover(Pixels low, Pixels high, const Node& where);
    /// Adds to the cells of an area from its `first` on, row by row. Returns whether any of them is solid.
    bool add(const Sheet& area, int64_t first, std::span<const Stamp> stamps, const Node& where);
    /// Sets the level's cells and kinds, and adds to its walls.
    void finish(LevelDescription& level);

private:
    [[nodiscard]] Sheet choose_lattice() const;
    void overlay(const Sheet& sheet, Sheet& whole);
    void add_walls(std::vector<WallDescription> walls, Vec2 offset, LevelDescription& level);
    void add_spills(const Sheet& whole, LevelDescription& level);
    void add_as_walls(const Sheet& sheet, LevelDescription& level);

    Pixels cell_;
    const Units& units_;
    Stamps& stamps_;
    Node root_;
    Pixels low_{Wide::max(), Wide::max()};
    Pixels high_{Wide::lowest(), Wide::lowest()};
    std::vector<Sheet> sheets_;
};

/// Whether an area lies within the limit of positions. If not, that is a fault at `where`.
bool check_reach(const Bounds& area, const Node& where);

}  // namespace fixstep::formats
