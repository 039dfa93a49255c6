#include "rollback/timeline/input_log.hpp"

#include <bit>
#include <utility>

namespace fixstep {

InputLog::InputLog(const TimelineDef& def, int64_t start)
    : start_(start),
      confirmed_(start),
      history_(def.history),
      input_size_(static_cast<size_t>(def.input_size)),
      stays_(static_cast<size_t>(def.players)),
      given_(static_cast<size_t>(2 * def.history)),
      bytes_(given_.size() * stays_.size() * input_size_) {
    for (size_t player = 0; player < stays_.size(); ++player) {
        if (((def.absent >> player) & 1) == 0) stays_[player].joins = start;
    }
}

Status InputLog::check_held(int64_t tick) const {
    if (tick < oldest()) return {Error::too_old, "tick {} is older than the timeline's history", tick};
    if (tick >= limit()) return {Error::out_of_range, "tick {} is further ahead than the timeline's history", tick};
    return {};
}

void InputLog::set_stay(int32_t player, Stay stay) {
    stays_[static_cast<size_t>(player)] = stay;
    for (int64_t tick = confirmed_; tick < limit(); ++tick) {
        if (!stay.covers(tick)) given_[place_of(tick)] &= ~(uint32_t{1} << player);
    }
}

uint32_t InputLog::absent_at(int64_t tick) const {
    uint32_t absent = 0;
    for (int32_t player = 0; player < players(); ++player)
        absent |= stay(player).covers(tick) ? 0 : uint32_t{1} << player;
    return absent;
}

bool InputLog::is_complete(int64_t tick) const {
    return std::popcount(given_[place_of(tick)] | absent_at(tick)) == players();
}

int64_t InputLog::end_of(int32_t player) const {
    int64_t tick = stay(player).joins == no_tick ? confirmed_ : std::max(confirmed_, stay(player).joins);
    while (tick < limit() && has(player, tick)) ++tick;
    return tick;
}

Bytes InputLog::input(int32_t player, int64_t tick) const {
    return Bytes(bytes_).subspan(offset_of(player, tick), input_size_);
}

bool InputLog::contradicts(int32_t player, int64_t tick, Bytes other) const {
    return has(player, tick) && !std::ranges::equal(input(player, tick), other);
}

bool InputLog::set(int32_t player, int64_t tick, Bytes given) {
    given_[place_of(tick)] |= uint32_t{1} << player;
    bool differs = false;
    for (size_t index = 0; std::byte & byte : bytes_for(player, tick)) {
        const std::byte value = given.empty() ? std::byte{} : given[index++];
        differs |= std::exchange(byte, value) != value;
    }
    return differs;
}

Inputs InputLog::prepare(int64_t tick, Game& game) {
    for (int32_t player = 0; player < players(); ++player) {
        if (has(player, tick)) continue;
        const std::span<std::byte> guess = bytes_for(player, tick);
        std::ranges::fill(guess, std::byte{});
        if (!stay(player).covers(tick)) continue;
        if (tick > start_) std::ranges::copy(input(player, tick - 1), guess.begin());
        game.predict(player, static_cast<uint32_t>(tick), guess);
    }
    return {Bytes(bytes_).subspan(offset_of(0, tick), stays_.size() * input_size_), players(), absent_at(tick)};
}

void InputLog::confirm_tick() { given_[place_of(confirmed_++ + history_)] = 0; }

}  // namespace fixstep
