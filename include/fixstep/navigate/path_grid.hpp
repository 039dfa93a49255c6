#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <fixstep/base/memory.hpp>
#include <fixstep/math/wide.hpp>
#include <fixstep/navigate/cell.hpp>
#include <fixstep/navigate/cost.hpp>

namespace fixstep {

struct PathGridData;

/// A view: the grid copies what it is given. Its limits are those of a `TileMap`.
struct PathGridDef {
    int32_t columns = 0;
    int32_t rows = 0;
    std::span<const Fixed> costs{};  ///< For each cell, row by row. If empty, every cell costs 1.
};

/// What a search found. With no path it is false.
struct GridPath {
    /// How many points it has, with both ends. If the buffer was smaller, it got the first of them.
    size_t point_count = 0;
    Wide length{};  ///< In cells.

    constexpr explicit operator bool() const { return point_count != 0; }
};

/// Optimal paths over a grid that may change. A path takes steps in eight directions and cuts no corner. Results depend
/// on the cells as they are now, and never on how they came to be so. One thread at a time.
class PathGrid {
public:
    PathGrid() = default;
    PathGrid(PathGrid&& other) noexcept;
    PathGrid& operator=(PathGrid&& other) noexcept;
    ~PathGrid() = default;

    /// Replaces the whole grid and prepares it. Memory comes from the heap, or from `block` if that is not empty.
    Status load(const PathGridDef& def, std::span<std::byte> block = {});
    [[nodiscard]] static Result<size_t> memory_needed(const PathGridDef& def);

    [[nodiscard]] int32_t columns() const;
    [[nodiscard]] int32_t rows() const;
    [[nodiscard]] Result<Fixed> cost(Cell cell) const;
    Status set_cost(Cell cell, Fixed cost);

    /// Repairs now what edits have touched. Without this call, searches repair what they come to.
    void prepare();

    /// Whether there is a path. It takes no search.
    [[nodiscard]] Result<bool> connects(Cell from, Cell to);
    /// Of the cells that can be reached from an open one, the nearest to `goal` in a straight line.
    [[nodiscard]] Result<Cell> nearest_reachable(Cell from, Cell goal);

    /// The cheapest path. `points` gets its ends and the cells where it turns, so each leg is straight or diagonal.
    Result<GridPath> find_path(Cell from, Cell to, std::span<Cell> points = {});
    /// The same path pulled taut: legs run at any angle, and each is open for a body as large as a cell.
    Result<GridPath> find_taut_path(Cell from, Cell to, std::span<Cell> points = {});

    /// Whether a body as large as a cell can go straight from one to the other.
    [[nodiscard]] Result<bool> is_line_open(Cell from, Cell to) const;

private:
    friend class FlowField;

    [[nodiscard]] Status check(Cell cell) const;
    [[nodiscard]] Status check(Cell first, Cell second) const;

    Memory memory_;
    PathGridData* data_ = nullptr;
};

}  // namespace fixstep
