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
// twice its braking time up to 2 s, shortens when it is held up, and does not reach far past its goal.
HWY_INLINE Int look_of(Int size, Int speed, Int acceleration, Int distance_left, Int mood, Int role) {
    const Int shift = max(bit_width(speed) - splat(12), zeros());
    const Int braking_time =
        clamp(quotient(shift_left<8>(speed >> shift), clamp(acceleration >> shift, splat(1), splat(1 << 20))),
              splat(32), splat(4 * 256));
    const Int furthest = splat(1 << 26);
    const Int to_brake = multiply_shift<8>(min(speed, furthest), braking_time);
    const Int impatience =
        select(has(role, role::bound_for_bend), splat(temperament::look_cut_gain), splat(temperament::look_cut_open));
    const Int cut = min(shift_right<12>((mood & splat(mood::frustration)) * impatience), splat(temperament::look_cut));
    const Int unhindered = min(multiply_shift<9>(size, splat(temperament::look_per_size)), speed);
    const Int usual = max(multiply_shift<8>(unhindered, splat(256) - cut), to_brake);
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

void pack_kernel(const Crowd& crowd, const CrowdScratch& scratch, int32_t begin, int32_t end) {
    using namespace crowd;
    const BodyColumns& bodies = crowd.bodies;
    const CrowdScratch::Packed& out = scratch.by_slot;
    std::fill(scratch.stirring.words + begin / 32, scratch.stirring.words + SlotSet::words_for(end), 0);
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int role = load(crowd.role + first);
        const Mask is_agent = has(role, role::gives_way);
        const auto of_agent = [&](const int32_t* column) HWY_ATTR { return keep(is_agent, load(column + first)); };
        const Pair velocity{load(crowd.velocity.x + first), load(crowd.velocity.y + first)};
        const Mask is_calm = both((role & splat(role::settled | role::newcomer)) == splat(role::settled),
                                  (load(crowd.mood + first) & splat(mood::overlapping | mood::claim)) == zeros());
        const Mask moves = hn::Not((velocity.x | velocity.y | splat(crowd.wakes_all ? 1 : 0)) == zeros());
        const Mask is_stirring =
            both(mask_from_bits(bodies.alive.bits(first, lane_count)), either(moves, but_not(is_agent, is_calm)));
        scratch.stirring.words[first / 32] |= bits_of(is_stirring) << (first % 32);
        store(out.velocity + first,
              any(is_stirring) ? pack_velocity(velocity) | keep(is_stirring, splat(stirs)) : zeros());
        const Int shown = role & splat(role::shown);
        store(out.stance + first, shown);
        if (!any(is_agent)) continue;

        // Agents that are calm and content desire nothing and feel nothing new.
        Int mood = of_agent(crowd.mood);
        Int desired = zeros();
        const bool is_eventful = any(either(is_stirring, (mood & splat(mood::frustration | mood::yielding)) > zeros()));
        if (is_eventful) {
            desired = pack_velocity({of_agent(crowd.desired.x), of_agent(crowd.desired.y)});
            mood = select(is_relay(role, mood), mood, feel(mood, desired, velocity, crowd.tick_rate));
        }
        const Int size = keep(is_agent, size_of_bodies(bodies, first));
        const Int speed = of_agent(crowd.max_speed);
        const Int look =
            look_of(size, speed, of_agent(crowd.max_acceleration), of_agent(crowd.distance_left), mood, role);
        store(crowd.mood + first, mood);
        store(out.desired + first, desired);
        store(out.reach + first, shift_left<16>(pack_size(speed)) | pack_size(look));
        const Int stance = shown | keep(of_agent(crowd.distance_left) < shift_right<1>(size), splat(role::by_goal));
        store(out.stance + first, is_eventful ? make_stance(stance, mood, mantissas(desired)) : stance);
    }
}

void sort_kernel(const BodyGrid& grid, const CrowdScratch& scratch, int32_t begin, int32_t end) {
    const CrowdScratch::Packed from = scratch.by_slot;
    const CrowdScratch::Packed to = scratch.by_rank;
    for (int32_t rank = begin; rank < end; ++rank) {
        const int32_t slot = grid.slot[rank];
        to.stance[rank] = from.stance[slot];
        to.velocity[rank] = from.velocity[slot];
        to.desired[rank] = from.desired[slot];
        to.reach[rank] = from.reach[slot];
    }
    std::fill(scratch.stirring.words + begin / 32, scratch.stirring.words + SlotSet::words_for(end), 0);
    for (int32_t first = begin; first < end; first += lane_count) {
        scratch.stirring.words[first / 32] |= bits_of(crowd::has(load(to.velocity + first), crowd::stirs))
                                              << (first % 32);
    }
}

FIXSTEP_RARE_PART bool is_anything_astir(const BodyGrid& grid, const CrowdScratch& scratch, int32_t first,
                                         Mask active) {
    const Int range = crowd::AgentBlock::search_range(load(scratch.by_rank.reach + first), load(grid.size + first));
    const int64_t reach = 2 * int64_t{greatest_lane(keep(active, range))} + grid.margin + 4;
    bool found = false;
    grid.for_each_run_near(first, std::min(first + lane_count, grid.count) - 1, reach, [&](int32_t begin, int32_t end) {
        found = found || scratch.stirring.find(true, begin, end) < end;
    });
    return found;
}

FIXSTEP_FAST void avoid_kernel(const Crowd& crowd, const BodyGrid& grid, const CrowdScratch& scratch, bool giant_stirs,
                               int32_t begin, int32_t end) {
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int stance = load(scratch.by_rank.stance + first) & splat(role::gives_way | role::ghost);
        const Mask active = both(count_from(first) < splat(end), stance == splat(role::gives_way));
        if (any(active) && (giant_stirs || scratch.stirring.bits(first, lane_count) != 0 ||
                            is_anything_astir(grid, scratch, first, active))) {
            crowd::AgentBlock(crowd, grid, scratch.by_rank, first, active).run();
        }
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

bool read_intentions(const Crowd& crowd, const CrowdScratch& scratch, Simd simd, Executor* executor) {
    parallel_for(executor, crowd.bodies.end, 1024,
                 [&](int32_t begin, int32_t end) { FIXSTEP_KERNEL(pack_kernel, simd)(crowd, scratch, begin, end); });
    return scratch.stirring.any(crowd.bodies.end);
}

void avoid_collisions(const Crowd& crowd, const BodyGrid& grid, const CrowdScratch& scratch, Simd simd,
                      Executor* executor) {
    parallel_for(executor, grid.count, 1024,
                 [&](int32_t begin, int32_t end) { FIXSTEP_KERNEL(sort_kernel, simd)(grid, scratch, begin, end); });
    const bool giant_stirs =
        std::ranges::any_of(grid.ranks_in_tree(), [&](int32_t rank) { return scratch.stirring.has(rank); });
    parallel_for(executor, grid.count, 128, [&](int32_t begin, int32_t end) {
        FIXSTEP_KERNEL(avoid_kernel, simd)(crowd, grid, scratch, giant_stirs, begin, end);
    });
}

}  // namespace fixstep
#endif
