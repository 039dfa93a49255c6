#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rollback/timeline/input_log.hpp"

namespace fixstep {

/// The hashes of confirmed ticks, and the peers' hashes that wait for theirs. It holds the ticks that `inputs` does.
class HashLog {
public:
    HashLog() = default;
    explicit HashLog(const TimelineDef& def)
        : own_(static_cast<size_t>(2 * def.history)),
          waiting_(own_.size() * static_cast<size_t>(def.players)),
          desyncs_(static_cast<size_t>(def.players)) {}

    [[nodiscard]] uint64_t own(const InputLog& inputs, int64_t tick) const { return own_[inputs.place_of(tick)]; }
    /// Of the tick that has just become the confirmed one.
    void add_own(const InputLog& inputs, uint64_t hash);
    void add(const InputLog& inputs, int32_t peer, int64_t tick, uint64_t hash);
    void forget(int32_t peer);

    /// The earliest, among the peers that have joined and have not been dropped.
    [[nodiscard]] std::optional<Desync> desync(const InputLog& inputs) const;

private:
    [[nodiscard]] std::optional<uint64_t>& waiting(size_t place, size_t peer) {
        return waiting_[place * desyncs_.size() + peer];
    }

    std::vector<uint64_t> own_;
    std::vector<std::optional<uint64_t>> waiting_;
    std::vector<std::optional<Desync>> desyncs_;  ///< By peer.
};

}  // namespace fixstep
