// This is also built with -ffast-math and as for the GBA, and under UBSan it shows that the hard inputs are defined.

#include <gtest/gtest.h>

#include <cfenv>

#include "math/every_function.hpp"

namespace fixstep {
namespace {

using testing::digest_of;

template <uint64_t... Seeds>
void expect_the_compilers_results(std::integer_sequence<uint64_t, Seeds...> /*seeds*/) {
    // In parts, to keep within the compiler's limit on one evaluation.
    constexpr int rounds = 20;
    constexpr uint64_t compiled[] = {std::integral_constant<uint64_t, digest_of(Seeds, rounds)>::value...};
    for (size_t index = 0; index < sizeof...(Seeds); ++index) {
        const volatile uint64_t seed = index;
        EXPECT_EQ(digest_of(seed, rounds), compiled[index]);
    }
}

TEST(Sameness, TheCompilerGetsTheSameBits) { expect_the_compilers_results(std::make_integer_sequence<uint64_t, 8>()); }

TEST(Sameness, EveryRoundingModeGivesThePinnedBits) {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
        std::fesetround(mode);
        const volatile uint64_t seed = 1;
        EXPECT_EQ(digest_of(seed, 50'000), 7224741878801940638U) << mode;
    }
}

}  // namespace
}  // namespace fixstep
