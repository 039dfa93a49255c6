// Recording and playing replays.

#include "capi/rollback/mirrors.hpp"

namespace fixstep::capi {

static Status start_recorder(fxs_recorder* made, World& world, const RecorderDef& def) {
    return Handle<fxs_recorder>::place(made).emplace(world, def).status();
}

struct OwnedReplay {
    OwnedReplay(std::span<const std::byte> given, const ReplayDef& def)
        : bytes(given.begin(), given.end()), replay(bytes, def) {}

    std::vector<std::byte> bytes;
    Replay replay;
    fxs_world world{const_cast<World*>(&replay.world()), nullptr};  ///< It is given out only as constant.
};
using OwnedReplayHandle = LateHandle<fxs_replay, OwnedReplay>;

static Status open_replay(fxs_replay* made, std::span<const std::byte> bytes, size_t max_memory) {
    const ReplayDef def = max_memory == 0 ? ReplayDef{} : ReplayDef{.max_memory = max_memory};
    return OwnedReplayHandle::place(made).emplace(bytes, def).replay.status();
}

static std::string_view body_name(const Replay& replay, uint32_t slot) {
    const std::vector<std::string>& names = replay.info().labels.body_names;
    return slot < names.size() ? names[slot] : std::string_view();
}

template <>
struct Handle<fxs_replay> : OwnedReplayHandle {
    static Replay& object(fxs_replay* handle) { return place(handle)->replay; }
};

extern "C" {

fxs_recorder_def fxs_default_recorder_def() { return to_c(RecorderDef{}); }
fxs_status fxs_create_recorder(fxs_world* world, const fxs_recorder_def* def, fxs_recorder** recorder) {
    return Handle<fxs_recorder>::create("recorder", recorder, [&](fxs_recorder* made) {
        return FXS_DO(&start_recorder, made, world, or_default(def));
    });
}
void fxs_destroy_recorder(fxs_recorder* recorder) { Handle<fxs_recorder>::destroy(recorder); }

fxs_status fxs_recorder_end_tick(fxs_recorder* recorder, const fxs_inputs* inputs) {
    return FXS_DO(&Recorder::end_tick, recorder, or_default(inputs));
}
fxs_status fxs_recorder_finish(fxs_recorder* recorder) { return FXS_DO(&Recorder::finish, recorder); }
fxs_status fxs_recorder_take_bytes(fxs_recorder* recorder, fxs_byte_span* bytes) {
    return FXS_ASK(bytes, &Recorder::take_bytes, recorder);
}

fxs_status fxs_create_replay(const void* bytes, size_t size, size_t max_memory, fxs_replay** replay) {
    return Handle<fxs_replay>::create(
        "replay", replay, [&](fxs_replay* made) { return FXS_DO(&open_replay, made, array(bytes, size), max_memory); });
}
void fxs_destroy_replay(fxs_replay* replay) { Handle<fxs_replay>::destroy(replay); }

fxs_status fxs_get_replay_info(const fxs_replay* replay, fxs_replay_info* info) {
    return FXS_ASK(info, &Replay::info, replay);
}
fxs_status fxs_replay_body_name(const fxs_replay* replay, uint32_t slot, fxs_text* name) {
    return FXS_ASK(name, &body_name, replay, slot);
}
fxs_status fxs_replay_tick(const fxs_replay* replay, uint32_t* tick) { return FXS_ASK(tick, &Replay::tick, replay); }
fxs_status fxs_replay_world(const fxs_replay* replay, const fxs_world** world) {
    FXS_REQUIRE(replay, world);
    *world = &OwnedReplayHandle::object(const_cast<fxs_replay*>(replay)).world;
    return FXS_OK;
}
fxs_status fxs_replay_region(const fxs_replay* replay, const char* name, fxs_byte_span* bytes) {
    return FXS_ASK(bytes, &Replay::region, replay, name);
}

fxs_status fxs_replay_step(fxs_replay* replay) { return FXS_DO(&Replay::step, replay); }
fxs_status fxs_replay_seek(fxs_replay* replay, uint32_t tick) { return FXS_DO(&Replay::seek, replay, tick); }
fxs_status fxs_replay_verify(fxs_replay* replay) { return FXS_DO(&Replay::verify, replay); }
fxs_status fxs_replay_hash(const fxs_replay* replay, uint32_t tick, uint64_t* hash) {
    return FXS_ASK(hash, &Replay::hash, replay, tick);
}
fxs_status fxs_replay_inputs(const fxs_replay* replay, uint32_t tick, fxs_inputs* inputs) {
    return FXS_ASK(inputs, &Replay::inputs, replay, tick);
}

fxs_status fxs_compare_replays(fxs_replay* first, fxs_replay* second) {
    FXS_REQUIRE(first, second);
    const auto difference = first_difference(object_of(first), object_of(second));
    return difference.ok() ? report(*difference) : fail(difference.status());
}

}  // extern "C"

}  // namespace fixstep::capi
