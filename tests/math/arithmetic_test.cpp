// `Fixed` and `Wide` against 128-bit integers.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "math/samples.hpp"

namespace fixstep {
namespace {

__extension__ using Exact = __int128;

/// To nearest, ties away from zero. By zero, it is larger than any type holds.
Exact quotient(Exact numerator, Exact divisor) {
    if (divisor == 0) return ((numerator > 0) - (numerator < 0)) * (Exact{1} << 100);
    const Exact rest = numerator % divisor;
    const bool rounds_out = 2 * (rest < 0 ? -rest : rest) >= (divisor < 0 ? -divisor : divisor);
    return numerator / divisor + (rounds_out ? ((numerator < 0) == (divisor < 0) ? 1 : -1) : 0);
}

Fixed fixed(Exact raw) { return Fixed::from_raw(static_cast<int32_t>(std::clamp<Exact>(raw, INT32_MIN, INT32_MAX))); }
Wide wide(Exact raw) { return Wide::from_raw(static_cast<int64_t>(std::clamp<Exact>(raw, INT64_MIN, INT64_MAX))); }

std::optional<Fixed> fitting(Exact raw) { return fixed(raw).raw() == raw ? std::optional(fixed(raw)) : std::nullopt; }

// One comparison for many results keeps this file quick to compile.
template <class Value>
void expect_pairs(std::initializer_list<std::pair<Value, Value>> pairs, int round) {
    for (const auto& pair : pairs) ASSERT_EQ(pair.first, pair.second) << round << ", line " << &pair - pairs.begin();
}

TEST(Fixed, ArithmeticIsExactThenRoundedThenSaturated) {
    testing::Samples samples(1);
    for (int round = 0; round < 500'000 && !HasFailure(); ++round) {
        const auto [a, b] = samples.vector();
        const Fixed c = samples.fixed();
        const int64_t whole = samples.wide().raw();
        const Exact x = a.raw();
        const Exact y = b.raw();
        expect_pairs<Fixed>({{-a, fixed(-x)},
                             {a + b, fixed(x + y)},
                             {a - b, fixed(x - y)},
                             {a * b, fixed(quotient(x * y, 65536))},
                             {a / b, fixed(quotient(x * 65536, y))},
                             {a % b, fixed(y == 0 ? x : x % y)},
                             {a * b.raw(), fixed(x * y)},
                             {a / b.raw(), fixed(quotient(x, y))},
                             {a * whole, fixed(x * whole)},
                             {a / whole, fixed(quotient(x, whole))},
                             {a * uint32_t(whole), fixed(x * uint32_t(whole))},
                             {a / uint32_t(whole), fixed(quotient(x, uint32_t(whole)))},
                             {a * uint64_t(whole), fixed(x * uint64_t(whole))},
                             {a / uint64_t(whole), fixed(quotient(x, uint64_t(whole)))},
                             {Fixed::from_int(whole), fixed(Exact{whole} * 65536)},
                             {multiply_divide(a, b, c), fixed(quotient(x * y, c.raw()))},
                             {lerp(a, b, c), fixed(quotient(x * 65536 + (y - x) * c.raw(), 65536))},
                             {Fixed::from_raw(to_q<12>(a)), fixed(quotient(x, 16))},
                             {Fixed::from_q<8>(a.raw()), fixed(x * 256)},
                             {Fixed::from_q<24>(a.raw()), fixed(quotient(x, 256))},
                             {Fixed::from_double(to_double(a)), a}},
                            round);
        expect_pairs<std::optional<Fixed>>(
            {{checked_add(a, b), fitting(x + y)},
             {checked_subtract(a, b), fitting(x - y)},
             {checked_multiply(a, b), fitting(quotient(x * y, 65536))},
             {checked_divide(a, b), y == 0 ? std::nullopt : fitting(quotient(x * 65536, y))},
             {checked_multiply_divide(a, c, b), y == 0 ? std::nullopt : fitting(quotient(x * c.raw(), y))},
             {checked_from_int(whole), fitting(Exact{whole} * 65536)},
             {checked_to_fixed(Wide::from_raw(whole)), fitting(quotient(whole, 65536))}},
            round);
    }
}

TEST(Wide, ArithmeticIsExactThenRoundedThenSaturated) {
    testing::Samples samples(2);
    for (int round = 0; round < 300'000 && !HasFailure(); ++round) {
        const Wide a = samples.wide();
        const Wide b = samples.wide();
        const Exact x = a.raw();
        const Exact y = b.raw();
        expect_pairs<Wide>({{-a, wide(-x)},
                            {a + b, wide(x + y)},
                            {a - b, wide(x - y)},
                            {a * b, wide(quotient(x * y, Wide::raw_one))},
                            {a / b, wide(quotient(x * Wide::raw_one, y))},
                            {a % b, wide(y == 0 ? x : x % y)},
                            {a * b.raw(), wide(x * y)},
                            {a / b.raw(), wide(quotient(x, y))},
                            {a / uint64_t(b.raw()), wide(quotient(x, uint64_t(b.raw())))},
                            {Wide::from_int(b.raw()), wide(y * Wide::raw_one)},
                            {Wide::from_raw(round_to_int(a)), wide(quotient(x, Wide::raw_one))},
                            {to_fixed(a), fixed(quotient(x, 65536))}},
                           round);
        ASSERT_EQ(checked_add(a, b).has_value(), wide(x + y).raw() == x + y);
        ASSERT_EQ(checked_subtract(a, b).has_value(), wide(x - y).raw() == x - y);
        const Exact root = sqrt(abs(a)).raw();
        ASSERT_TRUE(root == 0 || root * root - root < abs(a).raw());
        ASSERT_TRUE(root == INT32_MAX || root * root + root >= abs(a).raw());
    }
}

TEST(Integer, ANarrowQuotientIsExactBesideEveryMultiple) {
    testing::Samples samples(3);
    for (int round = 0; round < 2'000'000; ++round) {
        const uint32_t divisor = std::max(static_cast<uint32_t>(samples.fixed().raw()), uint32_t{1});
        const auto result = static_cast<uint32_t>(samples.fixed().raw());
        ASSERT_EQ(narrow_quotient(uint64_t{result} * divisor + (round % 2 == 0 ? 0 : divisor - 1), divisor), result);
    }
}

TEST(Fixed, RoundsToWholeNumbersAsTheStandardLibraryDoes) {
    testing::Samples samples(4);
    for (int round = 0; round < 100'000 && !HasFailure(); ++round) {
        const Fixed value = samples.fixed();
        const double real = to_double(value);
        expect_pairs<double>({{floor_to_int(value), std::floor(real)},
                              {ceil_to_int(value), std::ceil(real)},
                              {round_to_int(value), std::round(real)},
                              {trunc_to_int(value), std::trunc(real)},
                              {to_double(fraction(value)), real - std::floor(real)},
                              {to_double(floor(value)), std::floor(real)},
                              {to_double(trunc(value)), std::trunc(real)},
                              {to_double(ceil(value)), std::min(std::ceil(real), to_double(Fixed::max()))},
                              {to_double(fixstep::round(value)), std::min(std::round(real), to_double(Fixed::max()))}},
                             round);
        ASSERT_LE(std::abs(to_float(value) - real), std::abs(static_cast<float>(real) - real));
    }
}

}  // namespace
}  // namespace fixstep
