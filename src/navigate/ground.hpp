#pragma once

#include <cstdint>

#include "base/arena.hpp"
#include "base/byte_order.hpp"
#include "navigate/bit_plane.hpp"

namespace fixstep {

/// What the arrays of a grid must hold. A grid of any shape that needs no more of each fits them.
struct GridCapacity {
    int32_t cells = 0;
    int32_t plane_words = 0;
    int32_t blocks = 0;  ///< Of 32×32 cells.
    int32_t side = 0;

    static constexpr GridCapacity of(Cell size) {
        return {size.x * size.y,
                static_cast<int32_t>(std::max(BitPlane::words_for(size), BitPlane::words_for(transposed(size)))),
                BitPlane::blocks_for(size.x) * BitPlane::blocks_for(size.y), std::max(size.x, size.y)};
    }

    [[nodiscard]] constexpr bool holds(Cell size) const {
        if (size.x > side || size.y > side || int64_t{size.x} * size.y > cells) return false;
        const GridCapacity needed = of(size);
        return needed.plane_words <= plane_words && needed.blocks <= blocks;
    }
};

/// Which cells are open and what they cost: all that a path depends on.
struct Ground {
    Cell size;
    BitPlane by_row;
    BitPlane by_column;         ///< The same bits, transposed.
    Weight* weights = nullptr;  ///< Row by row, as the difference from plain, so that zeroed memory is plain ground.
    int32_t weighted_cells = 0;
    Weight least_weight = plain_weight;  ///< Of any cell, and at most plain.

    /// Without weights, it stays plain.
    void allocate(Arena& arena, const GridCapacity& capacity, bool has_weights) {
        by_row.words = arena.take<uint32_t>(capacity.plane_words);
        by_column.words = arena.take<uint32_t>(capacity.plane_words);
        if (has_weights) weights = arena.take<Weight>(capacity.cells);
    }

    void copy(const Ground& other) {
        size = other.size;
        by_row.copy(other.by_row, size);
        by_column.copy(other.by_column, transposed(size));
        std::copy_n(other.weights, cell_count(), weights);
        weighted_cells = other.weighted_cells;
        least_weight = other.least_weight;
    }

    [[nodiscard]] CellBox box() const { return {{0, 0}, size - Cell{1, 1}}; }
    [[nodiscard]] int32_t cell_count() const { return size.x * size.y; }
    [[nodiscard]] int32_t index_of(Cell cell) const { return cell.y * size.x + cell.x; }
    [[nodiscard]] Cell cell_at(int32_t index) const { return {index % size.x, index / size.x}; }
    [[nodiscard]] Cell blocks() const { return {BitPlane::blocks_for(size.x), BitPlane::blocks_for(size.y)}; }

    /// The cell may lie one past a side.
    [[nodiscard]] bool is_open(Cell cell) const { return by_row.has(cell); }
    [[nodiscard]] bool is_plain() const { return weighted_cells == 0; }
    [[nodiscard]] Weight weight(int32_t index) const { return weights[index] ^ plain_weight; }

    /// Whether a cell's neighbours are all open and cost what it does, so that `onward_steps` holds there.
    [[nodiscard]] bool is_even_around(int32_t index, Neighbourhood around) const {
        if (around != all_open) return false;
        const Weight* const middle = weights + index;
        const auto differs = [own = *middle * 0x01010101U](const Weight* from) {
            return read_little_endian<uint32_t>(from) ^ own;
        };
        // The last row is read from a cell earlier, as the weights may end with it.
        return ((differs(middle - size.x - 1) | differs(middle - 1)) << 8 | differs(middle + size.x - 2) >> 8) == 0;
    }
};

}  // namespace fixstep
