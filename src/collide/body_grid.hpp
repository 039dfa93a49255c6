#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include <fixstep/base/executor.hpp>
#include <fixstep/base/simd.hpp>

#include "collide/body_columns.hpp"
#include "collide/box_tree.hpp"

namespace fixstep {

/// With no more, it is quicker to look at all the bodies than to find out which are near. They share one cell, so that
/// moving changes neither their order nor their survey.
inline constexpr int32_t few_bodies = 20;

/// What one look at all the bodies tells.
struct BodySurvey {
    Area centres;  ///< Round them all.
    int32_t mean_size = 0;
    int32_t largest_size = 0;
    int32_t any_filter = 0;    ///< The bits that some body's filter has.
    int32_t every_filter = 0;  ///< The bits that all have.
    bool has_boxes = false;

    [[nodiscard]] bool some_collide() const { return accept_each_other(any_filter, any_filter); }
    [[nodiscard]] bool all_collide() const { return accept_each_other(every_filter, every_filter); }
};

BodySurvey survey_bodies(const BodyColumns& bodies, Simd simd);

/// The bodies sorted by the cell of their centre, band by band and left to right, with ties in order of slot. A place
/// in that order is a rank. Any run of ranks lies close together, so it can fill the lanes of a kernel.
///
/// The order is a pure function of the bodies. The few that are far larger than the rest are also kept in a tree.
class BodyGrid {
public:
    int32_t count = 0;
    BodySurvey survey;
    /// By rank.
    int32_t* slot = nullptr;
    VectorColumns position;
    int32_t* size = nullptr;
    int32_t* filter = nullptr;
    /// The sort keeps keys here, and has no use for them afterwards.
    int32_t* spare_by_slot = nullptr;

    /// No body outside the tree reaches further than this from its centre.
    int64_t margin = 0;
    /// Whether the usual body shares its cell with dozens, as when many were made on one spot.
    bool is_thronged = false;

    void allocate(Arena& arena, int32_t capacity);
    void build(const BodyColumns& bodies, Simd simd, Executor* executor);
    /// The same for a few bodies of which only the positions have changed.
    void follow(const BodyColumns& bodies);

    /// Of a body that was sorted at this position.
    [[nodiscard]] int32_t rank_of(int32_t body, Offset centre) const;

    /// The height of a band of cells: a search that reaches no further looks at three bands.
    [[nodiscard]] int32_t band_height() const { return band_height_; }

    [[nodiscard]] bool has_few() const { return count <= few_bodies; }

    /// How many bands and columns a search takes in on each side of a cell.
    struct Window {
        int32_t bands = -1;
        int32_t columns = -1;

        [[nodiscard]] bool is_empty() const { return bands < 0; }
        [[nodiscard]] bool covers(Window other) const { return bands >= other.bands && columns >= other.columns; }
    };

    /// The window that holds every centre within `reach`, along both axes, of a centre in its middle cell.
    [[nodiscard]] FIXSTEP_APART Window window(int64_t reach) const {
        return {std::min<int32_t>(cells_in(reach, band_scale_) + 1, bands_ - 1),
                std::min<int32_t>(cells_in(reach, column_scale_) + 1, columns_)};
    }

    /// Calls `visit(begin, end)` on rising runs of ranks that hold every centre within `reach`, along both axes, of
    /// the centres of the ranks from `first` to `last`.
    template <class Visitor>
    void for_each_run_near(int32_t first, int32_t last, int64_t reach, const Visitor& visit) const {
        for_each_run_between(first, last, {}, window(reach), visit);
    }

    /// The same for the ranks that one window takes in and a smaller one did not.
    template <class Visitor>
    void for_each_run_between(int32_t first, int32_t last, Window inner, Window outer, const Visitor& visit) const {
        if (has_few()) {
            if (inner.is_empty()) visit(0, count);
            return;
        }
        const auto begin_of = [&](Window window, int64_t band) {
            return first_rank(keys_[first] + band * columns_ - window.columns);
        };
        const auto end_of = [&](Window window, int64_t band) {
            return first_rank(keys_[last] + band * columns_ + window.columns + 1);
        };
        int32_t done = 0;
        int32_t hole = -inner.bands;
        for (int32_t band = -outer.bands; band <= outer.bands; ++band) {
            done = std::max(done, begin_of(outer, band));
            const int32_t end = end_of(outer, band);
            while (done < end) {
                const int32_t stop = hole <= inner.bands ? std::min(begin_of(inner, hole), end) : end;
                if (done < stop) visit(std::exchange(done, stop), stop);
                if (done < end) done = std::max(done, end_of(inner, hole++));
            }
        }
    }

    /// The same for the ranks after `first` that a window takes in.
    template <class Visitor>
    void for_each_run_after(int32_t first, int32_t last, Window window, const Visitor& visit) const {
        int32_t done = first + 1;
        for (int32_t band = 0; band <= window.bands; ++band) {
            if (band > 0) done = std::max(done, first_rank(keys_[first] + int64_t{band} * columns_ - window.columns));
            const int32_t end = first_rank(keys_[last] + int64_t{band} * columns_ + window.columns + 1);
            if (done < end) visit(std::exchange(done, end), end);
        }
    }

    /// Whether a rank comes after all that the window round another takes in.
    [[nodiscard]] bool is_past(int32_t rank, int32_t middle, Window window) const {
        return rank == count || keys_[rank] > keys_[middle] + int64_t{window.bands} * columns_ + window.columns;
    }

    /// Calls `visit(begin, end)` on runs that hold every centre within `reach` of the segment from `from` to `from +
    /// motion`.
    template <class Visitor>
    void for_each_run_along(Offset from, Offset motion, Offset reach, const Visitor& visit) const {
        const Area area = area_between(from, from + motion).grown(reach);
        if (count == 0 || !area.meets(survey.centres)) return;
        const int32_t first_band = band_at(area.low.y);
        const int32_t last_band = band_at(area.high.y);
        const bool is_long = size_of(motion.y) > 4 * int64_t{band_height_} && size_of(motion.x) > band_height_;
        int32_t left = column_at(area.low.x);
        int32_t right = column_at(area.high.x);
        for (int32_t band = first_band; band <= last_band; ++band) {
            if (is_long) narrow_to_band(band, from, motion, reach, left, right);
            const int32_t begin = first_rank(band * columns_ + left);
            const int32_t end = first_rank(band * columns_ + right + 1);
            if (begin < end) visit(begin, end);
        }
    }

    /// The tree. The move pass fills it again with the bodies that are large or fast, and widens `margin` for the rest.
    void clear_tree();
    /// Returns the item that stands for the rank. At most an eighth of the bodies fit.
    int32_t add_to_tree(int32_t rank, const Area& bounds);
    void move_in_tree(int32_t item, const Area& bounds);
    [[nodiscard]] int32_t tree_size() const { return tree_size_; }
    [[nodiscard]] std::span<const int32_t> ranks_in_tree() const {
        return {tree_ranks_, static_cast<size_t>(tree_size_)};
    }

    template <class Accept, class Visitor>
    void search_tree(const Accept& accept, const Visitor& visit) const {
        tree_.search(accept, [&](int32_t item) { visit(tree_ranks_[item]); });
    }

    /// A key is a band and a column: `((coordinate - origin) * scale) >> 32` along each axis.
    struct KeyFormula {
        int32_t origin_x, origin_y;
        uint32_t column_scale, band_scale;
        int32_t columns;
    };

private:
    FIXSTEP_APART static int32_t cells_in(int64_t distance, uint32_t scale) {
        return static_cast<int32_t>((static_cast<uint64_t>(std::clamp<int64_t>(distance, 0, UINT32_MAX)) * scale) >>
                                    32);
    }
    [[nodiscard]] int32_t band_at(int64_t y) const {
        return std::min(cells_in(y - survey.centres.low.y, band_scale_), bands_ - 1);
    }
    [[nodiscard]] int32_t column_at(int64_t x) const {
        return std::min(cells_in(x - survey.centres.low.x, column_scale_), columns_ - 1);
    }

    /// The first rank whose key is at least this.
    [[nodiscard]] FIXSTEP_APART int32_t first_rank(int64_t wanted) const {
        const auto key = static_cast<int32_t>(std::clamp<int64_t>(wanted, 0, key_count_));
        return lookup_ == Lookup::direct ? starts_[key] : first_rank_in_page(key);
    }

    [[nodiscard]] int32_t first_rank_in_page(int32_t key) const {
        if (lookup_ == Lookup::paged) {
            const int32_t page = pages_[key >> shift_];
            return page > 0 ? starts_[page + (key & ((1 << shift_) - 1))] : -page;
        }
        const int32_t* const bucket = starts_ + (key >> shift_);
        // A search whose branches do not depend on the keys: a few far bodies leave whole bands in one bucket.
        int32_t rank = bucket[0];
        for (int32_t left = bucket[1] - rank; left > 0; left /= 2)
            rank += (left + 1) / 2 & -static_cast<int32_t>(keys_[rank + (left - 1) / 2] < key);
        return rank;
    }

    void narrow_to_band(int32_t band, Offset from, Offset motion, Offset reach, int32_t& left, int32_t& right) const;
    void list_in_one_cell(const BodyColumns& bodies);
    void choose_cells();
    void sort(const BodyColumns& bodies);
    bool count_in_pages(const BodyColumns& bodies, int32_t* buckets, int32_t* places);
    void sort_in_two_passes(const BodyColumns& bodies);
    [[nodiscard]] bool find_throng() const;
    void plant_tree(const BodyColumns& bodies);

    int32_t band_height_ = 1;
    uint32_t band_scale_ = 0;
    uint32_t column_scale_ = 0;
    int32_t bands_ = 0;
    int32_t columns_ = 0;
    int32_t key_count_ = 0;
    /// There is room for two buckets a body. If that is not one for each cell, then cells are grouped into pages, and
    /// only the pages that hold bodies get them. If those are still too many, a bucket is a page, and is searched.
    enum class Lookup : uint8_t { direct, paged, searched } lookup_ = Lookup::direct;
    int shift_ = 0;  ///< From a key to its page.
    /// The first bucket of each page or, for an empty one, the next rank negated. It shares the memory of `starts_`.
    int32_t* pages_ = nullptr;
    int32_t* starts_ = nullptr;  ///< The first rank in each bucket.
    int32_t* keys_ = nullptr;    ///< By rank.

    BoxTree tree_;
    int32_t* tree_ranks_ = nullptr;
    int32_t tree_size_ = 0;
};

/// A body counts as large, or as fast, above this many times the mean.
inline constexpr int64_t outlier_factor = 4;

/// The value above which the bodies go in the tree: `outlier_factor` times the mean, or if more than an eighth are
/// above that, twice as much, which no more than an eighth can be.
template <class ValueOf>
int64_t outlier_bound(int32_t count, int64_t mean, const ValueOf& value_of) {
    const int64_t bound = outlier_factor * (mean + 1);
    int32_t above = 0;
    for (int32_t rank = 0; rank < count; ++rank) above += value_of(rank) > bound ? 1 : 0;
    return above > count / 8 + 1 ? 2 * bound : bound;
}

/// The kernel that gives each slot its key.
void compute_keys(const BodyColumns& bodies, const BodyGrid::KeyFormula& formula, int32_t* keys, Simd simd);

}  // namespace fixstep
