// The same bits for any vector width and thread count, and whole rollback, under random calls.

#include <functional>

#include "support/crowds.hpp"
#include "support/random_level.hpp"
#include "support/scrambled_threads.hpp"

namespace fixstep {
namespace {

/// A game that makes calls which depend only on its seed, the tick and the world's state.
class RandomGame {
public:
    RandomGame(uint64_t seed, const WorldDef& def) : seed_(seed), level_(seed), world(def) {
        world.set_level(level_.def);
    }

    uint64_t play_tick() {
        // Levels whose seeds differ by a multiple of 36 have the same unit and origin.
        testing::RandomLevel random(seed_ + 36 * (world.tick() + 1));
        uint64_t digest = 0;
        for (int64_t calls = world.tick() == 0 ? 80 : random.between(-6, 2); calls > 0; --calls)
            digest = digest * 31 + make_a_call(random);
        world.step();
        for (const Event& event : world.events())
            digest = digest * 31 + event.body.slot + 64 * static_cast<uint64_t>(event.type);
        return digest ^ world.hash();
    }

private:
    uint64_t create(testing::RandomLevel& random) {
        BodyDef def{.position = random.position(), .shape = random.shape()};
        const std::array limits{Fixed{}, Fixed::from_raw(3), def.shape.extent().x * 4, def.shape.extent().x * 20,
                                Fixed::max()};
        if (random.between(0, 9) == 0)
            def.shape = circle(random.between(0, 1) == 0 ? smallest_extent : def.shape.extent().x * 12);
        if (random.between(0, 2) > 0)
            def.max_speed = limits[static_cast<size_t>(random.between(0, 1) == 0 ? 2 : random.between(0, 4))];
        if (random.between(0, 4) == 0) def.max_acceleration = limits[static_cast<size_t>(random.between(0, 4))];
        if (seed_ % 3 == 0) {
            def.response = static_cast<Response>(std::max<int64_t>(random.between(-5, 3), 0));
            def.manners = {static_cast<uint8_t>(random.between(0, 2)), static_cast<uint8_t>(random.between(0, 1))};
            def.physics.weight = static_cast<uint8_t>(std::max<int64_t>(random.between(-3, 3), 1));
            def.layer = static_cast<Layers>(random.between(1, 2));
            def.collides_with = static_cast<Layers>(random.between(1, 3));
        }
        const BodyId id = world.create(def);
        const std::array goals{random.position(), level_.def.tiles.origin, def.position};
        if (const auto choice = static_cast<size_t>(random.between(0, 4)); choice < goals.size())
            world.go_to(id, goals[choice]);
        return id.slot + id.generation;
    }

    uint64_t make_a_call(testing::RandomLevel& random) {
        const BodyId id{static_cast<uint32_t>(random.between(0, 60)),
                        static_cast<uint32_t>(std::max<int64_t>(random.between(-2, 2), 1))};
        const oracle::Point motion = random.motion(26);
        const Vec2 velocity = testing::from_raw(motion.x, motion.y);
        const auto cell = [&] { return static_cast<int32_t>(random.between(0, 11)); };
        const std::array<std::function<Status()>, 9> calls{
            [&] { return world.destroy(id); },
            [&] { return world.go_to(id, random.position()); },
            [&] { return world.stop(id); },
            [&] { return world.set_velocity(id, velocity); },
            [&] { return world.set_drive(id, velocity); },
            [&] { return world.teleport(id, random.position()); },
            [&] { return world.set_tile(cell() / 2, 5, static_cast<uint16_t>(cell() % 4)); },
            [&] { return world.add_wall({random.position(), random.shape()}).status(); },
            [&] { return world.remove_wall({id.slot / 2, id.generation}); }};
        const auto choice = static_cast<size_t>(random.between(0, 10));
        return world.tick() == 0 || choice >= calls.size() ? create(random)
                                                           : static_cast<uint64_t>(calls[choice]().error());
    }

    uint64_t seed_;
    testing::RandomLevel level_;

public:
    World world;
};

constexpr int game_ticks = 150;

WorldDef def_for(uint64_t seed, Simd simd = Simd::best) {
    return {.max_bodies = 100,
            .tick_rate = seed % 5 == 0 ? 7 : 30,
            .gravity = {0_fx, seed % 7 == 0 ? 10_fx : 0_fx},
            .simd = simd};
}

TEST(Sameness, EveryVectorWidthAgreesUnderRandomCalls) {
    for (uint64_t seed = testing::first_seed(); seed < testing::first_seed() + testing::case_count(12); ++seed) {
        std::vector<uint64_t> digests;
        for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
            if (!is_supported(simd)) continue;
            RandomGame game(seed, def_for(seed, simd));
            for (size_t tick = 0; tick < game_ticks; ++tick) {
                const uint64_t digest = game.play_tick();
                if (simd == Simd::scalar) digests.push_back(digest);
                ASSERT_EQ(digest, digests[tick]) << "seed " << seed << ", tick " << tick << ", " << to_string(simd);
            }
        }
    }
}

TEST(Sameness, RestoringAndPlayingAgainRepeatsEveryHashEventAndId) {
    for (uint64_t seed = testing::first_seed(); seed < testing::first_seed() + testing::case_count(12); ++seed) {
        RandomGame game(seed, def_for(seed));
        std::vector<Snapshot> snapshots(game_ticks);
        std::vector<uint64_t> digests;
        for (Snapshot& snapshot : snapshots) {
            game.world.save(snapshot);
            digests.push_back(game.play_tick());
        }
        // Backward and forward, in the same world and in a new one.
        RandomGame other(seed, def_for(seed));
        for (const size_t from : {120, 3, 70, 0, 95, 30}) {
            for (RandomGame* again : {&game, &other}) {
                ASSERT_TRUE(again->world.restore(snapshots[from]));
                for (size_t tick = from; tick < from + 30; ++tick)
                    ASSERT_EQ(again->play_tick(), digests[tick]) << "seed " << seed << ", tick " << tick;
            }
        }
    }
}

TEST(Sameness, ThreadsChangeNothing) {
    formats::Scene mixed = workloads::rubble(2500);
    for (size_t index = 0; index < mixed.bodies.size(); index += 3) {
        BodyDef& def = mixed.bodies[index].def;
        def.response = index % 2 == 0 ? Response::bounce : Response::slide;
        def.physics.weight = 2;
        if (index % 60 == 0) *def.drive *= 40;
    }
    formats::Scene resting = workloads::plaza(4500);
    for (size_t index = 0; index < resting.bodies.size(); ++index) {
        if (index % 200 != 0) resting.bodies[index].goal = resting.bodies[index].def.position;
    }
    testing::ScrambledThreads threads;
    for (const formats::Scene& scene : {workloads::plaza(4500), workloads::rubble(4500), mixed, resting}) {
        testing::CrowdRun alone(scene);
        testing::CrowdRun shared(scene, {.max_bodies = 1, .executor = &threads});
        for (int tick = 0; tick < 40; ++tick) {
            alone.step();
            shared.step();
            ASSERT_EQ(alone.world().hash(), shared.world().hash()) << scene.file << ", tick " << tick;
        }
    }
}

}  // namespace
}  // namespace fixstep
