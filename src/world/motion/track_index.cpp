#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/motion/track_index.cpp"
#include <hwy/foreach_target.h>

#include <functional>

#include "base/lanes.hpp"
#include "base/parallel.hpp"
#include "world/motion/stages.hpp"
#include "world/motion/track_index.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

// Records the bounds of straight tracks, and returns the furthest that one reaches from its start, in units of 4 raw.
FIXSTEP_FAST int32_t bounds_kernel(Engine& engine, int32_t begin, int32_t end) {
    Motion& motion = engine.motion;
    const BodyGrid& grid = engine.grid;
    const VectorColumns ends = motion.end;
    const VectorColumns steps = motion.step_by_rank;
    // A loop that does nothing else gathers faster than wide lanes do.
    for (int32_t rank = begin; lane_count > 1 && rank < end; ++rank) {
        const int32_t slot = grid.slot[rank];
        steps.x[rank] = ends.x[slot];
        steps.y[rank] = ends.y[slot];
    }
    Int furthest = zeros();
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int size = shift_right<2>(load(grid.size + first)) + splat(1);
        Int stride = zeros();
        Int moves = zeros();
        const Int slot = load(grid.slot + first);
        const auto along = [&](int32_t* VectorColumns::* axis) HWY_ATTR {
            const Int from = load(grid.position.*axis + first);
            const Int to = lane_count > 1 ? load(steps.*axis + first) : gather(ends.*axis, slot);
            const Int low = shift_right<2>(min(from, to));
            const Int high = shift_right<2>(max(from, to));
            store(steps.*axis + first, to - from);
            store(motion.low.*axis + first, low - size);
            store(motion.high.*axis + first, high + size);
            stride = max(stride, high - low);
            moves = moves | (to - from);
        };
        along(&VectorColumns::x);
        along(&VectorColumns::y);
        const Mask present = count_from(first) < splat(end);
        furthest = max(furthest, keep(present, stride + size + splat(1)));
        motion.unsettled.words[first >> 5] |= bits_of(but_not(present, moves == zeros())) << (first & 31);
    }
    return greatest_lane(furthest);
}

// Finds the close pairs between vectors of ranks and a run of later ones, and hands them on a batch at a time.
class CloseSearch {
public:
    HWY_INLINE CloseSearch(const Engine& engine, int32_t end, CloseRankSink& sink)  // NOLINT(*-member-init)
        : motion_(engine.motion), widest_(static_cast<int32_t>(engine.grid.margin >> 1)), end_(end), sink_(sink) {}

    FIXSTEP_SHARED_PART void test(int32_t first, int32_t last, int32_t from, int32_t to) {
        for (; first <= last; first += lane_count) {
            const int32_t other = std::max(from, first + 1);
            lane_count == 1 ? test_singly(first, other, to) : test_in_batches(first, other, to);
        }
    }

    FIXSTEP_RARE_PART void flush() { sink_.take({found_.data(), std::exchange(next_, found_.data())}); }

private:
    static constexpr int32_t batch = lane_count == 1 ? 8 : 128;

    // The bounds of a vector of ranks, and the columns. Copies, so that no store can be taken to change them.
    struct Subject {
        VectorColumns lows;
        VectorColumns highs;
        Pair low;
        Pair high;

        HWY_INLINE Subject(const Motion& motion, int32_t first)
            : lows(motion.low),
              highs(motion.high),
              low{load(lows.x + first), load(lows.y + first)},
              high{load(highs.x + first), load(highs.y + first)} {}

        [[nodiscard]] HWY_INLINE uint32_t lanes_apart_from(int32_t other) const {
            return bits_of(((splat(highs.x[other]) - low.x) | (high.x - splat(lows.x[other])) |
                            (splat(highs.y[other]) - low.y) | (high.y - splat(lows.y[other]))) < zeros());
        }
    };

    HWY_INLINE void test_in_batches(int32_t first, int32_t other, int32_t to) {
        const int32_t end = std::min(first + lane_count, end_);
        while (other < to) {
            const Subject own(motion_, first);
            CloseRanks* out = next_;
            for (const int32_t stop = std::min(other + batch, to); other < stop; ++other) {
                const uint32_t lower_ranks = (uint32_t{1} << (std::min(other, end) - first)) - 1;
                const uint32_t lanes = ~own.lanes_apart_from(other) & lower_ranks;
                *out = {first, other, lanes};
                out += lanes != 0 ? 1 : 0;
            }
            next_ = out;
            if (next_ >= found_.data() + batch) flush();
        }
    }

    // One column rules out most pairs.
    HWY_INLINE void test_singly(int32_t rank, int32_t other, int32_t to) {
        const int32_t* const lefts = motion_.low.x;
        const auto leftmost = static_cast<uint32_t>(lefts[rank] - widest_);
        for (const uint32_t span = 2 * static_cast<uint32_t>(widest_); other < to; ++other) {
            if (static_cast<uint32_t>(lefts[other]) - leftmost > span ||
                Subject(motion_, rank).lanes_apart_from(other) != 0)
                continue;
            *next_++ = {rank, other, 1};
            if (next_ == found_.data() + batch) flush();
        }
    }

    const Motion& motion_;
    int32_t widest_;  // No bounds are wider.
    int32_t end_;
    CloseRankSink& sink_;
    std::array<CloseRanks, 2 * batch> found_;
    CloseRanks* next_ = found_.data();
};

void close_ranks_kernel(const Engine& engine, int32_t begin, int32_t end, CloseRankSink& sink) {
    const SlotSet& unsettled = engine.motion.unsettled;
    const BodyGrid& grid = engine.grid;
    CloseSearch search(engine, end, sink);
    if (grid.has_few()) {
        search.test(begin, end - 1, 0, grid.count);
        return search.flush();
    }
    const BodyGrid::Window window = grid.window(2 * engine.motion.near_margin);
    int32_t next_unsettled = -1;
    for (int32_t first = begin; first < end; first += lane_count) {
        const int32_t last = std::min(first + lane_count, end) - 1;
        if (next_unsettled < first) next_unsettled = unsettled.find(true, first, grid.count);
        if (grid.is_past(next_unsettled, last, window)) continue;
        grid.for_each_run_after(first, last, window, [&](int32_t other, int32_t stop) HWY_ATTR {
            search.test(first, first, next_unsettled > last ? unsettled.find(true, other, stop) : other, stop);
        });
    }
    search.flush();
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {
namespace {

// Beyond any real bound, yet small enough that differences of two do not overflow.
constexpr int32_t nowhere = 1 << 30;

void find_dormant(Motion& motion, const BodyGrid& grid, int32_t begin, int32_t end) {
    for (int32_t first = begin; first < end; first += 32) {
        uint32_t word = 0;
        for (int32_t rank = std::min(first + 32, end); rank-- > first;)
            word = 2 * word + (motion.wedged.has(grid.slot[rank]) ? 1 : 0);
        motion.dormant.words[first / 32] = word;
    }
}

void set_bounds(Motion& motion, int32_t rank, const Area& area) {
    motion.low.set(rank, to_vec2({area.low.x >> 2, area.low.y >> 2}));
    motion.high.set(rank, to_vec2({area.high.x >> 2, area.high.y >> 2}));
}

// How far a track's bounds reach from its start, in units of 4 raw.
int32_t reach_of(const Motion& motion, const BodyGrid& grid, int32_t rank) {
    const int32_t x = grid.position.x[rank] >> 2;
    const int32_t y = grid.position.y[rank] >> 2;
    return 1 +
           std::max({motion.high.x[rank] - x, x - motion.low.x[rank], motion.high.y[rank] - y, y - motion.low.y[rank]});
}

// Returns its reach.
int32_t note_reach(Motion& motion, const BodyGrid& grid, int32_t rank) {
    const int32_t reach = reach_of(motion, grid, rank);
    if (4 * int64_t{reach} > motion.near_margin) motion.far_layers |= static_cast<Layers>(grid.filter[rank]);
    return reach;
}

int32_t index_long_steps(Engine& engine) {
    Motion& motion = engine.motion;
    int32_t furthest = 0;
    for (int32_t rank = 0; rank < engine.grid.count; ++rank) {
        const int32_t slot = engine.grid.slot[rank];
        if (motion.is_short.has(slot)) continue;
        if (motion.slid.has(slot) && !motion.announcement(slot).bends().empty())
            set_bounds(motion, rank, track_bounds(engine, slot));
        furthest = std::max(furthest, note_reach(motion, engine.grid, rank));
    }
    return furthest;
}

// Returns the furthest reach of the rest.
int32_t move_outliers_to_tree(Engine& engine) {
    Motion& motion = engine.motion;
    BodyGrid& grid = engine.grid;
    int64_t total = 0;
    for (int32_t rank = 0; rank < grid.count; ++rank) total += reach_of(motion, grid, rank);
    const int64_t far =
        outlier_bound(grid.count, total / grid.count, [&](int32_t rank) { return reach_of(motion, grid, rank); });
    int32_t furthest = 0;
    for (int32_t rank = 0; rank < grid.count; ++rank) {
        if (const int32_t reach = reach_of(motion, grid, rank); reach <= far) {
            furthest = std::max(furthest, reach);
            continue;
        }
        motion.step_by_rank.x[rank] = grid.add_to_tree(rank, track_bounds(engine, grid.slot[rank]));
        motion.is_short.remove(grid.slot[rank]);
        motion.stirred.add(grid.slot[rank]);
        motion.dormant.remove(rank);
        motion.summary.has_long_steps = true;
        motion.low.x[rank] = nowhere;
        motion.high.x[rank] = -nowhere;
    }
    return furthest;
}

}  // namespace

void index_tracks(Engine& engine) {
    Motion& motion = engine.motion;
    BodyGrid& grid = engine.grid;
    std::array<int32_t, has_atomics ? 16 : 1> reaches{};
    const int32_t grain = std::max<int32_t>(512, SlotSet::words_for(grid.count / 16 + 1) * 32);
    parallel_for(engine.def.executor, grid.count, grain, [&](int32_t begin, int32_t end) {
        if ((motion.summary.any_flags & body_flag::wedged) != 0) find_dormant(motion, grid, begin, end);
        motion.unsettled.clear(begin, end);
        reaches[static_cast<size_t>(begin / grain)] = FIXSTEP_KERNEL(bounds_kernel, engine.simd)(engine, begin, end);
    });
    int32_t furthest = std::ranges::max(reaches);
    constexpr int64_t rounding = 16;
    motion.near_margin = grid.survey.largest_size + int64_t{motion.summary.longest_short_step} + rounding;
    motion.far_layers = 0;
    if (motion.summary.has_long_steps) furthest = std::max(furthest, index_long_steps(engine));
    grid.clear_tree();
    if (furthest > outlier_factor * (grid.survey.mean_size >> 2)) furthest = move_outliers_to_tree(engine);
    grid.margin = 4 * int64_t{furthest};
    motion.near_margin = std::min(motion.near_margin, grid.margin);
    motion.is_indexed = true;
}

void update_track_index(Engine& engine, int32_t rank) {
    Motion& motion = engine.motion;
    BodyGrid& grid = engine.grid;
    const Area bounds = track_bounds(engine, grid.slot[rank]);
    if (is_in_tree(motion, rank)) return grid.move_in_tree(motion.step_by_rank.x[rank], bounds);
    set_bounds(motion, rank, bounds);
    grid.margin = std::max(grid.margin, 4 * int64_t{note_reach(motion, grid, rank)});
}

void find_close_ranks(const Engine& engine, int32_t begin, int32_t end, CloseRankSink& sink) {
    FIXSTEP_KERNEL(close_ranks_kernel, engine.simd)(engine, begin, end, sink);
}

}  // namespace fixstep
#endif
