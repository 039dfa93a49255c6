// The same bits and whole rollback, on every scene and under random calls.

#include <filesystem>

#include "rollback/support.hpp"
#include "support/crowds.hpp"
#include "support/files.hpp"

namespace fixstep {
namespace {

TEST(Guarantees, EverySceneRepeatsAfterRollbacksInNewWorldsAndOnOneLane) {
    int scenes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(testing::source_folder / "scenes")) {
        if (entry.path().extension() != ".toml") continue;
        SCOPED_TRACE(entry.path().string());
        ++scenes;
        const formats::Loaded<formats::Scene> scene = formats::load_scene(entry.path().string(), testing::from_disk);
        ASSERT_TRUE(scene);
        Simulation simulation = std::move(*Simulation::start(*scene));
        Recorder recorder(simulation.world(), {.key_frame_interval = 17});
        struct Script final : Game {
            Simulation* simulation = nullptr;
            void play_tick(World& /*world*/, const Inputs& /*inputs*/) override { simulation->step(); }
        } script;
        script.simulation = &simulation;
        SyncTest test(simulation.world(), script, 2);
        const int64_t affordable = testing::case_count(40'000) / std::max<int64_t>(std::ssize(scene->bodies), 1);
        for (int64_t tick = 0; tick < std::min<int64_t>(scene->ticks, affordable); ++tick) {
            ASSERT_THAT(test.advance(), IsOk()) << describe(test.difference());
            recorder.end_tick();
        }
        const ByteString file = file_of(recorder);
        EXPECT_THAT(Replay(file, {.simd = Simd::scalar}).verify(), IsOk());
    }
    EXPECT_GT(scenes, 30);
}

TEST(Guarantees, RandomCallsRepeatAfterRandomRollbacksAndOnEveryVectorSet) {
    for_each_seed(6, [](uint64_t seed) {
        RandomGame game(seed);
        Recorder recorder(game.world);
        std::vector<Snapshot> snapshots(101);
        std::vector<std::vector<Event>> events;
        for (game.world.save(snapshots[0]); game.world.tick() < 100; game.world.save(snapshots[game.world.tick()])) {
            game.play();
            recorder.end_tick();
            events.emplace_back(game.world.events().begin(), game.world.events().end());
        }
        const ByteString file = file_of(recorder);
        for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
            if (is_supported(simd)) {
                ASSERT_THAT(Replay(file, {.simd = simd}).verify(), IsOk()) << to_string(simd);
            }
        }

        testing::RandomLevel random(seed);
        Snapshot again;
        for (int round = 0; round < 20; ++round) {
            auto tick = static_cast<size_t>(random.between(0, 99));
            ASSERT_THAT(game.world.restore(snapshots[tick]), IsOk());
            for (int64_t left = random.between(1, 9); left > 0 && tick < 100; --left, ++tick) {
                game.play();
                game.world.save(again);
                // The game's score is a digest of every id and status that it was given.
                ASSERT_TRUE(again == snapshots[tick + 1]) << "tick " << tick;
                ASSERT_TRUE(std::ranges::equal(game.world.events(), events[tick])) << "tick " << tick;
            }
        }
    });
}

TEST(Cases, AJamAtADoorGoesOnAlikeInANewWorldFromAnyTick) {
    const formats::Scene scene = workloads::doorway(30);
    testing::CrowdRun run(scene);
    std::vector<ByteString> saved;
    std::vector<uint64_t> hashes;
    for (int tick = 0; tick < 420; ++tick) {
        saved.push_back(stored_form(run.world()));
        run.step();
        hashes.push_back(run.world().hash());
    }
    const formats::LevelView level(scene.level);
    for (size_t from = 0; from < saved.size(); ++from) {
        World world(describe_snapshot(saved[from])->def);
        world.set_level(level.def());
        ASSERT_THAT(load_snapshot(world, saved[from]), IsOk());
        // Each start is followed a little way, and some to the end.
        for (size_t tick = from; tick < std::min(hashes.size(), from % 60 == 0 ? SIZE_MAX : from + 3); ++tick) {
            world.step();
            ASSERT_EQ(world.hash(), hashes[tick]) << "from tick " << from << ", at tick " << tick;
        }
    }
}

TEST(Cases, APeerThatRewindsSevenAfterEveryTenthHasTheSameBytesAndAnswers) {
    const formats::Scene scene = workloads::doorway(30);
    testing::CrowdRun steady(scene);
    testing::CrowdRun rewinding(scene);
    const auto answers = [](testing::CrowdRun& run) {
        std::array<Target, 40> found{};
        std::array<NearBody, 8> near{};
        EXPECT_GT(*run.world().find_overlaps(circle(4_fx), run.body(0).position, found), 0U);
        run.world().find_nearest(run.body(1).position, near);
        return std::tuple(found, near,
                          *run.world().ray(run.body(2).position, run.body(3).position, {.except = run.id(2)}));
    };
    Snapshot snapshot;
    for (int tick = 1; tick <= 600; ++tick) {
        steady.step();
        rewinding.step();
        if (tick % 10 == 3) rewinding.world().save(snapshot);
        if (tick % 10 != 0) continue;
        ASSERT_THAT(rewinding.world().restore(snapshot), IsOk());
        rewinding.step(7);
        ASSERT_EQ(stored_form(rewinding.world()), stored_form(steady.world()));
        ASSERT_TRUE(answers(rewinding) == answers(steady));
    }
}

TEST(Cases, BodiesThatCameAndWentLeaveNoTrace) {
    World fresh;
    World used;
    std::vector<BodyId> gone;
    for (int count = 0; count < 5; ++count) {
        gone.push_back(
            used.create({.position = {Fixed::from_int(count), 1_fx}, .shape = circle(1_fx), .max_speed = 3_fx}));
        used.go_to(gone.back(), {9_fx, 9_fx});
    }
    for (const size_t index : {3, 0, 4, 2, 1}) used.destroy(gone[index]);

    std::array<std::array<BodyId, 3>, 2> ids{};
    for (size_t which = 0; World * world : {&fresh, &used}) {
        for (size_t index = 0; const Vec2 start : {Vec2{-4_fx, 0_fx}, Vec2{4_fx, 0_fx}, Vec2{0_fx, 4_fx}}) {
            ids[which][index] = world->create({.position = start, .shape = circle(1_fx)});
            world->go_to(ids[which][index++], -start);
        }
        ++which;
    }
    for (int tick = 0; tick < 300; ++tick) {
        fresh.step();
        used.step();
        for (size_t index = 0; index < 3; ++index)
            ASSERT_EQ(fresh.body(ids[0][index])->position, used.body(ids[1][index])->position) << "tick " << tick;
    }
    EXPECT_EQ(fresh.body(ids[0][0])->position, (Vec2{4_fx, 0_fx}));
}

/// Pushes a ball on every third tick, by a count that it may have forgotten to register.
struct Pusher final : Game {
    void play_tick(World& played, const Inputs& inputs) override {
        if (++count % 3 == 0) played.add_impulse(ball, {Fixed::from_int(inputs.as<uint8_t>(0)), 0_fx});
        played.step();
    }

    World world;
    BodyId ball = world.create({.shape = circle(1_fx)});
    uint32_t count = 0;
};

TEST(SyncTests, NameTheFirstFieldThatUnregisteredStateChanges) {
    const uint8_t push = 2;
    Pusher careless;
    SyncTest test(careless.world, careless, 4);
    EXPECT_THAT(test.advance({input_bytes(push), 1}), IsOk());
    EXPECT_THAT(test.advance({input_bytes(push), 1}), IsRefused(Error::desync, "tick 2"));
    EXPECT_EQ(describe(test.difference()), "tick 2, body 0, x: 0.03334 against 0");
    EXPECT_THAT(test.advance(), IsRefused(Error::desync, "tick 2"));

    Pusher careful;
    careful.world.add_region("count", careful.count);
    SyncTest passing(careful.world, careful, 4);
    for (uint8_t tick = 0; tick < 20; ++tick) ASSERT_THAT(passing.advance({input_bytes(tick), 1}), IsOk());
    // A change between ticks would be lost in a rollback.
    ++careful.count;
    EXPECT_FALSE(passing.advance());
    EXPECT_EQ(describe(passing.difference()), "tick 21, region count: 22 against 21");
    EXPECT_THAT(SyncTest(careful.world, careful, 0).advance(), IsRefused(Error::out_of_range, "depth is 0"));
}

}  // namespace
}  // namespace fixstep
