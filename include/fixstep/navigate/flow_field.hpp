#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <fixstep/math/vec2.hpp>
#include <fixstep/navigate/path_grid.hpp>

namespace fixstep {

struct FlowFieldData;

/// The way from every cell of a grid to the nearest of some goals. It keeps its own copy of the cells, so it describes
/// the grid as it was when the field was built. One thread at a time.
class FlowField {
public:
    FlowField() = default;
    FlowField(FlowField&& other) noexcept;
    FlowField& operator=(FlowField&& other) noexcept;
    ~FlowField() = default;

    /// Closed goals are passed over. Memory comes from `block`, or from the heap if that is empty, and is used again by
    /// later builds on a grid of the same size.
    Status build(const PathGrid& grid, std::span<const Cell> goals, std::span<std::byte> block = {});
    [[nodiscard]] static size_t memory_needed(const PathGrid& grid);

    /// Of the cheapest path to a goal, within 1 part in 19,000. None if there is no path, or the cell is off the grid.
    [[nodiscard]] std::optional<Wide> cost(Cell cell) const;

    /// The first bend of that path pulled taut, or its goal: the farthest cell worth heading straight for.
    [[nodiscard]] std::optional<Cell> waypoint(Cell cell);

    /// The unit vector toward the centre of that waypoint, from a position in cells. Zero where there is none.
    [[nodiscard]] Vec2 direction(Vec2 position);

private:
    Memory memory_;
    FlowFieldData* data_ = nullptr;
};

}  // namespace fixstep
