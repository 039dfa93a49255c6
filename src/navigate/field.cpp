#include "navigate/field.hpp"

#include <array>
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

/// Takes a batch of cells from one bucket through each stage together. What a cell leads to is hard to foresee, so each
/// stage lists what is left for the next without a branch: it writes every item, and steps past those that it keeps.
template <bool IsPlain>
class Wave {
public:
    Wave(const Ground& ground, uint32_t* marks) : ground_(ground), marks_(marks), ticket_(ground) {
        for (uint32_t step = 0; step < 8; ++step) {
            moves_[step] = {ground.index_of(unit_steps[step]), ticket_.of(unit_steps[step], step),
                            step_cost(static_cast<int>(step), 1, 0)};
        }
    }

    /// Returns how many cells it settled. Without `heeds_arrivals`, each tries every step.
    int32_t advance(BucketQueue& queue, bool heeds_arrivals) {
        std::array<uint32_t, batch_size> words;
        const int32_t settled = choose_steps(std::span(words).first(queue.pop_several(words)), heeds_arrivals);
        while (source_count_ != 0) take_a_step_each(queue);
        return settled;
    }

private:
    static constexpr size_t batch_size = FIXSTEP_SMALL_MACHINE ? 1 : 128;

    /// What a step adds to a cell's index and to its word, and what it costs for each unit of weight at either end.
    struct alignas(16) Move {
        int32_t index;
        uint32_t word;
        uint32_t cost;
    };

    /// A settled cell, and the steps from it that are still to be tried.
    struct Source {
        int32_t index;
        uint32_t word;  ///< With no arrival.
        uint32_t steps;
    };

    struct Arrival {
        uint32_t bucket;
        uint32_t word;
    };

    [[gnu::noinline]] int32_t choose_steps(std::span<uint32_t> words, bool heeds_arrivals) {
        // Copies, which the compiler knows that no store to a mark changes.
        const Ground ground = ground_;
        const Ticket ticket = ticket_;
        uint32_t* const marks = marks_;
        const uint32_t doubt = heeds_arrivals ? 0 : any_arrival;
        auto settled = static_cast<int32_t>(words.size());
        Source* source = sources_.data();
        uint32_t* uneven = words.data();
        for (const uint32_t word : words) {
            const Cell cell = ticket.cell(word);
            const int32_t index = ground.index_of(cell);
            if ((marks[index] & is_settled) != 0) {
                --settled;
                continue;
            }
            marks[index] |= is_settled;
            const Neighbourhood around = ground.by_row.around(cell);
            const bool is_even =
                ((word | doubt) & any_arrival) == 0 && (IsPlain || ground.is_even_around(index, around));
            const uint32_t onward = onward_steps(IsPlain ? around : all_open, static_cast<int>(word & 7));
            *source = {index, word & ~15U, onward};
            source += is_even && (!IsPlain || onward != 0) ? 1 : 0;
            *uneven = word & ~15U;
            uneven += is_even ? 0 : 1;
        }
        for (const uint32_t word : std::span(words.data(), uneven)) {
            const Cell cell = ticket.cell(word);
            const int32_t index = ground.index_of(cell);
            const uint32_t legal = legal_steps[ground.by_row.around(cell)];
            *source = {index, word, IsPlain ? legal : improving_steps(index, legal)};
            source += source->steps != 0 ? 1 : 0;
        }
        source_count_ = static_cast<size_t>(source - sources_.data());
        return settled;
    }

    /// Those of the legal steps that lower a neighbour's cost, which few do.
    [[nodiscard]] uint32_t improving_steps(int32_t index, uint32_t legal) const {
        const uint32_t cost = marks_[index] >> 1;
        const Weight own = ground_.weight(index);
        uint32_t steps = 0;
        for (int step = 7; step >= 0; --step) {
            // An illegal step is tried on the cell itself, which it cannot improve.
            const int32_t next = index + (moves_[step].index & -static_cast<int32_t>((legal >> step) & 1));
            steps += steps + (cost + step_cost(step, own, ground_.weight(next)) < marks_[next] >> 1 ? 1 : 0);
        }
        return steps;
    }

    [[gnu::noinline]] void take_a_step_each(BucketQueue& whole_queue) {
        const Ground ground = ground_;
        uint32_t* const marks = marks_;
        std::array<Arrival, batch_size> arrivals;
        Arrival* arrival = arrivals.data();
        Source* source = sources_.data();
        for (const auto [index, word, steps] : std::span(sources_).first(source_count_)) {
            const Move& move = moves_[std::countr_zero(steps)];
            const int32_t next = index + move.index;
            const uint32_t weights = IsPlain ? 2 * plain_weight : ground.weight(index) + ground.weight(next);
            const uint32_t total = (marks[index] >> 1) + move.cost * weights;
            const uint32_t improves = total < marks[next] >> 1 ? 1 : 0;
            marks[next] ^= (marks[next] ^ total << 1) & (0 - improves);
            *arrival = {bucket_of(total), word + move.word};
            arrival += improves;
            *source = {index, word, steps & (steps - 1)};
            source += source->steps != 0 ? 1 : 0;
        }
        source_count_ = static_cast<size_t>(source - sources_.data());
        BucketQueue queue = whole_queue;
        for (const auto [bucket, word] : std::span(arrivals.data(), arrival)) queue.push(bucket, word);
        whole_queue = queue;
    }

    const Ground& ground_;
    uint32_t* marks_;
    Ticket ticket_;
    std::array<Move, 8> moves_;
    std::array<Source, batch_size> sources_;
    size_t source_count_ = 0;
};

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
void CostField::settle(const Ground& ground, int64_t cells) {
    Wave<IsPlain> wave(ground, marks_);
    // Once a word has been dropped, an older one may stand in for it, with the wrong step.
    while (settled_ < cells && !queue_.empty())
        settled_ += wave.advance(queue_, !has_gathered_ && !queue_.has_dropped());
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
