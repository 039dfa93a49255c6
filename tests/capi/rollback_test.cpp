#include <array>

#include "capi/support.hpp"

namespace fixstep::testing {
namespace {

/// Each player pushes a ball, and the score adds up the inputs.
struct CPeer {
    CPeer() {
        for (const double y : {0, 3}) add_ball(world.get(), 0, y);
        EXPECT_OK(fxs_add_region(world.get(), "score", &score, 4, 4));
    }

    static void play(void* context, fxs_world* world, const fxs_inputs* inputs) {
        auto& self = *static_cast<CPeer*>(context);
        for (uint32_t player = 0; player < static_cast<uint32_t>(inputs->players); ++player) {
            const int8_t push = static_cast<const int8_t*>(inputs->bytes.items)[player];
            fxs_set_velocity(world, {player, 1}, xy(push, 0));
            self.score += push;
        }
        fxs_set_user(world, {0, 1}, self.leak += self.leak_step);
        fxs_step(world);
    }

    OwnedWorld world = make_c_world();
    int32_t score = 0;
    uint32_t leak = 0, leak_step = 0;
    fxs_game game{&play, nullptr, this};
};

TEST(CRollback, PeersAgreeAndTheReplayPlays) {
    std::array<CPeer, 2> peers;
    std::array<fxs_timeline*, 2> timelines{};
    fxs_recorder_def labelled = fxs_default_recorder_def();
    const fxs_text name{"left", 4};
    labelled.labels = {{"Duel", 4}, {&name, 1}};
    fxs_recorder* recorder = nullptr;
    ASSERT_OK(fxs_create_recorder(peers[0].world.get(), &labelled, &recorder));
    for (const int32_t player : {0, 1}) {
        fxs_timeline_def def = fxs_default_timeline_def();
        def.input_size = 1, def.input_delay = 0, def.local_player = player;
        def.recorder = player == 0 ? recorder : nullptr;
        ASSERT_OK(fxs_create_timeline(peers[player].world.get(), &peers[player].game, &def, &timelines[player]));
    }
    int repeated = 0;
    fxs_progress progress;
    for (int frame = 1; frame <= 40; ++frame) {
        for (const int32_t player : {0, 1}) {
            const auto push = static_cast<int8_t>(frame % 5 + player);
            fxs_bool is_taken = 0;
            ASSERT_OK(fxs_timeline_add_local_input(timelines[player], player, &push, 1, &is_taken));
            ASSERT_OK(fxs_timeline_advance(timelines[player], &progress));
            repeated += progress.repeated;
        }
        for (int32_t player = 0; player < 2 && frame % 4 == 0; ++player) {
            std::array<char, 200> packet;
            size_t size = 0;
            ASSERT_OK(fxs_timeline_write_packet(timelines[player], 1 - player, packet.data(), packet.size(), &size));
            ASSERT_OK(fxs_timeline_read_packet(timelines[1 - player], packet.data(), size));
        }
    }
    for (fxs_timeline* timeline : timelines) EXPECT_OK(fxs_timeline_settle(timeline, &progress));
    EXPECT_GT(repeated, 20);
    EXPECT_EQ(peers[0].score, 200);
    EXPECT_OK(fxs_compare_worlds(peers[0].world.get(), peers[1].world.get()));

    fxs_byte_span bytes;
    ASSERT_OK(fxs_timeline_store_confirmed(timelines[1], &bytes));
    CPeer late;
    EXPECT_REFUSED(fxs_compare_worlds(late.world.get(), peers[1].world.get()), FXS_DESYNC, "score");
    EXPECT_EQ(fxs_load_snapshot(late.world.get(), bytes.items, bytes.count - 1), FXS_DAMAGED);
    ASSERT_OK(fxs_load_snapshot(late.world.get(), bytes.items, bytes.count));
    EXPECT_EQ(late.score, 200);

    ASSERT_OK(fxs_recorder_finish(recorder));
    ASSERT_OK(fxs_recorder_take_bytes(recorder, &bytes));
    fxs_replay* replay = nullptr;
    ASSERT_OK(fxs_create_replay(bytes.items, bytes.count, 0, &replay));
    for (fxs_timeline* timeline : timelines) fxs_destroy_timeline(timeline);
    fxs_destroy_recorder(recorder);
    fxs_replay_info info;
    fxs_text first_name;
    const fxs_world* played = nullptr;
    ASSERT_OK(fxs_get_replay_info(replay, &info));
    ASSERT_OK(fxs_replay_body_name(replay, 0, &first_name));
    EXPECT_EQ(std::tuple(view(info.labels.title), view(first_name), info.last_tick), std::tuple("Duel", "left", 40U));
    ASSERT_OK(fxs_replay_world(replay, &played));
    EXPECT_OK(fxs_replay_verify(replay));
    EXPECT_OK(fxs_replay_seek(replay, 40));
    EXPECT_EQ(hash_of(played), hash_of(late.world.get()));
    fxs_destroy_replay(replay);
}

TEST(CRollback, TheSyncTestNamesStateOutsideTheWorld) {
    CPeer peer;
    fxs_sync_test* test = nullptr;
    ASSERT_OK(fxs_create_sync_test(peer.world.get(), &peer.game, 3, &test));
    for (int tick = 0; tick < 5; ++tick) EXPECT_OK(fxs_sync_test_advance(test, nullptr));
    peer.leak_step = 1;
    EXPECT_REFUSED(fxs_sync_test_advance(test, nullptr), FXS_DESYNC, "body 0, user");
    fxs_destroy_sync_test(test);
}

TEST(CFrames, DrawBetweenTicks) {
    const OwnedWorld world = make_c_world();
    const fxs_body_id ball = add_ball(world.get(), 0, 0);
    fxs_set_velocity(world.get(), ball, xy(60, 0));
    fxs_interpolator* interpolator = nullptr;
    ASSERT_OK(fxs_create_interpolator(&interpolator));
    fxs_clock clock = fxs_make_clock(60, 0);
    int32_t ticks = 0;
    EXPECT_OK(fxs_clock_advance(&clock, 37'500'000, &ticks));
    for (; ticks > 0; --ticks) fxs_interpolator_remember(interpolator, world.get()), fxs_step(world.get());
    fxs_fixed blend = 0;
    fxs_pose pose;
    EXPECT_OK(fxs_clock_blend(&clock, &blend));
    EXPECT_OK(fxs_get_pose(interpolator, world.get(), ball, blend, &pose));
    EXPECT_EQ(pose.position, xy(1.25, 0));
    fxs_destroy_interpolator(interpolator);
}

}  // namespace
}  // namespace fixstep::testing
