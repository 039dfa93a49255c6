#include <fixstep/base/small_machine.hpp>

#include <gtest/gtest.h>

#include <random>

namespace fixstep::detail::small_machine {
namespace {

TEST(SmallMachine, RootsAreExactBesideEverySquareAndBetween) {
    std::mt19937 random(1);
    for (uint32_t side = 0; side <= UINT16_MAX; ++side) {
        for (const uint32_t extra : {0U, static_cast<uint32_t>(random() % (2 * side + 1)), 2 * side})
            ASSERT_EQ(root(side * side + extra), side);
        const uint64_t wide = side == 0 ? UINT32_MAX : random() >> (random() % 32);
        for (const uint64_t extra : {uint64_t{0}, random() % (2 * wide + 1), 2 * wide})
            ASSERT_EQ(wide_root(wide * wide + extra), wide);
    }
}

TEST(SmallMachine, QuotientsAreExactBesideMultiplesOfEverySize) {
    std::mt19937 random(2);
    const auto any_size = [&] { return static_cast<uint32_t>(random() >> (random() % 32)); };
    for (int round = 0; round < 200000; ++round) {
        const uint32_t divisor = std::max(round < 32 ? 1U << round : any_size(), 1U);
        const uint32_t value = round < 32 ? UINT32_MAX : any_size();
        for (const uint32_t numerator : {value, value / divisor * divisor, value / divisor * divisor - 1})
            ASSERT_EQ(quotient(numerator, divisor), numerator / divisor);
        for (const uint32_t rest : {0U, divisor - 1})
            ASSERT_EQ(narrow_quotient(uint64_t{value} * divisor + rest, divisor), value);
    }
}

}  // namespace
}  // namespace fixstep::detail::small_machine
