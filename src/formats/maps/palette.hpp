#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "formats/maps/stamps.hpp"

namespace fixstep::formats {

/// Turns the numbers in a layer's cells into stamps, by a table that grows as they do. Their top three bits are Tiled's
/// flips, and the rest is their tile. 0 is always empty.
class Palette {
public:
    static constexpr size_t most_cells = 512;

    struct Source {
        std::function<Stamp(uint32_t number)> stamp_of;
        /// The first tile from that one on which may have another stamp than `plain`. By default any may.
        std::function<uint32_t(uint32_t tile)> next_special = std::identity();
        Stamp plain = LevelDescription::empty;
    };

    /// `cells` is about how many it will be asked for in all.
    Palette(int64_t cells, Source source);

    /// Of `most_cells` or fewer. The result is good until the next call. If they are all empty, it may have none.
    std::span<const Stamp> translate(std::span<const uint32_t> numbers);

private:
    void grow(uint32_t last_place);
    Stamp look_up(uint32_t number);

    Source source_;
    uint32_t most_places_;
    uint32_t next_special_;  ///< The first that the table has not reached.
    uint64_t empty_places_;  ///< So many from the first are empty.
    std::vector<Stamp> table_;
    std::map<uint32_t, Stamp> beyond_;  ///< For numbers past the largest table.
    std::array<Stamp, most_cells> stamps_{};
};

}  // namespace fixstep::formats
