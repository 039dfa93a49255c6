#include <array>

#include <fixstep/world.hpp>

#include "support/random_level.hpp"
#include "support/things.hpp"

namespace fixstep {
namespace {

// Bodies come, go, jump and grow between the queries, and each answer is checked against a look at every body.
TEST(WorldQueries, AgreeWithALookAtEveryBody) {
    for (uint64_t seed = 0; seed < static_cast<uint64_t>(testing::case_count(24)); ++seed) {
        testing::RandomLevel random(seed);
        World world({.max_bodies = 200});
        ASSERT_TRUE(world.set_level(random.def));
        std::vector<Body> bodies;
        for (int round = 0; round < 300; ++round) {
            const auto any_body = [&] {
                return bodies.empty() ? BodyId{}
                                      : bodies[static_cast<size_t>(random.between(0, std::ssize(bodies) - 1))].id;
            };
            const int64_t roll = random.between(0, 39);
            if (roll < 20)
                world.create({.position = random.position(),
                              .shape = random.shape(),
                              .layer = static_cast<Layers>(2 << (roll % 2))});
            if (roll >= 20 && roll < 26) world.destroy(any_body());
            if (roll >= 26 && roll < 36) world.teleport(any_body(), random.position());
            if (roll == 36) world.resize(any_body(), circle(random.def.tiles.cell_size.x * 4));
            if (roll == 37) world.step();
            bodies.resize(static_cast<size_t>(world.body_count()));
            world.read_bodies(bodies);

            const Filter filter{.layers = static_cast<Layers>(random.between(1, 7)), .except = any_body()};
            const Sweep way{round % 2 == 0 ? random.shape() : Shape{}, random.position(), random.position()};
            std::vector<Target> overlapped(300);
            overlapped.resize(world.level().find_overlaps(way.shape, way.from, overlapped, filter));
            std::vector<double> distances;
            Time earliest = world.level().cast(way, filter)->time;
            for (const Body& body : bodies) {
                if ((body.layer & filter.layers) == 0 || body.id == filter.except) continue;
                if (overlaps(way.shape, way.from, body.shape, body.position))
                    overlapped.push_back({TargetKind::body, body.layer, body.id.slot, body.id.generation});
                earliest = std::min(earliest, sweep(way, {body.shape, body.position, body.position})->time);
                const Vec2 apart = body.position - way.from;
                const Vec2 away = max(max(apart, -apart) - body.shape.half_size, Vec2{});
                distances.push_back(
                    std::max(std::hypot(to_double(away.x), to_double(away.y)) - to_double(body.shape.radius), 0.0));
            }
            std::vector<Target> found(300);
            found.resize(world.find_overlaps(way.shape, way.from, found, filter));
            ASSERT_EQ(found, overlapped) << seed << ", " << round;
            ASSERT_EQ(*world.overlaps(way.shape, way.from, filter), !found.empty());
            // A face within a few raw units of an earlier corner takes its place.
            const double slack = std::ldexp(8.0, 16) / std::max(to_double(length(way.to - way.from)), 0.001);
            ASSERT_NEAR(static_cast<double>(world.cast(way, filter)->time.raw()), static_cast<double>(earliest.raw()),
                        slack)
                << seed << ", " << round;

            std::array<NearBody, 5> nearest;
            std::ranges::sort(distances);
            ASSERT_EQ(*world.find_nearest(way.from, nearest, Fixed::max(), filter),
                      std::min<size_t>(distances.size(), 5));
            for (size_t index = 0; index < std::min<size_t>(distances.size(), 5); ++index)
                ASSERT_NEAR(to_double(nearest[index].distance), distances[index], 1.0 / 65536) << seed << ", " << round;
        }
    }
}

TEST(WorldQueries, SightPointsAndRange) {
    using testing::at;
    World world;
    const BodyId guard = world.create({.shape = circle(1_fx)});
    const BodyId crate = world.create({.position = at(5, 0), .shape = box(1_fx, 1_fx), .layer = 2, .user = 8});
    EXPECT_FALSE(*world.line_of_sight({}, at(9, 0), {.except = guard}));
    EXPECT_TRUE(*world.line_of_sight({}, at(9, 0), {.layers = 1, .except = guard}));
    EXPECT_EQ(world.ray({}, at(9, 0), {.except = guard})->target.body(), crate);
    std::array<Target, 1> found;
    EXPECT_EQ(*world.find_at(at(4, 1), found), 1U);
    EXPECT_EQ(found[0].user, 8U);
    std::array<NearBody, 2> nearest;
    EXPECT_EQ(*world.find_nearest({}, nearest, 3.9_fx), 1U);
    EXPECT_EQ(*world.find_nearest({}, nearest, 4_fx), 2U);
    EXPECT_EQ(nearest[1], (NearBody{crate, 8, 4_fx}));
    EXPECT_FALSE(*World({.max_bodies = 0}).ray({}, at(1, 1)));
}

}  // namespace
}  // namespace fixstep
