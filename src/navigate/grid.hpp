#pragma once

#include <cstdint>

#include "navigate/ground.hpp"
#include "navigate/jump_lists.hpp"
#include "navigate/regions.hpp"

namespace fixstep {

/// Lets every bit of a number bear on every bit of the result.
constexpr uint64_t scramble(uint64_t value) {
    value = (value ^ value >> 31) * 0x9E3779B97F4A7C15;
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9;
    return value ^ value >> 32;
}

/// Ground, with what is worked out from it ahead of searches and repaired after edits.
struct PreparedGrid : Ground {
    Regions regions;
    JumpLists jump_lists;
    /// The same for the same ground, however it came about.
    uint64_t fingerprint = 0;
    int32_t open_cells = 0;

    void allocate(Arena& arena, const GridCapacity& capacity, bool has_weights, int32_t jump_words);
    /// Makes every cell closed and plain.
    void reset(Cell new_size);

    /// Call this after writing to a box of `by_row`. Returns whether anything changed.
    bool commit(const CellBox& box);
    /// The weight is not zero: that a cell is closed is for `by_row` to say.
    void set_weight(Cell cell, Weight weight);

    /// What a search needs after edits.
    void prepare();
    /// Whether there is a path between two open cells of a prepared grid.
    [[nodiscard]] bool connects(Cell from, Cell to) const {
        return regions.region_of(*this, from) == regions.region_of(*this, to);
    }

private:
    int32_t cheapest_cells_ = 0;  ///< Those of `least_weight`, if that is below plain. At zero it is looked for again.
};

}  // namespace fixstep
