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

/// Calls `visit(first, bits)` for each vector of slots that has any of the bits that `word_at` gives.
template <class Words, class Visitor>
HWY_INLINE void for_each_vector(int32_t begin, int32_t end, const Words& word_at, const Visitor& visit) {
    for (; begin < end; begin += 32) for_each_vector_of(begin >> 5, word_at(begin >> 5), visit);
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
    const auto steered = [&](int32_t word) {
        return steering.steered.words[word] & ~engine.progress.asleep.words[word];
    };
    for_each_vector(begin, end, steered, [&](int32_t first, uint32_t /*bits*/) HWY_ATTR {
        const Mask travels = members(navigation.travelling, first);
        const Mask arrives = all(travels) ? travels : either(travels, members(steering.arriving, first));
        if (!any(arrives)) return store_pair(steering.desired, first, {zeros(), zeros()});
        Pair target = load_pair(any(travels) ? navigation.target : steering.desired, first);
        if (any(travels) && !all(travels)) {
            const Pair point = load_pair(steering.desired, first);
            target = {select(travels, target.x, point.x), select(travels, target.y, point.y)};
        }
        const Approach approach = {load_pair(bodies.position, first),
                                   load_pair(bodies.velocity, first),
                                   target,
                                   keep(travels, load(navigation.run_on + first)),
                                   load(steering.max_speed + first),
                                   load(steering.max_acceleration + first)};
        const Pair desired = arrive(approach, arrives, rate);
        store_pair(steering.desired, first, {keep(arrives, desired.x), keep(arrives, desired.y)});
    });
}

FIXSTEP_FAST void accelerate_kernel(Engine& engine, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    const SteeringState& steering = engine.steering;
    const TickRate rate = steering.tick_rate;
    const auto steered = [&](int32_t word) {
        return steering.steered.words[word] & ~engine.progress.asleep.words[word] &
               ~steering.behaviours.drives.words[word];
    };
    for_each_vector(begin, end, steered, [&](int32_t first, uint32_t bits) HWY_ATTR {
        const Pair velocity = load_pair(bodies.velocity, first);
        const Pair desired = load_pair(steering.desired, first);
        if (lane_count == 1 && all(both(velocity.x == desired.x, velocity.y == desired.y))) return;
        store_pair(bodies.velocity, first,
                   accelerate(velocity, desired, load(steering.max_acceleration + first), unfrozen(bodies, first, bits),
                              rate));
    });
}

// A steered body that was given no heading aims the way it goes.
void aim_kernel(Engine& engine, int32_t begin, int32_t end) {
    SteeringState& steering = engine.steering;
    const auto free = [&](int32_t word) {
        return steering.steered.words[word] & ~engine.progress.asleep.words[word] & ~steering.aligning.words[word] &
               ~steering.behaviours.turns.words[word];
    };
    for_each_vector(begin, end, free, [&](int32_t first, uint32_t bits) HWY_ATTR {
        const Pair velocity = load_pair(engine.bodies.velocity, first);
        const Mask goes = both(mask_from_bits(bits), has_course(velocity, load(steering.max_speed + first),
                                                                load(steering.max_acceleration + first)));
        if (!any(goes)) return;
        store(steering.aim + first, select(goes, atan2(velocity.y, velocity.x), load(steering.aim + first)));
        steering.settling.words[first >> 5] |= bits_of(goes) << (first & 31);
    });
}

FIXSTEP_FAST void turn_kernel(Engine& engine, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    SteeringState& steering = engine.steering;
    const TickRate rate = steering.tick_rate;
    const auto own = [&](int32_t word) { return bodies.alive.words[word] & ~steering.turning.words[word]; };
    const auto aims = [&](int32_t word) {
        return steering.aligning.words[word] | steering.settling.words[word] | steering.behaviours.turns.words[word];
    };
    const auto spinning = [&](int32_t word) { return own(word) & ~aims(word); };
    for_each_vector(begin, end, spinning, [&](int32_t first, uint32_t bits) HWY_ATTR {
        const Int turn_rate = load(bodies.turn_rate + first);
        if (all(is_zero(turn_rate))) return;
        store(bodies.heading + first,
              load(bodies.heading + first) + keep(unfrozen(bodies, first, bits), turn_in_tick(turn_rate, rate)));
    });
    const auto aiming = [&](int32_t word) { return own(word) & aims(word); };
    for_each_vector(begin, end, aiming, [&](int32_t first, uint32_t bits) HWY_ATTR {
        Spin spin = {load(bodies.heading + first), load(bodies.turn_rate + first)};
        const Int aim = load(steering.aim + first);
        const auto resting = [&]() HWY_ATTR { return bits_of(is_zero((spin.heading - aim) | spin.turn_rate)); };
        if ((bits & ~resting()) != 0) {
            spin = align(spin, {aim, zeros()}, load(steering.max_turn_rate + first),
                         load(steering.max_turn_acceleration + first), unfrozen(bodies, first, bits), rate);
            store(bodies.heading + first, spin.heading);
            store(bodies.turn_rate + first, spin.turn_rate);
        }
        if ((bits & resting()) != 0) steering.settling.words[first >> 5] &= ~((bits & resting()) << (first & 31));
    });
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
    const BehaviourCode* const code = steering.behaviours.empty() ? nullptr : engine.extras.behaviours;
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

void accelerate_bodies(Engine& engine) {
    parallel_for(engine.def.executor, engine.bodies.end, grain, [&](int begin, int end) {
        FIXSTEP_KERNEL(accelerate_kernel, engine.simd)(engine, begin, end);
        FIXSTEP_KERNEL(aim_kernel, engine.simd)(engine, begin, end);
        FIXSTEP_KERNEL(turn_kernel, engine.simd)(engine, begin, end);
    });
    if (!engine.steering.behaviours.empty()) engine.extras.behaviours->after_accelerating(engine);
}

}  // namespace fixstep
#endif
