#include "collide/wall_grid.hpp"

#include <bit>
#include <numeric>

#include "collide/wall_set.hpp"

namespace fixstep {

void WallGrid::allocate(Arena& arena, int32_t piece_count) {
    constexpr int32_t fewest = 64;
    if (piece_count < fewest) return;
    bucket_count_ = std::bit_ceil(static_cast<uint32_t>(piece_count));
    row_stride_ = static_cast<uint32_t>((uint64_t{bucket_count_} * 0x9E3779B9) >> 32) | 1;
    entries_ = arena.take<Entry>(piece_count);
    starts_ = arena.take<int32_t>(bucket_count_ + 2);
}

void WallGrid::fill(const StoredPiece* pieces, int32_t begin, int32_t end) {
    if (bucket_count_ == 0 || begin == end) return;
    end_ = end;
    // A cell is two to four times the geometric mean of the sizes, which a few long walls hardly move.
    int64_t total_bits = 0;
    for (int32_t slot = begin; slot < end; ++slot) {
        const Area bounds = pieces[slot].piece().bounds();
        total_bits += static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(span_of(bounds.high - bounds.low))));
    }
    cell_shift_ = static_cast<int>(total_bits / (end - begin)) + 1;

    // A counting sort: the first pass counts, and the second places.
    for (const bool places : {false, true}) {
        for (int32_t slot = begin; slot < end; ++slot) {
            const Area bounds = pieces[slot].piece().bounds();
            if (!holds(slot, bounds)) continue;
            widest_ = std::max(widest_, span_of(bounds.high - bounds.low));
            const uint32_t bucket = bucket_at(bounds.low.x >> cell_shift_, bounds.low.y >> cell_shift_);
            const int32_t index = starts_[bucket + (places ? 1 : 2)]++;
            if (places) entries_[index] = {to_bounds(bounds), slot};
        }
        if (!places) std::partial_sum(starts_, starts_ + bucket_count_ + 2, starts_);
    }
    count_ = starts_[bucket_count_];
}

}  // namespace fixstep
