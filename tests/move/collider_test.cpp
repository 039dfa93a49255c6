#include <array>

#include <fixstep/move.hpp>

#include "support/random_level.hpp"
#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;

TEST(Move, HasFourResponses) {
    const std::array wall{Obstacle{at(5, 0), box(1_fx, 50_fx), {}, 1, false, 9}};
    const auto end_with = [&](Response response, Fixed restitution = 1_fx) {
        Collider collider{{}, box(1_fx, 1_fx), at(6, 6), response, restitution};
        std::array<Hit, 2> hits;
        EXPECT_EQ(try_move(collider, at(6, 6), {.obstacles = wall}, hits)->hit_count, 1U);
        EXPECT_EQ(collider.position, Vec2{});
        EXPECT_EQ(hits[0], (Hit{Time::from_raw(int64_t{1} << 31),
                                at(3, 3),
                                at(4, 3),
                                at(-1, 0),
                                {TargetKind::body, 1, 0, 0, 9},
                                response == Response::cross}));
        EXPECT_TRUE(move(collider, at(6, 6), {.obstacles = wall}).ok());
        return std::pair(collider.position, collider.velocity);
    };
    EXPECT_EQ(end_with(Response::slide), std::pair(at(3, 6), at(0, 6)));
    EXPECT_EQ(end_with(Response::stop), std::pair(at(3, 3), at(0, 0)));
    EXPECT_EQ(end_with(Response::bounce), std::pair(at(0, 6), at(-6, 6)));
    EXPECT_EQ(end_with(Response::bounce, 0.5_fx), std::pair(at(1.5, 6), at(-3, 6)));
    EXPECT_EQ(end_with(Response::cross), std::pair(at(6, 6), at(6, 6)));
}

TEST(Move, ARuleChoosesForEachPairAndAFullBufferIsReported) {
    std::vector<Obstacle> things;
    for (int coin = 100; coin > 0; --coin) things.push_back({at(coin + 1, 0), circle(0.25_fx)});
    const std::array pond{at(120, -1), at(123, -1), at(121, 0), at(123, 1), at(120, 1), at(119, 0)};
    const std::array walls{WallDef{.points = pond}, WallDef{at(151, 0), box(1_fx, 9_fx), {}, false, 1, 1}};
    Level level;
    ASSERT_TRUE(level.load({.walls = walls}));
    const auto rule = [](const Target& target) { return target.user == 1 ? Response::stop : Response::cross; };
    const Collider collider{{}, circle(0.5_fx)};
    std::vector<Hit> hits(102);
    const Moved whole = try_move(collider, at(200, 0), {&level, things}, hits, rule);
    ASSERT_EQ(whole.hit_count, 102U);
    EXPECT_FALSE(whole.is_buffer_full);
    for (uint32_t index = 0; index < 100; ++index) EXPECT_EQ(hits[index].target.index, 99 - index);
    EXPECT_TRUE(hits[100].crossed);
    EXPECT_FALSE(hits[101].crossed);

    const Moved cut = try_move(collider, at(200, 0), {&level, things}, std::span(hits).first(3), rule);
    EXPECT_TRUE(cut.is_buffer_full);
    EXPECT_EQ(cut.hit_count, 102U);
    EXPECT_EQ(cut.position, at(149.5, 0));
}

TEST(Move, ABuriedBoxIsNotThrownToTheFarEdge) {
    const std::array solid{Obstacle{at(16, 16), box(16_fx, 16_fx)}};
    Collider collider{at(16, 16), box(4_fx, 4_fx)};
    ASSERT_TRUE(move(collider, at(15, 16), {.obstacles = solid}).ok());
    EXPECT_EQ(collider.position, at(15, 16));
    ASSERT_TRUE(move(collider, at(15.5, 16), {.obstacles = solid}).ok());
    EXPECT_EQ(collider.position, at(15, 16)) << "it never sinks deeper";
    EXPECT_FALSE(*push_out(collider, {.obstacles = solid}));
    EXPECT_TRUE(*push_out(collider, {.obstacles = solid}, 20_fx));
    EXPECT_EQ(collider.position, at(-4, 16));
}

TEST(Move, AMovingObstaclePushesAndThenCrushes) {
    std::array things{Obstacle{at(-3, 0), box(1_fx, 1_fx), at(3, 0)}, Obstacle{at(5, 0), box(1_fx, 1_fx)}};
    Collider collider{{}, circle(1_fx)};
    EXPECT_FALSE(move(collider, collider.position, {.obstacles = things})->crushed_by);
    EXPECT_EQ(collider.position, at(2, 0));
    things[0].position = {};
    EXPECT_EQ(move(collider, collider.position, {.obstacles = things})->crushed_by.kind, TargetKind::body);
    EXPECT_EQ(collider.position, at(3, 0));
}

TEST(Move, RefusesBadInputAndChangesNothing) {
    Collider collider{{}, circle(1_fx), {}, Response::bounce, 2_fx};
    EXPECT_EQ(move(collider, at(1, 1), {}).status().message(), "restitution is 2, and must be 0 to 1");
    collider.restitution = 1_fx;
    EXPECT_EQ(move(collider, at(1, 32001), {}).status().error(), Error::out_of_range);
    EXPECT_EQ(move(collider, at(1, 1), {.obstacles = std::array{Obstacle{}}}).status().error(),
              Error::invalid_argument);
    EXPECT_EQ(collider.position, Vec2{});
}

TEST(PushOut, LeavesTilesByTheShortWayAndNotAlongASeam) {
    const testing::Rows rows{"....#", "....#", "#####", "#####"};
    Level level;
    ASSERT_TRUE(level.load({.tiles = rows.map()}));
    const auto pushed = [&](Vec2 from) {
        Collider collider{from, box(0.375_fx, 0.375_fx)};
        EXPECT_TRUE(*push_out(collider, {&level}));
        return collider.position;
    };
    EXPECT_EQ(pushed(at(1.6875, 2)), at(1.6875, 1.625));
    EXPECT_EQ(pushed(at(1.875, 2.875)), at(1.875, 1.625));
    EXPECT_EQ(pushed(at(3.75, 1.875)), at(3.625, 1.625));
    EXPECT_EQ(pushed(at(1, 1)), at(1, 1));
}

TEST(PushOut, EndsClearByTheOracleOrStays) {
    int64_t freed = 0;
    int64_t tried = 0;
    for (uint64_t seed = 0; tried < testing::case_count(2000); ++seed) {
        testing::RandomLevel random(seed);
        Level level;
        ASSERT_TRUE(level.load(random.def));
        for (int round = 0; round < 20; ++round) {
            const Collider before{random.position(), random.shape()};
            if (random.is_clear(before.shape, before.position)) continue;
            Collider after = before;
            ++tried;
            const bool is_free = push_out(after, {&level});
            freed += is_free ? 1 : 0;
            ASSERT_TRUE(is_free ? random.is_clear(after.shape, after.position) : after.position == before.position);
        }
    }
    EXPECT_GT(freed, tried * 9 / 10);
}

}  // namespace
}  // namespace fixstep
