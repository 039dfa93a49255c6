// Timelines and sync tests, which run the game's rules.

#include "capi/rollback/mirrors.hpp"

namespace fixstep::capi {

/// A runner, with the rules that it runs.
template <class Runner>
class Played final : public Game {
public:
    template <class Setting>
    Played(fxs_world* world, const fxs_game& game, const Setting& setting)
        : world_(world), game_(game), runner_(*world->object, *this, setting) {}

    void play_tick(World& /*world*/, const Inputs& inputs) override {
        const fxs_inputs given = to_c(inputs);
        game_.play_tick(game_.context, world_, &given);
    }
    void predict(int32_t player, uint32_t tick, std::span<std::byte> input) override {
        if (game_.predict != nullptr) game_.predict(game_.context, player, tick, input.data(), input.size());
    }

    Runner& runner() { return runner_; }
    std::vector<std::byte>& stored() { return stored_; }

private:
    fxs_world* world_;
    fxs_game game_;
    Runner runner_;
    std::vector<std::byte> stored_;
};

template <class C, class Runner>
struct PlayedHandle : LateHandle<C, Played<Runner>> {
    static Runner& object(C* handle) { return PlayedHandle::place(handle)->runner(); }
};

static Status start_timeline(fxs_timeline* made, fxs_world* world, const fxs_game* game, const TimelineDef& def) {
    return PlayedHandle<fxs_timeline, Timeline>::place(made).emplace(world, *game, def).runner().status();
}

static fxs_status check_game(const fxs_world* world, const fxs_game* game) {
    FXS_REQUIRE(world, game, game->play_tick);
    return FXS_OK;
}

template <>
struct Handle<fxs_timeline> : PlayedHandle<fxs_timeline, Timeline> {};
template <>
struct Handle<fxs_sync_test> : PlayedHandle<fxs_sync_test, SyncTest> {};

extern "C" {

fxs_status fxs_create_sync_test(fxs_world* world, const fxs_game* game, int32_t depth, fxs_sync_test** test) {
    return Handle<fxs_sync_test>::create("test", test, [&](fxs_sync_test* made) {
        if (const fxs_status status = check_game(world, game); status != FXS_OK) return status;
        if (depth < 1 || depth > deepest_sync_test)
            return refuse("depth", "is {}, and must be 1 to 1000", depth, Error::out_of_range);
        Handle<fxs_sync_test>::place(made).emplace(world, *game, depth);
        return success;
    });
}
void fxs_destroy_sync_test(fxs_sync_test* test) { Handle<fxs_sync_test>::destroy(test); }

fxs_status fxs_sync_test_advance(fxs_sync_test* test, const fxs_inputs* inputs) {
    const fxs_status status = FXS_DO(&SyncTest::advance, test, or_default(inputs));
    if (status != FXS_DESYNC) return status;
    const std::optional<Difference>& difference = Handle<fxs_sync_test>::object(test).difference();
    return difference ? report(difference) : status;
}

fxs_timeline_def fxs_default_timeline_def() { return to_c(TimelineDef{}); }
fxs_status fxs_create_timeline(fxs_world* world, const fxs_game* game, const fxs_timeline_def* def,
                               fxs_timeline** timeline) {
    return Handle<fxs_timeline>::create("timeline", timeline, [&](fxs_timeline* made) {
        const fxs_status status = check_game(world, game);
        return status != FXS_OK ? status : FXS_DO(&start_timeline, made, world, game, def);
    });
}
void fxs_destroy_timeline(fxs_timeline* timeline) { Handle<fxs_timeline>::destroy(timeline); }

fxs_status fxs_timeline_add_local_input(fxs_timeline* timeline, int32_t player, const void* input, size_t size,
                                        fxs_bool* is_taken) {
    return FXS_ASK(is_taken, (overload<int32_t, std::span<const std::byte>>(&Timeline::add_local_input)), timeline,
                   player, array(input, size));
}
fxs_status fxs_timeline_advance(fxs_timeline* timeline, fxs_progress* progress) {
    return FXS_ASK(progress, &Timeline::advance, timeline);
}
fxs_status fxs_timeline_settle(fxs_timeline* timeline, fxs_progress* progress) {
    return FXS_ASK(progress, &Timeline::settle, timeline);
}

fxs_status fxs_timeline_events(const fxs_timeline* timeline, fxs_timeline_event* events, size_t capacity,
                               size_t* count) {
    FXS_REQUIRE(timeline);
    return copy_list(object_of(timeline).events(), "events", events, capacity, count);
}
fxs_status fxs_timeline_made_bodies(const fxs_timeline* timeline, fxs_body_id* bodies, size_t capacity, size_t* count) {
    FXS_REQUIRE(timeline);
    return copy_list(object_of(timeline).made_bodies(), "bodies", bodies, capacity, count);
}
fxs_status fxs_timeline_removed_bodies(const fxs_timeline* timeline, fxs_body_id* bodies, size_t capacity,
                                       size_t* count) {
    FXS_REQUIRE(timeline);
    return copy_list(object_of(timeline).removed_bodies(), "bodies", bodies, capacity, count);
}

fxs_status fxs_timeline_tick(const fxs_timeline* timeline, uint32_t* tick) {
    return FXS_ASK(tick, &Timeline::tick, timeline);
}
fxs_status fxs_timeline_confirmed_tick(const fxs_timeline* timeline, uint32_t* tick) {
    return FXS_ASK(tick, &Timeline::confirmed_tick, timeline);
}
fxs_status fxs_timeline_lead(const fxs_timeline* timeline, int32_t peer, int32_t* ticks) {
    return FXS_ASK(ticks, &Timeline::lead, timeline, peer);
}
fxs_status fxs_timeline_desync(const fxs_timeline* timeline, fxs_optional_desync* desync) {
    return FXS_ASK(desync, &Timeline::desync, timeline);
}

fxs_status fxs_timeline_write_packet(const fxs_timeline* timeline, int32_t peer, void* buffer, size_t capacity,
                                     size_t* size) {
    return FXS_ASK(size, &Timeline::write_packet, timeline, peer, array(buffer, capacity));
}
fxs_status fxs_timeline_read_packet(fxs_timeline* timeline, const void* packet, size_t size) {
    return FXS_DO(&Timeline::read_packet, timeline, array(packet, size));
}

fxs_status fxs_timeline_add_input(fxs_timeline* timeline, int32_t player, uint32_t tick, const void* input,
                                  size_t size) {
    return FXS_DO(&Timeline::add_input, timeline, player, tick, array(input, size));
}
fxs_status fxs_timeline_input_end(const fxs_timeline* timeline, int32_t player, uint32_t* tick) {
    return FXS_ASK(tick, &Timeline::input_end, timeline, player);
}
fxs_status fxs_timeline_input(const fxs_timeline* timeline, int32_t player, uint32_t tick, fxs_byte_span* input) {
    return FXS_ASK(input, &Timeline::input, timeline, player, tick);
}
fxs_status fxs_timeline_hash(const fxs_timeline* timeline, uint32_t tick, uint64_t* hash) {
    return FXS_ASK(hash, &Timeline::hash, timeline, tick);
}
fxs_status fxs_timeline_add_hash(fxs_timeline* timeline, int32_t peer, uint32_t tick, uint64_t hash) {
    return FXS_DO(&Timeline::add_hash, timeline, peer, tick, hash);
}

fxs_status fxs_timeline_join_player(fxs_timeline* timeline, int32_t player, uint32_t tick) {
    return FXS_DO(&Timeline::join_player, timeline, player, tick);
}
fxs_status fxs_timeline_drop_player(fxs_timeline* timeline, int32_t player, uint32_t tick) {
    return FXS_DO(&Timeline::drop_player, timeline, player, tick);
}
fxs_status fxs_timeline_store_confirmed(fxs_timeline* timeline, fxs_byte_span* stored) {
    FXS_REQUIRE(timeline, stored);
    Played<Timeline>& played = *Handle<fxs_timeline>::place(timeline);
    played.stored().clear();
    const Status status = played.runner().store_confirmed(played.stored());
    to_c(std::span<const std::byte>(played.stored()), *stored);
    return report(status);
}

}  // extern "C"

}  // namespace fixstep::capi
