// Making, confirming and taking back ticks.

#include "rollback/timeline/timeline_state.hpp"

#include <fixstep/rollback/recorder.hpp>
#include <fixstep/rollback/stored.hpp>

#include "rollback/tick_keeper.hpp"
#include "rollback/unheard.hpp"
#include "world/snapshot.hpp"

namespace fixstep {
namespace {

Status check_timeline(const TimelineDef& def) {
    struct Range {
        int64_t value;
        int64_t least;
        int64_t most;
        const char* cause;
    };
    for (const auto& [value, least, most, cause] : {
             Range{def.players, 1, most_players, "players is {}, and must be 1 to 32"},
             Range{def.input_size, 1, largest_input, "input_size is {}, and must be 1 to 1024"},
             Range{def.local_player, 0, int64_t{def.players} - 1,
                   "local_player is {}, and must be from 0 to below players"},
             Range{def.input_delay, 0, 1000, "input_delay is {}, and must be 0 to 1000"},
             Range{def.prediction_window, 0, 1000, "prediction_window is {}, and must be 0 to 1000"},
             Range{
                 def.history, int64_t{def.input_delay} + def.prediction_window + 1, 65536,
                 "history is {}, and must be more than input_delay and prediction_window together, and at most 65536"},
         }) {
        if (value < least || value > most) return {Error::out_of_range, cause, value};
    }
    const int64_t bytes = int64_t{def.history} * def.players * def.input_size;
    if (bytes <= 1 << 27) return {};
    return {Error::out_of_range, "history, players and input_size come to {} bytes, and the most is 134217728", bytes};
}

}  // namespace

Timeline::State::State(World& world, Game& game, const TimelineDef& settings)
    : def(settings), status(check_timeline(settings)), tick(world.tick()), world_(world), game_(game) {
    if (status) status = world.status();
    if (status && def.recorder != nullptr) status = def.recorder->keeper().start_holding(world);
    if (!status) return;
    inputs = InputLog(def, tick);
    hashes = HashLog(def);
    hashes.add_own(inputs, world.hash());
    snapshots_.resize(static_cast<size_t>(def.prediction_window) + 1);
    events = EventLedger(snapshots_.size());
    peers.resize(static_cast<size_t>(def.players));
}

Status Timeline::State::check_player(int32_t player) const {
    if (!status || (player >= 0 && player < def.players)) return status;
    return {Error::out_of_range, "there is no player {}: they count from 0 to below players", player};
}

void Timeline::State::take_input(int32_t player, int64_t of_tick, Bytes input) {
    if (inputs.has(player, of_tick)) return;
    if (inputs.set(player, of_tick, input) && of_tick < tick) first_wrong_ = std::min(first_wrong_, of_tick);
}

void Timeline::State::set_stay(int32_t player, InputLog::Stay stay, int64_t from) {
    inputs.set_stay(player, stay);
    if (from < tick) first_wrong_ = std::min(first_wrong_, from);
}

Result<Advance> Timeline::State::advance(bool makes_new_tick) {
    events.news.clear();
    roll_call.made.clear();
    roll_call.removed.clear();
    if (!status) return status;
    if (const std::optional<Desync> desync = hashes.desync(inputs))
        return Status(Error::desync, "a peer has another hash at tick {}", desync->tick);

    Advance done;
    confirm_ticks();
    if (first_wrong_ < tick) {
        done.repeated = static_cast<int32_t>(tick - first_wrong_);
        roll_back();
    }
    if (makes_new_tick && status) {
        const int64_t guessed = tick - inputs.confirmed();
        done.stalled = guessed >= def.prediction_window && (guessed > 0 || !inputs.is_complete(tick));
        if (!done.stalled) play(false);
    }
    return status ? Result<Advance>(done) : status;
}

void Timeline::State::confirm_ticks() {
    while (inputs.confirmed() < std::min(tick, first_wrong_) && inputs.is_complete(inputs.confirmed())) {
        events.confirm(inputs.confirmed());
        inputs.confirm_tick();
        const int64_t next = inputs.confirmed();
        hashes.add_own(inputs, next == tick ? world_.hash() : hash_of_snapshot(world_.engine(), snapshot_of(next)));
        if (def.recorder != nullptr) def.recorder->keeper().confirm_tick();
    }
}

void Timeline::State::roll_back() {
    const int64_t present = tick;
    roll_call.before(world_.engine().bodies);
    if (const Unheard unheard(world_); !world_.restore(snapshot_of(first_wrong_))) {
        status = {Error::mismatch, "the game set a level or added a region in a tick that was not confirmed"};
        return;
    }
    tick = std::exchange(first_wrong_, no_tick);
    if (def.recorder != nullptr) def.recorder->keeper().take_back(present - tick);
    for (bool is_saved = true; tick < present && status; is_saved = false) play(is_saved);
    roll_call.after(world_.engine().bodies);
}

void Timeline::State::play(bool is_saved) {
    const bool is_final = tick == inputs.confirmed() && inputs.is_complete(tick);
    if (!is_final && !is_saved) world_.save(snapshot_of(tick));
    const Inputs given = inputs.prepare(tick, game_);
    game_.play_tick(world_, given);
    if (world_.tick() != static_cast<uint32_t>(tick + 1)) {
        status = {Error::invalid_argument, "play_tick must step the world once, and did not in tick {}", tick};
        return;
    }
    events.note(tick, world_.events());
    if (def.recorder != nullptr) def.recorder->keeper().end_tick(given);
    ++tick;
    confirm_ticks();
}

Status Timeline::State::store_confirmed(std::vector<std::byte>& stored) {
    if (!status) return status;
    const Unheard unheard(world_);
    const bool goes_back = inputs.confirmed() < tick;
    if (goes_back) {
        world_.save(snapshot_of(tick));
        if (const Status restored = world_.restore(snapshot_of(inputs.confirmed())); !restored) return restored;
    }
    store_snapshot(world_, stored);
    return goes_back ? world_.restore(snapshot_of(tick)) : Status();
}

}  // namespace fixstep
