#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fixstep/rollback/game.hpp>

namespace fixstep {

class TickKeeper;

/// The version of the replay format that this release writes.
inline constexpr uint32_t replay_version = 1;

/// What a replay says about itself. None of it affects play.
struct ReplayLabels {
    std::string title{};
    std::vector<std::string> body_names{};  ///< By slot, of the bodies at the start.
    std::string notes{};                    ///< Any bytes of the game's own.
};

struct RecorderDef {
    /// A seek plays at most this many ticks. By default ten seconds' worth.
    std::optional<int32_t> key_frame_interval{};
    ReplayLabels labels{};
};

/// Writes a replay: the level and the state as they are now, and then every call that changes the world and every
/// change to its regions. It plays without the game's code.
class Recorder {
public:
    /// The world must stay where it is, and have all its regions. It can have one recorder at a time.
    explicit Recorder(World& world, const RecorderDef& def = {});
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    [[nodiscard]] Status status() const;

    /// Call this after each of the game's ticks, unless a `Timeline` has the recorder.
    Status end_tick(const Inputs& inputs = {});
    /// Marks the replay as whole, and lets go of the world. Ticks that a timeline has not confirmed are left out.
    Status finish();

    /// What was written since the last `take_bytes`, valid until the recorder or the world next changes. Append it to
    /// the file after each tick, and a crash loses nothing; or take it all after `finish`.
    [[nodiscard]] std::span<const std::byte> take_bytes();

    /// For the library's own layers.
    [[nodiscard]] TickKeeper& keeper() const { return *keeper_; }

private:
    class State;
    std::unique_ptr<State> state_;
    TickKeeper* keeper_;
};

}  // namespace fixstep
