#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "math/samples.hpp"

namespace fixstep {
namespace {

TEST(Angle, QuarterTurnsAreExact) {
    const Vec2 axes[] = {{1_fx, 0_fx}, {0_fx, 1_fx}, {-1_fx, 0_fx}, {0_fx, -1_fx}};
    for (int quarters = 0; quarters < 4; ++quarters) {
        const Angle angle = Angle::quarter_turn() * quarters;
        EXPECT_EQ(direction(angle), axes[quarters]);
        EXPECT_EQ(sin_cos(angle).sin, axes[quarters].y);
        for (const Fixed size : {Fixed::epsilon(), 1_fx, Fixed::max()}) {
            EXPECT_EQ(heading(axes[quarters] * size), angle);
            EXPECT_EQ(heading(rotate({size, size}, angle)), angle + 45_deg);
        }
    }
    EXPECT_EQ(atan2(0_fx, 0_fx), Angle());
    EXPECT_EQ(atan2(Fixed::lowest(), Fixed::lowest()), -135_deg);
    EXPECT_EQ(atan(-1_fx), -45_deg);
    EXPECT_EQ(asin(1_fx), 90_deg);
    EXPECT_EQ(acos(-7_fx), 180_deg);
    EXPECT_EQ(tan(45_deg), 1_fx);
    EXPECT_EQ(tan(90_deg), Fixed::max());
    EXPECT_EQ(tan(-90_deg), Fixed::lowest());
}

TEST(Angle, SineIsSymmetricAndMonotonicAndItsTableMatchesItsFormula) {
    // It is straight between knots, so the knots and their neighbours decide; the rest are a sample.
    constexpr uint32_t line = 1U << 21;
    Fixed last;
    for (uint32_t knot = 0; knot < 1U << 30; knot += line) {
        for (uint32_t offset = 0; offset <= line; offset += offset < 4 || offset > line - 1024 ? 1 : 1009) {
            const Angle angle = Angle::from_raw(knot + offset);
            const Fixed sine = sin(angle);
            const bool symmetric = sin(-angle) == -sine && sin(180_deg - angle) == sine &&
                                   sin(180_deg + angle) == -sine && cos(90_deg - angle) == sine;
            ASSERT_TRUE(sine >= last && symmetric) << angle;
            ASSERT_EQ(static_cast<uint32_t>(sine.raw()), detail::single::sin(angle.raw())) << angle;
            last = sine;
        }
    }
    EXPECT_EQ(last, 1_fx);
}

TEST(Angle, ManyRadiansLoseNothing) {
    EXPECT_NEAR(to_double(cos(Angle::from_radians(32767_fx))), std::cos(32767), 0.6 / 65536);
    EXPECT_NEAR(to_double(cos(Angle::from_radians(32767_fx))), 0.982, 0.001);
}

TEST(Angle, SineNeverRisesAcrossPi) {
    for (Fixed radians = 3.10_fx; radians < 3.18_fx; radians += Fixed::epsilon()) {
        ASSERT_LE(sin(Angle::from_radians(radians + Fixed::epsilon())), sin(Angle::from_radians(radians)));
    }
}

TEST(Angle, ConversionsGiveTheNearestAngleAndComeBack) {
    testing::Samples samples(1);
    constexpr long double turn = 0x1p32L;
    for (int round = 0; round < 200'000; ++round) {
        const Fixed value = samples.fixed();
        const auto error = [&](Angle angle, long double per_turn) {
            return std::abs(std::remainder(angle.raw() - to_double(value) / per_turn * turn, turn));
        };
        ASSERT_LE(error(Angle::from_degrees(value), 360), 0.5);
        ASSERT_LE(error(Angle::from_radians(value), 2 * std::numbers::pi_v<long double>), 0.501);
        ASSERT_EQ(error(Angle::from_turns(value), 1), 0);
        const Fixed degrees = samples.between(-180_fx + Fixed::epsilon(), 180_fx);
        ASSERT_EQ(to_degrees(Angle::from_degrees(degrees)), degrees);
        const Fixed radians = samples.between(-numbers::pi, numbers::pi);
        ASSERT_EQ(to_radians(Angle::from_radians(radians)), radians);
        ASSERT_EQ(to_steps(Angle::from_steps(value.raw())), value.raw() & 255);
    }
}

TEST(Angle, HalfATurnIsPositive) {
    EXPECT_EQ(to_degrees(-180_deg), 180_fx);
    EXPECT_EQ(to_degrees(Angle::from_raw(0x80000001)), 180_fx);
    EXPECT_EQ(to_turns(180_deg), 0.5_fx);
    EXPECT_EQ(to_radians(180_deg), numbers::pi);
    EXPECT_EQ(to_steps(-0.1_deg), 0);
    EXPECT_EQ(turn_toward(0_deg, 180_deg, 45_deg), 45_deg);
}

TEST(Angle, TurnsTheShorterWay) {
    EXPECT_EQ(difference(170_deg, -160_deg), 30_fx);
    EXPECT_EQ(difference(-160_deg, 170_deg), -30_fx);
    EXPECT_EQ(to_degrees(turn_toward(170_deg, -160_deg, 20_deg)), -170_fx);
    EXPECT_EQ(to_degrees(turn_toward(10_deg, -160_deg, 20_deg)), -10_fx);
    EXPECT_EQ(turn_toward(170_deg, -160_deg, 200_deg), -160_deg);
    EXPECT_EQ(to_degrees(lerp(170_deg, -160_deg, 0.5_fx)), -175_fx);
}

/// Ry·Rx·Rz, scaled.
Quaternion rotation(double yaw, double pitch, double roll, double scale) {
    constexpr double half = std::numbers::pi / 360;
    const double sy = std::sin(yaw * half), cy = std::cos(yaw * half);
    const double sx = std::sin(pitch * half), cx = std::cos(pitch * half);
    const double sz = std::sin(roll * half), cz = std::cos(roll * half);
    const auto part = [&](double value) { return Wide::from_double(value * scale); };
    return {part(cy * sx * cz + sy * cx * sz), part(sy * cx * cz - cy * sx * sz), part(cy * cx * sz - sy * sx * cz),
            part(cy * cx * cz + sy * sx * sz)};
}

TEST(Yaw, ComesBackUnderPitchAndRoll) {
    for (const auto& [yaw, expected] : {std::pair{120, 120_fx}, {200, -160_fx}, {-100, -100_fx}, {-180, 180_fx}}) {
        for (const double pitch : {0, 30, -75, 85}) {
            for (const double roll : {0, 45, -170}) {
                for (const double scale : {1.0, -1.0, 2e9}) {
                    EXPECT_EQ(to_degrees(yaw_from_quaternion(rotation(yaw, pitch, roll, scale))), expected)
                        << pitch << ' ' << roll << ' ' << scale;
                }
            }
        }
    }
}

TEST(Yaw, GoesToARotationAndBack) {
    testing::Samples samples(2);
    for (int round = 0; round < 100'000; ++round) {
        const Fixed degrees = samples.between(-180_fx + Fixed::epsilon(), 180_fx);
        const Angle yaw = Angle::from_degrees(degrees);
        ASSERT_EQ(to_degrees(yaw_from_quaternion(quaternion_from_yaw(yaw))), degrees);
        ASSERT_EQ(to_degrees(yaw_from_forward(forward_from_yaw(yaw))), degrees);
        ASSERT_NEAR(to_double(quaternion_from_yaw(yaw).y), to_double(rotation(to_double(degrees), 0, 0, 1).y), 2e-9);
    }
    EXPECT_EQ(quaternion_from_yaw(0_deg), Quaternion());
    EXPECT_EQ(forward_from_yaw(-90_deg), (Forward{1_fx, 0_fx, 0_fx}));
    EXPECT_EQ(yaw_from_forward({0_fx, 1_fx, 0_fx}), 0_deg);
}

}  // namespace
}  // namespace fixstep
