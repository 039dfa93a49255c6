#pragma once

// How two bodies of a world stand to each other in the move pass.

#include "world/engine.hpp"

namespace fixstep {

/// After this many a body no longer slides again, nor is it pushed: its track is only cut short.
inline constexpr uint8_t most_slides = tries_before_sweeps + 8;
/// A body that still conflicts after this many stays where it started, which is always safe.
inline constexpr uint8_t most_tries = most_slides + 24;

inline bool has_given_up(const Motion& motion, int32_t slot) { return motion.tries(slot) > most_tries; }

/// Whether two bodies take notice of each other in this tick. A one-way body notices only what starts wholly above it.
inline bool can_meet(const Engine& engine, int32_t first, int32_t second) {
    const Bodies& bodies = engine.bodies;
    const auto lets_through = [&](int32_t floor, int32_t rider) {
        return bodies.has(floor, body_flag::one_way) &&
               (bodies.has(rider, body_flag::dropping) ||
                !is_above(bodies.hull(rider) + bodies.hull(floor),
                          bodies.position.offset(rider) - bodies.position.offset(floor), engine.up()));
    };
    return engine.rules.interact(bodies, first, second) && !lets_through(first, second) && !lets_through(second, first);
}

/// Whether two bodies must keep out of each other in this tick.
inline bool are_solid_pair(const Engine& engine, int32_t first, int32_t second) {
    return can_meet(engine, first, second) && !engine.rules.cross(engine.bodies, first, second);
}

/// Whether short steps settle what is between two bodies, if anything is.
inline bool take_short_steps(const Engine& engine, int32_t first, int32_t second) {
    const Bodies& bodies = engine.bodies;
    if (!engine.motion.is_short.has(first) || !engine.motion.is_short.has(second)) return false;
    return !engine.motion.has_odd_pairs ||
           (engine.rules.response(bodies, first, bodies.layer(second)) == Response::slide &&
            engine.rules.response(bodies, second, bodies.layer(first)) == Response::slide);
}

/// Whether a body stood still, and short steps will tell when it no longer does. Only they are watched closely enough
/// to wake a wedged body in the very tick that frees it.
inline bool stood_watched(const Engine& engine, int32_t slot) {
    const Motion& motion = engine.motion;
    return motion.end[slot] == engine.bodies.position[slot] && motion.is_short.has(slot) && !motion.reporting.has(slot);
}

/// Whether a body stood still against things that did, and is sure to want the same step in the next tick.
inline bool is_held_fast(const Engine& engine, int32_t slot) {
    const Bodies& bodies = engine.bodies;
    const Motion& motion = engine.motion;
    if (motion.tries(slot) > 2 || !stood_watched(engine, slot) || bodies.tuned.has(slot) ||
        engine.steering.steered.has(slot))
        return false;
    return !motion.slid.has(slot) || std::ranges::all_of(motion.record(slot).touched(), [&](const Touched& thing) {
        // A lighter body that is freed would not move by itself, and so would not wake this one.
        const int32_t other = thing.feature.index();
        return thing.feature.kind() != TargetKind::body ||
               (stood_watched(engine, other) && (!motion.has_pushers || bodies.weight(other) >= bodies.weight(slot)));
    });
}

/// How hard a body pushes: its strength or that of the strongest that pushes it, and through how many bodies that is.
struct Force {
    uint16_t strength = 0;
    uint16_t depth = 0;
};

inline Force force_of(const Engine& engine, int32_t slot) {
    return {engine.motion.force(engine.bodies, slot), engine.motion.push_depth(slot)};
}

/// Whether a force moves a body, which has `own`, out of its way.
inline bool overpowers(const Engine& engine, Force force, int32_t pushed, Force own) {
    if (!engine.motion.has_pushers || engine.bodies.has(pushed, body_flag::frozen) ||
        engine.motion.tries(pushed) >= most_slides)
        return false;
    if (force.strength != own.strength) return force.strength > own.strength;
    // Along a row of bodies that carry one push, it runs from the body that took it earlier.
    return force.strength > engine.bodies.strength(pushed) && force.depth < own.depth;
}

inline bool pushes(const Engine& engine, int32_t pusher, int32_t pushed) {
    return overpowers(engine, force_of(engine, pusher), pushed, force_of(engine, pushed));
}

}  // namespace fixstep
