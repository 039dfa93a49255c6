#pragma once

#include <cstdint>
#include <span>

#include "base/arena.hpp"
#include "collide/offset.hpp"

namespace fixstep {

struct StoredPiece;

/// Finds the small pieces near a point at a cost that does not grow with their number, as a tree's does. It is filled
/// once. Cells are hashed, so it does not matter how far apart the pieces are.
class WallGrid {
public:
    /// With only a few pieces it takes no memory, and holds none.
    void allocate(Arena& arena, int32_t piece_count);
    /// Takes the small ones among the pieces from `begin` to `end`.
    void fill(const StoredPiece* pieces, int32_t begin, int32_t end);

    [[nodiscard]] bool holds(int32_t slot, const Area& bounds) const {
        return slot < end_ && span_of(bounds.high - bounds.low) <= int64_t{1} << cell_shift_;
    }

    /// Whether an area is small enough to be searched here.
    [[nodiscard]] bool suits(const Area& area) const {
        return end_ > 0 && span_of(area.high - area.low) <= int64_t{2} << cell_shift_;
    }

    /// Calls `visit(slot)` once for each piece held whose bounds meet an area that suits.
    template <class Visitor>
    void for_each_meeting(const Area& area, const Visitor& visit) const {
        const Bounds wanted = to_bounds(area);
        const int64_t left = (area.low.x - widest_) >> cell_shift_;
        const auto columns = static_cast<uint32_t>((area.high.x >> cell_shift_) - left + 1);
        for (int64_t row = (area.low.y - widest_) >> cell_shift_; row <= area.high.y >> cell_shift_; ++row) {
            const uint32_t bucket = bucket_at(left, row);
            const uint32_t stop = bucket + columns;
            // A row's buckets follow each other, and may go on from the first.
            int32_t index = starts_[bucket];
            const int32_t end = stop <= bucket_count_ ? starts_[stop] : count_ + starts_[stop - bucket_count_];
            for (; index < end; ++index) {
                const Entry& entry = entries_[index < count_ ? index : index - count_];
                const int64_t apart = (int64_t{entry.bounds.high.x.raw()} - wanted.low.x.raw()) |
                                      (int64_t{entry.bounds.high.y.raw()} - wanted.low.y.raw()) |
                                      (int64_t{wanted.high.x.raw()} - entry.bounds.low.x.raw()) |
                                      (int64_t{wanted.high.y.raw()} - entry.bounds.low.y.raw());
                if (apart >= 0) visit(entry.slot);
            }
        }
    }

private:
    /// A piece is in the cell of its low corner.
    struct Entry {
        Bounds bounds;
        int32_t slot;
    };

    // Rows are the golden ratio of the buckets apart, so that no search of 4×4 cells meets a bucket twice.
    [[nodiscard]] uint32_t bucket_at(int64_t column, int64_t row) const {
        return (static_cast<uint32_t>(row) * row_stride_ + static_cast<uint32_t>(column)) & (bucket_count_ - 1);
    }

    Entry* entries_ = nullptr;
    int32_t* starts_ = nullptr;  ///< The first entry of each bucket.
    uint32_t bucket_count_ = 0;
    uint32_t row_stride_ = 0;
    int32_t count_ = 0;
    int32_t end_ = 0;
    int cell_shift_ = 0;
    int64_t widest_ = 0;  ///< Of the pieces held.
};

}  // namespace fixstep
