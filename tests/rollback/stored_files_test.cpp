// Files that releases have written, which all later ones must open, and the digest that ties results to a revision.
// The target stored_files writes those of the present version and revision.

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "rollback/stored/form.hpp"
#include "rollback/support.hpp"
#include "scene.hpp"
#include "support/files.hpp"

namespace fixstep {
namespace {

const std::filesystem::path stored_folder = testing::source_folder / "tests/rollback/stored";
const std::filesystem::path digest_file = stored_folder / ("revision-" + std::to_string(simulation_revision) + ".txt");

std::string digest_of_pinned_scenes() {
    testing::Digest digest;
    for (const pinned::Scene* scene : pinned::scenes) {
        World world(scene->world);
        world.set_level(scene->level);
        while (world.tick() < scene->ticks) {
            pinned::Turn turn(world);
            scene->play(turn);
            digest.add_all(turn.finish());
        }
    }
    return std::to_string(digest.value) + '\n';
}

/// What a game sees of a world. Unlike a hash, it is the same in every release.
std::string account_of(const World& world, std::span<const std::byte> marks) {
    std::vector<Body> bodies(static_cast<size_t>(world.body_count()));
    world.read_bodies(bodies);
    std::ostringstream text;
    text << world.tick() << world.gravity() << text_of(marks);
    for (const Body& body : bodies) {
        text << ' ' << body.id.slot << body.position << body.velocity << body.heading << body.shape.extent()
             << static_cast<int>(*world.order_status(body.id)) << *world.queued_orders(body.id)
             << world.limits(body.id)->max_speed << world.character(body.id).ok();
    }
    return text.str();
}

TEST(StoredFiles, ResultsChangeOnlyWithTheRevision) {
    EXPECT_EQ(digest_of_pinned_scenes(), *testing::from_disk(digest_file))
        << "Raise simulation_revision if this one was released, and build the target stored_files.";
}

TEST(StoredFiles, OfEveryVersionOpen) {
    std::set<uint32_t> snapshot_versions;
    std::set<uint32_t> replay_versions;
    for (const auto& entry : std::filesystem::directory_iterator(stored_folder)) {
        std::filesystem::path path = entry.path();
        if (path.extension() != ".fxr") continue;
        SCOPED_TRACE(path.string());
        const std::string file = *testing::from_disk(path);
        Replay replay(bytes_of(file));
        ASSERT_THAT(replay.status(), IsOk());
        const ReplayInfo& info = replay.info();
        replay_versions.insert(info.version);
        if (const Status verdict = replay.verify(); !verdict) {
            EXPECT_THAT(verdict, IsRefused(Error::desync, "another simulation revision"));
        }
        replay.seek(info.last_tick);
        EXPECT_EQ(account_of(replay.world(), replay.region("marks")), info.labels.notes);

        // The snapshot is of the replay's last tick.
        const std::string snapshot = *testing::from_disk(path.replace_extension(".fxs"));
        const Result<SnapshotInfo> described = describe_snapshot(bytes_of(snapshot));
        ASSERT_THAT(described, IsOk());
        snapshot_versions.insert(described->version);
        World world(described->def);
        std::array<uint32_t, 2> score{};
        std::array<uint8_t, 21> marks{};
        world.set_level(replay.level());
        world.add_region("score", score);
        world.add_region("marks", marks);
        ASSERT_THAT(load_snapshot(world, bytes_of(snapshot)), IsOk());
        EXPECT_EQ(account_of(world, input_bytes(marks)), info.labels.notes);
    }
    EXPECT_EQ(snapshot_versions.size(), snapshot_version);
    EXPECT_EQ(replay_versions.size(), replay_version);
}

TEST(StoredFiles, DISABLED_Write) {
    // Of some random games, the one whose snapshot has the most kinds of state.
    constexpr uint32_t ticks = 80;
    std::tuple<int32_t, uint64_t, std::string> best;
    for (uint64_t seed = 0; seed < 60; ++seed) {
        RandomGame game(seed);
        while (game.world.tick() < ticks) game.play();
        const int32_t sections = stored::Form::open(stored_form(game.world))->section_count();
        best = std::max(best, {sections, seed, account_of(game.world, input_bytes(game.marks))});
    }
    RandomGame game(std::get<1>(best));
    Recorder recorder(game.world, {.labels = {.title = "Random calls", .notes = std::get<2>(best)}});
    while (game.world.tick() < ticks) {
        game.play();
        recorder.end_tick();
    }
    const std::string stem = "revision-" + std::to_string(simulation_revision) + "-snapshot-" +
                             std::to_string(snapshot_version) + "-replay-" + std::to_string(replay_version);
    std::filesystem::create_directories(stored_folder);
    std::ofstream(stored_folder / (stem + ".fxs"), std::ios::binary) << text_of(stored_form(game.world));
    std::ofstream(stored_folder / (stem + ".fxr"), std::ios::binary) << text_of(file_of(recorder));
    std::ofstream(digest_file, std::ios::binary) << digest_of_pinned_scenes();
}

}  // namespace
}  // namespace fixstep
