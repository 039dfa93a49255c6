#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include <fixstep/world.hpp>

namespace fixstep {

inline constexpr int32_t most_players = 32;
inline constexpr int32_t largest_input = 1024;

/// The bytes of a value, as an input.
template <class Input>
[[nodiscard]] std::span<const std::byte> input_bytes(const Input& input) {
    static_assert(std::has_unique_object_representations_v<Input>, "an input has no padding and no floats");
    return std::as_bytes(std::span(&input, 1));
}

/// Every player's input for one tick. It is a view.
struct Inputs {
    std::span<const std::byte> bytes{};  ///< Player by player, the same number for each.
    int32_t players = 0;
    uint32_t absent = 0;  ///< A bit for each player who has not joined or was dropped. Such a one's input is zeros.

    [[nodiscard]] constexpr bool has(int32_t player) const {
        return player >= 0 && player < players && ((absent >> player) & 1) == 0;
    }

    /// Empty if there is no such player.
    [[nodiscard]] constexpr std::span<const std::byte> of(int32_t player) const {
        if (player < 0 || player >= players) return {};
        const size_t size = bytes.size() / static_cast<size_t>(players);
        return bytes.subspan(size * static_cast<size_t>(player), size);
    }

    template <class Input>
    [[nodiscard]] Input as(int32_t player) const {
        static_assert(std::is_trivially_copyable_v<Input>);
        Input input{};
        const std::span<const std::byte> own = of(player);
        if (!own.empty()) std::memcpy(static_cast<void*>(&input), own.data(), std::min(own.size(), sizeof(input)));
        return input;
    }
};

/// Whether the inputs are within the limits, and the same size for each player, and if not, why.
[[nodiscard]] constexpr Status check_inputs(const Inputs& inputs) {
    if (inputs.players < 0 || inputs.players > most_players)
        return {Error::out_of_range, "players is {}, and must be 0 to 32", inputs.players};
    const size_t each = inputs.of(0).size();
    if (each <= largest_input && each * static_cast<size_t>(inputs.players) == inputs.bytes.size()) return {};
    return {Error::invalid_argument, "the inputs have {} bytes, and must have the same for each player, up to 1024",
            static_cast<int64_t>(inputs.bytes.size())};
}

/// The rules of a game, for a `Timeline` or a `SyncTest` to run.
class Game {
public:
    virtual ~Game() = default;

    /// Makes one tick: whatever calls the inputs ask for, and one `world.step()`. A tick may be made many times, so
    /// this must depend on nothing but the inputs, the world and its regions, and change no other state of play.
    virtual void play_tick(World& world, const Inputs& inputs) = 0;

    /// Guesses an input that has not come. `input` holds the player's input on the tick before, which is the default.
    virtual void predict(int32_t /*player*/, uint32_t /*tick*/, std::span<std::byte> /*input*/) {}
};

}  // namespace fixstep
