#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <fixstep/rollback/game.hpp>

namespace fixstep {

class Recorder;

/// Peers must agree on `players`, `input_size`, `absent` and `match`. A peer goes by the number of its `local_player`.
struct TimelineDef {
    int32_t players = 2;     ///< 1 to 32, with those who join later or only watch.
    int32_t input_size = 4;  ///< 1 to 1,024 bytes for each player and tick.
    int32_t local_player = 0;
    /// Ticks from when a local input is added until it takes effect, up to 1,000.
    int32_t input_delay = 2;
    /// How many ticks may rest on guessed input, up to 1,000. At 0 this is plain lockstep.
    int32_t prediction_window = 8;
    /// How many confirmed ticks' inputs and hashes are kept, and how far past them input may come. More than the last
    /// two together, and up to 65,536.
    int32_t history = 256;
    uint32_t absent = 0;  ///< A bit for each player who is not there at the start.
    uint32_t match = 0;   ///< Any number. Packets that were written with another are refused.
    /// Gets each tick once it is confirmed. It must be of the same world, and outlive the timeline.
    Recorder* recorder = nullptr;
};

enum class EventStage : uint8_t {
    happened,   ///< Comes once for each event, however often its tick is made.
    confirmed,  ///< Then one of these two comes.
    cancelled,
};

/// An event is the same one after a rollback if its tick, type, body and `other` are. Its point and normal may differ.
struct TimelineEvent {
    uint64_t serial = 0;  ///< The same at each of its stages.
    uint32_t tick = 0;    ///< That raised it.
    EventStage stage = EventStage::happened;
    Event event{};
};

struct Advance {
    bool stalled = false;  ///< No new tick was made, as the window is full.
    int32_t repeated = 0;  ///< How many ticks were made again.
};

struct Desync {
    int32_t peer = 0;
    uint32_t tick = 0;
    uint64_t own_hash = 0;
    uint64_t peer_hash = 0;
};

/// Runs a game on inputs that come early, late or out of order, over any transport.
///
/// Tick t is the one that starts when `world.tick()` is t, and the hash of t is of the world at that moment.
class Timeline {
public:
    /// Starts from the world as it is. The world and the game must stay where they are, and from now on only
    /// `Game::play_tick` may change the world. If `def` is wrong, `status` says why and every call is refused.
    Timeline(World& world, Game& game, const TimelineDef& def = {});
    Timeline(Timeline&& other) noexcept;
    Timeline& operator=(Timeline&& other) noexcept;
    ~Timeline();

    [[nodiscard]] Status status() const;

    // Each frame

    /// The input for `tick() + input_delay`. Earlier ticks that have none get zeros. It returns false, and takes
    /// nothing, if that tick has one already, as happens during a stall, or the player is absent from it.
    Result<bool> add_local_input(std::span<const std::byte> input);
    /// The same for another player at this machine.
    Result<bool> add_local_input(int32_t player, std::span<const std::byte> input);

    /// Goes back and plays again if a guess was wrong, and then makes one new tick unless the window is full. While a
    /// peer's hash differs it does nothing, and gives `Error::desync`.
    Result<Advance> advance();
    /// The same without the new tick.
    Result<Advance> settle();

    /// These three are of the last `advance` or `settle`. The bodies are those that its rollback brought into the
    /// present or took from it. An id that now has another `user` is in both.
    [[nodiscard]] std::span<const TimelineEvent> events() const;
    [[nodiscard]] std::span<const BodyId> made_bodies() const;
    [[nodiscard]] std::span<const BodyId> removed_bodies() const;

    [[nodiscard]] uint32_t tick() const;
    /// No tick before this will be made again.
    [[nodiscard]] uint32_t confirmed_tick() const;
    /// How many ticks this peer runs ahead of another. The one that leads should slow down. Packets allow for the
    /// time that they take; without them it is judged from the inputs, and is too high by that time.
    [[nodiscard]] Result<int32_t> lead(int32_t peer) const;
    [[nodiscard]] std::optional<Desync> desync() const;

    // Packets, which may be lost, repeated or reordered

    /// Every input that the peer has not acknowledged, oldest first and as many as fit, with the latest hash. Returns
    /// the size written.
    Result<size_t> write_packet(int32_t peer, std::span<std::byte> buffer) const;
    /// Checks all of it before taking any.
    Status read_packet(std::span<const std::byte> packet);

    // Or messages of the game's own

    /// An input may come any number of times. One from before the history gives `Error::too_old`.
    Status add_input(int32_t player, uint32_t tick, std::span<const std::byte> input);
    /// The first tick for which the player's input has not come.
    [[nodiscard]] Result<uint32_t> input_end(int32_t player) const;
    /// One that has come, valid until the timeline next changes.
    [[nodiscard]] Result<std::span<const std::byte>> input(int32_t player, uint32_t tick) const;

    /// Of a tick in the history, up to `confirmed_tick()`.
    [[nodiscard]] Result<uint64_t> hash(uint32_t tick) const;
    /// It is compared as soon as that tick is confirmed here.
    Status add_hash(int32_t peer, uint32_t tick, uint64_t hash);

    // Players. All peers must give the same tick, and none may have confirmed it.

    /// The player takes part from this tick on.
    Status join_player(int32_t player, uint32_t tick);
    /// The player is absent from this tick on, and its hashes no longer count. The greatest `input_end` that any peer
    /// has for it is always a good tick.
    Status drop_player(int32_t player, uint32_t tick);
    /// A stored snapshot of `confirmed_tick()`, for a late joiner to load before it makes its own timeline.
    Status store_confirmed(std::vector<std::byte>& stored);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace fixstep
