#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/neighbours_test.cpp"
#include <hwy/foreach_target.h>

#include <gtest/gtest.h>

#include <random>

#include "crowd/neighbours.hpp"
#include "world/engine.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

std::vector<std::vector<int32_t>> nearest_ranks(const BodyGrid& grid, const BodyColumns& bodies, int32_t range,
                                                int32_t lead) {
    std::vector<std::vector<int32_t>> lists(static_cast<size_t>(grid.count));
    for (int32_t first = 0; first < grid.count; first += lane_count) {
        const NearestBodies nearest(
            grid, bodies,
            {grid.position, first, count_from(first) < splat(grid.count), splat(lead), splat(-lead), splat(range)});
        for (size_t index = 0; index < NearestBodies::room; ++index) {
            std::array<int32_t, lane_count> ranks{};
            store(ranks.data(), nearest.rank(index));
            for (uint32_t rest = bits_of(nearest.has(index)); rest != 0; rest &= rest - 1) {
                lists[static_cast<size_t>(first + std::countr_zero(rest))].push_back(ranks[std::countr_zero(rest)]);
            }
        }
    }
    return lists;
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {
namespace {

// The same measure of nearness, taken to every body.
std::vector<int32_t> by_brute_force(const BodyGrid& grid, int32_t own, int32_t range, int32_t lead) {
    const int shift = std::max(static_cast<int>(std::bit_width(static_cast<uint32_t>(range))) - 11, 0);
    std::vector<std::pair<int64_t, int32_t>> found;
    for (int32_t rank = 0; rank < grid.count; ++rank) {
        // In a throng it sees only the large, and the ranks round its own.
        const bool is_far_in_rank = rank < own / 16 * 16 - 64 || rank >= own / 16 * 16 + 80;
        if (grid.is_thronged && is_far_in_rank && grid.size[rank] <= grid.margin) continue;
        const int64_t across = std::abs((grid.position.x[rank] >> 1) - (grid.position.x[own] >> 1) - lead);
        const int64_t down = std::abs((grid.position.y[rank] >> 1) - (grid.position.y[own] >> 1) + lead);
        const int64_t nearness =
            std::max<int64_t>(std::max(across, down) + std::min(across, down) / 2 - (grid.size[rank] >> 1), 0) >> shift;
        if (rank != own && nearness < range >> shift && accept_each_other(grid.filter[rank], grid.filter[own]))
            found.emplace_back(nearness, rank);
    }
    std::ranges::sort(found);
    std::vector<int32_t> ranks;
    for (size_t index = 0; index < std::min<size_t>(found.size(), N_SCALAR::NearestBodies::room); ++index)
        ranks.push_back(found[index].second);
    return ranks;
}

TEST(Neighbours, MatchBruteForceInClustersFarApartAndAmongGiants) {
    for (uint32_t seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        World world({.max_bodies = 300});
        const int32_t spread = 4 << (seed % 5);
        for (uint32_t count = 1 + random() % (seed % 7 == 0 ? few_bodies : 300); count > 0; --count) {
            const auto coordinate = [&] {
                const int32_t cluster = seed % 3 == 0 ? (static_cast<int32_t>(random() % 3) - 1) * 31900 : 0;
                return Fixed::from_int(cluster) + Fixed::from_raw(static_cast<int32_t>(random() % 65536) * spread);
            };
            world.create(
                {.position = {coordinate(), coordinate()},
                 .shape =
                     circle(random() % 40 == 0 && seed % 2 == 0 ? 8_fx : 0.25_fx * static_cast<int>(1 + random() % 3)),
                 .layer = static_cast<Layers>(seed % 4 == 0 ? 1 + random() % 2 : 1),
                 .collides_with = static_cast<Layers>(seed % 4 == 0 ? 1 + random() % 3 : 1)});
        }
        const BodyGrid& grid = world.engine().sorted_grid();
        const auto range = static_cast<int32_t>(1000 + random() % (1 << 20));
        const int32_t lead = range / 4 * (static_cast<int32_t>(seed % 7) - 3) / 3;
        for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
            if (!is_supported(simd)) continue;
            const auto lists = FIXSTEP_KERNEL(nearest_ranks, simd)(grid, world.engine().bodies, range, lead);
            for (int32_t rank = 0; rank < grid.count; ++rank) {
                ASSERT_EQ(lists[static_cast<size_t>(rank)], by_brute_force(grid, rank, range, lead))
                    << "seed " << seed << ", " << to_string(simd);
            }
        }
    }
}

}  // namespace
}  // namespace fixstep
#endif
