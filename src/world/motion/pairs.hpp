#pragma once

// How two bodies of a world stand to each other in the move pass.

#include "world/engine.hpp"

namespace fixstep {

/// Sweeps count their tries from here, whatever a body tried in short steps.
inline constexpr uint8_t tries_before_sweeps = 16;
/// A body that still conflicts after this many stays where it started, which is always safe.
inline constexpr uint8_t most_tries = tries_before_sweeps + 10;

inline bool has_given_up(const Motion& motion, int32_t slot) { return motion.tries(slot) > most_tries; }

/// Whether a body starts the tick wholly above another.
inline bool starts_above(const Engine& engine, int32_t rider, int32_t floor) {
    const Bodies& bodies = engine.bodies;
    const Offset up = engine.motion.up;
    const Offset extent = (bodies.hull(rider) + bodies.hull(floor)).extent();
    return dot(up, bodies.position.offset(rider) - bodies.position.offset(floor)) >= (up.x != 0 ? extent.x : extent.y);
}

/// Whether two bodies must keep out of each other in this tick.
inline bool are_solid_pair(const Engine& engine, int32_t first, int32_t second) {
    const Bodies& bodies = engine.bodies;
    if (!engine.rules.interact(bodies, first, second) || engine.rules.cross(bodies, first, second)) return false;
    const auto lets_through = [&](int32_t floor, int32_t rider) {
        return bodies.has(floor, body_flag::one_way) &&
               (bodies.has(rider, body_flag::dropping) || !starts_above(engine, rider, floor));
    };
    return !lets_through(first, second) && !lets_through(second, first);
}

/// Whether one body moves another out of its way.
inline bool pushes(const Engine& engine, int32_t pusher, int32_t pushed) {
    const Motion& motion = engine.motion;
    if (!motion.has_pushers || engine.bodies.has(pushed, body_flag::frozen) || has_given_up(motion, pushed))
        return false;
    const uint8_t force = motion.force(engine.bodies, pusher);
    if (force != motion.force(engine.bodies, pushed)) return force > motion.force(engine.bodies, pushed);
    // Along a row of bodies that carry one push, it runs from the body that took it earlier.
    const auto depth = [&](int32_t slot) { return motion.slid.has(slot) ? motion.announcement(slot).push_depth : 0; };
    return force > engine.bodies.weight(pushed) && depth(pusher) < depth(pushed);
}

}  // namespace fixstep
