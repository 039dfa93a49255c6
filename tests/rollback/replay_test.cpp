// Recording, playing and comparing replays.

#include <set>

#include "base/hash.hpp"
#include "rollback/replay/records.hpp"
#include "rollback/support.hpp"
#include "world/engine.hpp"

namespace fixstep {
namespace {

struct Recorded {
    ByteString file;
    std::vector<uint64_t> hashes;
    std::vector<size_t> sizes;  ///< Of the file, as each tick had ended.
};

/// `meddle(game)` runs before each tick.
template <class Meddle>
Recorded record_game(uint64_t seed, uint32_t ticks, const Meddle& meddle) {
    RandomGame game(seed);
    Recorder recorder(game.world,
                      {.key_frame_interval = 25, .labels = {"title", {"hero", ""}, std::string("a\0b", 3)}});
    Recorded recorded;
    for (uint32_t tick = 0; tick <= ticks; ++tick) {
        if (tick > 0) {
            meddle(game);
            game.play();
            EXPECT_THAT(recorder.end_tick({input_bytes(tick), 2}), IsOk());
        }
        append(recorded.file, recorder.take_bytes());
        recorded.hashes.push_back(game.world.hash());
        recorded.sizes.push_back(recorded.file.size());
    }
    append(recorded.file, file_of(recorder));
    return recorded;
}

Recorded record_game(uint64_t seed, uint32_t ticks) {
    return record_game(seed, ticks, [](RandomGame&) {});
}

std::string compare_files(const ByteString& first, const ByteString& second) {
    Replay one(first);
    Replay other(second);
    const Result<std::optional<Difference>> found = first_difference(one, other);
    return found.ok() ? describe(*found) : found.status().message();
}

/// Passes each record's payload through `change`, and frames them again.
template <class Change>
ByteString rewritten(const ByteString& file, const Change& change) {
    ByteString out;
    ByteReader in(file);
    append(out, in.take(replay::magic.size()));
    while (!in.rest().empty()) {
        const auto size = in.take<uint32_t>();
        const auto kind = static_cast<replay::RecordKind>(in.take<uint8_t>());
        ByteString payload;
        append(payload, in.take(size));
        in.take<uint32_t>();
        change(kind, payload);
        replay::append_record(out, out.size(), kind, payload);
    }
    return out;
}

TEST(Replays, PlayAsRecordedWithoutTheGame) {
    for_each_seed(6, [](uint64_t seed) {
        const Recorded recorded = record_game(seed, 110);
        Replay replay(recorded.file);
        ASSERT_THAT(replay.status(), IsOk());
        for (uint32_t tick = 1; tick <= 110; ++tick) {
            ASSERT_THAT(replay.step(), IsOk());
            ASSERT_EQ(replay.world().hash(), recorded.hashes[tick]);
        }
        EXPECT_THAT(replay.step(), IsRefused(Error::out_of_range, "does not hold"));
        for (const uint32_t tick : {3, 109, 0, 25, 24, 80, 83, 110}) {
            ASSERT_THAT(replay.seek(tick), IsOk());
            ASSERT_EQ(replay.world().hash(), recorded.hashes[tick]);
        }
        EXPECT_THAT(replay.verify(), IsOk());
    });
}

TEST(Replays, TheRandomGameChangesTheWorldByEveryNotedCall) {
    struct Witness final : Journal {
        World* world = nullptr;
        std::set<int> effective;
        int last = -1;
        uint64_t hash = 0;

        void note_call(int number, const void* const* /*arguments*/) override {
            Hasher hasher;
            world->engine().walk(hasher);
            if (std::exchange(hash, hasher.result()) != hasher.result() && last >= 0) effective.insert(last);
            last = number;
        }
        void note_jump(bool /*has_new_level*/) override {}
    } witness;
    for (uint64_t seed = 0; seed < 12; ++seed) {
        RandomGame game(seed);
        witness.world = &game.world;
        witness.last = -1;
        game.world.engine().journal = &witness;
        while (game.world.tick() < 110) game.play();
    }
    const int count = []<auto... Calls>(CallList<Calls...>) {
        return static_cast<int>(sizeof...(Calls));
    }(NotedCalls());
    for (int number = 0; number < count; ++number) EXPECT_TRUE(witness.effective.contains(number)) << number;
}

TEST(Replays, HoldLabelsInputsHashesAndRegions) {
    const Recorded recorded = record_game(1, 30);
    Replay replay(recorded.file);
    const ReplayInfo& info = replay.info();
    EXPECT_EQ(std::tuple(info.version, info.revision, info.first_tick, info.last_tick, info.is_whole),
              std::tuple(replay_version, simulation_revision, 0U, 30U, true));
    EXPECT_EQ(info.labels.title, "title");
    EXPECT_THAT(info.labels.body_names, ::testing::ElementsAre("hero", ""));
    EXPECT_EQ(info.labels.notes.size(), 3U);
    EXPECT_EQ(replay.inputs(6)->players, 2);
    EXPECT_TRUE(std::ranges::equal(replay.inputs(6)->bytes, input_bytes(7U)));
    EXPECT_THAT(replay.inputs(30), IsRefused(Error::out_of_range, "tick 30"));
    EXPECT_EQ(*replay.hash(30), recorded.hashes[30]);
    EXPECT_EQ(replay.level().tiles.columns, 12);

    RandomGame game(1);
    while (game.world.tick() < 17) game.play();
    replay.seek(17);
    EXPECT_TRUE(std::ranges::equal(replay.region("marks"), input_bytes(game.marks)));
    EXPECT_TRUE(replay.region("no such").empty());
}

TEST(Replays, FollowTheGameThroughRestoresAndNewLevels) {
    Snapshot checkpoint;
    int calls = 0;
    const Recorded recorded = record_game(2, 70, [&](RandomGame& game) {
        ++calls;
        if (calls == 10) game.world.save(checkpoint);
        if (calls == 20 || calls == 26) game.world.restore(checkpoint);
        if (calls == 40) game.world.set_level(testing::RandomLevel(2 + 36).def);
    });
    Replay replay(recorded.file);
    EXPECT_THAT(replay.verify(), IsOk());
    for (const uint32_t tick : {45, 21, 60, 39, 25, 26}) {
        ASSERT_THAT(replay.seek(tick), IsOk());
        EXPECT_EQ(replay.world().hash(), recorded.hashes[tick]);
    }
}

TEST(Replays, MayStartInTheMiddleOfAGameOrInAWorldWithNoLevel) {
    RandomGame game(3);
    while (game.world.tick() < 40) game.play();
    ByteString block(World::memory_needed({}));
    World bare({}, block);
    for (World* world : {&game.world, &bare}) {
        const uint32_t start = world->tick();
        Recorder recorder(*world);
        EXPECT_THAT(Recorder(*world).status(), IsRefused(Error::invalid_argument, "already"));
        EXPECT_THAT(world->add_region("late", block[0]), IsRefused(Error::invalid_argument, "before the recording"));
        world->add_wall({.shape = circle(1_fx)});
        world->step();
        // `finish` ends the tick that is under way.
        const ByteString file = file_of(recorder);
        EXPECT_THAT(recorder.end_tick(), IsRefused(Error::invalid_argument, "finished"));
        Replay replay(file);
        EXPECT_THAT(replay.verify(), IsOk());
        EXPECT_EQ(std::pair(replay.info().first_tick, replay.world().hash()), std::pair(start, world->hash()));
    }
}

TEST(Replays, CutShortAtAnyByteOpenUpToTheLastWholeTick) {
    World world({.max_bodies = 2});
    Recorder recorder(world, {.key_frame_interval = 100});
    ByteString file;
    std::vector<size_t> sizes;
    for (int tick = 0; tick < 6; ++tick) {
        append(file, recorder.take_bytes());
        sizes.push_back(file.size());
        world.create({.shape = circle(1_fx)});
        world.step();
        recorder.end_tick();
    }
    for (size_t size = 0; size <= file.size(); ++size) {
        const auto whole_ticks = std::ranges::upper_bound(sizes, size) - sizes.begin() - 1;
        // A disk may also leave zeros where the last writes were to go.
        for (const size_t zeros : {0, 300}) {
            ByteString cut(file.begin(), file.begin() + static_cast<ptrdiff_t>(size));
            cut.resize(size + zeros);
            // Zeros that happen to be the right bytes make the record whole.
            if (zeros > 0 && size < file.size() && file[size] == std::byte{}) continue;
            Replay replay(cut);
            ASSERT_EQ(replay.status().ok(), whole_ticks >= 0) << size << ": " << replay.status();
            if (whole_ticks < 0) continue;
            ASSERT_EQ(std::pair(replay.info().last_tick, replay.info().is_whole),
                      std::pair(static_cast<uint32_t>(whole_ticks), false));
            ASSERT_THAT(replay.verify(), IsOk());
        }
    }
}

TEST(Replays, AreRefusedWithTheCause) {
    const ByteString file = record_game(0, 8).file;
    for (size_t place = 0; place < file.size() - 9; place += 7) {
        ByteString flipped = file;
        flipped[place] ^= std::byte{0x40};
        Replay replay(flipped);
        ASSERT_EQ(replay.status().error(), Error::damaged) << place;
        ASSERT_EQ(replay.step().error(), Error::damaged);
        ASSERT_EQ(replay.world().body_count(), 0);
    }
    EXPECT_THAT(Replay(stored_form(World())).status(), IsRefused(Error::damaged, "not a replay"));
    EXPECT_THAT(Replay(file, {.max_memory = 1000}).status(), IsRefused(Error::out_of_range, "max_memory"));
    const ByteString later = rewritten(file, [](replay::RecordKind kind, ByteString& payload) {
        if (kind == replay::RecordKind::start) payload[0] = static_cast<std::byte>(replay_version + 1);
    });
    EXPECT_THAT(Replay(later).status(), IsRefused(Error::too_new, "later release"));
    const ByteString garbled = rewritten(file, [](replay::RecordKind kind, ByteString& payload) {
        if (kind == replay::RecordKind::tick) payload.push_back(std::byte{0x7F});
    });
    EXPECT_THAT(Replay(garbled).verify(), IsRefused(Error::damaged, "a call of tick 0"));
}

/// As a machine with a fault would: no call accounts for it.
void corrupt_at_tick_30(RandomGame& game) {
    if (game.world.tick() == 30) game.world.engine().bodies.user[3] ^= 1 << 30;
}

TEST(Replays, SayWhereTheyPlayDifferentlyAndWhetherTheRevisionIsToBlame) {
    const ByteString file = record_game(0, 60, corrupt_at_tick_30).file;
    Replay replay(file);
    EXPECT_THAT(replay.verify(), IsRefused(Error::desync, "hash at tick 31"));
    EXPECT_THAT(replay.seek(40), IsRefused(Error::desync, "hash at tick 31"));
    EXPECT_EQ(replay.tick(), 40U);
    EXPECT_THAT(replay.seek(55), IsOk());

    const ByteString foreign = rewritten(file, [](replay::RecordKind kind, ByteString& payload) {
        if (kind == replay::RecordKind::start) payload[4] = static_cast<std::byte>(simulation_revision + 1);
    });
    Replay other(foreign);
    EXPECT_EQ(other.info().revision, simulation_revision + 1);
    EXPECT_THAT(other.verify(),
                IsRefused(Error::desync, "another simulation revision, and plays differently at tick 31"));
}

TEST(Differences, NameTheTickBodyAndFieldOfTheLeastChange) {
    const auto with_ball = [](int32_t raw, uint8_t mark) {
        return record_game(
                   0, 60,
                   [&](RandomGame& game) {
                       if (game.world.tick() != 37) return;
                       game.world.create(
                           {.shape = circle(1_fx), .velocity = {Fixed::from_raw(raw), 0_fx}, .collides_with = 0});
                       game.marks[20] = mark;
                   })
            .file;
    };
    const ByteString file = with_ball(65536, 0);
    EXPECT_EQ(compare_files(file, file), "none");
    EXPECT_THAT(compare_files(file, with_ball(65537, 0)),
                ::testing::MatchesRegex("tick 37, body [0-9]+, vx: 1 against 1.00002"));
    EXPECT_THAT(compare_files(file, with_ball(65536, 200)), ::testing::StartsWith("tick 38, region marks[20]: "));
    EXPECT_THAT(compare_files(file, record_game(1, 5).file), ::testing::StartsWith("tick 0, level: 0x"));
}

TEST(Differences, ComeFromAKeyFrameWhenOnlyTheOtherMachineWentWrong) {
    EXPECT_THAT(compare_files(record_game(0, 60).file, record_game(0, 60, corrupt_at_tick_30).file),
                ::testing::StartsWith("tick 31, body 3, user at the key frame of tick 50: "));
}

TEST(Differences, CoverEveryWordOfTheState) {
    RandomGame game(2);
    RandomGame same(2);
    for (RandomGame* each : {&game, &same}) {
        while (each->world.tick() < 30) each->play();
    }
    struct Flipper final : StateWalker {
        std::vector<std::pair<std::string, std::byte*>> last_words;
        void visit(const Array& array) override {
            std::byte* last = nullptr;
            array.for_each_run([&](std::byte* run, size_t size) { last = run + size - 4; });
            // A count or a set decides what else is listed.
            if (last != nullptr && !array.is_set && array.index != Index::none)
                last_words.emplace_back(array.name, last);
        }
    } flipper;
    game.world.engine().walk(flipper);
    ASSERT_GT(flipper.last_words.size(), 30U);
    for (const auto& [name, word] : flipper.last_words) {
        *word ^= std::byte{1};
        EXPECT_NE(game.world.hash(), same.world.hash()) << name;
        EXPECT_THAT(first_difference(game.world, same.world).value().field, ::testing::StartsWith(name));
        *word ^= std::byte{1};
    }
    const BodyId extra = game.world.create({.shape = circle(1_fx)});
    game.score = same.score;
    EXPECT_EQ(describe(first_difference(game.world, same.world)),
              "tick 30, body " + std::to_string(extra.slot) + ", alive: yes against no");
}

}  // namespace
}  // namespace fixstep
