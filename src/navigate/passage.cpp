#include "navigate/passage.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace fixstep {
namespace {

/// How much ground is surveyed on each side, in bodies: far along a passage, and a crowd's worth round its mouth.
constexpr int32_t bodies_a_side = 256;

constexpr auto straight_steps = std::span(unit_steps).first<4>();

int32_t cells_across_body(const Guide& guide) {
    const int64_t step = std::min(guide.lattice().step.x, guide.lattice().step.y);
    return static_cast<int32_t>(std::clamp<int64_t>((2 * guide.traveller().size() + step - 1) / step, 1, 32));
}

}  // namespace

bool is_narrow(const Guide& guide, Offset position) {
    const Cell middle = guide.lattice().nearest_cell(position);
    const int32_t width = cells_across_body(guide);
    const auto is_open = [&](int32_t x, int32_t y) {
        const Cell cell = middle + Cell{x * width, y * width};
        return guide.grid().box().contains(cell) && guide.grid().is_open(cell);
    };
    // Between two corners that face each other at a slant, with a way on at both ends.
    const auto is_pinched = [&](int32_t slope) {
        return !is_open(1, -slope) && !is_open(-1, slope) && (is_open(1, 0) || is_open(0, slope)) &&
               (is_open(-1, 0) || is_open(0, -slope));
    };
    const auto has_room = [&](Cell way) { return is_open(way.x, 0) && is_open(0, way.y) && is_open(way.x, way.y); };
    return is_pinched(1) || is_pinched(-1) || std::ranges::none_of(std::span(unit_steps).last<4>(), has_room);
}

void Passage::allocate(Arena& arena, const GridCapacity& capacity) {
    capacity_ = capacity.cells == 0 ? 0 : std::clamp<int32_t>(capacity.cells / 6, 176, 8192);
    spots_ = arena.take<Spot>(capacity_);
}

void Passage::survey(const Guide& guide, PathSearch& search, Offset ahead, Offset behind) {
    search_ = &search;
    lattice_ = guide.lattice();
    body_width_ = cells_across_body(guide);
    count_ = 0;
    goes_on_ = false;
    const Cell first = lattice_.nearest_cell(ahead);
    box_ = {first, first};
    add(first, 0, true);
    if (const Cell second = lattice_.nearest_cell(behind); second != first) add(second, 0, false);

    const int32_t most = std::min<int32_t>(bodies_a_side * body_width_ * body_width_, capacity_ / 2);
    std::array<int32_t, 2> counts{1, 1};
    for (int32_t index = 0; index < count_; ++index) {
        const Spot& from = spots_[index];
        int32_t& count = counts[from.is_ahead ? 1 : 0];
        for (const Cell step : straight_steps) {
            const Cell cell = unpack(from.cell) + step;
            if (!guide.grid().is_open(cell) || find(cell) != nullptr) continue;
            if (count < most) {
                ++count;
                add(cell, from.depth + 1, from.is_ahead);
            } else {
                goes_on_ = goes_on_ || from.is_ahead;
            }
        }
    }
}

Area Passage::bounds() const {
    return Area{lattice_.centre(box_.low), lattice_.centre(box_.high)}.grown(lattice_.step);
}

// A cell's word holds its place in the list, which the list confirms, so nothing needs clearing.
Passage::Spot* Passage::find(Cell cell) const {
    if (!box_.contains(cell)) return nullptr;
    const uint32_t index = search_->spare_word(cell.y * lattice_.size.x + cell.x);
    return index < static_cast<uint32_t>(count_) && spots_[index].cell == pack(cell) ? spots_ + index : nullptr;
}

void Passage::add(Cell cell, int32_t depth, bool is_ahead) {
    search_->spare_word(cell.y * lattice_.size.x + cell.x) = static_cast<uint32_t>(count_);
    box_ = box_.joined({cell, cell});
    if (is_ahead) deepest_ = spots_ + count_;
    spots_[count_++] = {pack(cell), static_cast<uint16_t>(depth), no_way, 0, is_ahead};
}

void Passage::mark_around(Cell middle, Mark mark) {
    const CellBox square = CellBox{middle, middle}.grown(body_width_ - 1);
    for (int32_t y = square.low.y; y <= square.high.y; ++y) {
        for (int32_t x = square.low.x; x <= square.high.x; ++x) {
            if (Spot* const spot = find({x, y})) spot->marks |= mark;
        }
    }
}

const Passage::Spot* Passage::next_step(const Spot& from) const {
    const Spot* best = nullptr;
    for (const Cell step : straight_steps) {
        const Spot* const next = find(unpack(from.cell) + step);
        if (next == nullptr || next->depth <= from.depth || next->steps == no_way) continue;
        if (best == nullptr || next->steps < best->steps) best = next;
    }
    return best;
}

// The spots where retreats end have zero steps already, and all others have none.
void Passage::count_steps() {
    for (Spot& spot : std::views::reverse(spots())) {
        if (!spot.is_ahead || spot.steps == 0 || spot.has(barred)) continue;
        // To push past a body is slow.
        if (const Spot* const next = next_step(spot))
            spot.steps = static_cast<uint16_t>(next->steps + (spot.has(taken) ? 6 : 1));
    }
}

void Passage::lead_far_out() {
    deepest_->steps = 0;
    count_steps();
    for (const Spot* spot = spots_; spot != nullptr; spot = next_step(*spot)) mark_around(unpack(spot->cell), in_use);
}

void Passage::lead_to_refuges(int32_t others, bool may_go_on) {
    const auto is_free = [](const Spot& spot) { return spot.is_ahead && !spot.has(in_use); };
    int32_t left_out =
        std::min(others * body_width_ * body_width_, static_cast<int32_t>(std::ranges::count_if(spots(), is_free)) / 2);
    for (Spot& spot : spots()) {
        if (is_free(spot) && left_out-- <= 0) spot.marks |= refuge;
        spot.steps = spot.has(refuge) && !spot.has(taken) ? 0 : no_way;
    }
    if (may_go_on && goes_on_) deepest_->steps = 0;
    count_steps();
}

std::optional<Offset> Passage::retreat(const Guide& guide, Offset position, const Spot& from) const {
    if (from.has(refuge) || from.steps == no_way) return {};
    const Spot* last = &from;
    for (int32_t count = 0; count < 6 * body_width_ && last->steps > 0; ++count) {
        const Spot* const next = next_step(*last);
        if (count > 0 && !guide.sees(position, lattice_.centre(unpack(next->cell)))) break;
        last = next;
    }
    return lattice_.centre(unpack(last->cell));
}

}  // namespace fixstep
