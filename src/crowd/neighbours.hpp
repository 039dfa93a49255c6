// The nearest bodies to each of a vector of bodies.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_CROWD_NEIGHBOURS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_CROWD_NEIGHBOURS_HPP
#undef FIXSTEP_CROWD_NEIGHBOURS_HPP
#else
#define FIXSTEP_CROWD_NEIGHBOURS_HPP
#endif

#include <array>
#include <utility>

#include "base/lanes.hpp"
#include "collide/body_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

/// What a block of consecutive ranks looks for. Lengths are in units of 2 raw, so that no difference overflows.
struct Search {
    VectorColumns centres;  ///< The grid's positions, or a copy.
    int32_t first;          ///< The rank in lane 0.
    Mask active;
    Int lead_x;  ///< From its centre to the point that nearness is measured from.
    Int lead_y;
    Int range;  ///< From that point to the other's surface: 1 to 2^28.
};

/// Nearness is `max + min / 2` of the two distances along the axes, less the other's size, cut to 10 or 11 bits of the
/// range. A key is that and a rank, so that min and max keep the nearest in order, whatever the width of a vector.
class NearestBodies {
public:
    static constexpr size_t room = 6;

    HWY_INLINE NearestBodies(const BodyGrid& grid, const BodyColumns& bodies, const Search& search)
        : centres_(search.centres),
          x_(shift_right<1>(load(centres_.x + search.first)) + search.lead_x),
          y_(shift_right<1>(load(centres_.y + search.first)) + search.lead_y),
          own_rank_(count_from(search.first)),
          filter_(load(grid.filter + search.first)),
          shift_(max(bit_width(search.range) - splat(31 - rank_bits), zeros())),
          limit_(keep(search.active, search.range >> shift_)) {
        const Int none = shift_left<rank_bits>(limit_);
        keys_ = {none, none, none, none, none, none};
        if (grid.has_few() && grid.tree_size() == 0) {
            scan(grid, 0, grid.count);
        } else {
            search_grid(grid, bodies, search);
        }
    }

    /// Whether there is an `index`-th nearest.
    [[nodiscard]] HWY_INLINE Mask has(size_t index) const { return keys_[index] < shift_left<rank_bits>(limit_); }
    /// Its rank, or else 0.
    [[nodiscard]] HWY_INLINE Int rank(size_t index) const { return keys_[index] & splat((1 << rank_bits) - 1); }

private:
    static constexpr int rank_bits = 20;

    using Keys = std::array<Int, room>;

    struct Box {
        Pair low;
        Pair high;
    };

    FIXSTEP_RARE_PART void search_grid(const BodyGrid& grid, const BodyColumns& bodies, const Search& search) {
        const int32_t last = std::min(search.first + lane_count, grid.count) - 1;
        const Int lead = max(abs(search.lead_x), abs(search.lead_y));
        // How far from the block's centres lie the bodies that are nearer than this.
        const auto reach_for = [&](Int nearness) HWY_ATTR {
            return 2 * int64_t{greatest_lane(keep(search.active, (nearness << shift_) + lead))} + grid.margin + 4;
        };

        // In a crowd the nearest all lie within one band, however far the range goes.
        const int64_t whole_reach = reach_for(limit_);
        int64_t reach = std::min<int64_t>(whole_reach, grid.band_height() - 1);
        if (grid.tree_size() > 0) scan_tree(grid, bodies, search, whole_reach);
        if (grid.is_thronged) {
            scan_throng(grid, search.first);
            return;
        }
        BodyGrid::Window seen = grid.window(reach);
        grid.for_each_run_between(search.first, last, {}, seen,
                                  [&](int32_t begin, int32_t end) HWY_ATTR { scan(grid, begin, end); });
        while (true) {
            const Int furthest = min(shift_right<rank_bits>(keys_.back()) + splat(1), limit_);
            const int64_t needed = reach_for(furthest);
            if (seen.covers(grid.window(needed))) break;
            reach = std::min(needed, 2 * reach + 1);
            // A window grows by whole cells, and few of the bodies that it gains can be near enough.
            const Box box = box_round(grid, search.active, furthest);
            const BodyGrid::Window inner = std::exchange(seen, grid.window(reach));
            grid.for_each_run_between(search.first, last, inner, seen,
                                      [&](int32_t begin, int32_t end) HWY_ATTR { scan_within(box, grid, begin, end); });
        }
    }

    // Round the centres of all the bodies outside the tree that are nearer than this.
    [[nodiscard]] HWY_INLINE Box box_round(const BodyGrid& grid, Mask active, Int nearness) const {
        const Int reach = (nearness << shift_) + splat(static_cast<int32_t>(grid.margin >> 1) + 1);
        const auto least = [&](Int value)
                               HWY_ATTR { return splat(least_lane(select(active, value, splat(INT32_MAX)))); };
        const auto most = [&](Int value)
                              HWY_ATTR { return splat(greatest_lane(select(active, value, splat(INT32_MIN)))); };
        return {{least(x_ - reach), least(y_ - reach)}, {most(x_ + reach), most(y_ + reach)}};
    }

    HWY_INLINE void offer(Keys& keys, const BodyGrid& grid, int32_t rank, Int across, Int down, int32_t size,
                          bool all_collide) const {
        // It is unsigned, since corner to corner of the whole range it takes 32 bits.
        const Int distance = max(across, down) + shift_right<1>(min(across, down));
        const Int nearness = unsigned_max(distance, splat(size)) - splat(size);
        Mask unwanted = own_rank_ == splat(rank);
        if (!all_collide) {
            const auto theirs = static_cast<uint32_t>(grid.filter[rank]);
            const Int common = filter_ & splat(static_cast<int32_t>(std::rotl(theirs, 16)));
            unwanted = either(unwanted, either(shift_left<16>(common) == zeros(), shift_right<16>(common) == zeros()));
        }
        // Where there is no shift for each lane, one to the left is still a single multiply.
        const Int bounded = unsigned_min(nearness | keep(unwanted, splat(-1)), limit_ << shift_);
        const Int raised = bounded << (splat(rank_bits) - shift_);
        Int key = (raised & splat(-(1 << rank_bits))) | splat(rank);
        if constexpr (lane_count > 1) {
            // From the back, no step waits for another.
            for (size_t index = room - 1; index > 0; --index) keys[index] = min(keys[index], max(keys[index - 1], key));
            keys[0] = min(keys[0], key);
            return;
        }
        const Int furthest = keys.back();
        for (Int& kept : keys) {
            if (!any(key < furthest)) return;
            const Int further = max(kept, key);
            kept = min(kept, key);
            key = further;
        }
    }

    HWY_INLINE void offer_rank(Keys& keys, const BodyGrid& grid, int32_t rank, int32_t size, bool all_collide) const {
        offer(keys, grid, rank, abs(shift_right<1>(splat(centres_.x[rank])) - x_),
              abs(shift_right<1>(splat(centres_.y[rank])) - y_), size >> 1, all_collide);
    }

    // A bit for each of up to 32 ranks.
    static FIXSTEP_SHARED_PART uint32_t find_within(const Box& box, const VectorColumns& centres, int32_t begin,
                                                    int32_t end) {
        const Pair low = box.low;
        const Pair size{box.high.x - low.x, box.high.y - low.y};
        const int32_t* const xs = centres.x + begin;
        const int32_t* const ys = centres.y + begin;
        const auto is_between = [](const int32_t* at, Int from, Int length) HWY_ATTR {
            const Int past = shift_right<1>(load(at)) - from;
            return unsigned_min(past, length) == past;
        };
        uint32_t found = 0;
        for (int32_t first = (end - begin - 1) / lane_count * lane_count; first >= 0; first -= lane_count) {
            found <<= lane_count;
            const Mask is_across = is_between(xs + first, low.x, size.x);
            if (lane_count > 1 || any(is_across))
                found |= bits_of(both(is_across, is_between(ys + first, low.y, size.y)));
        }
        return lane_count == 1 ? found : found & UINT32_MAX >> (32 - (end - begin));
    }

    FIXSTEP_SHARED_PART void scan_within(const Box& box, const BodyGrid& grid, int32_t begin, int32_t end) {
        const auto largest = static_cast<int32_t>(grid.margin);
        const bool all_collide = grid.survey.all_collide();
        const bool is_one_size = grid.survey.mean_size == grid.survey.largest_size;
        for (; begin < end; begin += 32) {
            uint32_t rest = find_within(box, centres_, begin, std::min(begin + 32, end));
            if (const auto own = static_cast<uint32_t>(least_lane(own_rank_) - begin); lane_count == 1 && own < 32)
                rest &= ~(uint32_t{1} << own);
            for (; rest != 0; rest &= rest - 1) {
                const int32_t rank = begin + std::countr_zero(rest);
                const int32_t size = is_one_size ? grid.survey.largest_size : grid.size[rank];
                if (size <= largest) offer_rank(keys_, grid, rank, size, all_collide);
            }
        }
    }

    HWY_INLINE void scan(const BodyGrid& grid, int32_t begin, int32_t end) {
        if (lane_count == 1) return scan_within(box_round(grid, limit_ > splat(-1), limit_), grid, begin, end);
        Keys keys = keys_;
        const bool all_collide = grid.survey.all_collide();
        if (all_collide && grid.survey.mean_size == grid.survey.largest_size) {
            // A crowd of one kind gets a loop with nothing to look up.
            for (int32_t rank = begin; rank < end; ++rank) offer_rank(keys, grid, rank, grid.survey.largest_size, true);
        } else {
            for (int32_t rank = begin; rank < end; ++rank) {
                if (grid.size[rank] <= grid.margin) offer_rank(keys, grid, rank, grid.size[rank], all_collide);
            }
        }
        keys_ = keys;
    }

    // Where the usual body shares its cell with dozens, to look at them all would take quadratic time. Each then looks
    // only at the ranks round its own, which are the same for all the lanes of the widest vector.
    HWY_INLINE void scan_throng(const BodyGrid& grid, int32_t first) {
        const int32_t start = first - first % 16;
        scan(grid, std::max<int32_t>(start - 64, 0), std::min<int32_t>(start + 16 + 64, grid.count));
    }

    // A large body may be long and thin, so its nearness is measured to its core.
    HWY_INLINE void scan_tree(const BodyGrid& grid, const BodyColumns& bodies, const Search& search, int64_t reach) {
        const auto span = [&](const int32_t* column) HWY_ATTR {
            const Int value = load(column + search.first);
            return Offset{least_lane(select(search.active, value, splat(INT32_MAX))),
                          greatest_lane(select(search.active, value, splat(INT32_MIN)))};
        };
        const Offset x = span(grid.position.x);
        const Offset y = span(grid.position.y);
        const Area area = Area{{x.x, y.x}, {x.y, y.y}}.grown({reach, reach});
        grid.search_tree(
            [&](const Area& bounds) { return bounds.meets(area); },
            [&](int32_t rank) HWY_ATTR {
                const int32_t slot = grid.slot[rank];
                const Int across =
                    max(abs(splat(grid.position.x[rank] >> 1) - x_) - splat(bodies.half_size.x[slot] >> 1), zeros());
                const Int down =
                    max(abs(splat(grid.position.y[rank] >> 1) - y_) - splat(bodies.half_size.y[slot] >> 1), zeros());
                offer(keys_, grid, rank, across, down, bodies.radius[slot] >> 1, false);
            });
    }

    VectorColumns centres_;
    Int x_;
    Int y_;
    Int own_rank_;
    Int filter_;
    Int shift_;
    Int limit_;
    Keys keys_;
};

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
