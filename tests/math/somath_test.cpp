#include <fixstep/somath.h>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "math/samples.hpp"

extern "C" {
extern const sofixedpoint somath_constants[9];
extern const float somath_half;
int somath_count_evaluations();
}

namespace fixstep {
namespace {

static_assert(sizeof(sofixedpoint) == 4 && sizeof(s32) == 4 && sizeof(u32) == 4 && SO_FIXED_PI == numbers::pi.raw());

// The macros work out constants themselves, and must get what the functions get.
template <int32_t A, int32_t B>
void expect_constants_match() {
    const Fixed a = Fixed::from_raw(A);
    const Fixed b = Fixed::from_raw(B);
    const bool same = SO_FIXED_MULTIPLY(A, B) == (a * b).raw() && SO_FIXED_DIVIDE(A, B) == (a / b).raw() &&
                      SO_FIXED_FROM_FLOAT(A / 131072.0 * B) == Fixed::from_double(A / 131072.0 * B).raw();
    EXPECT_TRUE(same) << A << ' ' << B;
}

template <int32_t A, int32_t... B>
void expect_row_matches() {
    (expect_constants_match<A, B>(), ...);
}

template <int32_t... Values>
void expect_all_pairs_match() {
    (expect_row_matches<Values, Values...>(), ...);
}

TEST(SoMath, ConstantsRoundAsTheFunctionsDo) {
    expect_all_pairs_match<0, 1, -1, -3, 32768, -65535, 65536, 131072, INT32_MAX, INT32_MIN>();
}

TEST(SoMath, CompilesAsC99WithConstantInitialisers) {
    EXPECT_EQ(std::vector(somath_constants, somath_constants + 9),
              (std::vector<sofixedpoint>{-196608, -6554, INT32_MAX, -1, 32768, 49152, 804, -22500 * 65536, 6}));
    EXPECT_EQ(somath_half, 0.5F);
    EXPECT_EQ(somath_count_evaluations(), 9);
    sofixedpoint value = SO_FIXED_FROM_FLOAT(-2.5);
    SO_FIXED_MAKE_WHOLE(value);
    EXPECT_EQ(value, -3);
}

TEST(SoMath, KeepsFullPrecisionAndRange) {
    EXPECT_EQ(SoMathFixedMultiply((0.75_fx).raw(), (0.75_fx).raw()), (0.5625_fx).raw());
    testing::Samples samples(1);
    for (int round = 0; round < 20'000; ++round) {
        const auto [a, b] = samples.vector();
        const sofixedpoint product = (a * b).raw();
        ASSERT_TRUE(SO_FIXED_MULTIPLY_SMALL_SMALL(a.raw(), b.raw()) == product &&
                    SO_FIXED_MULTIPLY_BIG_SMALL(a.raw(), b.raw()) == product &&
                    SoMathFixedMultiplyByFraction(a.raw(), b.raw()) == product);
        ASSERT_TRUE(SO_FIXED_DIVIDE_SMALL_BIG(a.raw(), b.raw()) == (a / b).raw());
        ASSERT_EQ(SO_FIXED_ONE_OVER_SLOW_ACCURATE(a.raw()), reciprocal(a).raw());
        ASSERT_EQ(SoMathFixedSqrt(a.raw()), std::lround(std::sqrt(static_cast<uint32_t>(a.raw()) * 65536.0)));
        const double radians = (a.raw() & 255) * std::numbers::pi / 128;
        ASSERT_NEAR(SO_SINE(a.raw()), std::sin(radians) * 65536, 0.57);
        ASSERT_NEAR(SO_COSINE(a.raw()), std::cos(radians) * 65536, 0.57);
    }
    EXPECT_EQ(SoMathFixedSqrt(SO_FIXED_FROM_WHOLE(62500)), SO_FIXED_FROM_WHOLE(250));
}

TEST(SoMath, TheTableHoldsSixteenOverItsIndex) {
    static_assert(std::size(g_OneOver) == 4096);
    EXPECT_EQ(g_OneOver[0], 0);
    for (int index = 1; index < 4096; ++index) {
        ASSERT_EQ(g_OneOver[index], std::lround(16.0 / index * 65536));
        ASSERT_EQ(SO_FIXED_ONE_OVER_FAST_INACCURATE(index << 12), g_OneOver[index]);
    }
}

TEST(SoMath, DividesWholeNumbersTowardZeroAndNeverTraps) {
    s32 remainder = 0;
    EXPECT_EQ(SoMathDivideAndModulus(-7, 2, &remainder), -3);
    EXPECT_EQ(remainder, -1);
    EXPECT_EQ(SoMathDivideAndModulus(7, 0, &remainder), INT32_MAX);
    EXPECT_EQ(remainder, 7);
    EXPECT_EQ(SoMathDivide(0, 0), 0);
    EXPECT_EQ(SoMathDivide(INT32_MIN, -1), INT32_MAX);
    EXPECT_EQ(SoMathModulus(INT32_MIN, -1), 0);
    EXPECT_EQ(SoMathModulus(7, -4), 3);
}

TEST(SoMath, RandomNumbersAreTheOriginals) {
    const auto next_three = [] { return std::vector<u32>{SoMathRand(), SoMathRand(), SoMathRand()}; };
    const std::vector<u32> expected{3510405877, 4290933890, 2191955339};
    static const std::vector<u32> unseeded = next_three();
    EXPECT_EQ(unseeded, expected);
    SoMathRandSeed(4356);
    EXPECT_EQ(next_three(), expected);
    SoMathRandSeed(1);
    EXPECT_NE(next_three(), expected);
}

}  // namespace
}  // namespace fixstep
