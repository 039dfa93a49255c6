#include "navigate/jump_lists.hpp"

#include <bit>

#include "navigate/corners.hpp"
#include "navigate/jump_scan.hpp"

namespace fixstep {
namespace {

constexpr CellBox block_box(Cell block) { return {block * 32, block * 32 + Cell{31, 31}}; }

/// Whether a scan from a cell outside a box could get to its rim, by a way that the inside has no bearing on.
bool can_get_to(const Ground& ground, Cell from, const CellBox& box, const CellBox& reach) {
    const CellBox met = box.within(reach).within(ground.box());
    if (met.empty()) return false;
    if (box.high.x - box.low.x + box.high.y - box.low.y > 8) return true;
    const Cell facing = box.nearest_to(from);
    for (int32_t y = met.low.y; y <= met.high.y; ++y) {
        for (int32_t x = met.low.x; x <= met.high.x; ++x) {
            const bool is_in_front = (x == facing.x && x != from.x) || (y == facing.y && y != from.y);
            if (is_in_front && is_direct(ground, from, {x, y})) return true;
        }
    }
    return false;
}

bool may_have_seen(const Ground& ground, const uint32_t* record, Cell cell, const CellBox& box) {
    uint32_t start = 1;
    for (uint32_t ends = record[0]; ends != 0; start = ends & 255, ends >>= 8) {
        if ((ends & 255) > start && can_get_to(ground, cell, box, ScanReach{record[start]}.around(cell))) return true;
    }
    return false;
}

}  // namespace

void JumpLists::allocate(Arena& arena, const GridCapacity& capacity, int32_t words) {
    capacity_ = words;
    if (words == 0) return;
    places_ = arena.take<uint32_t>(capacity.cells);
    words_ = arena.take<uint32_t>(words);
    block_reach_ = arena.take<CellBox>(capacity.blocks);
    incomplete_.allocate(arena, capacity.blocks);
}

void JumpLists::clear(const Ground& ground) {
    if (used_ > 1) std::fill_n(places_, ground.cell_count(), 0);
    used_ = 1;
    forgotten_ = 0;
}

void JumpLists::reset(const Ground& ground) {
    if (capacity_ == 0) return;
    const Cell blocks = ground.blocks();
    incomplete_.clear(blocks.x * blocks.y);
    for (int32_t block = 0; block < blocks.x * blocks.y; ++block) {
        block_reach_[block] = block_box({block % blocks.x, block / blocks.x});
        incomplete_.add(block);
    }
}

void JumpLists::forget(const Ground& ground, const CellBox& changed) {
    if (capacity_ == 0) return;
    // A scan also looks at the cells beside those that it crosses.
    const CellBox seen = changed.grown(1);
    const auto drop = [&](Cell cell, bool is_forced) {
        uint32_t& place = places_[ground.index_of(cell)];
        if (place == 0 || !(is_forced || may_have_seen(ground, words_ + place, cell, seen))) return;
        forgotten_ += static_cast<int32_t>(words_[place] >> 24);
        place = 0;
    };
    // These may have stopped being corners.
    const CellBox near = seen.within(ground.box());
    for (int32_t y = near.low.y; y <= near.high.y; ++y) {
        for (int32_t x = near.low.x; x <= near.high.x; ++x) drop({x, y}, true);
    }
    const Cell blocks = ground.blocks();
    for (int32_t block = 0; block < blocks.x * blocks.y; ++block) {
        if (!block_reach_[block].meets(seen)) continue;
        incomplete_.add(block);
        const CellBox box = block_box({block % blocks.x, block / blocks.x}).within(ground.box());
        for_each_corner(ground, box, [&](Cell cell) { drop(cell, false); });
    }
    if (!has_room() && forgotten_ > capacity_ / 4) {
        clear(ground);
        reset(ground);
    }
}

void JumpLists::prepare(const Ground& ground) {
    if (capacity_ == 0) return;
    const Cell blocks = ground.blocks();
    incomplete_.for_each(blocks.x * blocks.y, [&](int32_t block) {
        incomplete_.remove(block);
        if (!has_room()) return;
        for_each_corner(ground, block_box({block % blocks.x, block / blocks.x}).within(ground.box()), [&](Cell cell) {
            if (places_[ground.index_of(cell)] == 0 && has_room()) make(ground, cell);
        });
    });
}

uint32_t JumpLists::make(const Ground& ground, Cell cell) {
    uint32_t* const record = words_ + used_;
    int32_t size = 1;
    uint32_t ends = 0;
    const auto add = [&](Cell end, bool is_jump_point) {
        record[std::min(size, longest_record)] = pack(end);
        size += is_jump_point ? 1 : 0;
    };
    CellBox& block_reach = block_reach_[(cell.y >> 5) * ground.blocks().x + (cell.x >> 5)];
    const Neighbourhood around = ground.by_row.around(cell);
    for (int arrival = 0; arrival < 4; ++arrival) {
        const uint32_t onward = onward_steps(around, arrival);
        if (is_open(around, unit_steps[arrival] * -1) && (onward & ~(1U << arrival)) != 0) {
            const int32_t start = size++;
            const ScanReach reach = ScanReach::of(JumpScan(ground, add).from(cell, onward), cell);
            if (size > longest_record) return 0;
            record[start] = reach.bytes;
            block_reach = block_reach.joined(reach.around(cell));
        }
        ends |= static_cast<uint32_t>(size) << (arrival * 8);
    }
    record[0] = ends;
    const auto place = static_cast<uint32_t>(used_);
    used_ += size;
    return places_[ground.index_of(cell)] = place;
}

}  // namespace fixstep
