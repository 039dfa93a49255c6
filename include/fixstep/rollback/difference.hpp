#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <fixstep/world.hpp>

namespace fixstep {

/// One value that two runs do not share.
struct Difference {
    uint32_t tick = 0;
    std::optional<uint32_t> body{};  ///< Its slot.
    std::string field{};             ///< Such as "vx", "sensors[2].word[3]" or "region score[0]".
    /// Both values as text, in the field's units where it has any. One that a run does not have is "none".
    std::string first{};
    std::string second{};

    /// "tick 12, body 3, vx: 1.5 against 1.50002".
    [[nodiscard]] std::string message() const;
};

/// Looks through the game's regions, then the bodies, then the rest. There is none if a snapshot of each would hold
/// the same.
[[nodiscard]] std::optional<Difference> first_difference(const World& first, const World& second);

}  // namespace fixstep
