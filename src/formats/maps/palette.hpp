#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <vector>

#include "formats/maps/stamps.hpp"

namespace fixstep::formats {

/// Turns the numbers in a layer's cells into stamps. It remembers the latest answers, since a map has few different
/// tiles. 0 is always empty.
class Palette {
public:
    /// `size` is about how many different numbers to expect.
    Palette(size_t size, std::function<Stamp(uint32_t)> stamp_of)
        : slots_(std::bit_ceil(std::clamp<size_t>(size, 64, 8192))), stamp_of_(std::move(stamp_of)) {}

    void append(std::span<const uint32_t> numbers, std::vector<Stamp>& stamps) {
        const size_t before = stamps.size();
        stamps.resize(before + numbers.size());
        Stamp* out = stamps.data() + before;
        Slot* const slots = slots_.data();
        const int shift = 32 - std::countr_zero(slots_.size());
        for (const uint32_t number : numbers) {
            // The golden ratio spreads a range of numbers evenly, whatever flips their top bits hold.
            Slot& slot = slots[number * 0x9E3779B1U >> shift];
            if (slot.number != number) [[unlikely]]
                slot = {number, number == 0 ? Stamp{} : stamp_of_(number)};
            *out++ = slot.stamp;
        }
    }

private:
    struct Slot {
        uint32_t number = 0;
        Stamp stamp = 0;
    };

    std::vector<Slot> slots_;
    std::function<Stamp(uint32_t)> stamp_of_;
};

}  // namespace fixstep::formats
