#pragma once

#include <optional>
#include <span>

#include <fixstep/steer/mover.hpp>

namespace fixstep {

/// The urges of a flock's member. The first four are weights from 0 to 16.
struct Flocking {
    Fixed separation = 1_fx;  ///< Away from those in its own space, the harder the nearer.
    Fixed cohesion = 0.5_fx;  ///< Toward their centre, at top speed if that is a whole range away.
    Fixed alignment = 1_fx;   ///< Their mean velocity.
    Fixed cruise = 0.5_fx;    ///< Top speed straight on.
    Fixed space = 0.5_fx;     ///< Its own space as a share of the range, from 1/16 to 1.
};

inline constexpr Fixed heaviest_flocking_weight = 16_fx;
inline constexpr Fixed least_flocking_space = 0.0625_fx;
inline constexpr Fixed longest_flocking_range = 1024_fx;
inline constexpr int most_flock_neighbours = 1024;

/// The weighted sum of the urges, within the top speed. Of the `others`, it heeds the first `most_flock_neighbours`
/// whose centres are nearer than `range`, except on its own spot, so the mover may be among them. Nothing if there are
/// none and it does not cruise.
[[nodiscard]] std::optional<Vec2> flock(const Mover& mover, std::span<const Observed> others, Fixed range,
                                        const Flocking& weights = {});

[[nodiscard]] inline std::optional<Vec2> separation(const Mover& mover, std::span<const Observed> others, Fixed range) {
    return flock(mover, others, range, {1_fx, 0_fx, 0_fx, 0_fx, 1_fx});
}
[[nodiscard]] inline std::optional<Vec2> cohesion(const Mover& mover, std::span<const Observed> others, Fixed range) {
    return flock(mover, others, range, {0_fx, 1_fx, 0_fx, 0_fx});
}
[[nodiscard]] inline std::optional<Vec2> alignment(const Mover& mover, std::span<const Observed> others, Fixed range) {
    return flock(mover, others, range, {0_fx, 0_fx, 1_fx, 0_fx});
}

}  // namespace fixstep
