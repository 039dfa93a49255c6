#pragma once

// The velocities to throw, jump and shoot with.

#include <cstdint>
#include <optional>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

struct LeadShot {
    Vec2 velocity{};
    Fixed seconds{};  ///< Until the hit.
};

/// The straight shot at `speed` that meets a target of steady velocity soonest. Nothing if the target outruns it.
[[nodiscard]] std::optional<LeadShot> lead_shot(Vec2 from, const Observed& target, Fixed speed);

/// A flight as a world computes it: on each tick gravity changes the velocity, and then the body moves.
struct Flight {
    Vec2 from{};
    Vec2 to{};
    Vec2 gravity{};
    TickRate tick_rate{};
};

struct Jump {
    Vec2 velocity{};
    int32_t ticks = 0;  ///< After this many it is at the destination, give or take a raw unit for each.
};

inline constexpr int32_t longest_jump_ticks = 1 << 20;

/// The jump that takes so many ticks. Nothing if that needs a speed of 32,768 or more.
[[nodiscard]] std::optional<Jump> jump_in(const Flight& flight, int32_t ticks);

enum class Arc : int32_t { low, high };

/// The quickest or the slowest jump that starts at no more than `speed`. Nothing if the destination is out of reach.
/// Without gravity both are the quickest.
[[nodiscard]] std::optional<Jump> jump_at_speed(const Flight& flight, Fixed speed, Arc arc = Arc::low);

/// The jump that peaks `height` above the higher of its ends. Nothing without gravity.
[[nodiscard]] std::optional<Jump> jump_over(const Flight& flight, Fixed height);

}  // namespace fixstep
