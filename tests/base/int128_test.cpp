#include "base/int128.hpp"

#include <gtest/gtest.h>

#include <random>

#ifdef __SIZEOF_INT128__

namespace fixstep {
namespace {

PortableInt128 portable(Int128 value) {
    const auto word = [&](int index) { return PortableInt128(static_cast<uint32_t>(value >> (32 * index))); };
    return word(0) + (word(1) << 32) + (word(2) << 64) + (word(3) << 96);
}

TEST(PortableInt128, AgreesWithTheCompilersOwnAtEverySize) {
    std::mt19937_64 random(1);
    const auto any = [&] {
        const auto value = static_cast<Int128>(static_cast<__uint128_t>(random()) << 64 | random());
        // Runs of ones make a quotient's estimate fall shortest.
        return (random() % 4 == 0 ? value | (value >> 1) | (value >> 2) : value) >> (1 + random() % 127);
    };
    for (int round = 0; round < 100000; ++round) {
        const Int128 a = any();
        const Int128 b = any();
        const auto bits = static_cast<int>(random() % 128);
        ASSERT_TRUE(portable(a) + portable(b) == portable(a + b) && portable(a) - portable(b) == portable(a - b));
        ASSERT_TRUE(portable(a) * portable(b) == portable(static_cast<Int128>(static_cast<__uint128_t>(a) * b)));
        ASSERT_TRUE((portable(a) >> bits) == portable(a >> bits));
        ASSERT_EQ(portable(a) < portable(b), a < b);
        if (a >= 0 && b > 0 && (a / b) >> 64 == 0) {
            ASSERT_TRUE(portable(a) / portable(b) == portable(a / b));
            ASSERT_TRUE(portable(a / b * b) / portable(b) == portable(a / b));
        }
    }
}

}  // namespace
}  // namespace fixstep

#endif
