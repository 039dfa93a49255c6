#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <fixstep/rollback/timeline.hpp>

#include "base/bytes.hpp"

namespace fixstep {

/// Later than any tick.
inline constexpr int64_t no_tick = INT64_MAX;

/// Every player's inputs and guesses, from `history` ticks before the confirmed one to as many after it.
class InputLog {
public:
    InputLog() = default;
    InputLog(const TimelineDef& def, int64_t start);

    [[nodiscard]] int64_t start() const { return start_; }
    [[nodiscard]] int64_t confirmed() const { return confirmed_; }
    /// It holds the ticks from `oldest` to below `limit`.
    [[nodiscard]] int64_t oldest() const { return std::max(start_, confirmed_ - history_); }
    [[nodiscard]] int64_t limit() const { return confirmed_ + history_; }
    [[nodiscard]] Status check_held(int64_t tick) const;
    /// A tick's place among all those that it holds.
    [[nodiscard]] size_t place_of(int64_t tick) const { return static_cast<size_t>(tick % (2 * history_)); }

    /// A player takes part from `joins` to below `leaves`.
    struct Stay {
        int64_t joins = no_tick;
        int64_t leaves = no_tick;

        [[nodiscard]] bool covers(int64_t tick) const { return tick >= joins && tick < leaves; }
    };
    [[nodiscard]] const Stay& stay(int32_t player) const { return stays_[static_cast<size_t>(player)]; }
    /// The stay changes only from the confirmed tick on.
    void set_stay(int32_t player, Stay stay);

    [[nodiscard]] bool has(int32_t player, int64_t tick) const { return ((given_[place_of(tick)] >> player) & 1) != 0; }
    [[nodiscard]] bool is_complete(int64_t tick) const;
    [[nodiscard]] int64_t end_of(int32_t player) const;
    [[nodiscard]] Bytes input(int32_t player, int64_t tick) const;
    /// Whether the player has another input for that tick.
    [[nodiscard]] bool contradicts(int32_t player, int64_t tick, Bytes other) const;

    /// Returns whether it differs from the guess that stood there. With no bytes, it is zeros.
    bool set(int32_t player, int64_t tick, Bytes given);
    /// Guesses what is missing. The tick before has been through this.
    Inputs prepare(int64_t tick, Game& game);
    void confirm_tick();

private:
    [[nodiscard]] size_t offset_of(int32_t player, int64_t tick) const {
        return (place_of(tick) * stays_.size() + static_cast<size_t>(player)) * input_size_;
    }
    [[nodiscard]] std::span<std::byte> bytes_for(int32_t player, int64_t tick) {
        return std::span(bytes_).subspan(offset_of(player, tick), input_size_);
    }
    [[nodiscard]] int32_t players() const { return static_cast<int32_t>(stays_.size()); }
    [[nodiscard]] uint32_t absent_at(int64_t tick) const;

    int64_t start_ = 0;
    int64_t confirmed_ = 0;
    int64_t history_ = 1;
    size_t input_size_ = 0;
    std::vector<Stay> stays_;
    std::vector<uint32_t> given_;  ///< For each tick, a bit for each player.
    std::vector<std::byte> bytes_;
};

}  // namespace fixstep
