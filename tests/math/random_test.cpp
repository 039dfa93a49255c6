#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/random_test.cpp"
#include <hwy/foreach_target.h>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <map>
#include <random>

#include <fixstep/math.hpp>

#include "math/lane_functions.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

void first_draws(uint64_t seed, uint32_t tick, std::array<int32_t, 32>& out) {
    for (int slot = 0; slot < 32; slot += lane_count) store(&out[slot], random_bits(seed, tick, count_from(slot)));
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {
namespace {

/// Pearson's test that `draw` gives `kinds` results equally often, at five standard deviations.
template <class Draw>
void expect_even(size_t kinds, Draw draw) {
    constexpr uint32_t count = 120'000;
    std::map<int64_t, double> seen;
    for (uint32_t index = 0; index < count; ++index) ++seen[draw(index)];
    ASSERT_EQ(seen.size(), kinds);
    const double expected = static_cast<double>(count) / kinds;
    double misfit = 0;
    for (const auto& [kind, times] : seen) misfit += (times - expected) * (times - expected) / expected;
    EXPECT_LT(misfit, kinds + 5 * std::sqrt(2.0 * kinds));
}

TEST(Random, TheCounterGivesThreefrysKnownAnswers) {
    CounterRandom zeros(0, 0, 0);
    EXPECT_EQ(zeros(), 0x6b200159U);
    EXPECT_EQ(zeros(), 0x99ba4efeU);
    CounterRandom digits_of_pi(0x0370734413198a2e, 0x243f6a88, 0x85a308d3);
    EXPECT_EQ(digits_of_pi(), 0xc4923a9cU);
    EXPECT_EQ(digits_of_pi(), 0x483df7a0U);
}

TEST(Random, LanesDrawTheSameNumbers) {
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::best}) {
        std::array<int32_t, 32> draws{};
        FIXSTEP_KERNEL(first_draws, resolve(simd))(0x123456789abc, 77, draws);
        for (uint32_t slot = 0; slot < 32; ++slot) {
            EXPECT_EQ(static_cast<uint32_t>(draws[slot]), CounterRandom(0x123456789abc, 77, slot)());
        }
    }
}

TEST(Random, NeighbouringSeedsTicksAndSlotsAreUnrelated) {
    const auto pair = [](CounterRandom a, CounterRandom b) { return a() % 16 * 16 + b() % 16; };
    expect_even(256, [&](uint32_t at) { return pair({at, 0, 0}, {at + 1, 0, 0}); });
    expect_even(256, [&](uint32_t at) { return pair({0, at, 0}, {0, at + 1, 0}); });
    expect_even(256, [&](uint32_t at) { return pair({0, 0, at}, {0, 0, at + 1}); });
}

TEST(Random, RangesAreUnbiased) {
    CounterRandom random(1, 0, 0);
    // Of 3 * 2^30 results, plain scaling gives every third twice as often, and a remainder the first third.
    expect_even(3, [&](uint32_t) { return random_below(random, 3U << 30) % 3; });
    expect_even(3, [&](uint32_t) { return random_below(random, 3U << 30) >> 30; });
    expect_even(7, [&](uint32_t) { return random_int(random, 3, -3); });
    expect_even(16, [&](uint32_t) { return random_int(random, INT32_MIN, INT32_MAX) >> 28; });
    expect_even(16, [&](uint32_t) { return floor_to_int(random_fraction(random) * 16); });
    expect_even(256, [&](uint32_t) { return to_steps(random_angle(random)); });
    expect_even(2, [&](uint32_t) { return random_chance(random, 0.5_fx); });
    expect_even(1, [&](uint32_t) { return random_chance(random, 1_fx) && !random_chance(random, 0_fx); });
    EXPECT_EQ(random_below(random, 0), 0U);
    EXPECT_EQ(random_fixed(random, 2_fx, 2_fx), 2_fx);
}

TEST(Random, ADiscIsFilledEvenly) {
    CounterRandom random(2, 0, 0);
    // Eight rings of equal area, in eight sectors.
    expect_even(64, [&](uint32_t) {
        const Vec2 point = random_in_disc(random, 30000_fx);
        return floor_to_int(length_squared(point) / square(30000_fx) * 8) * 8 + (heading(point).raw() >> 29);
    });
    EXPECT_EQ(random_in_disc(random, 0_fx), Vec2());
}

TEST(Random, EveryOrderOfAShuffleIsEquallyLikely) {
    CounterRandom random(3, 0, 0);
    expect_even(24, [&](uint32_t) {
        int items[] = {1, 2, 3, 4};
        shuffle(random, items);
        return items[0] * 1000 + items[1] * 100 + items[2] * 10 + items[3];
    });
}

TEST(Random, TheTwisterGivesTheSameValuesWithAnyStandardLibrary) {
    // The standard fixes its first words: 3499211612, 581869302, 3890346734, 3586334585, 545404204 and 4161255391.
    std::mt19937 twister;
    EXPECT_EQ(random_int(twister, 1, 100), 82);
    EXPECT_EQ(random_fraction(twister).raw(), 581869302 / 65536);
    EXPECT_EQ(random_angle(twister).raw(), 3890346734U);
    std::vector items{1, 2, 3};
    shuffle(twister, items);
    EXPECT_EQ(items, (std::vector{2, 1, 3}));
}

}  // namespace
}  // namespace fixstep
#endif
