#include "rollback/timeline/hash_log.hpp"

#include <utility>

namespace fixstep {

void HashLog::add_own(const InputLog& inputs, uint64_t hash) {
    const size_t place = inputs.place_of(inputs.confirmed());
    own_[place] = hash;
    for (size_t peer = 0; peer < desyncs_.size(); ++peer) {
        if (const std::optional<uint64_t> theirs = std::exchange(waiting(place, peer), {}))
            add(inputs, static_cast<int32_t>(peer), inputs.confirmed(), *theirs);
    }
}

void HashLog::add(const InputLog& inputs, int32_t peer, int64_t tick, uint64_t hash) {
    std::optional<Desync>& desync = desyncs_[static_cast<size_t>(peer)];
    if (tick > inputs.confirmed()) {
        waiting(inputs.place_of(tick), static_cast<size_t>(peer)) = hash;
    } else if (hash != own(inputs, tick) && (!desync || tick < desync->tick)) {
        desync = {peer, static_cast<uint32_t>(tick), own(inputs, tick), hash};
    }
}

void HashLog::forget(int32_t peer) {
    desyncs_[static_cast<size_t>(peer)].reset();
    for (size_t place = 0; place < own_.size(); ++place) waiting(place, static_cast<size_t>(peer)).reset();
}

std::optional<Desync> HashLog::desync(const InputLog& inputs) const {
    std::optional<Desync> earliest;
    for (const std::optional<Desync>& desync : desyncs_) {
        if (!desync || (earliest && earliest->tick <= desync->tick)) continue;
        const InputLog::Stay& stay = inputs.stay(desync->peer);
        if (stay.joins != no_tick && stay.leaves == no_tick) earliest = desync;
    }
    return earliest;
}

}  // namespace fixstep
