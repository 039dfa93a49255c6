#pragma once

#include <fixstep/rollback.hpp>

#include "capi/mirrors.hpp"
#include "capi/owned_text.hpp"

namespace fixstep::capi {

/// For an object that is made by its constructor, and may fail in it.
template <class C, class Object>
struct LateHandle : DirectHandle<C, std::optional<Object>> {
    static std::optional<Object>& place(C* handle) { return DirectHandle<C, std::optional<Object>>::object(handle); }
    static Object& object(C* handle) { return *place(handle); }
};

template <>
struct Handle<fxs_recorder> : LateHandle<fxs_recorder, Recorder> {};

template <>
struct Mirror<Recorder*> {
    static fxs_status read(const char* /*name*/, fxs_recorder* c, Recorder*& cpp, Scratch& /*scratch*/) {
        cpp = c == nullptr ? nullptr : &Handle<fxs_recorder>::object(c);
        return FXS_OK;
    }
    static void write(const Recorder* /*cpp*/, fxs_recorder*& c) { c = nullptr; }
};

FXS_MIRROR(fxs_snapshot_info, SnapshotInfo, version, revision, tick, level, size, def);
FXS_MIRROR(fxs_inputs, Inputs, bytes, players, absent);
FXS_MIRROR(fxs_replay_labels, ReplayLabels, title, body_names, notes);
FXS_MIRROR(fxs_recorder_def, RecorderDef, key_frame_interval, labels);
FXS_MIRROR(fxs_replay_info, ReplayInfo, version, revision, first_tick, last_tick, is_whole, labels);
// NOLINTNEXTLINE(*-sizeof-expression): one field is a pointer
FXS_MIRROR(fxs_timeline_def, TimelineDef, players, input_size, local_player, input_delay, prediction_window, history,
           absent, match, recorder);
FXS_MIRROR(fxs_progress, Advance, stalled, repeated);
FXS_ENUM(EventStage, (happened, FXS_STAGE_HAPPENED), (confirmed, FXS_STAGE_CONFIRMED),
         (cancelled, FXS_STAGE_CANCELLED));
FXS_MIRROR(fxs_timeline_event, TimelineEvent, serial, tick, stage, event);
FXS_TWIN(fxs_desync, Desync, peer, tick, own_hash, peer_hash);
FXS_OPAQUE_TWIN(fxs_clock, FixedClock);
FXS_TWIN(fxs_pose, Pose, id, position, heading);

inline fxs_status report(const std::optional<Difference>& difference) {
    return difference ? fail(Error::desync, difference->message()) : success;
}

}  // namespace fixstep::capi
