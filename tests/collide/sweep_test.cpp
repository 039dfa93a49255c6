#include <array>

#include "support/random_level.hpp"
#include "support/things.hpp"

namespace fixstep {
namespace {

using testing::at;
using testing::is_near;

TEST(Sweep, CirclesWithinARawUnitOfTouching) {
    for (const int32_t gap : {-1, 0, 1}) {
        const Vec2 centre{2_fx + Fixed::from_raw(gap), 0_fx};
        const Hit toward = sweep({circle(1_fx), {}, at(5, 0)}, {circle(1_fx), centre, centre});
        ASSERT_TRUE(toward);
        EXPECT_TRUE(is_near(toward.position, {}));
        EXPECT_TRUE(is_near(toward.point, at(1, 0)));
        EXPECT_EQ(toward.normal, at(-1, 0));
        const Hit away = sweep({circle(1_fx), {}, at(-5, 0)}, {circle(1_fx), centre, centre});
        EXPECT_FALSE(away);
        EXPECT_EQ(away.position, at(-5, 0));
    }
}

TEST(Sweep, BothMayMoveFromCornerToCorner) {
    const Hit hit = sweep({box(1_fx, 1_fx), at(-32000, -32000), at(32000, 32000)},
                          {box(1_fx, 2_fx), at(32000, 32000), at(-32000, -32000)});
    EXPECT_TRUE(is_near(hit.position, at(-1.5, -1.5)) || is_near(hit.position, at(-1, -1)));
    EXPECT_EQ(hit.normal, at(-1, 0));
    EXPECT_TRUE(is_near(hit.point, at(0, -0.5)));
}

TEST(Sweep, ConcavePolygonsInEitherWinding) {
    std::array cup{at(0, 0), at(1, 0), at(1, 4), at(5, 4), at(5, 0), at(6, 0), at(6, 5), at(0, 5)};
    for (int winding = 0; winding < 2; ++winding, std::ranges::reverse(cup)) {
        const Hit hit = sweep({circle(1_fx), at(3, -5), at(3, 10)}, cup);
        EXPECT_EQ(hit.position, at(3, 3));
        EXPECT_EQ(hit.point, at(3, 4));
        EXPECT_EQ(hit.normal, at(0, -1));
        EXPECT_FALSE(*overlaps(circle(1_fx), at(3, 3), cup));
        EXPECT_TRUE(*overlaps(circle(0.1_fx), at(3, 4.5), cup));
    }
}

TEST(Sweep, RefusesBadInputByName) {
    EXPECT_EQ(sweep({box(1_fx, 0_fx), {}, {}}, {circle(1_fx), {}, {}}).status().error(), Error::invalid_argument);
    EXPECT_EQ(sweep({circle(1_fx), {}, at(32001, 0)}, {circle(1_fx), {}, {}}).status().error(), Error::out_of_range);
    EXPECT_FALSE(sweep({circle(1_fx), {}, {}}, std::array{at(1, 1)}).ok());
    EXPECT_FALSE(sweep({circle(1_fx), {}, {}}, std::array{at(1, 1), at(1, 1)}).ok());
}

TEST(Sweep, HitsExactlyWhenTheOracleDoes) {
    int64_t hits = 0;
    for (uint64_t seed = 0; hits < testing::case_count(10000); ++seed) {
        testing::RandomLevel random(seed);
        for (int round = 0; round < 200; ++round) {
            const Sweep a{random.shape(), random.position(), random.position()};
            const Sweep b{random.shape(), random.position(), random.position()};
            const bool starts_in = oracle::overlap(oracle::placed(a.shape, a.from), oracle::placed(b.shape, b.from));
            ASSERT_EQ(*overlaps(a.shape, a.from, b.shape, b.from), starts_in);
            if (starts_in) continue;
            const Hit hit = sweep(a, b);
            ASSERT_EQ(static_cast<bool>(hit), oracle::overlap(oracle::swept(a.shape, a.from - b.from, a.to - b.to),
                                                              oracle::placed(b.shape, {})))
                << "seed " << seed << ", round " << round;
            if (!hit) continue;
            ++hits;
            const double time = std::ldexp(static_cast<double>(hit.time.raw()), -32);
            const Vec2 there = b.from + at(to_double(b.to.x - b.from.x) * time, to_double(b.to.y - b.from.y) * time);
            const oracle::Solid point = oracle::placed({}, hit.point).grown(16);
            ASSERT_FALSE(
                oracle::overlap(oracle::placed(a.shape, hit.position).shrunk(2), oracle::placed(b.shape, there)));
            ASSERT_TRUE(oracle::overlap(point, oracle::placed(a.shape, hit.position))) << seed << ", " << round;
            ASSERT_TRUE(oracle::overlap(point, oracle::placed(b.shape, there))) << seed << ", " << round;
        }
    }
}

}  // namespace
}  // namespace fixstep
