#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <fixstep/rollback/difference.hpp>
#include <fixstep/rollback/recorder.hpp>

namespace fixstep {

struct ReplayDef {
    /// A replay whose world and level would take more is refused.
    size_t max_memory = size_t{1} << 30;
    Simd simd = Simd::best;
    Executor* executor = nullptr;
};

/// Ticks count on from the world's tick at the start, even where the game restored a snapshot.
struct ReplayInfo {
    uint32_t version = 0;
    uint32_t revision = 0;  ///< If it is not this release's `simulation_revision`, ticks may not play as recorded.
    uint32_t first_tick = 0;
    uint32_t last_tick = 0;
    bool is_whole = false;  ///< Otherwise it was cut short, and `last_tick` is its last whole tick.
    ReplayLabels labels{};
};

/// Plays a replay in a world of its own.
class Replay {
public:
    /// Checks the whole file and stands at its first tick. The bytes may come from anywhere, and must outlive it. If
    /// they are refused, `status` says why and the world is empty.
    explicit Replay(std::span<const std::byte> bytes, const ReplayDef& def = {});
    Replay(Replay&& other) noexcept;
    Replay& operator=(Replay&& other) noexcept;
    ~Replay();

    /// Whether the bytes start as a replay does.
    [[nodiscard]] static bool is_replay(std::span<const std::byte> bytes);

    [[nodiscard]] Status status() const;
    [[nodiscard]] const ReplayInfo& info() const;

    [[nodiscard]] uint32_t tick() const;
    [[nodiscard]] const World& world() const;
    /// The level as it was loaded, before edits. It changes only where the game set another.
    [[nodiscard]] const LevelDef& level() const;
    /// The bytes of one of the game's regions, or none.
    [[nodiscard]] std::span<const std::byte> region(std::string_view name) const;

    /// Plays one tick. If the hash is then not the recorded one, it gives `Error::desync`, and can still go on.
    Status step();
    /// Plays on from the last key frame at or before `tick`, or from where it stands if that is nearer and as recorded.
    Status seek(uint32_t tick);
    /// Plays it all from the start, and checks every hash and key frame. It stops at the first that is wrong.
    Status verify();

    /// As recorded: the hash at the start of a tick, and the inputs that it was then played with.
    [[nodiscard]] Result<uint64_t> hash(uint32_t tick) const;
    [[nodiscard]] Result<Inputs> inputs(uint32_t tick) const;

    /// For the library's own layers.
    class State;
    [[nodiscard]] State& state() { return *state_; }

private:
    std::unique_ptr<State> state_;
};

/// Where two replays first differ, over the ticks that both hold. It moves both. If the recorded hashes part where
/// playing again does not, it names the tick of the hashes and a field from the next key frame that both have.
[[nodiscard]] Result<std::optional<Difference>> first_difference(Replay& first, Replay& second);

}  // namespace fixstep
