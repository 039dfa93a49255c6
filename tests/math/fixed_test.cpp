#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <set>
#include <unordered_set>

#include <fixstep/math.hpp>
#include <fixstep/math/format.hpp>

namespace fixstep {
namespace {

template <class Other>
concept Scales = requires(Fixed value, Other other) { value* other; };

static_assert(std::is_trivially_copyable_v<Fixed> && sizeof(Fixed) == 4 && sizeof(Vec2) == 8 && sizeof(Wide) == 8);
static_assert(Scales<int> && !Scales<double> && !std::is_constructible_v<Fixed, double>);
static_assert(!std::is_constructible_v<Fixed, int> && !std::is_constructible_v<Fixed, Wide>);

TEST(Fixed, ADivisionThatOverflowsSaturates) {
    EXPECT_EQ(2_fx / Fixed::from_raw(-4), Fixed::from_int(-32768));
    EXPECT_EQ(2_fx / Fixed::from_raw(4), Fixed::max());
    EXPECT_EQ(Fixed::epsilon() / 0_fx, Fixed::max());
    EXPECT_EQ(-Fixed::epsilon() / 0, Fixed::lowest());
    EXPECT_EQ(0_fx / 0_fx, 0_fx);
    EXPECT_EQ(Fixed::lowest() / -1_fx, Fixed::max());
}

TEST(Fixed, RootsOfLargeSquaresAreExact) {
    EXPECT_EQ(sqrt(22500_fx), 150_fx);
    EXPECT_EQ(sqrt(32761_fx), 181_fx);
    EXPECT_EQ(length({300_fx, 400_fx}), 500_fx);
    EXPECT_EQ(sqrt(250000_wide), 500_fx);
    EXPECT_EQ(sqrt(-1_fx), 0_fx);
    EXPECT_EQ(sqrt(-1_wide), 0_fx);
}

TEST(Fixed, FractionsWithTheTopBitSetMultiplyRightly) { EXPECT_EQ(0.75_fx * 0.75_fx, 0.5625_fx); }

TEST(Fixed, TiesGoAwayFromZero) {
    EXPECT_EQ((Fixed::from_raw(5) * 0.5_fx).raw(), 3);
    EXPECT_EQ((Fixed::from_raw(-5) * 0.5_fx).raw(), -3);
    EXPECT_EQ((Fixed::from_raw(-5) / 2_fx).raw(), -3);
    EXPECT_EQ(round_to_int(-2.5_fx), -3);
    EXPECT_EQ(Fixed::from_double(-2.5 / 65536).raw(), -3);
    EXPECT_EQ(Fixed::from_double(std::nextafter(0.5, 0) / 65536).raw(), 0);
}

TEST(Fixed, TakesAnyFloat) {
    EXPECT_EQ(Fixed::from_double(NAN), 0_fx);
    EXPECT_EQ(Fixed::from_double(INFINITY), Fixed::max());
    EXPECT_EQ(Fixed::from_double(-1e300), Fixed::lowest());
    EXPECT_EQ(Fixed::from_double(5e-324), 0_fx);
    EXPECT_EQ(Fixed::from_float(0.1F), 0.1_fx);
    EXPECT_EQ(Wide::from_double(-2147483648.0), Wide::lowest());
    EXPECT_EQ(Wide::from_double(2147483647.5), 2147483647.5_wide);
    EXPECT_EQ(checked_from_double(NAN), std::nullopt);
    EXPECT_EQ(checked_from_double(32768), std::nullopt);
    EXPECT_EQ(checked_from_double(-32768), Fixed::lowest());
}

TEST(Fixed, MovesTowardATargetAndStopsOnIt) {
    EXPECT_EQ(move_toward(1_fx, 5_fx, 3_fx), 4_fx);
    EXPECT_EQ(move_toward(1_fx, -1_fx, 3_fx), -1_fx);
    EXPECT_EQ(move_toward(1_fx, 5_fx, -3_fx), 1_fx);
    EXPECT_EQ(move_toward(-30000_fx, 30000_fx, 32000_fx), 2000_fx);
}

TEST(Fixed, DividesWithARemainder) {
    EXPECT_EQ(divide_with_remainder(-7.5_fx, 2_fx), (Division{-3, -1.5_fx}));
    EXPECT_EQ(divide_with_remainder(30000_fx, 0.25_fx), (Division{120000, 0_fx}));
    EXPECT_EQ(divide_with_remainder(Fixed::lowest(), -Fixed::epsilon()), (Division{INT32_MAX, 0_fx}));
    EXPECT_EQ(divide_with_remainder(-1_fx, 0_fx), (Division{INT32_MIN, -1_fx}));
}

TEST(Fixed, ReciprocalsOfPowersOfTwoAreExact) {
    for (int bit = 0; bit < 31; ++bit) {
        const Fixed value = Fixed::from_raw(1 << bit);
        EXPECT_EQ(fast_reciprocal(value), reciprocal(value));
        EXPECT_EQ(fast_reciprocal(-value), reciprocal(-value));
    }
    EXPECT_EQ(fast_reciprocal(0_fx), reciprocal(0_fx));
    EXPECT_EQ(inverse_sqrt(0_fx), Fixed::max());
}

TEST(Fixed, PowersAndLogarithmsAreDefinedEverywhere) {
    EXPECT_EQ(pow(-2_fx, 15_fx), Fixed::lowest());
    EXPECT_EQ(pow(-3_fx, 4_fx), 81_fx);
    EXPECT_EQ(pow(-2_fx, -3_fx), -0.125_fx);
    EXPECT_EQ(pow(-4_fx, 0.5_fx), 0_fx);
    EXPECT_EQ(pow(0_fx, 0_fx), 1_fx);
    EXPECT_EQ(pow(0_fx, 2_fx), 0_fx);
    EXPECT_EQ(pow(0_fx, -2_fx), Fixed::max());
    EXPECT_EQ(pow(Fixed::epsilon(), Fixed::lowest()), Fixed::max());
    EXPECT_EQ(exp(Fixed::max()), Fixed::max());
    EXPECT_EQ(exp(Fixed::lowest()), 0_fx);
    EXPECT_EQ(log(0_fx), Fixed::lowest());
    EXPECT_EQ(log2(-1_fx), Fixed::lowest());
}

TEST(Fixed, ConstantsAreTheNearestValues) {
    namespace real = std::numbers;
    using namespace numbers;
    const std::pair<Fixed, double> constants[] = {
        {pi, real::pi},       {half_pi, real::pi / 2}, {two_pi, real::pi * 2},           {e, real::e},
        {sqrt2, real::sqrt2}, {sqrt3, real::sqrt3},    {inverse_sqrt2, real::sqrt2 / 2}, {ln2, real::ln2},
        {ln10, real::ln10},   {log2e, real::log2e}};
    for (const auto& [ours, exact] : constants) EXPECT_EQ(ours.raw(), std::lround(exact * 65536));
}

TEST(Fixed, WorksWithTheStandardLibrary) {
    using Limits = std::numeric_limits<Fixed>;
    static_assert(Limits::is_specialized && Limits::is_signed && !Limits::is_integer && Limits::digits == 31);
    static_assert(Limits::max() == Fixed::max() && std::numeric_limits<Wide>::epsilon().raw() == 1);

    std::set<size_t> buckets;
    for (int whole = 0; whole < 256; ++whole) buckets.insert(std::hash<Fixed>()(Fixed::from_int(whole)) % 256);
    EXPECT_GT(buckets.size(), 128U);
    EXPECT_EQ((std::unordered_set<Vec2>{{1_fx, 2_fx}, {2_fx, 1_fx}, {1_fx, 2_fx}}).size(), 2U);
    EXPECT_EQ((std::unordered_set<Angle>{90_deg, -270_deg}).size(), 1U);
}

TEST(Fixed, Formats) {
    EXPECT_EQ(fmt::format("{} {} {} {}", 0.1_fx, 0.1_wide, 200_deg, Vec2{1_fx, 2.5_fx}), "0.1 0.1 -160 (1, 2.5)");
    EXPECT_EQ(fmt::format("{:6.2f}|{:+.1f}|{:.1f}", numbers::pi, 30_deg, Vec2{1_fx, 2_fx}), "  3.14|+30.0|(1.0, 2.0)");
}

}  // namespace
}  // namespace fixstep
