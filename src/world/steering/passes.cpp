// The steering passes over whole columns.

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/steering/passes.cpp"
#include <hwy/foreach_target.h>

#include "base/parallel.hpp"
#include "math/lane_functions.hpp"
#include "steer/align_lanes.hpp"
#include "world/steering/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {
namespace {

HWY_INLINE Pair load_pair(const VectorColumns& columns, int32_t first) {
    return {load(columns.x + first), load(columns.y + first)};
}

HWY_INLINE void store_pair(const VectorColumns& columns, int32_t first, Pair value) {
    store(columns.x + first, value.x);
    store(columns.y + first, value.y);
}

HWY_INLINE Mask members(const SlotSet& set, int32_t first) { return mask_from_bits(set.bits(first, lane_count)); }

/// Those of the `bits` whose bodies are not frozen.
HWY_INLINE Mask unfrozen(const Bodies& bodies, int32_t first, uint32_t bits) {
    return but_not(mask_from_bits(bits), hn::TestBit(load(bodies.flags + first), splat(body_flag::frozen)));
}

}  // namespace

FIXSTEP_FAST void arrive_kernel(Engine& engine, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    const Navigation& navigation = engine.navigation;
    const SteeringState& steering = engine.steering;
    const TickRate rate = steering.tick_rate;
    for (int32_t first = begin; first < end; first += lane_count) {
        if (steering.steered.bits(first, lane_count) == 0) continue;
        const Mask travels = members(navigation.travelling, first);
        const Mask arrives = either(travels, members(steering.arriving, first));
        if (!any(arrives)) {
            store_pair(steering.desired, first, {zeros(), zeros()});
            continue;
        }
        Approach approach = {load_pair(bodies.position, first),  load_pair(bodies.velocity, first),
                             load_pair(steering.desired, first), zeros(),
                             load(steering.max_speed + first),   load(steering.max_acceleration + first)};
        if (any(travels)) {
            const Pair waypoint = load_pair(navigation.target, first);
            approach.target = {select(travels, waypoint.x, approach.target.x),
                               select(travels, waypoint.y, approach.target.y)};
            approach.beyond = keep(travels, load(navigation.run_on + first));
        }
        const Pair desired = arrive(approach, arrives, rate);
        store_pair(steering.desired, first, {keep(arrives, desired.x), keep(arrives, desired.y)});
    }
}

FIXSTEP_FAST void accelerate_kernel(Engine& engine, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    const SteeringState& steering = engine.steering;
    const TickRate rate = steering.tick_rate;
    for (int32_t first = begin; first < end; first += lane_count) {
        const uint32_t steered =
            steering.steered.bits(first, lane_count) & ~steering.behaviours.drives.bits(first, lane_count);
        if (steered == 0) continue;
        store_pair(bodies.velocity, first,
                   accelerate(load_pair(bodies.velocity, first), load_pair(steering.desired, first),
                              load(steering.max_acceleration + first), unfrozen(bodies, first, steered), rate));
    }
}

// A steered body that was given no heading aims the way it goes.
void aim_kernel(Engine& engine, int32_t begin, int32_t end) {
    SteeringState& steering = engine.steering;
    for (int32_t first = begin; first < end; first += lane_count) {
        const uint32_t free = steering.steered.bits(first, lane_count) & ~steering.aligning.bits(first, lane_count) &
                              ~steering.behaviours.turns.bits(first, lane_count);
        if (free == 0) continue;
        const Pair velocity = load_pair(engine.bodies.velocity, first);
        const Mask goes = both(mask_from_bits(free), has_course(velocity, load(steering.max_speed + first),
                                                                load(steering.max_acceleration + first)));
        if (!any(goes)) continue;
        store(steering.aim + first, select(goes, atan2(velocity.y, velocity.x), load(steering.aim + first)));
        steering.settling.words[first >> 5] |= bits_of(goes) << (first & 31);
    }
}

FIXSTEP_FAST void turn_kernel(Engine& engine, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    SteeringState& steering = engine.steering;
    const TickRate rate = steering.tick_rate;
    for (int32_t first = begin; first < end; first += lane_count) {
        const auto bits = [&](const SlotSet& set) { return set.bits(first, lane_count); };
        const uint32_t own = bits(bodies.alive) & ~bits(steering.turning);
        const uint32_t aiming =
            own & (bits(steering.aligning) | bits(steering.settling) | bits(steering.behaviours.turns));
        Spin spin = {load(bodies.heading + first), load(bodies.turn_rate + first)};
        if (aiming == 0 && all(is_zero(spin.turn_rate))) continue;

        const Mask spins = unfrozen(bodies, first, own & ~aiming);
        if (any(spins)) spin.heading = spin.heading + keep(spins, turn_in_tick(spin.turn_rate, rate));
        const Int aim = load(steering.aim + first);
        spin = align(spin, {aim, zeros()}, load(steering.max_turn_rate + first),
                     load(steering.max_turn_acceleration + first), unfrozen(bodies, first, aiming), rate);
        store(bodies.heading + first, spin.heading);
        store(bodies.turn_rate + first, spin.turn_rate);
        steering.settling.words[first >> 5] &=
            ~(bits_of(is_zero((spin.heading - aim) | spin.turn_rate)) << (first & 31));
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

namespace {

constexpr int grain = 1024;  // Whole words of the slot sets, so that no two threads write one.

void choose_steered(Engine& engine) {
    const Navigation& navigation = engine.navigation;
    SteeringState& steering = engine.steering;
    const BehaviourPool& pool = steering.behaviours;
    for (int32_t word = 0; word < SlotSet::words_for(engine.bodies.end); ++word) {
        const uint32_t can_steer = steering.limited.words[word] & ~engine.bodies.driven.words[word];
        const uint32_t travelling = navigation.travelling.words[word];
        const uint32_t holding = navigation.holding.words[word];
        uint32_t& braking = steering.braking.words[word];
        braking &= can_steer & ~travelling & ~pool.goes.words[word];
        steering.steered.words[word] = (travelling | holding | braking | pool.steers.words[word]) & can_steer;
        steering.avoiding.words[word] = (travelling | pool.gives_way.words[word]) & ~holding & can_steer;
        steering.arriving.words[word] = pool.only_arrives.words[word] & ~travelling & can_steer;
        steering.turning.words[word] =
            pool.turns.words[word] & (steering.aligning.words[word] | ~pool.only_aligns.words[word]);
    }
}

}  // namespace

void steer(Engine& engine) {
    SteeringState& steering = engine.steering;
    const int32_t end = engine.bodies.end;
    const BehaviourCode* const code = steering.behaviours.empty() ? nullptr : engine.def.steering.code;
    if (code != nullptr) code->before_steering(engine);
    steering.braking.for_each(
        end, [&](int32_t slot) { steering.braking.set(slot, engine.bodies.velocity[slot] != Vec2{}); });
    choose_steered(engine);
    parallel_for(engine.def.executor, end, grain, [&](int begin, int stop) {
        if (code != nullptr) code->before_kernel(engine, begin, stop);
        FIXSTEP_KERNEL(arrive_kernel, engine.simd)(engine, begin, stop);
        if (code != nullptr) code->after_kernel(engine, begin, stop);
    });
    if (code != nullptr) code->after_steering(engine);
}

void accelerate(Engine& engine) {
    parallel_for(engine.def.executor, engine.bodies.end, grain, [&](int begin, int end) {
        FIXSTEP_KERNEL(accelerate_kernel, engine.simd)(engine, begin, end);
        FIXSTEP_KERNEL(aim_kernel, engine.simd)(engine, begin, end);
        FIXSTEP_KERNEL(turn_kernel, engine.simd)(engine, begin, end);
    });
    if (!engine.steering.behaviours.empty()) engine.def.steering.code->after_accelerating(engine);
}

}  // namespace fixstep
#endif
