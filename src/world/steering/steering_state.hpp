#pragma once

#include <cstdint>

#include <fixstep/steer/mover.hpp>
#include <fixstep/world/steering.hpp>

#include "world/bodies.hpp"
#include "world/steering/behaviour_pool.hpp"
#include "world/steering/point_lists.hpp"

namespace fixstep {

struct Engine;
struct WorldDef;

/// The bodies' limits and behaviours.
struct SteeringState {
    TickRate tick_rate;

    SlotSet limited;  ///< The bodies whose limits are stored: those given any, and all that have been steered.
    int32_t* max_speed = nullptr;
    int32_t* max_acceleration = nullptr;
    int32_t* max_turn_rate = nullptr;
    int32_t* max_turn_acceleration = nullptr;

    int32_t* aim = nullptr;  ///< The heading that a limited body in one of the next two sets turns to.
    SlotSet aligning;        ///< They hold their aim, whichever way they go.
    SlotSet settling;        ///< They finish the turn that they began, and are then free.
    SlotSet braking;         ///< Their behaviours have ended. They come to rest, and are then free.

    BehaviourPool behaviours;
    PointLists points;

    /// Not state, but what `steer` tells the later passes of one tick.
    SlotSet steered;        ///< The bodies that have a desired velocity. All have limits, and none is driven.
    SlotSet avoiding;       ///< Those of them whose desired velocity avoidance may replace.
    SlotSet arriving;       ///< Those of them that the kernel brings to the point of a carried `Arrive`.
    SlotSet turning;        ///< The bodies whose behaviours turn them one at a time, in the kernel's place.
    VectorColumns desired;  ///< Within `max_speed`, and not yet limited by acceleration.

    /// Room for dealing one formation's slots.
    Vec2* members = nullptr;
    Vec2* slots = nullptr;

    static Status check(const SteeringDef& def);
    static Status check(const BodyDef& def);
    void allocate(Arena& arena, const WorldDef& def);
    void walk(StateWalker& walker, const Bodies& bodies);
    /// The body has just been created.
    void add(const Bodies& bodies, int32_t slot, const BodyDef& def);
    /// Gives the body the default limits, unless it has some.
    void give_limits(const Bodies& bodies, int32_t slot) {
        if (!limited.has(slot)) set_limits(slot, default_limits(bodies, slot));
    }
    /// The body is about to be destroyed.
    void forget(int32_t slot);

    [[nodiscard]] static SteeringLimits default_limits(const Bodies& bodies, int32_t slot);
    /// The stored limits, or else the defaults.
    [[nodiscard]] SteeringLimits limits(const Bodies& bodies, int32_t slot) const {
        if (!limited.has(slot)) return default_limits(bodies, slot);
        return {Fixed::from_raw(max_speed[slot]), Fixed::from_raw(max_acceleration[slot]),
                Fixed::from_raw(max_turn_rate[slot]), Fixed::from_raw(max_turn_acceleration[slot])};
    }
    void set_limits(int32_t slot, const SteeringLimits& limits) {
        if (!limited.has(slot)) aim[slot] = 0;
        limited.add(slot);
        max_speed[slot] = limits.max_speed.raw();
        max_acceleration[slot] = limits.max_acceleration.raw();
        max_turn_rate[slot] = limits.max_turn_rate.raw();
        max_turn_acceleration[slot] = limits.max_turn_acceleration.raw();
    }
};

/// The second pass: sets `steered`, `avoiding` and `desired`.
void steer(Engine& engine);

/// After avoidance: brings velocities toward the desired ones within the limits, and turns every body.
void accelerate_bodies(Engine& engine);

}  // namespace fixstep
