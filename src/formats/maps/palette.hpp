#pragma once

#include <functional>
#include <span>
#include <vector>

#include "formats/maps/stamps.hpp"

namespace fixstep::formats {

/// Turns the numbers in a layer's cells into stamps. It remembers the latest answers, since a map has few different
/// tiles. 0 is always empty.
class Palette {
public:
    /// `cells` is about how many it will be asked for in all.
    Palette(int64_t cells, std::function<Stamp(uint32_t)> stamp_of);

    /// The result is good until the next call.
    std::span<const Stamp> translate(std::span<const uint32_t> numbers);

private:
    struct Slot {
        uint32_t number = 0;
        Stamp stamp = 0;
    };

    std::vector<Slot> slots_;
    std::function<Stamp(uint32_t)> stamp_of_;
    std::vector<Stamp> stamps_;
};

}  // namespace fixstep::formats
