#include "navigate/search.hpp"

#include <bit>

#include "navigate/jump_scan.hpp"

namespace fixstep {
namespace {

// A label's key is the run's number, the cost so far and a flag, in that order from the top. A higher key is better:
// the cost is stored as what is left of the greatest one. So one comparison also passes over labels of earlier runs.
constexpr int run_shift = 48;
constexpr uint32_t last_run_number = 0xFFFF;
constexpr uint64_t greatest_total = (uint64_t{1} << (run_shift - 1)) - 1;
constexpr uint64_t is_done = 1;

/// Plain ground, where only jump points are labelled.
struct Jumps {
    PreparedGrid& grid;
    Cell end;

    /// A bucket is 0.6 cells wide, which is the least that a detour adds.
    static constexpr int bucket_shift = 13;

    [[nodiscard]] uint32_t estimate(Cell cell) const { return exact_metric.across(end - cell); }

    /// Offers the cells that follow one, and returns whether `end` is as near to it as the estimate says.
    template <class Offer>
    bool expand(Cell cell, int32_t index, Cell parent, int64_t& work, const Offer& offer) const {
        const Cell came = cell - parent;
        const bool is_across = sizes(came).x > sizes(came).y;
        const int arrival = is_across ? (came.x < 0 ? 1 : 0) : (came.y < 0 ? 3 : 2);
        const bool is_goal = came == Cell{};
        const JumpLists::List list = is_goal ? JumpLists::List{} : grid.jump_lists.find(grid, cell, index, arrival);
        if (list.words == nullptr) return scan(cell, is_goal ? -1 : arrival, work, offer);

        for (const uint32_t* word = list.words + 1; word != list.end; ++word) {
            offer(unpack(*word), exact_metric.across(unpack(*word) - cell));
        }
        work += list.end - list.words;
        return ScanReach{*list.words}.around(cell).contains(end) && is_direct(grid, cell, end);
    }

    template <class Offer>
    [[gnu::noinline]] bool scan(Cell cell, int arrival, int64_t& work, const Offer& offer) const {
        if (arrival < 0 && is_direct(grid, cell, end)) return true;
        int64_t runs = 0;
        const auto visit = [&](Cell next, bool is_jump_point) {
            // No list is kept for a goal, so its runs can be counted too.
            runs += arrival < 0 || is_jump_point ? 1 : 0;
            if (is_jump_point) offer(next, exact_metric.across(next - cell));
        };
        const Neighbourhood around = grid.by_row.around(cell);
        const uint32_t onward = arrival < 0 ? legal_steps[around] : onward_steps(around, arrival);
        const ScanReach reach = ScanReach::of(JumpScan(grid, visit).from(cell, onward), cell);
        work += 1 + (arrival < 0 ? runs / 2 : runs);
        return reach.around(cell).contains(end) && is_direct(grid, cell, end);
    }
};

/// Ground with costs, where every cell is labelled.
struct SingleSteps {
    const PreparedGrid& grid;
    Cell end;

    static constexpr int bucket_shift = 9;

    [[nodiscard]] uint32_t estimate(Cell cell) const { return short_metric.across(end - cell) * 2 * grid.least_weight; }

    template <class Offer>
    bool expand(Cell cell, int32_t index, Cell parent, int64_t& work, const Offer& offer) const {
        const Weight own = grid.weight(index);
        const Neighbourhood around = grid.by_row.around(cell);
        const bool is_even = parent != cell && grid.is_even_around(index, around);
        for (uint32_t rest = is_even ? onward_steps(around, index_of_step(cell - parent)) : legal_steps[around];
             rest != 0; rest &= rest - 1) {
            const int step = std::countr_zero(rest);
            const Cell next = cell + unit_steps[step];
            offer(next, step_cost(step, own, grid.weight(grid.index_of(next))));
        }
        work += 3;
        return cell == end;
    }
};

}  // namespace

/// Order within a bucket is loose, so a cell is expanded again if its cost falls, and a run ends only when no waiting
/// cell can better the path found.
template <class Moves>
class SearchRun {
public:
    SearchRun(PathSearch& search, const Moves& moves)
        : search_(search),
          moves_(moves),
          labels_(search.labels_),
          queue_(search.queue_),
          columns_(moves.grid.size.x),
          zero_key_(uint64_t{search.run_number_} << run_shift | greatest_total << 1) {}

    void run(std::span<const Cell> goals) {
        uint64_t nearest = UINT64_MAX;
        for (const Cell goal : goals) nearest = std::min<uint64_t>(nearest, moves_.estimate(goal));
        queue_.restart(bucket_of(nearest));
        for (const Cell goal : goals) offer(goal, 0, pack(goal));
        drain(true);
        while (queue_.has_dropped()) {
            gather_waiting();
            drain(false);
        }
        search_.queue_ = queue_;
    }

private:
    static uint32_t bucket_of(uint64_t total) { return static_cast<uint32_t>(total >> Moves::bucket_shift); }
    [[nodiscard]] uint64_t cost_of(uint64_t key) const { return (zero_key_ - key) >> 1; }

    void offer(Cell cell, uint64_t cost, PackedCell parent) {
        PathSearch::Label& label = labels_[cell.y * columns_ + cell.x];
        const uint64_t key = zero_key_ - 2 * cost;
        if (key <= label.key()) return;
        label = {static_cast<uint32_t>(key), static_cast<uint32_t>(key >> 32), parent};
        queue_.push(bucket_of(cost + moves_.estimate(cell)), pack(cell));
    }

    void drain(bool is_in_order) {
        int64_t work = 0;
        uint32_t last_bucket = UINT32_MAX;
        while (!queue_.empty()) {
            const PackedCell packed = queue_.pop();
            if (queue_.bucket() > last_bucket) break;
            const Cell cell = unpack(packed);
            const int32_t index = cell.y * columns_ + cell.x;
            PathSearch::Label& label = labels_[index];
            if ((label.low & is_done) != 0) continue;
            const uint64_t cost = cost_of(label.key());
            label.low |= is_done;
            if (best_ != UINT64_MAX && cost + moves_.estimate(cell) >= best_) continue;
            const auto offer_next = [&](Cell next, uint32_t added) { offer(next, cost + added, packed); };
            if (moves_.expand(cell, index, unpack(label.parent), work, offer_next)) {
                best_ = cost + moves_.estimate(cell);
                search_.last_link_ = cell;
                if (is_in_order) last_bucket = bucket_of(best_);
            }
        }
        search_.work_ += work;
    }

    void gather_waiting() {
        queue_.restart(0);
        for (int32_t index = 0; index < moves_.grid.cell_count(); ++index) {
            const uint64_t key = labels_[index].key();
            if ((key ^ zero_key_) >> run_shift != 0 || (key & is_done) != 0) continue;
            const Cell cell = moves_.grid.cell_at(index);
            queue_.push(bucket_of(cost_of(key) + moves_.estimate(cell)), pack(cell));
        }
    }

    PathSearch& search_;
    Moves moves_;
    PathSearch::Label* labels_;
    BucketQueue queue_;  ///< A copy, which the compiler knows that no store to a label changes.
    int32_t columns_;
    uint64_t zero_key_;
    uint64_t best_ = UINT64_MAX;
};

void PathSearch::allocate(Arena& arena, const GridCapacity& capacity) {
    label_count_ = capacity.cells;
    labels_ = arena.take<Label>(capacity.cells);
    // A jump adds at most twice its length to the total, which is 4.8 buckets for each cell of the longer side. The
    // dearest single step adds 100 buckets.
    queue_.allocate(arena, std::max<int32_t>(capacity.side * 5, 128), capacity.cells / 8 + 64);
}

void PathSearch::run(PreparedGrid& grid, Cell from, std::span<const Cell> goals) {
    if (run_number_++ == last_run_number) {
        std::fill_n(labels_, label_count_, Label{});
        run_number_ = 1;
    }
    work_ = 0;
    if (grid.is_plain()) {
        SearchRun(*this, Jumps{grid, from}).run(goals);
    } else {
        SearchRun(*this, SingleSteps{grid, from}).run(goals);
    }
}

PathSearch::Trail::Trail(const PathSearch& search, const Ground& ground, Cell from)
    : search_(search), ground_(ground), at_(from), link_(search.last_link_) {
    if (link_ == at_) link_ = unpack(search.labels_[ground.index_of(at_)].parent);
}

// The search took its diagonal steps first, so the path takes them last.
Cell PathSearch::Trail::first_step() const {
    const Cell size = sizes(link_ - at_);
    const Cell step = signs(link_ - at_);
    return {size.x >= size.y ? step.x : 0, size.y >= size.x ? step.y : 0};
}

std::optional<Cell> PathSearch::Trail::next() {
    if (at_ == link_) return {};
    const Cell step = first_step();
    do {
        const Cell size = sizes(link_ - at_);
        at_ = size.x == size.y ? link_ : at_ + step * (std::max(size.x, size.y) - std::min(size.x, size.y));
        if (at_ == link_) link_ = unpack(search_.labels_[ground_.index_of(at_)].parent);
    } while (first_step() == step);
    return at_;
}

}  // namespace fixstep
