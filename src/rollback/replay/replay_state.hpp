#pragma once

#include <vector>

#include <fixstep/baked.hpp>

#include "rollback/replay/records.hpp"

namespace fixstep {

/// Whether the status leaves a world that can be looked at and played on.
inline bool can_go_on(const Status& status) { return status || status.error() == Error::desync; }

class Replay::State {
public:
    State(Bytes file, const ReplayDef& def);

    Status status;
    replay::Contents contents;
    World world{{.max_bodies = 1}};
    BakedLevel level;
    uint32_t tick = 0;

    [[nodiscard]] const ReplayInfo& info() const { return contents.start.info; }
    /// Of a tick that it holds.
    [[nodiscard]] replay::TickRecord record(uint32_t of_tick) const;
    [[nodiscard]] uint64_t hash(uint32_t of_tick) const;
    /// Whether a tick is one from the first to `last`.
    [[nodiscard]] Status check_tick(uint32_t wanted, int64_t last) const;

    /// Makes a tick's calls up to its first step, and then the rest.
    Status begin_tick();
    Status finish_tick();
    Status step();
    Status seek(uint32_t to_tick);
    Status go_to(const replay::KeyFrame& key_frame);
    Status verify();

private:
    Status make_world(Bytes snapshot);
    Status set_level(Bytes baked);
    Status load(const replay::KeyFrame& key_frame);
    Status play_calls(bool stops_at_step);
    Status check_hash();

    ReplayDef def_;
    size_t world_size_ = 0;
    std::vector<std::vector<std::byte>> regions_;
    Bytes level_bytes_;
    ByteReader calls_{{}};
    bool is_as_recorded_ = false;
};

}  // namespace fixstep
