#include <random>

#include "support/things.hpp"

namespace fixstep {
namespace {

double steps(Time time) { return std::ldexp(static_cast<double>(time.raw()), -32); }

TEST(Aline, MeetsAtOneTimeInBothOrders) {
    constexpr Aline moving{0_fx, 1_fx, 1_fx};
    constexpr Aline still{4.5_fx, 1_fx, 0_fx};
    EXPECT_EQ(steps(moving.contact_time(still)), 2.5);
    EXPECT_EQ(steps(still.contact_time(moving)), 2.5);
    EXPECT_EQ(steps(moving.positive_side_time(still)), 2.5);
    EXPECT_EQ(steps(moving.negative_side_time(still)), 6.5);
    EXPECT_EQ(moving.centre_at_contact(still), 2.5_fx);
    EXPECT_EQ(still.centre_at_contact(moving), 4.5_fx);
    EXPECT_TRUE(moving.stepped(2.5_fx).touches(still));
    EXPECT_FALSE(moving.stepped(2.5_fx).overlaps(still));
}

TEST(Aline, AnOverlapEnteredInThePast) {
    constexpr Aline leaving{0_fx, 1_fx, -1_fx};
    constexpr Aline still{1_fx, 1_fx, 0_fx};
    EXPECT_TRUE(leaving.overlaps(still));
    EXPECT_EQ(steps(leaving.entry_time(still)), -3);
    EXPECT_EQ(steps(leaving.exit_time(still)), 1);
    EXPECT_EQ(leaving.contact_time(still), never);
}

TEST(Aline, EqualSpeedsGiveNeverOrAlways) {
    Aline line{0_fx, 1_fx, 0_fx};
    line.set_speed(3_fx);
    EXPECT_EQ(line.entry_time({5_fx, 1_fx, 3_fx}), never);
    EXPECT_EQ(line.entry_time({2_fx, 1_fx, 3_fx}), never);
    EXPECT_EQ(line.entry_time({1_fx, 1_fx, 3_fx}), always);
    EXPECT_EQ(line.exit_time({1_fx, 1_fx, 3_fx}), never);
    line.step();
    EXPECT_EQ(line.low(), 2_fx);
    EXPECT_EQ(line.high(), 4_fx);
    EXPECT_EQ(line.width(), 2_fx);
}

TEST(Aline, AgreesWithWideArithmeticAtEverySize) {
    __extension__ using Big = __int128;
    std::mt19937 random(1);
    const auto any = [&] { return Fixed::from_raw(static_cast<int32_t>(random()) >> (random() % 32)); };
    for (int round = 0; round < 100000; ++round) {
        const Aline a{any(), abs(any()), any()};
        const Aline b{any(), abs(any()), any()};
        const int64_t closing = int64_t{a.speed.raw()} - b.speed.raw();
        if (closing == 0) continue;
        const int64_t reach = int64_t{a.radius.raw()} + b.radius.raw();
        const int64_t gap = (int64_t{b.centre.raw()} - a.centre.raw()) * (closing > 0 ? 1 : -1) - reach;
        const Big scaled = Big{gap} * (Big{1} << 32);
        const Big time = scaled / std::abs(closing) - (scaled % std::abs(closing) < 0 ? 1 : 0);
        ASSERT_EQ(a.entry_time(b).raw(), static_cast<int64_t>(std::clamp<Big>(time, INT64_MIN, INT64_MAX)));
        ASSERT_EQ(a.entry_time(b), b.entry_time(a));
        const long double centre = a.centre.raw() + static_cast<long double>(gap) / std::abs(closing) * a.speed.raw();
        ASSERT_NEAR(a.centre_at_contact(b).raw(),
                    static_cast<double>(std::clamp<long double>(centre, INT32_MIN, INT32_MAX)), 0.51);
    }
}

}  // namespace
}  // namespace fixstep
