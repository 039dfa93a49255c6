#include "collide/body_grid.hpp"

#include <bit>
#include <numeric>

#include "base/parallel.hpp"

namespace fixstep {
namespace {

constexpr int32_t most_buckets(int32_t bodies) { return 2 * bodies + 62; }

// One stable pass of a counting sort. It leaves the first place of each bucket in `starts`.
template <class Source, class Bucket>
void distribute(const Source& for_each_slot, const Bucket& bucket_of, int32_t buckets, int32_t* starts, int32_t* out) {
    std::fill_n(starts, buckets + 2, 0);
    for_each_slot([&](int32_t slot) { ++starts[bucket_of(slot) + 2]; });
    std::partial_sum(starts + 2, starts + buckets + 2, starts + 2);
    for_each_slot([&](int32_t slot) { out[starts[bucket_of(slot) + 1]++] = slot; });
}

}  // namespace

void BodyGrid::allocate(Arena& arena, int32_t capacity) {
    for (int32_t** column : {&slot, &size, &filter, &keys_, &spare_by_slot}) *column = arena.column(capacity);
    position.allocate(arena, capacity);
    starts_ = arena.take<int32_t>(most_buckets(capacity) + 3);
    tree_.allocate(arena, capacity / 8 + 1);
    tree_ranks_ = arena.take<int32_t>(capacity / 8 + 1);
}

void BodyGrid::build(const BodyColumns& bodies, const BodySurvey& found, Simd simd, Executor* executor) {
    count = bodies.count;
    survey = found;
    clear_tree();
    if (count == 0) return;
    choose_cells();
    const Offset origin = survey.centres.low;
    compute_keys(bodies, {saturated(origin.x), saturated(origin.y), column_scale_, band_scale_, columns_},
                 spare_by_slot, simd);
    sort(bodies);

    const bool same_filter = survey.any_filter == survey.every_filter;
    const bool same_size = survey.mean_size == survey.largest_size;
    parallel_for(executor, count, 2048, [&](int32_t begin, int32_t end) {
        for (int32_t rank = begin; rank < end; ++rank) {
            const int32_t body = slot[rank];
            keys_[rank] = spare_by_slot[body];
            position.x[rank] = bodies.position.x[body];
            position.y[rank] = bodies.position.y[body];
        }
        for (int32_t rank = begin; rank < end; ++rank)
            size[rank] = same_size ? survey.largest_size : bodies.size(slot[rank]);
        for (int32_t rank = begin; rank < end; ++rank)
            filter[rank] = same_filter ? survey.any_filter : bodies.filter[slot[rank]];
    });
    // Lanes past the last rank still gather by slot.
    std::fill_n(slot + count, widest_lanes, slot[count - 1]);
    is_thronged = find_throng();
    plant_tree(bodies);
}

// Bodies of the mean size that do not overlap come to 40 in the largest cell.
bool BodyGrid::find_throng() const {
    constexpr int32_t many = 64;
    int64_t total = 0;
    for (int32_t rank = 0; rank + many / 2 < count; rank += many) {
        if (keys_[rank] == keys_[rank + many / 2]) total += first_rank(keys_[rank] + 1) - first_rank(keys_[rank]);
    }
    return total > count;
}

// A band is as high as four bodies side by side, and a cell half as wide. Cells grow once if that spares the sort its
// second pass, and otherwise only as far as two passes need.
void BodyGrid::choose_cells() {
    const Offset span = survey.centres.high - survey.centres.low;
    const auto try_height = [&](int64_t height) {
        band_height_ = static_cast<int32_t>(std::min<int64_t>(height, 1 << 30));
        band_scale_ = UINT32_MAX / static_cast<uint32_t>(band_height_);
        column_scale_ = 2 * band_scale_;
        bands_ = cells_in(span.y, band_scale_) + 1;
        columns_ = cells_in(span.x, column_scale_) + 1;
        return int64_t{bands_} * columns_;
    };
    const int32_t buckets = most_buckets(count);
    const int low_bits = static_cast<int>(std::bit_width(static_cast<uint32_t>(buckets))) - 1;
    int64_t height = 8 * int64_t{survey.mean_size};
    if (const int64_t keys = try_height(height); keys > buckets && keys <= 3 * int64_t{buckets}) height *= 2;
    while (try_height(height) > std::min<int64_t>(int64_t{buckets} << low_bits, 1 << 30)) height *= 2;

    key_count_ = bands_ * columns_;
    bucket_shift_ = 0;
    while (key_count_ >> bucket_shift_ > buckets) ++bucket_shift_;
}

void BodyGrid::sort(const BodyColumns& bodies) {
    const int32_t* const keys = spare_by_slot;
    const int32_t end = bodies.end;
    const auto alive = [&](const auto& visit) {
        if (count != end) return bodies.alive.for_each(end, visit);
        for (int32_t body = 0; body < end; ++body) visit(body);
    };
    if (bucket_shift_ == 0)
        return distribute(alive, [&](int32_t body) { return keys[body]; }, key_count_, starts_, slot);

    const int shift = bucket_shift_;
    int32_t* const by_low_bits = keys_;
    distribute(alive, [&](int32_t body) { return keys[body] & ((1 << shift) - 1); }, 1 << shift, starts_, by_low_bits);
    distribute([&](const auto& visit) { std::for_each_n(by_low_bits, count, visit); },
               [&](int32_t body) { return keys[body] >> shift; }, (key_count_ >> shift) + 1, starts_, slot);
}

void BodyGrid::plant_tree(const BodyColumns& bodies) {
    margin = survey.largest_size;
    if (margin <= outlier_factor * (survey.mean_size + 1)) return;
    const int64_t large = outlier_bound(count, survey.mean_size, [&](int32_t rank) { return size[rank]; });
    margin = 0;
    for (int32_t rank = 0; rank < count; ++rank) {
        if (size[rank] > large) {
            add_to_tree(rank, bodies.bounds(slot[rank]));
        } else {
            margin = std::max<int64_t>(margin, size[rank]);
        }
    }
}

int32_t BodyGrid::rank_of(int32_t body, Offset centre) const {
    const int32_t key = band_at(centre.y) * columns_ + column_at(centre.x);
    return static_cast<int32_t>(std::lower_bound(slot + first_rank(key), slot + first_rank(key + 1), body) - slot);
}

void BodyGrid::clear_tree() {
    tree_.clear();
    tree_size_ = 0;
}

int32_t BodyGrid::add_to_tree(int32_t rank, const Area& bounds) {
    tree_ranks_[tree_size_] = rank;
    tree_.insert(tree_size_, bounds);
    return tree_size_++;
}

void BodyGrid::move_in_tree(int32_t item, const Area& bounds) {
    tree_.remove(item);
    tree_.insert(item, bounds);
}

void BodyGrid::narrow_to_band(int32_t band, Offset from, Offset motion, Offset reach, int32_t& left,
                              int32_t& right) const {
    const auto top_of = [&](int64_t index) { return survey.centres.low.y + (index << 32) / band_scale_; };
    const auto x_at = [&](int64_t y) {
        const int64_t part = std::clamp<int64_t>((y - from.y) * sign_of(motion.y), 0, size_of(motion.y));
        return from.x + rounded_quotient(product(motion.x, part), size_of(motion.y));
    };
    const int64_t first = x_at(top_of(band) - reach.y - 1);
    const int64_t second = x_at(top_of(band + 1) + reach.y + 1);
    left = column_at(std::min(first, second) - reach.x - 1);
    right = column_at(std::max(first, second) + reach.x + 1);
}

}  // namespace fixstep
