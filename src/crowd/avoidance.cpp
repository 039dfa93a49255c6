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
    const Int furthest = splat(1 << 26);
    const Int least = max(shift_right<1>(size), splat(temperament::least_look));
    if (!any(distance_left > zeros())) return min(least, furthest);
    const Int shift = max(bit_width(speed) - splat(12), zeros());
    const Int braking_time =
        clamp(quotient(shift_left<8>(speed >> shift), clamp(acceleration >> shift, splat(1), splat(1 << 20))),
              splat(32), splat(4 * 256));
    const Int to_brake = multiply_shift<8>(min(speed, furthest), braking_time);
    const Int impatience =
        select(has(role, role::bound_for_bend), splat(temperament::look_cut_gain), splat(temperament::look_cut_open));
    const Int cut = min(shift_right<12>((mood & splat(mood::frustration)) * impatience), splat(temperament::look_cut));
    const Int unhindered = min(multiply_shift<9>(size, splat(temperament::look_per_size)), speed);
    const Int usual = max(multiply_shift<8>(unhindered, splat(256) - cut), to_brake);
    const Int to_goal =
        shift_left<1>(min(distance_left, furthest)) + multiply_shift<9>(size, splat(temperament::look_past_goal));
    return clamp(min(usual, to_goal), least, furthest);
}

// Moves the frustration toward the part of the desired speed that the last tick lost, by a `share` of 4096.
HWY_INLINE Int feel(Int mood, Int packed_desired, Pair velocity, int32_t share) {
    const Pair desired = mantissas(packed_desired);
    const Pair scaled = velocity >> exponent_of(packed_desired);
    const Pair made{clamp(scaled.x, splat(-8192), splat(8192)), clamp(scaled.y, splat(-8192), splat(8192))};
    const Int wanted = dot(desired, desired);
    const Int lost = quotient(shift_left<4>(clamp(wanted - dot(desired, made), zeros(), wanted)),
                              max(shift_right<8>(wanted), splat(256)));
    const Int change = min(lost, splat(mood::frustration)) - (mood & splat(mood::frustration));
    return mood + shift_right<12>(change * splat(share));
}

}  // namespace crowd

FIXSTEP_FAST void pack_kernel(const Crowd& crowd, const CrowdScratch& scratch, int32_t begin, int32_t end) {
    using namespace crowd;
    const BodyColumns& bodies = crowd.bodies;
    const auto share_felt = static_cast<int32_t>(std::min<uint32_t>(
        word_quotient(temperament::frustration_rate * 16, static_cast<uint32_t>(crowd.tick_rate)), 4096));
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int role = load(crowd.role + first);
        const Mask is_agent = has(role, role::gives_way);
        const auto of_agent = [&](const int32_t* column) HWY_ATTR { return keep(is_agent, load(column + first)); };
        const Pair velocity{load(crowd.velocity.x + first), load(crowd.velocity.y + first)};
        Int mood = of_agent(crowd.mood);
        const Int unrest =
            velocity.x | velocity.y | (role & splat(role::newcomer)) | (mood & splat(mood::overlapping | mood::claim));
        const Mask is_stirring = both(mask_from_bits(bodies.alive.bits(first, lane_count)),
                                      either(hn::Not(unrest == zeros()), but_not(is_agent, has(role, role::settled))));
        Sighting shown{reduced<1>(Pair{load(bodies.position.x + first), load(bodies.position.y + first)}),
                       role & splat(role::shown), zeros()};
        if (any(is_stirring)) {
            scratch.stirring.words[first >> 5] |= bits_of(is_stirring) << (first & 31);
            shown.velocity = pack_velocity(velocity) | keep(is_stirring, splat(stirs));
        }
        if (any(is_agent)) {
            const Int size = keep(is_agent, size_of_bodies(bodies, first));
            const Int distance = of_agent(crowd.distance_left);
            shown.stance = shown.stance | keep(distance < shift_right<1>(size), splat(role::by_goal));
            // Agents that are calm and content desire nothing and feel nothing new.
            Int desired = zeros();
            if (any(either(is_stirring, (mood & splat(mood::frustration | mood::yielding)) > zeros()))) {
                desired = pack_velocity({of_agent(crowd.desired.x), of_agent(crowd.desired.y)});
                mood = select(is_relay(role, mood), mood, feel(mood, desired, velocity, share_felt));
                store(crowd.mood + first, mood);
                shown.stance = make_stance(shown.stance, mood, mantissas(desired));
            }
            const Int speed = of_agent(crowd.max_speed);
            const Int look = look_of(size, speed, of_agent(crowd.max_acceleration), distance, mood, role);
            store(scratch.desired + first, desired);
            store(scratch.reach + first, shift_left<16>(pack_size(speed)) | pack_size(look));
        }
        shown.show(scratch, first);
    }
}

void rank_stirring_kernel(const BodyGrid& grid, const CrowdScratch& scratch) {
    const auto* const words = reinterpret_cast<const int32_t*>(scratch.stirring.words);
    for (int32_t begin = 0; begin < grid.count; begin += 32) {
        uint32_t word = 0;
        for (int32_t first = begin; first < std::min<int32_t>(begin + 32, grid.count); first += lane_count) {
            const Int slot = load(grid.slot + first);
            word |= bits_of((gather(words, shift_right<5>(slot)) << hn::AndNot(slot, splat(31))) < zeros())
                    << (first - begin);
        }
        scratch.stirring_ranks.words[begin / 32] = word;
    }
}

FIXSTEP_FAST void avoid_kernel(const Crowd& crowd, const BodyGrid& grid, const CrowdScratch& scratch, bool giant_stirs,
                               int32_t begin, int32_t end) {
    for (int32_t first = begin; first < end; first += lane_count) {
        const uint32_t stirring = scratch.stirring_ranks.bits(first, lane_count);
        if (stirring == 0 && !giant_stirs &&
            !is_anything_astir(grid, scratch, first, std::min(first + lane_count, end)))
            continue;
        const crowd::Sighting own = crowd::Sighting::of(grid, scratch, count_from(first));
        const Mask active = both(count_from(first) < splat(end),
                                 (own.stance & splat(role::gives_way | role::ghost)) == splat(role::gives_way));
        if (!any(active)) continue;
        const Mask acted = crowd::AgentBlock(crowd, grid, scratch, first, own, active).run();
        if (const uint32_t roused = bits_of(acted) & ~stirring; roused != 0)
            scratch.roused_ranks.words[first >> 5] |= roused << (first & 31);
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

// One that is settled has the least look, so it sees no further than twice its size.
FIXSTEP_APART bool is_anything_astir(const BodyGrid& grid, const CrowdScratch& scratch, int32_t first, int32_t end) {
    if (grid.has_few()) return true;
    const int64_t size = grid.tree_size() == 0 ? grid.margin : *std::max_element(grid.size + first, grid.size + end);
    bool found = false;
    grid.for_each_run_near(
        first, end - 1, 2 * (size + temperament::least_look) + grid.margin + 4,
        [&](int32_t begin, int32_t stop) { found = found || scratch.stirring_ranks.find(true, begin, stop) < stop; });
    return found;
}

void read_intentions(const Crowd& crowd, const CrowdScratch& scratch, Simd simd, int32_t begin, int32_t end) {
    scratch.stirring.clear(begin, end);
    FIXSTEP_KERNEL(pack_kernel, simd)(crowd, scratch, begin, end);
}

void avoid_collisions(const Crowd& crowd, const BodyGrid& grid, const CrowdScratch& scratch, Simd simd,
                      Executor* executor) {
    constexpr int32_t ranks_a_task = 128;
    if (scratch.centres.x != grid.position.x) {
        std::copy_n(grid.position.x, grid.count, scratch.centres.x);
        std::copy_n(grid.position.y, grid.count, scratch.centres.y);
    }
    if (grid.has_few() && grid.count == crowd.bodies.end) {
        scratch.stirring_ranks.words[0] = scratch.stirring.words[0];
    } else {
        FIXSTEP_KERNEL(rank_stirring_kernel, simd)(grid, scratch);
    }
    std::fill_n(scratch.roused_ranks.words, SlotSet::words_for(grid.count), 0);
    const bool giant_stirs =
        std::ranges::any_of(grid.ranks_in_tree(), [&](int32_t rank) { return scratch.stirring_ranks.has(rank); });
    parallel_for(executor, grid.count, ranks_a_task, [&](int32_t begin, int32_t end) {
        for (int32_t first = begin; first < end; first += ranks_a_task) {
            const int32_t stop = std::min(first + ranks_a_task, end);
            if (giant_stirs || is_anything_astir(grid, scratch, first, stop))
                FIXSTEP_KERNEL(avoid_kernel, simd)(crowd, grid, scratch, giant_stirs, first, stop);
        }
    });
}

}  // namespace fixstep
#endif
