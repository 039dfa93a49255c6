#pragma once

#include <array>
#include <cstdint>

#include "base/slot_set.hpp"
#include "navigate/ground.hpp"

namespace fixstep {

/// Tells which open cells are connected. Each block of 32×32 cells numbers the areas that reach its rim, and those are
/// joined across rims. An edit renumbers one block, and joins again only if that block's rim came out differently.
class Regions {
public:
    void allocate(Arena& arena, const GridCapacity& capacity);
    void reset(const Ground& ground);
    void block_changed(int32_t block);
    /// Brings the numbers up to date. The queries below need it.
    void prepare(const Ground& ground);

    /// A number that two open cells share exactly if they are connected. Its value depends on the order of edits.
    [[nodiscard]] uint32_t region_of(const Ground& ground, Cell cell) const;

    /// The cell connected to `from` that is nearest to `goal` in a straight line.
    [[nodiscard]] Cell nearest_connected(const Ground& ground, Cell from, Cell goal) const;

private:
    /// The 124 cells of a rim can belong to 62 areas.
    static constexpr int32_t areas_per_block = 64;

    struct Rim {
        std::array<uint8_t, 32> top, bottom, left, right;  ///< The area of each cell from 1, or 0 if it is closed.
        uint8_t area_count;

        friend bool operator==(const Rim&, const Rim&) = default;
    };

    static Rim number_rim(const Ground& ground, Cell block);
    void join_blocks(const Ground& ground);
    uint32_t find_root(uint32_t area);

    Rim* rims_ = nullptr;
    uint32_t* roots_ = nullptr;  ///< For each block and area.
    SlotSet changed_;
    bool any_changed_ = false;
    bool is_joined_ = false;
};

}  // namespace fixstep
