#include "navigate/grid.hpp"

#include <array>
#include <bit>

namespace fixstep {
namespace {

using Block = std::array<uint32_t, 32>;

// Swaps ever smaller off-diagonal squares.
void transpose(Block& block) {
    uint32_t mask = 0xFFFF;
    for (size_t size = 16; size != 0; size >>= 1, mask ^= mask << size) {
        for (size_t row = 0; row < 32; row = (row + size + 1) & ~size) {
            const uint32_t swapped = ((block[row] >> size) ^ block[row + size]) & mask;
            block[row] ^= swapped << size;
            block[row + size] ^= swapped;
        }
    }
}

// What a value at a place adds to a fingerprint. Zero adds nothing.
constexpr uint64_t mark_of(uint32_t place, uint32_t value) {
    return value == 0 ? 0 : scramble(uint64_t{place} << 32 | value);
}

}  // namespace

void PreparedGrid::allocate(Arena& arena, const GridCapacity& capacity, bool has_weights, int32_t jump_words) {
    Ground::allocate(arena, capacity, has_weights);
    regions.allocate(arena, capacity);
    jump_lists.allocate(arena, capacity, jump_words);
}

void PreparedGrid::reset(Cell new_size) {
    jump_lists.clear(*this);
    if (!is_plain()) std::fill_n(weights, cell_count(), 0);
    open_cells = weighted_cells = cheapest_cells_ = 0;
    least_weight = plain_weight;
    size = new_size;
    fingerprint = mark_of(UINT32_MAX, pack(size));
    by_row.reset(size);
    by_column.reset(transposed(size));
    regions.reset(*this);
    jump_lists.reset(*this);
}

bool PreparedGrid::commit(const CellBox& box) {
    bool any_changed = false;
    for (int32_t y = box.low.y >> 5; y <= box.high.y >> 5; ++y) {
        for (int32_t x = box.low.x >> 5; x <= box.high.x >> 5; ++x) {
            Block block;
            for (int32_t row = 0; row < 32; ++row) block[row] = by_row.line(y * 32 + row)[x];
            transpose(block);
            for (int32_t column = 0; column < 32; ++column) {
                uint32_t& word = by_column.line(x * 32 + column)[y];
                if (word == block[column]) continue;
                const auto place = static_cast<uint32_t>(&word - by_column.words);
                fingerprint ^= mark_of(place, word) ^ mark_of(place, block[column]);
                open_cells += std::popcount(block[column]) - std::popcount(word);
                word = block[column];
                regions.block_changed(y * blocks().x + x);
                any_changed = true;
            }
        }
    }
    if (any_changed) jump_lists.forget(*this, box);
    return any_changed;
}

void PreparedGrid::set_weight(Cell cell, Weight new_weight) {
    const int32_t index = index_of(cell);
    const Weight old_weight = weight(index);
    if (old_weight == new_weight) return;
    const uint32_t place = static_cast<uint32_t>(index) | uint32_t{1} << 31;
    fingerprint ^= mark_of(place, old_weight ^ plain_weight) ^ mark_of(place, new_weight ^ plain_weight);
    weights[index] = new_weight ^ plain_weight;
    weighted_cells += (old_weight == plain_weight ? 1 : 0) - (new_weight == plain_weight ? 1 : 0);
    if (new_weight < least_weight) {
        least_weight = new_weight;
        cheapest_cells_ = 0;
    }
    cheapest_cells_ += (new_weight == least_weight ? 1 : 0) - (old_weight == least_weight ? 1 : 0);
}

void PreparedGrid::prepare() {
    regions.prepare(*this);
    if (least_weight == plain_weight || cheapest_cells_ > 0) return;
    least_weight = plain_weight;
    for (int32_t index = 0; index < cell_count(); ++index) least_weight = std::min(least_weight, weight(index));
    cheapest_cells_ = static_cast<int32_t>(std::count(weights, weights + cell_count(), least_weight ^ plain_weight));
}

}  // namespace fixstep
