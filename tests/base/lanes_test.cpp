#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/lanes_test.cpp"
#include <hwy/foreach_target.h>

#include <gtest/gtest.h>

#include <array>
#include <cfenv>
#include <random>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

using Row = std::array<int32_t, lane_count>;

Row lanes_of(Int value) {
    Row row{};
    store(row.data(), value);
    return row;
}

// Checks each primitive against plain 64-bit arithmetic, on values near squares and multiples.
void check_primitives() {
    std::mt19937 random(1);
    const auto below_bits = [&](unsigned most) { return static_cast<int32_t>(random() >> (31 - random() % most)); };
    for (int round = 0; round < 20000; ++round) {
        Row values{};
        Row divisors{};
        Row numerators{};
        for (int lane = 0; lane < lane_count; ++lane) {
            const auto side = static_cast<int32_t>(random() % 46340 + 1);
            values[lane] = round % 2 == 0 ? below_bits(31) : side * side - static_cast<int32_t>(random() % 2);
            if (round < 32) values[lane] = static_cast<int32_t>((1U << round) - 1);
            divisors[lane] = std::max(below_bits(30), 1);
            const int64_t near_multiple = int64_t{divisors[lane]} * below_bits(19) - random() % 2;
            numerators[lane] = static_cast<int32_t>(std::clamp<int64_t>(near_multiple, 0, INT32_MAX));
        }
        const Divisor rate(std::max(below_bits(16), 1));
        const Int value = load(values.data());
        const Row roots = lanes_of(root(value));
        const Row widths = lanes_of(bit_width(value));
        const Row quotients = lanes_of(quotient(load(numerators.data()), load(divisors.data())));
        const Row products = lanes_of(multiply_shift<20>(negate(value), load(divisors.data())));
        const Row rounded = lanes_of(divide_rounded(negate(value), rate));
        for (int lane = 0; lane < lane_count; ++lane) {
            const int64_t wide = values[lane];
            ASSERT_LE(int64_t{roots[lane]} * roots[lane], wide);
            ASSERT_GT(int64_t{roots[lane] + 1} * (roots[lane] + 1), wide);
            ASSERT_EQ(widths[lane], std::bit_width(static_cast<uint32_t>(wide)));
            ASSERT_EQ(quotients[lane], numerators[lane] / divisors[lane]);
            ASSERT_EQ(products[lane],
                      static_cast<int32_t>((static_cast<uint32_t>(-wide) * uint64_t(divisors[lane])) >> 20));
            ASSERT_EQ(rounded[lane], -((2 * wide + rate.value) / (2 * rate.value)));
            ASSERT_EQ(rounded[lane], rate.divide_rounded(-values[lane]));
        }
        const uint32_t bits = random() & ((1U << lane_count) - 1);
        ASSERT_EQ(bits_of(mask_from_bits(bits)), bits);
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

TEST(Lanes, PrimitivesAreExactOnEverySetAndInEveryRoundingMode) {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
        std::fesetround(mode);
        for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
            SCOPED_TRACE(to_string(simd));
            if (is_supported(simd)) FIXSTEP_KERNEL(check_primitives, simd)();
        }
    }
}

TEST(Integer, RootIsExactBesideEverySizeOfSquare) {
    std::mt19937 random(2);
    for (int round = 0; round < 200000; ++round) {
        const uint64_t side = round == 0 ? UINT32_MAX : (random() >> (random() % 32)) | (round & 1);
        ASSERT_EQ(floor_root(side * side), side);
        ASSERT_EQ(floor_root(side * side + 2 * side), side);
    }
    static_assert(floor_root(UINT64_MAX) == UINT32_MAX && floor_root(24U) == 4 && floor_root(0U) == 0);
}

}  // namespace fixstep
#endif
