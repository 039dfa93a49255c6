#pragma once

#include <cstdint>

#include "base/slot_set.hpp"
#include "navigate/ground.hpp"

namespace fixstep {

/// How far a scan went from its cell to each side, a byte for each. 255 stands for any distance.
struct ScanReach {
    uint32_t bytes = 0;

    static constexpr ScanReach of(const CellBox& box, Cell from) {
        const auto byte = [](int32_t distance) { return static_cast<uint32_t>(std::min<int32_t>(distance, 255)); };
        return {byte(from.x - box.low.x) | byte(from.y - box.low.y) << 8 | byte(box.high.x - from.x) << 16 |
                byte(box.high.y - from.y) << 24};
    }

    [[nodiscard]] constexpr CellBox around(Cell from) const {
        const auto side = [this](int shift) {
            const auto distance = static_cast<int32_t>((bytes >> shift) & 255);
            return distance + ((distance + 1) >> 8 << 16);
        };
        return {from - Cell{side(0), side(8)}, from + Cell{side(16), side(24)}};
    }
};

/// Keeps what scans from jump points found, so that a search reads a list where it would cross open ground. A list is
/// exactly what its scan gives, so a search finds the same path whichever lists there is room for.
class JumpLists {
public:
    struct List {
        const uint32_t* words = nullptr;  ///< Its `ScanReach`, then packed cells. Null if it is not kept.
        const uint32_t* end = nullptr;
    };

    /// With no words, nothing is kept.
    void allocate(Arena& arena, const GridCapacity& capacity, int32_t words);
    /// Forgets every list. Call it while the ground still has the size that they were made for.
    void clear(const Ground& ground);
    /// Starts on ground of a new size, with no lists.
    void reset(const Ground& ground);
    /// Forgets the lists whose scans may have seen one of these cells.
    void forget(const Ground& ground, const CellBox& changed);
    /// Makes every missing list that there is room for. Otherwise each is made when first asked for.
    void prepare(const Ground& ground);

    /// The jump points that follow one that was reached by the straight step `arrival`.
    List find(const Ground& ground, Cell cell, int32_t index, int arrival) {
        if (capacity_ == 0) return {};
        uint32_t place = places_[index];
        if (place == 0) [[unlikely]] {
            if (has_room()) place = make(ground, cell);
            if (place == 0) return {};
        }
        const uint32_t* const record = words_ + place;
        const uint64_t ends = (uint64_t{record[0]} << 8 | 1) >> (arrival * 8);
        return {record + (ends & 255), record + ((ends >> 8) & 255)};
    }

private:
    // A record is a word with the end of each arrival's list, a byte for each, and then the lists.
    static constexpr int32_t longest_record = 255;

    [[nodiscard]] bool has_room() const { return capacity_ - used_ > longest_record + 1; }
    uint32_t make(const Ground& ground, Cell cell);

    uint32_t* places_ = nullptr;  ///< Of each cell's record, or 0.
    uint32_t* words_ = nullptr;
    int32_t capacity_ = 0;
    int32_t used_ = 0;
    int32_t forgotten_ = 0;           ///< Words of `used_` that belong to no record.
    CellBox* block_reach_ = nullptr;  ///< For each block, round the reach of every record that was made in it.
    SlotSet incomplete_;              ///< The blocks that may lack a record.
};

}  // namespace fixstep
