#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/avoidance.cpp"
#include <hwy/foreach_target.h>

#include "base/parallel.hpp"
#include "crowd/agent_block.hpp"
#include "crowd/avoidance.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {
namespace crowd {

// How far an agent goes in its time horizon, in units of 2 raw. The horizon is as long as a few body lengths take, from
// twice its braking time up to 2 s, and does not reach far past its goal.
HWY_INLINE Int look_of(Int size, Int speed, Int acceleration, Int distance_left) {
    const Int shift = max(bit_width(speed) - splat(12), zeros());
    const Int braking_time =
        clamp(quotient(shift_left<8>(speed >> shift), clamp(acceleration >> shift, splat(1), splat(1 << 20))),
              splat(32), splat(4 * 256));
    const Int furthest = splat(1 << 26);
    const Int to_brake = multiply_shift<8>(min(speed, furthest), braking_time);
    const Int usual = max(min(multiply_shift<9>(size, splat(temperament::look_per_size)), speed), to_brake);
    const Int to_goal =
        shift_left<1>(min(distance_left, furthest)) + multiply_shift<9>(size, splat(temperament::look_past_goal));
    return clamp(min(usual, to_goal), max(shift_right<1>(size), splat(64)), furthest);
}

// Moves the frustration toward the share of the desired speed that the last tick lost.
HWY_INLINE Int feel(Int mood, Int packed_desired, Pair velocity, int32_t tick_rate) {
    const Pair desired = mantissas(packed_desired);
    const Pair scaled = velocity >> exponent_of(packed_desired);
    const Pair made{clamp(scaled.x, splat(-8192), splat(8192)), clamp(scaled.y, splat(-8192), splat(8192))};
    const Int wanted = dot(desired, desired);
    const Int lost = quotient(shift_left<4>(clamp(wanted - dot(desired, made), zeros(), wanted)),
                              max(shift_right<8>(wanted), splat(256)));
    const Int change = min(lost, splat(mood::frustration)) - (mood & splat(mood::frustration));
    return mood +
           shift_right<12>(change * splat(std::min<int32_t>(temperament::frustration_rate * 16 / tick_rate, 4096)));
}

}  // namespace crowd

void pack_kernel(const Crowd& crowd, const CrowdScratch::Packed& out, int32_t begin, int32_t end) {
    using namespace crowd;
    const BodyColumns& bodies = crowd.bodies;
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int role = load(crowd.role + first);
        const Mask is_agent = has(role, role::gives_way);
        const auto of_agent = [&](const int32_t* column) HWY_ATTR { return keep(is_agent, load(column + first)); };
        const Pair velocity{load(crowd.velocity.x + first), load(crowd.velocity.y + first)};
        store(out.velocity + first, pack_velocity(velocity));
        store(out.stance + first, role);
        if (!any(is_agent)) continue;

        const Int desired = pack_velocity({of_agent(crowd.desired.x), of_agent(crowd.desired.y)});
        const Int mood = feel(of_agent(crowd.mood), desired, velocity, crowd.tick_rate);
        const Int size = max(of_agent(bodies.half_size.x), of_agent(bodies.half_size.y)) + of_agent(bodies.radius);
        const Int speed = of_agent(crowd.max_speed);
        const Int look = look_of(size, speed, of_agent(crowd.max_acceleration), of_agent(crowd.distance_left));
        store(crowd.mood + first, mood);
        store(out.desired + first, desired);
        store(out.reach + first, shift_left<16>(pack_size(speed)) | pack_size(look));
        store(out.stance + first,
              make_stance(role | keep(of_agent(crowd.distance_left) < shift_right<1>(size), splat(role::by_goal)), mood,
                          mantissas(desired)));
    }
}

void sort_kernel(const Crowd& crowd, const CrowdScratch& scratch, int32_t begin, int32_t end) {
    using crowd::has;
    const CrowdScratch::Packed from = scratch.by_slot;
    const CrowdScratch::Packed to = scratch.by_rank;
    for (int32_t rank = begin; rank < end; ++rank) {
        const int32_t slot = crowd.grid.slot[rank];
        to.stance[rank] = from.stance[slot];
        to.velocity[rank] = from.velocity[slot];
        to.desired[rank] = from.desired[slot];
        to.reach[rank] = from.reach[slot];
    }
    std::fill(scratch.stirring.words + begin / 32, scratch.stirring.words + SlotSet::words_for(end), 0);
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int stance = load(to.stance + first);
        const Mask is_calm =
            either(hn::Not(has(stance, role::gives_way)), both(has(stance, role::settled), stance < splat(0x10000)));
        const Mask is_stirring =
            but_not(count_from(first) < splat(end), both(is_calm, load(to.velocity + first) == zeros()));
        scratch.stirring.words[first / 32] |= bits_of(is_stirring) << (first % 32);
    }
}

void avoid_kernel(const Crowd& crowd, const CrowdScratch& scratch, int32_t begin, int32_t end) {
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int stance = load(scratch.by_rank.stance + first) & splat(role::gives_way | role::ghost);
        const Mask active = both(count_from(first) < splat(end), stance == splat(role::gives_way));
        if (any(active)) crowd::AgentBlock(crowd, scratch.by_rank, first, active).run();
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

void avoid_collisions(const Crowd& crowd, const CrowdScratch& scratch, Simd simd, Executor* executor) {
    parallel_for(executor, crowd.bodies.end, 1024, [&](int32_t begin, int32_t end) {
        FIXSTEP_KERNEL(pack_kernel, simd)(crowd, scratch.by_slot, begin, end);
    });
    parallel_for(executor, crowd.grid.count, 1024,
                 [&](int32_t begin, int32_t end) { FIXSTEP_KERNEL(sort_kernel, simd)(crowd, scratch, begin, end); });
    parallel_for(executor, crowd.grid.count, 128,
                 [&](int32_t begin, int32_t end) { FIXSTEP_KERNEL(avoid_kernel, simd)(crowd, scratch, begin, end); });
}

}  // namespace fixstep
#endif
