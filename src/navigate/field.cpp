#include "navigate/field.hpp"

#include <bit>

namespace fixstep {
namespace {

constexpr uint32_t is_settled = 1;
constexpr uint32_t any_arrival = 8;

/// A bucket is just narrower than a plain step, so on plain ground every cell is settled once.
constexpr uint32_t bucket_of(uint32_t cost) { return cost >> 10; }

/// A queued word holds a row, a column and the step that reached the cell.
struct Ticket {
    int row_shift;

    explicit Ticket(const Ground& ground) : row_shift(std::bit_width(static_cast<uint32_t>(ground.size.x - 1)) + 4) {}

    [[nodiscard]] uint32_t of(Cell cell, uint32_t arrival) const {
        return (static_cast<uint32_t>(cell.y) << row_shift) + (static_cast<uint32_t>(cell.x) << 4) + arrival;
    }
    [[nodiscard]] Cell cell(uint32_t word) const {
        return {static_cast<int32_t>((word & ((uint32_t{1} << row_shift) - 1)) >> 4),
                static_cast<int32_t>(word >> row_shift)};
    }
};

/// Those of the legal steps that lower a neighbour's cost. Few do and which is hard to foresee, so it has no branches.
uint32_t improving_steps(const Ground& ground, const uint32_t* marks, int32_t index, uint32_t legal) {
    const uint32_t cost = marks[index] >> 1;
    const Weight own = ground.weight(index);
    const auto test = [&](int step) {
        // An illegal step is tried on the cell itself, which it cannot improve.
        const int32_t next = index + (ground.index_of(unit_steps[step]) & -static_cast<int32_t>((legal >> step) & 1));
        return static_cast<uint32_t>(cost + step_cost(step, own, ground.weight(next)) < marks[next] >> 1) << step;
    };
    return test(0) | test(1) | test(2) | test(3) | test(4) | test(5) | test(6) | test(7);
}

}  // namespace

void CostField::allocate(Arena& arena, const GridCapacity& capacity) {
    marks_ = arena.take<uint32_t>(capacity.cells);
    // The dearest step spans 48 buckets.
    queue_.allocate(arena, 64, capacity.cells / 16 + 64);
}

void CostField::begin(const Ground& ground, std::span<const Cell> goals) {
    std::fill_n(marks_, ground.cell_count(), UINT32_MAX);
    queue_.restart(0);
    settled_ = 0;
    has_gathered_ = false;
    for (const Cell goal : goals) {
        if (!ground.is_open(goal)) continue;
        marks_[ground.index_of(goal)] = 0;
        queue_.push(0, Ticket(ground).of(goal, any_arrival));
    }
}

void CostField::advance(const Ground& ground, int64_t cells) {
    while (settled_ < cells) {
        if (queue_.empty()) {
            if (!queue_.has_dropped()) return;
            gather_waiting(ground);
        }
        ground.is_plain() ? settle<true>(ground, cells) : settle<false>(ground, cells);
    }
}

template <bool IsPlain>
void CostField::settle(const Ground& whole_ground, int64_t cells) {
    // Copies, which the compiler knows that no store to a mark changes.
    const Ground ground = whole_ground;
    BucketQueue queue = queue_;
    uint32_t* const marks = marks_;
    const Ticket ticket(ground);
    int64_t settled = settled_;

    while (settled < cells && !queue.empty()) {
        const uint32_t word = queue.pop();
        const Cell cell = ticket.cell(word);
        const int32_t index = ground.index_of(cell);
        if ((marks[index] & is_settled) != 0) continue;
        const uint32_t cost = marks[index] >> 1;
        marks[index] |= is_settled;
        ++settled;

        const Neighbourhood around = ground.by_row.around(cell);
        // Once a word has been dropped, an older one may stand in for it, with the wrong step.
        const uint32_t arrival = has_gathered_ || queue.has_dropped() ? any_arrival : word & 15;
        uint32_t rest = legal_steps[around];
        if (arrival != any_arrival && (IsPlain || ground.is_even_around(index, around))) {
            rest = onward_steps(around, static_cast<int>(arrival));
        } else if constexpr (!IsPlain) {
            rest = improving_steps(ground, marks, index, rest);
        }
        for (; rest != 0; rest &= rest - 1) {
            const int step = std::countr_zero(rest);
            const int32_t next = index + ground.index_of(unit_steps[step]);
            const uint32_t total = cost + (IsPlain ? step_cost(step, plain_weight, plain_weight)
                                                   : step_cost(step, ground.weight(index), ground.weight(next)));
            if (total >= marks[next] >> 1) continue;
            marks[next] = total << 1;
            queue.push(bucket_of(total), ticket.of(cell + unit_steps[step], static_cast<uint32_t>(step)));
        }
    }
    queue_ = queue;
    settled_ = settled;
}

void CostField::gather_waiting(const Ground& ground) {
    has_gathered_ = true;
    queue_.restart(0);
    for (int32_t index = 0; index < ground.cell_count(); ++index) {
        if ((marks_[index] & is_settled) != 0) continue;
        queue_.push(bucket_of(marks_[index] >> 1), Ticket(ground).of(ground.cell_at(index), any_arrival));
    }
}

bool CostField::Trail::leads_down(int step, uint32_t legal) const {
    if (((legal >> step) & 1) == 0) return false;
    const Cell next = at_ + unit_steps[step];
    const uint32_t added = ground_.is_plain() ? step_cost(step, plain_weight, plain_weight)
                                              : step_cost(step, ground_.weight(ground_.index_of(at_)),
                                                          ground_.weight(ground_.index_of(next)));
    return field_.cost(ground_, next) + added == field_.cost(ground_, at_);
}

std::optional<Cell> CostField::Trail::next() {
    const auto legal = [this] { return legal_steps[ground_.by_row.around(at_)]; };
    int step = 7;
    for (const uint32_t first = legal(); step >= 0 && !leads_down(step, first);) --step;
    if (step < 0) return {};
    do {
        at_ = at_ + unit_steps[step];
    } while (leads_down(step, legal()));
    return at_;
}

}  // namespace fixstep
