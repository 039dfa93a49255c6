#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/crowd/progress.cpp"
#include <hwy/foreach_target.h>

#include "base/parallel.hpp"
#include "crowd/avoidance.hpp"

#include "world/crowd/distance_left.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {
namespace crowd {

// Seconds without headway.
constexpr int32_t time_to_settle = 1;
constexpr int32_t longest_to_settle = 5;
constexpr int32_t time_to_be_stuck = 8;

HWY_INLINE Mask same_point(const VectorColumns& a, const VectorColumns& b, int32_t first) {
    return both(load(a.x + first) == load(b.x + first), load(a.y + first) == load(b.y + first));
}

// The exact test, for the few that are near their goals and not on them.
FIXSTEP_RARE_PART Mask within_radius(const Engine& engine, int32_t first, Mask candidates) {
    uint32_t inside = 0;
    for (uint32_t rest = bits_of(candidates); rest != 0; rest &= rest - 1) {
        const int32_t slot = first + std::countr_zero(rest);
        const Vec2 way = engine.navigation.goal[slot] - engine.bodies.position[slot];
        if (length_squared(way) <= square(Fixed::from_raw(engine.bodies.size(slot)))) inside |= rest & (0 - rest);
    }
    return mask_from_bits(inside);
}

// Whether those who have settled did so right on their goals and are there still, so that nothing about them changes.
FIXSTEP_RARE_PART bool is_all_at_rest(const Engine& engine, int32_t first, Mask travels) {
    const Bodies& bodies = engine.bodies;
    const Navigation& navigation = engine.navigation;
    const Progress& progress = engine.progress;
    const Int unrest = load(bodies.velocity.x + first) | load(bodies.velocity.y + first) |
                       load(navigation.beyond + first) | (load(progress.mood + first) & splat(mood::overlapping));
    const Mask is_on_goal = both(same_point(bodies.position, navigation.goal, first),
                                 same_point(navigation.target, navigation.goal, first));
    return !any(but_not(travels, both(is_on_goal, unrest == zeros())));
}

struct Headway {
    Int left;
    Mask is_last_leg;
    Mask is_by_goal;
    Int record;

    [[nodiscard]] HWY_INLINE Int stalled() const { return shift_right<16>(record); }
};

HWY_INLINE Headway measure_headway(const Engine& engine, int32_t first, Mask travels, int32_t stuck_after) {
    const Navigation& navigation = engine.navigation;
    const Int size = size_of_bodies(engine.bodies, first);
    const Int left = distance_left(engine, first);
    const Mask ends_at_target = both(travels, load(navigation.beyond + first) == zeros());
    const Mask is_last_leg = both(ends_at_target, same_point(navigation.target, navigation.goal, first));
    const Mask awaits_route = but_not(ends_at_target, is_last_leg);
    // Three bodies that press in on one point all stop a little more than a radius short of it.
    const Mask is_by_goal = both(is_last_leg, left < shift_right<1>(size));

    // Headway is half its size, or what a slow agent covers in a second.
    const Int headway = min(shift_right<3>(size), shift_right<2>(load(engine.steering.max_speed + first)));
    const Int mark = left >> max(bit_width(headway) - splat(3), zeros());
    const Int record = load(engine.progress.record + first);
    const Int gain = shift_right<16>(shift_left<16>(record - mark));
    const Mask starts_afresh = either(either(gain > splat(5), record == zeros()), awaits_route);
    const Int stalled = select(starts_afresh, splat(1), min(shift_right<16>(record) + splat(1), splat(stuck_after)));
    // One that has been driven far back is measured from where it is.
    const Int best = select(either(starts_afresh, gain < splat(-200)), mark, record) & splat(0xFFFF);
    return {left, is_last_leg, is_by_goal, shift_left<16>(stalled) | best};
}

// Says who among some `lanes` has arrived, has settled or is stuck.
FIXSTEP_RARE_PART void judge(Engine& engine, int32_t first, uint32_t lanes, const Headway made, Int mood) {
    const Bodies& bodies = engine.bodies;
    const Navigation& navigation = engine.navigation;
    Progress& progress = engine.progress;
    const auto assign = [&](SlotSet& set, Mask value) HWY_ATTR {
        uint32_t& word = set.words[first >> 5];
        word = (word & ~(lanes << (first & 31))) | ((bits_of(value) & lanes) << (first & 31));
    };
    const int32_t second = engine.tick_rate.value;
    const Mask travels = mask_from_bits(lanes);
    const Int size = size_of_bodies(bodies, first);
    const Int stalled = made.stalled();
    const Mask is_on_goal = both(made.is_last_leg, same_point(bodies.position, navigation.goal, first));
    const Mask is_within = either(is_on_goal, within_radius(engine, first, but_not(made.is_by_goal, is_on_goal)));
    const Mask is_still = (load(bodies.velocity.x + first) | load(bodies.velocity.y + first)) == zeros();
    const Mask was_settled = members(progress.settled, first);
    // The further out it is, the longer it tries, so that a column spreads round the pack before it freezes.
    const Int layers_out =
        quotient(clamp(shift_right<4>(made.left), zeros(), size), max(shift_right<5>(size), splat(1)));
    const Int patience = min(splat(time_to_settle) + layers_out, splat(longest_to_settle)) * splat(second);
    const Mask is_held_up = both(both(has(mood, mood::crowded), stalled > patience),
                                 (mood & splat(mood::frustration)) > splat(mood::frustration / 2));
    const Mask is_supported =
        but_not(has(mood, mood::supported), load(navigation.beyond + first) == splat(Navigation::until_in_range));
    const Mask has_place = either(is_supported, either(is_within, both(made.is_by_goal, has(mood, mood::shares_goal))));
    const Mask stays = both(was_settled, either(is_supported, is_still));
    const Mask is_settled =
        both(travels, but_not(either(both(is_on_goal, is_still), both(has_place, either(is_held_up, stays))),
                              has(mood, mood::overlapping)));
    const Mask has_arrived = either(is_within, is_settled);
    const Mask is_stuck = but_not(both(travels, stalled == splat(time_to_be_stuck * second)), has_arrived);

    const Mask is_content = either(is_settled, both(has_arrived, stalled > splat(2 * time_to_settle * second)));
    store(progress.record + first, keep(but_not(travels, is_content), made.record));
    const Mask is_first_arrival = but_not(has_arrived, members(progress.reported, first));
    assign(progress.news, either(is_first_arrival, but_not(is_stuck, members(progress.stuck, first))));
    assign(progress.reported, either(has_arrived, members(progress.reported, first)));
    assign(progress.arrived, has_arrived);
    assign(progress.settled, is_settled);
    assign(progress.stuck, is_stuck);
}

}  // namespace crowd

void sleepers_kernel(Engine& engine) {
    using namespace crowd;
    const Bodies& bodies = engine.bodies;
    const Progress& progress = engine.progress;
    constexpr int32_t kinds = body_flag::agent | body_flag::frozen | body_flag::platform | body_flag::character;
    constexpr int32_t cares = mood::frustration | mood::overlapping | mood::yielding | mood::claim;
    for (int32_t word = 0; word < SlotSet::words_for(bodies.end); ++word) {
        const uint32_t travelling = engine.navigation.travelling.words[word];
        const uint32_t busy = progress.changed.words[word] | progress.displaced.words[word] |
                              bodies.driven.words[word] | engine.navigation.holding.words[word] |
                              engine.steering.braking.words[word] | engine.steering.behaviours.carriers.words[word];
        uint32_t asleep = progress.mingling.words[word] & (progress.settled.words[word] | ~travelling) & ~busy;
        for (int32_t lane = 0; lane < 32 && asleep >> lane != 0; lane += lane_count) {
            const int32_t first = word * 32 + lane;
            const Int unrest = load(bodies.velocity.x + first) | load(bodies.velocity.y + first) |
                               (load(progress.mood + first) & splat(cares)) |
                               ((load(bodies.flags + first) & splat(kinds)) ^ splat(body_flag::agent));
            asleep &= ~(bits_of(hn::Not(unrest == zeros())) << lane);
        }
        progress.asleep.words[word] = asleep;
    }
}

FIXSTEP_FAST void progress_kernel(Engine& engine, int32_t begin, int32_t end) {
    using namespace crowd;
    const Progress& progress = engine.progress;
    const int32_t stuck_after = time_to_be_stuck * engine.tick_rate.value;
    for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
        const uint32_t settled = progress.settled.words[word];
        const uint32_t judged = settled | progress.arrived.words[word] | progress.stuck.words[word];
        const uint32_t mingling = progress.mingling.words[word];
        const uint32_t awake = engine.navigation.travelling.words[word] & ~progress.asleep.words[word];
        progress.news.words[word] = 0;
        for_each_vector_of(word, awake, [&](int32_t first, uint32_t lanes) HWY_ATTR {
            const int32_t lane = first & 31;
            const Mask travels = mask_from_bits(lanes);
            if ((lanes & ~(settled >> lane)) == 0 && is_all_at_rest(engine, first, travels)) return;
            const Headway made = measure_headway(engine, first, travels, stuck_after);
            store(progress.record + first, keep(travels, made.record));
            const Int mood = keep(mask_from_bits(mingling >> lane), load(progress.mood + first));
            // Most are under way, as they were.
            if ((lanes & judged >> lane) != 0 ||
                any(either(either(made.is_by_goal, has(mood, mood::supported)), made.stalled() == splat(stuck_after))))
                judge(engine, first, lanes, made, mood);
        });
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

void Progress::allocate(Arena& arena, int32_t capacity) {
    for (SlotSet* set : {&arrived, &settled, &stuck, &reported, &mingling, &displaced, &changed, &asleep, &idle, &news,
                         &stirring, &stirring_ranks, &roused_ranks})
        set->allocate(arena, capacity);
    for (int32_t** column : {&record, &mood}) *column = arena.column(capacity);
}

void Progress::walk(StateWalker& walker, const Engine& engine) {
    const int32_t end = engine.bodies.end;
    const auto walk_set = [&](const char* name, SlotSet& set) { walker.set(name, set, end, engine.bodies.capacity); };
    walk_set("arrived", arrived);
    walk_set("settled", settled);
    walk_set("stuck", stuck);
    walk_set("arrival reported", reported);
    walker.rows("headway record", record, engine.navigation.travelling, end);
    walk_set("mingling", mingling);
    walker.rows("mood", mood, mingling, end);
    walk_set("changed", changed);
    walker.value("wakes all", wakes_all);
    walk_set("displaced", displaced);
    walker.rows("post.x", engine.navigation.goal.x, displaced, end);
    walker.rows("post.y", engine.navigation.goal.y, displaced, end);
    walker.rows("own vx", engine.navigation.target.x, displaced, end);
    walker.rows("own vy", engine.navigation.target.y, displaced, end);
}

void find_sleepers(Engine& engine) {
    Progress& progress = engine.progress;
    const int32_t end = engine.bodies.end;
    if (std::exchange(progress.wakes_all, 0) != 0)
        std::copy_n(engine.bodies.alive.words, SlotSet::words_for(end), progress.changed.words);
    if (engine.clock.gravity != Vec2{}) return progress.asleep.clear(end);
    FIXSTEP_KERNEL(sleepers_kernel, engine.simd)(engine);
}

void track_progress(Engine& engine) {
    const Bodies& bodies = engine.bodies;
    Progress& progress = engine.progress;
    Navigation& navigation = engine.navigation;
    // One that was pushed has to look round it again.
    for (int32_t word = 0; word < SlotSet::words_for(bodies.end); ++word) {
        progress.changed.words[word] = progress.asleep.words[word] & engine.motion.slid.words[word];
        progress.asleep.words[word] &= ~progress.changed.words[word];
    }
    progress.displaced.for_each(bodies.end, [&](int32_t slot) {
        navigation.target.set(slot, bodies.velocity[slot]);
        if (bodies.position[slot] == navigation.goal[slot] && bodies.velocity[slot] == Vec2{})
            progress.displaced.remove(slot);
    });
    if (!navigation.travelling.any(bodies.end)) return;
    parallel_for(engine.def.executor, bodies.end, 512,
                 [&](int32_t begin, int32_t end) { FIXSTEP_KERNEL(progress_kernel, engine.simd)(engine, begin, end); });
    progress.news.for_each(bodies.end, [&](int32_t slot) {
        if (progress.stuck.has(slot)) {
            engine.events.add(EventType::stuck, bodies, slot);
        } else if (!navigation.is_blocked(slot)) {
            engine.events.add(EventType::arrived, bodies, slot);
        }
    });
}

}  // namespace fixstep
#endif
