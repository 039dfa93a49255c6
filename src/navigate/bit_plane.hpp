#pragma once

#include <algorithm>
#include <cstdint>

#include "navigate/steps.hpp"

namespace fixstep {

/// A bit for each cell, in lines of 32-bit words. A clear word lies before and after each line, and a clear line before
/// and after them all, so a reader may look one cell past any side.
struct BitPlane {
    uint32_t* words = nullptr;
    int32_t stride = 0;

    static constexpr int32_t blocks_for(int32_t cells) { return (cells + 31) / 32; }
    static constexpr int64_t words_for(Cell size) {
        return (int64_t{blocks_for(size.x)} + 1) * (blocks_for(size.y) * 32 + 2) + 2;
    }

    void reset(Cell size) {
        stride = blocks_for(size.x) + 1;
        std::fill_n(words, words_for(size), 0);
    }

    void copy(const BitPlane& other, Cell size) {
        stride = other.stride;
        std::copy_n(other.words, words_for(size), words);
    }

    [[nodiscard]] uint32_t* line(int32_t y) const { return words + (y + 1) * stride + 1; }
    [[nodiscard]] bool has(Cell cell) const { return ((line(cell.y)[cell.x >> 5] >> (cell.x & 31)) & 1) != 0; }

    /// At least 33 bits of a line, from `x` upward.
    static uint64_t window(const uint32_t* bits, int32_t x) {
        const uint32_t* const pair = bits + (x >> 5);
        return (pair[0] | uint64_t{pair[1]} << 32) >> (x & 31);
    }

    [[nodiscard]] Neighbourhood around(Cell cell) const {
        const uint32_t* const bits = line(cell.y);
        const auto three = [&](const uint32_t* from) { return static_cast<uint32_t>(window(from, cell.x - 1)) & 7; };
        return three(bits - stride) | three(bits) << 3 | three(bits + stride) << 6;
    }

    /// Whether all of a line's bits from `first` to `last` are set.
    [[nodiscard]] bool has_all(int32_t y, int32_t first, int32_t last) const {
        const uint32_t* const bits = line(y);
        for (; last - first >= 32; first += 32) {
            if (static_cast<uint32_t>(window(bits, first)) != UINT32_MAX) return false;
        }
        return static_cast<uint32_t>(~window(bits, first)) << (31 - (last - first)) == 0;
    }

    void fill(const CellBox& box, bool value) {
        if (box.empty()) return;
        for (int32_t word = box.low.x >> 5; word <= box.high.x >> 5; ++word) {
            const uint32_t mask = (UINT32_MAX << std::max<int32_t>(box.low.x - word * 32, 0)) &
                                  (UINT32_MAX >> std::max<int32_t>(word * 32 + 31 - box.high.x, 0));
            for (int32_t y = box.low.y; y <= box.high.y; ++y) {
                line(y)[word] = value ? line(y)[word] | mask : line(y)[word] & ~mask;
            }
        }
    }
};

}  // namespace fixstep
