#pragma once

#include <array>
#include <optional>
#include <vector>

#include "rollback/timeline/event_ledger.hpp"
#include "rollback/timeline/hash_log.hpp"
#include "rollback/timeline/roll_call.hpp"

namespace fixstep {

class Timeline::State {
public:
    /// What another peer's packets have said.
    struct Peer {
        int64_t tick = 0;
        std::optional<int32_t> lead;                   ///< Its tick less the last that it had heard of from here.
        std::array<int64_t, most_players> input_ends;  ///< For each player.
    };

    State(World& world, Game& game, const TimelineDef& settings);

    TimelineDef def;
    Status status;
    int64_t tick;
    InputLog inputs;
    HashLog hashes;
    EventLedger events;
    RollCall roll_call;
    std::vector<std::optional<Peer>> peers;

    [[nodiscard]] Status check_player(int32_t player) const;
    /// The log holds the tick, and the player takes part in it.
    void take_input(int32_t player, int64_t of_tick, Bytes input);
    void set_stay(int32_t player, InputLog::Stay stay, int64_t from);

    Result<Advance> advance(bool makes_new_tick);
    Status store_confirmed(std::vector<std::byte>& stored);

private:
    Snapshot& snapshot_of(int64_t of_tick) { return snapshots_[static_cast<size_t>(of_tick % std::ssize(snapshots_))]; }
    void confirm_ticks();
    void roll_back();
    void play(bool is_saved);

    World& world_;
    Game& game_;
    int64_t first_wrong_ = no_tick;    ///< The earliest tick that was made with other inputs than it has now.
    std::vector<Snapshot> snapshots_;  ///< Of the start of each tick that is not confirmed.
};

}  // namespace fixstep
