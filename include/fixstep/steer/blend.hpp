#pragma once

#include <cstdint>
#include <optional>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

/// Combines one tick's behaviours. The highest priority that asks for anything wins, and within it velocities add by
/// weight and aims average by weight. Velocities and aims are kept apart, so neither affects the other.
class Blend {
public:
    /// A behaviour that speaks alone is not scaled up by a weight above 1, so that it still lands exactly.
    void add(std::optional<Vec2> velocity, Fixed weight = 1_fx, int32_t priority = 0);
    void add(std::optional<Aim> aim, Fixed weight = 1_fx, int32_t priority = 0);

    /// The game's own push, in units a second each second. Alone, it accelerates the mover within its limits. Beside
    /// other behaviours, a push of `max_acceleration` counts as much as one that asks for top speed.
    void add_force(Vec2 acceleration) { force_ += acceleration; }

    /// Within the top speed.
    [[nodiscard]] std::optional<Vec2> velocity(const Mover& mover) const;
    [[nodiscard]] std::optional<Aim> aim() const { return angular_.count > 0 ? std::optional(aim_) : std::nullopt; }

private:
    /// The behaviours of the highest priority so far.
    struct Voices {
        int32_t priority = 0;
        int32_t count = 0;
        Fixed weight{};

        /// Whether this one counts. A higher priority starts afresh.
        bool admit(Fixed own_weight, int32_t own_priority);
    };

    Voices linear_;
    Voices angular_;
    Vec2 first_{};
    Vec2 sum_{};
    Vec2 force_{};
    Aim aim_{};
};

/// The mover one tick later, moved as a world with nothing in the way would move it. With no desired velocity it
/// coasts. With no aim it looks where it is going, or stops turning.
[[nodiscard]] Mover advance(Mover mover, std::optional<Vec2> desired, std::optional<Aim> aim = {});
[[nodiscard]] inline Mover advance(const Mover& mover, const Blend& blend) {
    return advance(mover, blend.velocity(mover), blend.aim());
}

}  // namespace fixstep
