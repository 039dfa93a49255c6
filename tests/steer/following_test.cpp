#include <gtest/gtest.h>

#include <vector>

#include <fixstep/steer.hpp>

#include "steer/oracle.hpp"

namespace fixstep {
namespace {

using namespace oracle;

double gap_to_path(Vec2 position, const std::vector<Vec2>& points, bool closed = false) {
    double least = 1e9;
    for (size_t index = 0; index + (closed ? 0 : 1) < points.size(); ++index) {
        const Vec2 way = points[(index + 1) % points.size()] - points[index];
        const double share = to_double(dot(position - points[index], way)) / std::max(to_double(dot(way, way)), 1e-12);
        const double held = std::clamp(share, 0.0, 1.0);
        least = std::min(least, gap(position - points[index], point(to_double(way.x) * held, to_double(way.y) * held)));
    }
    return least;
}

struct Journey {
    Mover end;
    std::vector<size_t> visits;  ///< The points that it came within the look-ahead of, in order.
    double widest = 0;
};

Journey follow(Mover mover, const std::vector<Vec2>& points, PathMode mode, Fixed look_ahead, int ticks) {
    Journey journey;
    PathProgress progress;
    for (int tick = 0; tick < ticks; ++tick) {
        mover = advance(mover, follow_path(mover, {points, mode}, progress, look_ahead));
        journey.widest = std::max(journey.widest, gap_to_path(mover.position, points, mode == PathMode::closed));
        for (size_t index = 0; index < points.size(); ++index) {
            const bool is_new = journey.visits.empty() || journey.visits.back() != index;
            if (is_new && distance(mover.position, points[index]) <= look_ahead) journey.visits.push_back(index);
        }
    }
    journey.end = mover;
    return journey;
}

const std::vector<Vec2> square_points = {{0_fx, 0_fx}, {5_fx, 0_fx}, {5_fx, 5_fx}, {0_fx, 5_fx}};

TEST(FollowPath, TakesTheLegsInOrderThoughTheEndLiesBesideTheFirst) {
    const std::vector<Vec2> points = {{0_fx, 0_fx}, {100_fx, 0_fx}, {100_fx, 40_fx}, {60_fx, 40_fx}, {60_fx, 4_fx}};
    PathProgress progress;
    Mover mover = {.limits = {.max_speed = 40_fx, .max_acceleration = 60_fx}};
    size_t corner = 1;
    for (int tick = 0; tick < 600; ++tick) {
        mover = advance(mover, follow_path(mover, {points}, progress, 10_fx));
        if (corner < points.size() && gap(mover.position, points[corner]) < 10) ++corner;
        ASSERT_LT(gap_to_path(mover.position, points), 10);
    }
    EXPECT_EQ(corner, points.size());
    EXPECT_EQ(mover.position, points.back());
    EXPECT_EQ(mover.velocity, Vec2{});
}

TEST(FollowPath, AClosedOneLoopsAndABackAndForthOneTurnsAtItsEnds) {
    EXPECT_EQ(follow({}, square_points, PathMode::closed, 1_fx, 700).visits, (std::vector<size_t>{0, 1, 2, 3, 0, 1}));
    EXPECT_EQ(follow({}, square_points, PathMode::back_and_forth, 1_fx, 1000).visits,
              (std::vector<size_t>{0, 1, 2, 3, 2, 1, 0, 1}));
}

TEST(FollowPath, EndsExactlyOnAnyOpenPathWithHairpinsAndRepeatedPoints) {
    Dice dice(1);
    for (int round = 0; round < 150; ++round) {
        const double scale = dice.spread(0.2, 200);
        std::vector<Vec2> points = {dice.vector(1000)};
        for (int leg = 0; leg < 8; ++leg) {
            const Vec2 back = points[points.size() > 1 ? points.size() - 2 : 0];
            const Vec2 onward = points.back() + dice.vector(scale * dice.spread(0.02, 6));
            points.push_back(dice.one_in(6) ? back : dice.one_in(6) ? points.back() : onward);
        }
        const double look_ahead = scale * dice.between(0.2, 1.5);
        const Mover mover = {.position = points[0],
                             .limits = {Fixed::from_double(scale * 4), Fixed::from_double(scale * dice.spread(2, 40))}};
        const Journey journey = follow(mover, points, PathMode::open, Fixed::from_double(look_ahead), 3000);
        ASSERT_EQ(journey.end.position, points.back()) << round;
        ASSERT_LT(journey.widest, look_ahead * 2) << round;
    }
}

TEST(FollowPath, OnePointIsAnArrivalAndNoneIsAStop) {
    for (const PathMode mode : {PathMode::open, PathMode::closed, PathMode::back_and_forth}) {
        EXPECT_EQ(follow({}, {{2_fx, 1_fx}}, mode, 1_fx, 200).end.position, (Vec2{2_fx, 1_fx}));
        PathProgress progress;
        EXPECT_EQ(follow_path({}, {{}, mode}, progress, 1_fx), Vec2{});
    }
}

TEST(StayOnPath, BringsAWandererBackAndKeepsItOnAndMoving) {
    const std::vector<Vec2> points = {{0_fx, 0_fx}, {12_fx, 0_fx}, {12_fx, 9_fx}, {3_fx, 6_fx}};
    for (uint64_t seed = 0; seed < 8; ++seed) {
        Mover mover = {.position = {4_fx, -4_fx}, .radius = 0.5_fx};
        double travelled = 0;
        for (uint32_t tick = 0; tick < 3000; ++tick) {
            const Vec2 desired = wander(mover, {}, seed, tick);
            mover = advance(mover, stay_on_path(mover, desired, {points, PathMode::closed}, 1.5_fx, 0.5_fx));
            travelled += size(mover.velocity) / 60;
            if (tick > 120) {
                ASSERT_LT(gap_to_path(mover.position, points, true), 1.5);
            }
        }
        EXPECT_GT(travelled, 85);
    }
}

TEST(FollowFlow, InterpolatesAndCirclesAWhirl) {
    std::vector<Vec2> vectors;
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 10; ++column) vectors.push_back(point((4.5 - row) / 4, (column - 4.5) / 4));
    }
    const VectorField whirl = {vectors, 10, {-10_fx, -10_fx}, 2_fx};
    EXPECT_LT(gap(sample(whirl, {2.5_fx, -4_fx}), {0.5_fx, 0.3125_fx}), 1e-4);
    EXPECT_EQ(sample(whirl, {-900_fx, 900_fx}), vectors[90]);
    EXPECT_EQ(sample({}, {}), Vec2{});

    // A quarter of a radian a second.
    Mover mover = {.position = {6_fx, 0_fx}, .velocity = {0_fx, 1.5_fx}};
    for (int tick = 0; tick < 1508; ++tick) mover = advance(mover, follow_flow(mover, whirl));
    EXPECT_LT(gap(mover.position, {6_fx, 0_fx}), 0.02);
}

}  // namespace
}  // namespace fixstep
