// No tunnelling and no overlap among the bodies of a world.

#include <gtest/gtest.h>

#include <fixstep/math.hpp>
#include <fixstep/world.hpp>

#include "support/random_level.hpp"
#include "world/engine.hpp"
#include "world/motion/pairs.hpp"

namespace fixstep {
namespace {

using testing::RandomLevel;

std::vector<BodyId> scatter(World& world, RandomLevel& random, bool mixed) {
    std::vector<BodyId> ids;
    std::vector<oracle::Solid> placed;
    for (int attempt = 0; attempt < 120; ++attempt) {
        BodyDef def{.position = random.position(), .shape = random.shape()};
        if (!random.is_clear(def.shape, def.position) ||
            oracle::overlaps_any(oracle::placed(def.shape, def.position), placed))
            continue;
        if (mixed) {
            def.response = static_cast<Response>(std::max<int64_t>(random.between(-2, 2), 0));
            def.physics.weight = static_cast<uint8_t>(random.between(1, 3));
        }
        placed.push_back(oracle::placed(def.shape, def.position));
        ids.push_back(world.create(def));
    }
    return ids;
}

// The way of one body as the other sees it, stretch by stretch.
bool pass_through(const Body& first, const Body& second, const Track& first_track, const Track& second_track) {
    std::vector<int64_t> times{0, whole_time};
    for (const Track* track : {&first_track, &second_track}) {
        for (const Corner& corner : track->corners) times.push_back(corner.time);
    }
    std::ranges::sort(times);
    const auto relative = [&](int64_t time) {
        const Offset offset = first_track.at(time) - second_track.at(time);
        return oracle::Point{offset.x, offset.y};
    };
    const oracle::Solid still = oracle::placed(second.shape, {});
    for (size_t index = 1; index < times.size(); ++index) {
        const oracle::Solid moving{relative(times[index - 1]), relative(times[index]),
                                   oracle::raw(first.shape.half_size), first.shape.radius.raw()};
        if (oracle::overlap(moving.shrunk(contact_tolerance + 1), still.shrunk(contact_tolerance))) return true;
    }
    return false;
}

TEST(WorldMoves, NeverOverlapOrPassThrough) {
    int64_t moves = 0;
    int64_t given_up = 0;
    for (uint64_t seed = testing::first_seed(); moves < testing::case_count(100000); ++seed) {
        RandomLevel random(seed);
        World world({.max_bodies = 120, .tick_rate = 1});
        ASSERT_TRUE(world.set_level(random.def));
        const std::vector<BodyId> ids = scatter(world, random, seed % 7 < 3);
        const int speed_bits = seed % 11 < 3 ? 30 : (seed % 2 == 0 ? 14 : 18);
        for (int tick = 0; tick < 30; ++tick) {
            std::vector<Body> before;
            for (const BodyId id : ids) {
                const oracle::Point motion = random.motion(speed_bits);
                if (tick == 0 || random.between(0, 9) == 0) {
                    ASSERT_TRUE(world.set_drive(id, testing::from_raw(motion.x, motion.y)));
                }
                before.push_back(world.body(id));
            }
            world.step();
            const Engine& engine = world.engine();
            const auto track_of = [&](size_t index) {
                Track track = engine.motion.track(engine.bodies, static_cast<int32_t>(index));
                track.start = to_offset(before[index].position);
                return track;
            };
            for (size_t first = 0; first < ids.size(); ++first, ++moves) {
                const Body body = world.body(ids[first]);
                const oracle::Solid solid = oracle::placed(body.shape, body.position);
                ASSERT_FALSE(oracle::overlaps_any(solid, random.solids)) << "seed " << seed << ", tick " << tick;
                given_up += has_given_up(engine.motion, static_cast<int32_t>(first)) ? 1 : 0;
                for (size_t second = 0; second < first; ++second) {
                    if (!track_of(first).bounds().grown({1 << 22, 1 << 22}).meets(track_of(second).bounds())) continue;
                    const Body other = world.body(ids[second]);
                    ASSERT_FALSE(oracle::overlap(solid, oracle::placed(other.shape, other.position)))
                        << "seed " << seed << ", tick " << tick;
                    ASSERT_FALSE(pass_through(body, other, track_of(first), track_of(second)))
                        << "seed " << seed << ", tick " << tick;
                }
            }
        }
    }
    EXPECT_LE(given_up, moves / 100000);
    RecordProperty("moves", std::to_string(moves));
    RecordProperty("given_up", std::to_string(given_up));
}

TEST(WorldMoves, BodiesThatStartOverlappingNeverSinkDeeperNorEnterAnythingElse) {
    int64_t overlaps = 0;
    for (uint64_t seed = testing::first_seed(); overlaps < testing::case_count(20000); ++seed) {
        RandomLevel random(seed);
        World world({.max_bodies = 60, .tick_rate = 1});
        for (int body = 0; body < 60; ++body) {
            const oracle::Point motion = random.motion(seed % 3 == 0 ? 24 : 14);
            world.create({.position = random.position(),
                          .shape = random.shape(),
                          .drive = testing::from_raw(motion.x, motion.y) / 4,
                          .physics = {.weight = static_cast<uint8_t>(seed % 5 < 2 ? body % 3 : 1)}});
        }
        std::array<Body, 60> before;
        std::array<Body, 60> after;
        for (int tick = 0; tick < 10; ++tick) {
            world.read_bodies(before);
            world.step();
            world.read_bodies(after);
            for (size_t first = 0; first < 60; ++first) {
                for (size_t second = 0; second < first; ++second) {
                    const auto overlap_past = [&](const std::array<Body, 60>& bodies, int64_t depth) {
                        const oracle::Solid sum =
                            oracle::placed({bodies[first].shape.half_size + bodies[second].shape.half_size,
                                            bodies[first].shape.radius + bodies[second].shape.radius},
                                           bodies[first].position);
                        const oracle::Solid core = sum.shrunk(depth);
                        return std::min(core.half.x, core.half.y) >= 0 &&
                               oracle::overlap(core, oracle::placed({}, bodies[second].position));
                    };
                    if (!overlap_past(after, 0)) continue;
                    ++overlaps;
                    int64_t depth = 0;
                    for (int64_t bit = 1 << 24; bit > 0; bit /= 2) depth += overlap_past(after, depth + bit) ? bit : 0;
                    ASSERT_TRUE(overlap_past(before, depth))
                        << "seed " << seed << ", tick " << tick << ", depth " << depth;
                }
            }
        }
    }
}

TEST(WorldMoves, CharactersAndPlatformsNeverOverlapAndReplay) {
    int64_t grounded = 0;
    for (uint64_t seed = testing::first_seed(); grounded < testing::case_count(20000); ++seed) {
        RandomLevel random(seed);
        const Fixed unit = random.def.tiles.cell_size.x;
        const std::array pulls{Vec2{0_fx, unit * 40}, Vec2{unit * -40, 0_fx}, Vec2{0_fx, unit * -40}};
        World world({.max_bodies = 120, .gravity = pulls[seed % 3], .max_characters = 120});
        ASSERT_TRUE(world.set_level(random.def));
        std::vector<BodyId> ids = scatter(world, random, seed % 7 < 3);
        for (; ids.size() > 24; ids.pop_back()) world.destroy(ids.back());
        const auto speed = [&] { return unit * static_cast<int>(random.between(-24, 24)) / 2; };
        for (const BodyId id : ids) {
            if (id.slot % 6 == 0) {
                world.set_physics(id, {.platform = true});
                world.set_drive(id, Vec2{speed(), speed()} / 4);
            } else if (id.slot % 6 != 1) {
                world.set_character(id, CharacterDef{});
            }
        }
        for (int tick = 0; tick < 100; ++tick) {
            for (const BodyId id : ids) {
                if (random.between(0, 19) == 0) world.walk(id, speed());
                if (random.between(0, 49) == 0) world.jump(id, unit * 14);
            }
            Snapshot before;
            world.save(before);
            world.step();
            if (tick % 10 == 0) {
                const uint64_t hash = world.hash();
                world.step();
                ASSERT_TRUE(world.restore(before));
                world.step();
                ASSERT_EQ(world.hash(), hash) << "seed " << seed << ", tick " << tick;
            }
            std::vector<oracle::Solid> solids = random.solids;
            for (const BodyId id : ids) {
                const Body body = world.body(id);
                ASSERT_FALSE(oracle::overlaps_any(oracle::placed(body.shape, body.position), solids))
                    << "seed " << seed << ", tick " << tick;
                ASSERT_TRUE(random.is_clear(body.shape, body.position) && check_position(body.position));
                solids.push_back(oracle::placed(body.shape, body.position));
                grounded += body.grounded ? 1 : 0;
            }
        }
    }
}

}  // namespace
}  // namespace fixstep
