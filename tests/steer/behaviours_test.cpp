#include <gtest/gtest.h>

#include <array>
#include <vector>

#include <fixstep/math/vec2_geometry.hpp>
#include <fixstep/steer.hpp>

#include "steer/oracle.hpp"

namespace fixstep {
namespace {

using namespace oracle;

Observed moved(Observed target) {
    const TickRate rate;
    target.position += rate.step(target.velocity);
    target.heading += rate.turn(target.turn_rate);
    return target;
}

TEST(Toward, IsNeverTooLongAndGoodTo22Bits) {
    Dice dice(1);
    for (int round = 0; round < 200000; ++round) {
        const Vec2 from = dice.vector(dice.spread(1e-5, 32767));
        const Vec2 to = dice.one_in(2) ? -from : dice.vector(dice.spread(1e-5, 32767));
        if (from == to) continue;
        const Fixed speed = dice.one_in(2) ? Fixed::max() : Fixed::from_double(dice.spread(1e-4, 32767));
        const Vec2 result = toward(from, to, speed);
        const double exact = (1.0 * to.x.raw() - from.x.raw()) / raw_gap(from, to) * speed.raw();
        ASSERT_LE(length_squared(result), square(speed));
        ASSERT_NEAR(result.x.raw(), exact, 1 + std::ldexp(speed.raw(), -22));
    }
    EXPECT_EQ(toward({3_fx, 1_fx}, {3_fx, -9_fx}, 0.7_fx), (Vec2{0_fx, -0.7_fx}));
    EXPECT_EQ(toward({3_fx, 1_fx}, {3_fx, 1_fx}, 2_fx), Vec2{});
}

TEST(Behaviours, SeekAndFleeGoStraightAtTopSpeed) {
    const Mover mover = {.position = {1_fx, 1_fx}, .heading = 90_deg, .limits = {.max_speed = 10_fx}};
    EXPECT_LT(gap(seek(mover, {4_fx, 5_fx}), {6_fx, 8_fx}), 1e-4);
    EXPECT_LT(gap(*flee(mover, {4_fx, 5_fx}), {-6_fx, -8_fx}), 1e-4);
    EXPECT_FALSE(flee(mover, {4_fx, 5_fx}, 5_fx));
    EXPECT_EQ(flee(mover, mover.position), (Vec2{0_fx, 10_fx}));
}

TEST(Behaviours, PursuitCatchesACrossingTargetWhenAStraightRunWould) {
    const auto ticks_to_catch = [](const auto& chase) {
        Mover mover = {.limits = {.max_speed = 5_fx, .max_acceleration = Fixed::max()}};
        Observed prey = {.position = {6_fx, 0_fx}, .velocity = {0_fx, 4_fx}};
        int ticks = 0;
        for (; gap(mover.position, prey.position) > 0.05 && ticks < 1000; ++ticks, prey = moved(prey)) {
            mover = advance(mover, chase(mover, prey));
        }
        return ticks;
    };
    // The triangle 6, 8, 10 takes two seconds.
    EXPECT_NEAR(ticks_to_catch([](const Mover& mover, const Observed& prey) { return pursue(mover, prey); }), 120, 1);
    EXPECT_GT(ticks_to_catch([](const Mover& mover, const Observed& prey) { return seek(mover, prey.position); }), 180);
}

TEST(Behaviours, EvasionDodgesAFasterThreatByMoreThanFleeing) {
    const auto closest = [](const auto& escape) {
        Mover mover = {.position = {0_fx, 0.2_fx}};
        Observed threat = {.position = {-10_fx, 0_fx}, .velocity = {6_fx, 0_fx}};
        double least = 10;
        for (int tick = 0; tick < 300; ++tick, threat = moved(threat)) {
            mover = advance(mover, escape(mover, threat));
            least = std::min(least, gap(mover.position, threat.position));
        }
        return least;
    };
    const double evading = closest([](const Mover& mover, const Observed& threat) { return evade(mover, threat); });
    EXPECT_GT(evading, 1);
    EXPECT_GT(evading,
              closest([](const Mover& mover, const Observed& threat) { return flee(mover, threat.position); }));
    EXPECT_FALSE(evade({}, {.position = {5_fx, 0_fx}}, 4_fx));
}

TEST(Behaviours, OffsetPursuitLocksOntoItsPlaceWithoutLag) {
    for (const Fixed turn_rate : {0_fx, 20_fx}) {
        Mover mover = {.position = {-5_fx, 4_fx}};
        Observed leader = {.velocity = {0.6_fx, 0.8_fx}, .heading = 30_deg, .turn_rate = turn_rate};
        for (int tick = 0; tick < 900; ++tick, leader = moved(leader)) {
            mover = advance(mover, offset_pursuit(mover, leader, {-1_fx, 1_fx}));
        }
        EXPECT_LE(raw_gap(mover.position, leader.position + rotate({-1_fx, 1_fx}, leader.heading)),
                  turn_rate == 0_fx ? 0 : 2);
    }
}

TEST(Behaviours, InterposeStaysBetweenTwoMovingTargets) {
    Mover guard;
    Observed first = {.position = {4_fx, 0_fx}, .velocity = {0_fx, 1_fx}};
    Observed second = {.position = {0_fx, 8_fx}, .velocity = {1_fx, 0_fx}};
    for (int tick = 0; tick < 600; ++tick, first = moved(first), second = moved(second)) {
        guard = advance(guard, interpose(guard, first, second, 0.25_fx));
    }
    EXPECT_LT(gap(guard.position, {5.5_fx, 9.5_fx}), 0.005);
}

TEST(Behaviours, HideGoesRoundToTheFarSideOfTheNearestCover) {
    const Observed threat = {.position = {-10_fx, 0_fx}};
    const std::array<Observed, 2> rocks = {{{.position = {20_fx, 20_fx}, .radius = 2_fx}, {.radius = 2_fx}}};
    Mover mover = {.position = {-5_fx, 0_fx}, .radius = 0.5_fx};
    for (int tick = 0; tick < 600; ++tick) {
        mover = advance(mover, hide(mover, threat, rocks, 0.25_fx));
        ASSERT_GT(size(mover.position), 2.5);
    }
    EXPECT_EQ(mover.position, (Vec2{2.75_fx, 0_fx}));
    EXPECT_EQ(hide(mover, threat, {}, 0_fx), (Vec2{2_fx, 0_fx}));
}

TEST(Behaviours, WanderBendsSmoothlyBothWaysAndAlikeAtAnyTickRate) {
    const auto roam = [](uint64_t seed, int32_t rate) {
        Mover mover = {.velocity = {2_fx, 0_fx}, .tick_rate = rate};
        double left = 0;
        double right = 0;
        for (int32_t tick = 0; tick < 20 * rate; ++tick) {
            const Mover next = advance(mover, wander(mover, {}, seed, tick));
            const double bend = degrees(angle_between(mover.velocity, next.velocity));
            EXPECT_LE(std::abs(bend) * rate, 180.5);
            EXPECT_NEAR(size(next.velocity), 2, 0.001);
            (bend < 0 ? left : right) += std::abs(bend);
            mover = next;
        }
        EXPECT_GT(std::min(left, right), 180);
        return mover.position;
    };
    EXPECT_LT(gap(roam(1, 60), roam(1, 240)), 0.5);
    EXPECT_GT(gap(roam(1, 60), roam(2, 60)), 2);
}

TEST(Behaviours, FaceTracksAPassingTargetWithoutLag) {
    Mover turret = {.heading = -90_deg};
    Observed car = {.position = {-12_fx, 3_fx}, .velocity = {4_fx, 0_fx}};
    for (int tick = 0; tick < 360; ++tick) {
        turret = advance(turret, std::nullopt, face(turret, car));
        car = moved(car);
        if (tick > 70) {
            ASSERT_EQ(turret.heading, heading(car.position));
        }
    }
    EXPECT_FALSE(face(turret, {}));
    EXPECT_EQ(face({.position = {-30000_fx, -10000_fx}}, {.position = {30000_fx, 20000_fx}})->heading,
              atan2(1_fx, 2_fx));
}

TEST(Behaviours, LookWhereGoingIsSilentNearRest) {
    EXPECT_EQ(look_where_going({.velocity = {0_fx, -1_fx}}), Aim{-90_deg});
    EXPECT_FALSE(look_where_going({.velocity = {0_fx, -0.1_fx}}));
}

TEST(Behaviours, MatchVelocityIsExactWithinTheTopSpeed) {
    EXPECT_EQ(match_velocity({}, {1_fx, -1.3_fx}), (Vec2{1_fx, -1.3_fx}));
    EXPECT_LT(gap(match_velocity({}, {30_fx, -40_fx}), {1.2_fx, -1.6_fx}), 1e-4);
}

TEST(Flocking, EachUrgeFollowsItsFormulaAtAnyScale) {
    Dice dice(2);
    for (int round = 0; round < 3000; ++round) {
        const double range = dice.spread(0.1, 1000);
        const double top = dice.spread(0.1, 10000);
        const Mover mover = {.position = dice.vector(20000),
                             .velocity = dice.vector(top / 2),
                             .limits = {.max_speed = Fixed::from_double(top)}};
        const std::array weights = {dice.between(0, 2), dice.between(0, 2), dice.between(0, 2), dice.between(0, 1)};
        const int count = 1 + round % 12;
        std::vector<Observed> others = {{mover.position, mover.velocity},
                                        {mover.position + dice.vector(range * 1.01), dice.vector(top)}};
        double x = weights[3] * to_double(mover.velocity.x) * 2;
        double y = weights[3] * to_double(mover.velocity.y) * 2;
        double doubt = 0.03;  // And an eighth of each inverse square.
        for (int index = 0; index < count; ++index) {
            const double share = dice.between(0.2, 0.99);
            const Vec2 offset = dice.vector(range * share);
            others.push_back({mover.position + offset, dice.vector(top * dice.between(0, 2))});
            if (share < 0.5) doubt += weights[0] * 0.25 / share / 8;
            const double pull =
                (weights[1] / count - weights[0] * std::max(0.25 / share / share - 1, 0.0)) * top / range;
            x += pull * to_double(offset.x) + weights[2] * to_double(others.back().velocity.x) / count;
            y += pull * to_double(offset.y) + weights[2] * to_double(others.back().velocity.y) / count;
        }
        const double cut = std::min(1.0, top / std::hypot(x, y));
        const Vec2 desired = *flock(mover, others, Fixed::from_double(range),
                                    {Fixed::from_double(weights[0]), Fixed::from_double(weights[1]),
                                     Fixed::from_double(weights[2]), Fixed::from_double(weights[3])});
        ASSERT_LT(gap(desired, point(x * cut, y * cut)), top * doubt) << round;
        ASSERT_LE(length(desired), mover.limits.max_speed);
    }
}

TEST(Flocking, TheThreeUrgesAloneAreSilentWithoutNeighbours) {
    const std::array<Observed, 1> other = {{{.position = {1_fx, 0_fx}, .velocity = {0_fx, 1_fx}}}};
    EXPECT_LT(gap(*separation({}, other, 2_fx), {-1.5_fx, 0_fx}), 0.01);
    EXPECT_LT(gap(*cohesion({}, other, 2_fx), {1_fx, 0_fx}), 0.01);
    EXPECT_LT(gap(*alignment({}, other, 2_fx), {0_fx, 1_fx}), 0.01);
    EXPECT_FALSE(separation({}, other, 1_fx) || cohesion({}, other, 1_fx) || alignment({}, other, 1_fx));
}

TEST(Blend, WeightsAddAndTheHighestPriorityThatSpeaksWins) {
    Blend blend;
    EXPECT_FALSE(blend.velocity({}) || blend.aim());
    blend.add(Vec2{1_fx, 0_fx}, 3_fx, -1);
    EXPECT_EQ(blend.velocity({}), (Vec2{1_fx, 0_fx}));
    blend.add(Vec2{0_fx, 1_fx}, 0.5_fx);
    blend.add(Vec2{-1_fx, 0_fx});
    blend.add(std::optional<Vec2>(), 1_fx, 5);
    blend.add(Vec2{2_fx, 0_fx}, 0_fx, 5);
    blend.add(Vec2{2_fx, 2_fx}, 1_fx, -1);
    EXPECT_EQ(blend.velocity({}), (Vec2{-1_fx, 0.5_fx}));
    blend.add(Vec2{1_fx, 1_fx}, 9_fx);
    EXPECT_NEAR(size(*blend.velocity({})), 2, 1e-4);

    blend.add(Aim{170_deg}, 3_fx, -9);
    blend.add(Aim{-150_deg}, 1_fx, -9);
    EXPECT_NEAR(std::abs(degrees(blend.aim()->heading)), 180, 1e-5);
}

TEST(Blend, AForceAcceleratesAloneAndDeflectsBesideABehaviour) {
    Blend blend;
    blend.add_force({0_fx, 3_fx});
    Mover mover;
    for (int tick = 0; tick < 30; ++tick) mover = advance(mover, blend);
    EXPECT_LT(gap(mover.velocity, {0_fx, 1.5_fx}), 1e-3);
    blend.add(Vec2{1_fx, 0_fx});
    EXPECT_EQ(blend.velocity(mover), (Vec2{1_fx, 0.75_fx}));
}

TEST(Blend, ArrivingAndFacingDoNotAffectEachOther) {
    const Vec2 goal = {50_fx, 0_fx};
    const Observed sight = {.position = {0_fx, 50_fx}};
    Mover mover = {.limits = {.max_speed = 10_fx}};
    for (int tick = 0; tick < 500; ++tick) {
        Blend blend;
        blend.add(arrive(mover, goal));
        blend.add(face(mover, sight), 2_fx, 1);
        ASSERT_EQ(blend.velocity(mover), arrive(mover, goal));
        ASSERT_EQ(blend.aim(), face(mover, sight));
        mover = advance(mover, blend);
    }
    EXPECT_EQ(mover.position, goal);
    EXPECT_EQ(mover.heading, 135_deg);
}

TEST(Avoidance, TwoMoversOnAnyCollisionCoursePassClearAndArrive) {
    Dice dice(3);
    for (int round = 0; round < 200; ++round) {
        const Vec2 first = round == 0 ? Vec2{8_fx, 0_fx} : dice.vector(8);
        const Vec2 second =
            round == 0 ? -first : rotate(first, Angle::from_degrees(Fixed::from_double(dice.between(30, 330))));
        std::array<Mover, 2> movers = {{{.position = first, .radius = 0.5_fx}, {.position = second, .radius = 0.5_fx}}};
        for (int tick = 0; tick < 900; ++tick) {
            const auto before = movers;
            for (const int index : {0, 1}) {
                const Mover& other = before[1 - index];
                const std::array<Observed, 1> seen = {{{other.position, other.velocity, {}, {}, other.radius}}};
                const Vec2 desired = arrive(before[index], index == 0 ? -first : -second);
                movers[index] = advance(before[index], avoid_collisions(before[index], desired, seen, 1.5_fx, 0.25_fx));
            }
            ASSERT_GT(gap(movers[0].position, movers[1].position), 1) << round;
        }
        ASSERT_EQ(movers[0].position, -first) << round;
        ASSERT_EQ(movers[1].position, -second) << round;
    }
}

TEST(Avoidance, GetsRoundARowOfObstaclesWithNoGap) {
    std::vector<Observed> row;
    for (const Fixed y : {-1.8_fx, 0_fx, 1.8_fx}) row.push_back({.position = {6_fx, y}, .radius = 1_fx});
    Mover mover = {.radius = 0.5_fx};
    EXPECT_EQ(avoid_collisions(mover, {1_fx, 0.3_fx}, row, 1.5_fx, 0.25_fx), (Vec2{1_fx, 0.3_fx}));
    for (int tick = 0; tick < 900; ++tick) {
        mover = advance(mover, avoid_collisions(mover, arrive(mover, {12_fx, 0_fx}), row, 1.5_fx, 0.25_fx));
        for (const Observed& rock : row) ASSERT_GT(gap(mover.position, rock.position), 1.5);
    }
    EXPECT_EQ(mover.position, (Vec2{12_fx, 0_fx}));
}

}  // namespace
}  // namespace fixstep
