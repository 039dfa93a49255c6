#include <gtest/gtest.h>

#include "math/samples.hpp"

namespace fixstep {
namespace {

constexpr Fixed tiny = Fixed::epsilon();
constexpr Vec2 largest{Fixed::lowest(), Fixed::lowest()};

TEST(Vec2, IsRightAtBothEndsOfTheRange) {
    EXPECT_EQ(normalize({tiny, 0_fx}), (Vec2{1_fx, 0_fx}));
    EXPECT_EQ(normalize({tiny, -tiny}), (Vec2{numbers::inverse_sqrt2, -numbers::inverse_sqrt2}));
    EXPECT_EQ(normalize(largest), (Vec2{-numbers::inverse_sqrt2, -numbers::inverse_sqrt2}));
    EXPECT_EQ(length({tiny * 3, tiny * 4}), tiny * 5);
    EXPECT_EQ(length(largest), Fixed::max());
    EXPECT_EQ(dot(largest, largest), Wide::max());
    EXPECT_EQ(dot({tiny, tiny}, {tiny, tiny}).raw(), 2);
    EXPECT_EQ(cross({30000_fx, 0_fx}, {0_fx, 30000_fx}), 900'000'000_wide);
    EXPECT_EQ(project(largest, largest), largest);
    EXPECT_EQ(reflect({30000_fx, -30000_fx}, {0_fx, tiny}), (Vec2{30000_fx, 30000_fx}));
}

TEST(Vec2, MeasuresBetweenFarCorners) {
    EXPECT_EQ(distance({-9000_fx, -12000_fx}, {9000_fx, 12000_fx}), 30000_fx);
    EXPECT_EQ(distance({-32000_fx, 0_fx}, {32000_fx, 0_fx}), Fixed::max());
    EXPECT_EQ(distance_squared({-20000_fx, 0_fx}, {20000_fx, 0_fx}), 1'600'000'000_wide);
    EXPECT_EQ(distance_squared(largest, -largest), Wide::max());
    EXPECT_EQ(move_toward({-24000_fx, -32000_fx}, {24000_fx, 32000_fx}, 5_fx), (Vec2{-23997_fx, -31996_fx}));
}

TEST(Vec2, ZeroHasNoDirection) {
    const Vec2 vector{3_fx, 4_fx};
    EXPECT_EQ(normalize({}), Vec2());
    EXPECT_EQ(with_length({}, 2_fx), Vec2());
    EXPECT_EQ(project(vector, {}), Vec2());
    EXPECT_EQ(reflect(vector, {}), vector);
    EXPECT_EQ(angle_between(vector, {}), 0_deg);
    EXPECT_EQ(limit(vector, -1_fx), Vec2());
}

TEST(Vec2, ALimitIsNeverPassed) {
    EXPECT_EQ(limit({3_fx, -4_fx}, 2.5_fx), (Vec2{1.5_fx, -2_fx}));
    testing::Samples samples(1);
    for (int round = 0; round < 200'000; ++round) {
        const Vec2 vector = samples.vector();
        const Fixed most = samples.positive();
        ASSERT_LE(length_squared(limit(vector, most)), square(most));
    }
}

TEST(Vec2, LeftIsTheMirrorOfRight) {
    testing::Samples samples(2);
    const auto mirror = [](Vec2 vector) { return Vec2{-vector.x, vector.y}; };
    for (int round = 0; round < 100'000; ++round) {
        const Vec2 vector = samples.vector() / 4;
        const Vec2 other = samples.vector() / 4;
        const Angle angle = samples.angle();
        ASSERT_EQ(normalize(mirror(vector)), mirror(normalize(vector)));
        ASSERT_EQ(reflect(mirror(vector), mirror(other)), mirror(reflect(vector, other)));
        ASSERT_EQ(rotate(vector, 90_deg), perpendicular(vector));
        ASSERT_EQ(rotate(mirror(vector), -angle), mirror(rotate(vector, angle)));
        ASSERT_TRUE(vector == Vec2() || heading(mirror(vector)) == 180_deg - heading(vector));
    }
}

}  // namespace
}  // namespace fixstep
