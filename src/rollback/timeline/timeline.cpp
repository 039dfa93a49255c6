// The public calls of `Timeline`, but for packets.

#include "rollback/timeline/timeline_state.hpp"

namespace fixstep {
namespace {

Status check_input_size(const TimelineDef& def, Bytes input) {
    if (std::ssize(input) == def.input_size) return {};
    return {Error::invalid_argument, "the input has {} bytes, which is not input_size", std::ssize(input)};
}

Status check_unconfirmed(const InputLog& inputs, uint32_t tick) {
    return tick >= inputs.confirmed() ? Status() : Status(Error::too_old, "tick {} is confirmed already", tick);
}

}  // namespace

Timeline::Timeline(World& world, Game& game, const TimelineDef& def)
    : state_(std::make_unique<State>(world, game, def)) {}
Timeline::Timeline(Timeline&& other) noexcept = default;
Timeline& Timeline::operator=(Timeline&& other) noexcept = default;
Timeline::~Timeline() = default;

Status Timeline::status() const { return state_->status; }
Result<Advance> Timeline::advance() { return state_->advance(true); }
Result<Advance> Timeline::settle() { return state_->advance(false); }
std::span<const TimelineEvent> Timeline::events() const { return state_->events.news; }
std::span<const BodyId> Timeline::made_bodies() const { return state_->roll_call.made; }
std::span<const BodyId> Timeline::removed_bodies() const { return state_->roll_call.removed; }
uint32_t Timeline::tick() const { return static_cast<uint32_t>(state_->tick); }
uint32_t Timeline::confirmed_tick() const { return static_cast<uint32_t>(state_->inputs.confirmed()); }
std::optional<Desync> Timeline::desync() const { return state_->hashes.desync(state_->inputs); }
Status Timeline::store_confirmed(std::vector<std::byte>& stored) { return state_->store_confirmed(stored); }

Result<bool> Timeline::add_local_input(std::span<const std::byte> input) {
    return add_local_input(state_->def.local_player, input);
}

Result<bool> Timeline::add_local_input(int32_t player, std::span<const std::byte> input) {
    State& self = *state_;
    for (const Status& status : {self.check_player(player), check_input_size(self.def, input)}) {
        if (!status) return status;
    }
    const int64_t due = self.tick + self.def.input_delay;
    const InputLog::Stay stay = self.inputs.stay(player);
    for (int64_t tick = self.inputs.end_of(player); tick < due && stay.covers(tick); ++tick)
        self.take_input(player, tick, {});
    if (!stay.covers(due) || self.inputs.has(player, due)) return false;
    self.take_input(player, due, input);
    return true;
}

Status Timeline::add_input(int32_t player, uint32_t tick, std::span<const std::byte> input) {
    State& self = *state_;
    for (const Status& status :
         {self.check_player(player), check_input_size(self.def, input), self.inputs.check_held(tick)}) {
        if (!status) return status;
    }
    if (!self.inputs.stay(player).covers(tick))
        return {Error::invalid_argument, "the player does not take part in tick {}", tick};
    if (self.inputs.contradicts(player, tick, input))
        return {Error::mismatch, "the player has another input for tick {} already", tick};
    self.take_input(player, tick, input);
    return {};
}

Result<uint32_t> Timeline::input_end(int32_t player) const {
    if (const Status status = state_->check_player(player); !status) return status;
    return static_cast<uint32_t>(state_->inputs.end_of(player));
}

Result<std::span<const std::byte>> Timeline::input(int32_t player, uint32_t tick) const {
    const InputLog& inputs = state_->inputs;
    for (const Status& status : {state_->check_player(player), inputs.check_held(tick)}) {
        if (!status) return status;
    }
    if (!inputs.has(player, tick)) return Status(Error::out_of_range, "the player has no input for tick {}", tick);
    return inputs.input(player, tick);
}

Result<uint64_t> Timeline::hash(uint32_t tick) const {
    const InputLog& inputs = state_->inputs;
    if (!status()) return status();
    if (tick > inputs.confirmed()) return Status(Error::out_of_range, "tick {} is not confirmed yet", tick);
    if (const Status held = inputs.check_held(tick); !held) return held;
    return state_->hashes.own(inputs, tick);
}

Status Timeline::add_hash(int32_t peer, uint32_t tick, uint64_t hash) {
    for (const Status& status : {state_->check_player(peer), state_->inputs.check_held(tick)}) {
        if (!status) return status;
    }
    state_->hashes.add(state_->inputs, peer, tick, hash);
    return {};
}

Result<int32_t> Timeline::lead(int32_t peer) const {
    const State& self = *state_;
    if (const Status status = self.check_player(peer); !status) return status;
    const std::optional<State::Peer>& heard = self.peers[static_cast<size_t>(peer)];
    if (peer == self.def.local_player) return 0;
    if (!heard) return saturate(self.tick + self.def.input_delay - self.inputs.end_of(peer));
    // Each sees the other as it was one trip ago, and that cancels out.
    return saturate(heard->lead ? (self.tick - heard->tick - *heard->lead) / 2 : self.tick - heard->tick);
}

Status Timeline::join_player(int32_t player, uint32_t tick) {
    State& self = *state_;
    if (const Status status = self.check_player(player); !status) return status;
    const InputLog::Stay stay = self.inputs.stay(player);
    if (stay.joins == tick && stay.leaves == no_tick) return {};
    if (stay.joins != no_tick && stay.leaves > self.inputs.confirmed())
        return {Error::invalid_argument, "player {} has joined already, and is not gone by the confirmed tick", player};
    if (const Status status = check_unconfirmed(self.inputs, tick); !status) return status;
    self.set_stay(player, {tick}, tick);
    if (stay.joins != no_tick) self.peers[static_cast<size_t>(player)].reset();
    self.hashes.forget(player);
    return {};
}

Status Timeline::drop_player(int32_t player, uint32_t tick) {
    State& self = *state_;
    if (const Status status = self.check_player(player); !status) return status;
    const InputLog::Stay stay = self.inputs.stay(player);
    if (stay.leaves == tick) return {};
    if (stay.joins == no_tick || stay.leaves != no_tick)
        return {Error::invalid_argument, "player {} has not joined, or was dropped at another tick", player};
    if (const Status status = check_unconfirmed(self.inputs, tick); !status) return status;
    self.set_stay(player, {stay.joins, tick}, tick);
    return {};
}

}  // namespace fixstep
