#include "collide/body_grid.hpp"

#include <array>
#include <bit>

#include "base/parallel.hpp"

namespace fixstep {
namespace {

constexpr int32_t most_buckets(int32_t bodies) { return 2 * bodies + 62; }

// Calls `store(body, find(body))` on the living in order. Some processors hold each load back until they know where
// every earlier store goes, so a batch is found before any of it is stored.
template <class Find, class Store>
void for_each_alive(const BodyColumns& bodies, Find find, Store store) {
    constexpr int32_t batch = std::min(widest_lanes, 8);
    for (int32_t first = 0, end = bodies.end; first < end; first += batch) {
        uint32_t alive = bodies.alive.bits(first, batch);
        if (batch > 1 && alive == (1U << batch) - 1) {
            [&]<int32_t... Index>(std::integer_sequence<int32_t, Index...>) {
                const std::array found{find(first + Index)...};
                (store(first + Index, found[Index]), ...);
            }(std::make_integer_sequence<int32_t, batch>());
            continue;
        }
        for (int32_t body = first; alive != 0; alive >>= 1, ++body) {
            if ((alive & 1) != 0) store(body, find(body));
        }
    }
}

// Turns counts into the place where each begins, and returns where the last ends.
int32_t add_up(int32_t* counts, int32_t size, int32_t total) {
    for (int32_t index = 0; index < size; ++index) total += std::exchange(counts[index], total);
    return total;
}

}  // namespace

void BodyGrid::allocate(Arena& arena, int32_t capacity) {
    for (int32_t** column : {&slot, &size, &filter, &keys_, &spare_by_slot}) *column = arena.column(capacity);
    position.allocate(arena, capacity);
    starts_ = arena.take<int32_t>(most_buckets(capacity) + 3);
    tree_.allocate(arena, capacity / 8 + 1);
    tree_ranks_ = arena.take<int32_t>(capacity / 8 + 1);
}

void BodyGrid::build(const BodyColumns& bodies, Simd simd, Executor* executor) {
    count = bodies.count;
    survey = survey_bodies(bodies, simd);
    clear_tree();
    if (count == 0) return;
    if (has_few()) {
        list_in_one_cell(bodies);
    } else {
        choose_cells();
        const Offset origin = survey.centres.low;
        compute_keys(bodies, {saturated(origin.x), saturated(origin.y), column_scale_, band_scale_, columns_},
                     spare_by_slot, simd);
        sort(bodies);
    }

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

void BodyGrid::list_in_one_cell(const BodyColumns& bodies) {
    band_height_ = 1 << 30;
    band_scale_ = column_scale_ = 0;
    bands_ = columns_ = key_count_ = 1;
    lookup_ = Lookup::direct;
    starts_[0] = 0;
    starts_[1] = count;
    int32_t rank = 0;
    bodies.alive.for_each(bodies.end, [&](int32_t body) {
        slot[rank++] = body;
        spare_by_slot[body] = 0;
    });
}

void BodyGrid::follow(const BodyColumns& bodies) {
    if (count == bodies.end) {
        std::copy_n(bodies.position.x, count, position.x);
        std::copy_n(bodies.position.y, count, position.y);
    } else {
        for (int32_t rank = 0; rank < count; ++rank) position.set(rank, bodies.position[slot[rank]]);
    }
    clear_tree();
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

// A band is as high as four bodies side by side, and a cell half as wide. Cells grow only as far as a sort in two
// passes needs.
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
    while (try_height(height) > std::min<int64_t>(int64_t{buckets} << low_bits, 1 << 30)) height *= 2;
    key_count_ = bands_ * columns_;
}

// A counting sort. The columns by rank are free until it ends, so they hold each body's bucket and its place in that.
void BodyGrid::sort(const BodyColumns& bodies) {
    const int32_t* buckets = spare_by_slot;
    int32_t* const places = size;
    int32_t* const starts = starts_;
    if (key_count_ <= most_buckets(count)) {
        lookup_ = Lookup::direct;
        std::fill_n(starts, key_count_ + 1, 0);
        for_each_alive(
            bodies, [=](int32_t body) { return buckets[body]; },
            [=](int32_t body, int32_t bucket) { places[body] = starts[bucket]++; });
        add_up(starts, key_count_ + 1, 0);
    } else if (count_in_pages(bodies, filter, places)) {
        lookup_ = Lookup::paged;
        buckets = filter;
    } else {
        lookup_ = Lookup::searched;
        return sort_in_two_passes(bodies);
    }
    for_each_alive(
        bodies, [=](int32_t body) { return starts[buckets[body]] + places[body]; },
        [out = slot](int32_t body, int32_t rank) { out[rank] = body; });
}

// A page gets its buckets when its first body turns up. Returns whether there were enough.
bool BodyGrid::count_in_pages(const BodyColumns& bodies, int32_t* buckets, int32_t* places) {
    shift_ = 4;
    while (key_count_ >> shift_ > count) ++shift_;
    const int32_t page_size = 1 << shift_;
    const int32_t page_count = (key_count_ >> shift_) + 1;
    const int32_t last_room = most_buckets(count) - page_count - page_size;
    if (last_room < 1) return false;
    pages_ = starts_ + last_room + page_size;
    std::fill_n(starts_, most_buckets(count), 0);

    int32_t next = 1;
    const auto bucket_of = [=, &next, keys = spare_by_slot, pages = pages_, shift = shift_](int32_t body) {
        int32_t& page = pages[keys[body] >> shift];
        if (page == 0) [[unlikely]] {
            page = std::min(next, last_room);
            next = page + page_size + (next > last_room ? 1 : 0);
        }
        return page + (keys[body] & (page_size - 1));
    };
    for_each_alive(bodies, bucket_of, [=, starts = starts_](int32_t body, int32_t bucket) {
        buckets[body] = bucket;
        places[body] = starts[bucket]++;
    });
    if (next > last_room + page_size) return false;

    int32_t total = 0;
    for (int32_t& page : std::span(pages_, static_cast<size_t>(page_count))) {
        if (page == 0) {
            page = -total;
        } else {
            total = add_up(starts_ + page, page_size, total);
        }
    }
    return true;
}

void BodyGrid::sort_in_two_passes(const BodyColumns& bodies) {
    shift_ = 0;
    while (key_count_ >> shift_ > most_buckets(count)) ++shift_;
    const auto distribute = [&](const int32_t* from, int32_t* to, int shift, int32_t mask, int32_t buckets) {
        const int32_t* const keys = spare_by_slot;
        int32_t* const next = starts_ + 1;
        std::fill_n(starts_, buckets + 1, 0);
        for (const int32_t body : std::span(from, static_cast<size_t>(count))) ++next[keys[body] >> shift & mask];
        add_up(next, buckets, 0);
        for (const int32_t body : std::span(from, static_cast<size_t>(count)))
            to[next[keys[body] >> shift & mask]++] = body;
    };
    int32_t* listed = slot;
    bodies.alive.for_each(bodies.end, [&](int32_t body) { *listed++ = body; });
    distribute(slot, keys_, 0, (1 << shift_) - 1, 1 << shift_);
    distribute(keys_, slot, shift_, -1, (key_count_ >> shift_) + 1);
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
