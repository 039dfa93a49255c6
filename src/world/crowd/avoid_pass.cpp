#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/crowd/avoid_pass.cpp"
#include <hwy/foreach_target.h>

#include <functional>

#include <fixstep/steer/landing.hpp>

#include "base/parallel.hpp"
#include "crowd/avoidance.hpp"
#include "crowd/temperament.hpp"
#include "world/crowd/distance_left.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

// Those who have arrived, and those who stand waiting their turn. So too one that has been nudged off its goal: it lets
// the stream pass, and does not fight its way back.
HWY_INLINE Mask is_resting(const Engine& engine, int32_t first, Int distance) {
    using namespace crowd;
    const Mask has_arrived = members(engine.progress.arrived, first);
    const Mask waits = members(engine.navigation.turns.waiting, first);
    const Mask is_nudged =
        but_not(members(engine.progress.reported, first), either(has_arrived, members(engine.progress.stuck, first)));
    if (!any(either(waits, is_nudged))) return has_arrived;
    const Int size = shift_right<2>(size_of_bodies(engine.bodies, first));
    const Int near = select(waits, size, size * splat(temperament::nudged_within));
    return either(has_arrived, both(either(waits, is_nudged), distance < near));
}

// The roles that say what a body passes through.
HWY_INLINE Int passing_roles(const Engine& engine, int32_t first, Int flags) {
    const Mask is_unruled = (load(engine.bodies.filter + first) & splat(engine.rules.ruled_layers())) == zeros();
    const Mask crosses = (flags & splat(body_flag::response)) == splat(static_cast<int32_t>(Response::cross));
    return keep(both(crosses, is_unruled), splat(role::ghost)) |
           keep(either(hn::Not(is_unruled), crowd::has(flags, body_flag::may_be_ignored)), splat(role::excepted));
}

// Writes each body's role and distance left, and sets `idle`. Returns the flags that any has.
int32_t roles_kernel(Engine& engine, int32_t* roles, int32_t* distances, int32_t begin, int32_t end) {
    using namespace crowd;
    Bodies& bodies = engine.bodies;
    Progress& progress = engine.progress;
    SteeringState& steering = engine.steering;
    const int32_t stall = engine.tick_rate.value * temperament::claim_after / 256;
    std::fill(progress.idle.words + begin / 32, progress.idle.words + SlotSet::words_for(end), 0);
    Int any_flags = zeros();
    for (int32_t first = begin; first < end; first += lane_count) {
        const Mask travels = members(engine.navigation.travelling, first);
        const Int flags =
            keep(members(bodies.alive, first), load(bodies.flags + first)) | keep(travels, splat(body_flag::agent));
        any_flags = any_flags | flags;
        if (const uint32_t asleep = progress.asleep.bits(first, lane_count); asleep == (1U << lane_count) - 1) {
            progress.idle.words[first / 32] |= (asleep & ~bits_of(travels)) << (first % 32);
            for (int32_t* column : {steering.desired.x, steering.desired.y, distances}) store(column + first, zeros());
            store(roles + first, splat(role::gives_way | role::settled | role::resting) |
                                     keep(travels, splat(role::has_goal)) | passing_roles(engine, first, flags));
            continue;
        }
        store(bodies.flags + first, flags);

        const Mask is_displaced = members(progress.displaced, first);
        const Mask is_still = (load(bodies.velocity.x + first) | load(bodies.velocity.y + first)) == zeros();
        const Mask is_busy = either(members(steering.steered, first), members(bodies.driven, first));
        Mask is_idle =
            both((flags & splat(body_flag::agent | body_flag::frozen | body_flag::platform)) == splat(body_flag::agent),
                 members(steering.limited, first));
        is_idle = but_not(both(is_idle, either(is_still, is_displaced)), is_busy);
        if (engine.clock.gravity != Vec2{}) is_idle = no_lanes();
        progress.idle.words[first / 32] |= bits_of(is_idle) << (first % 32);

        const Mask is_settled = either(members(progress.settled, first), but_not(is_idle, is_displaced));
        const Mask gives_way = either(members(steering.avoiding, first), is_idle);
        const Mask halts = both(gives_way, is_settled);
        store(steering.desired.x + first, hn::IfThenZeroElse(halts, load(steering.desired.x + first)));
        store(steering.desired.y + first, hn::IfThenZeroElse(halts, load(steering.desired.y + first)));
        store(progress.mood + first, keep(members(progress.mingling, first), load(progress.mood + first)));
        const Int distance = select(travels, distance_left(engine, first), keep(hn::Not(is_idle), splat(INT32_MAX)));
        store(distances + first, hn::IfThenZeroElse(halts, distance));

        const Mask rests = either(is_idle, is_resting(engine, first, distance));
        const Mask has_bend =
            both(but_not(travels, halts), load(engine.navigation.beyond + first) > splat(Navigation::until_in_range));
        const Mask queues = either(has_bend, but_not(members(engine.navigation.turns.waiting, first), rests));
        // In sight of its goal, an agent mostly gets round a jam sooner than a claim would clear it.
        const Mask may_claim = either(either(hn::Not(travels), members(progress.stuck, first)),
                                      both(has_bend, shift_right<16>(load(progress.record + first)) > splat(stall)));
        const Mask is_new =
            either(members(progress.changed, first), but_not(gives_way, members(progress.mingling, first)));
        store(roles + first, keep(gives_way, splat(role::gives_way)) | keep(halts, splat(role::settled)) |
                                 keep(is_new, splat(role::newcomer)) | keep(travels, splat(role::has_goal)) |
                                 keep(members(progress.stuck, first), splat(role::stuck)) |
                                 keep(queues, splat(role::bound_for_bend)) |
                                 keep(both(gives_way, rests), splat(role::resting)) |
                                 keep(may_claim, splat(role::may_claim)) | passing_roles(engine, first, flags));
    }
    return fold_lanes(any_flags, int32_t{0}, std::bit_or());
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {
namespace {

void head_back(Engine& engine, int32_t slot) {
    const Bodies& bodies = engine.bodies;
    Progress& progress = engine.progress;
    if (!progress.idle.has(slot)) return progress.displaced.remove(slot);
    // An agent that overlaps another, or finds its place taken, takes the place where it is.
    const int32_t mood = progress.mood[slot];
    if ((mood & mood::overlapping) != 0 || (mood & mood::frustration) > mood::frustration * 15 / 16)
        engine.navigation.goal.set(slot, bodies.position[slot]);
    const Mover mover{.position = bodies.position[slot],
                      .velocity = bodies.velocity[slot],
                      .limits = engine.steering.limits(bodies, slot),
                      .tick_rate = engine.tick_rate.value};
    engine.steering.desired.set(slot, arrive(mover, engine.navigation.goal[slot]));
}

void step_aside(Engine& engine, int32_t slot) {
    Progress& progress = engine.progress;
    if (!progress.displaced.has(slot)) {
        if (engine.steering.desired[slot] == Vec2{}) return;
        progress.displaced.add(slot);
        engine.navigation.goal.set(slot, engine.bodies.position[slot]);
    }
    engine.steering.steered.add(slot);
}

bool get_in_each_others_way(const void* context, int32_t first, int32_t second) {
    const Engine& engine = *static_cast<const Engine*>(context);
    return engine.rules.block(engine.bodies, first, second);
}

}  // namespace

void avoid(Engine& engine) {
    Bodies& bodies = engine.bodies;
    SteeringState& steering = engine.steering;
    Progress& progress = engine.progress;
    if (!steering.limited.any(bodies.end)) return;

    // The move pass's memory is free until it runs.
    const Motion& spare = engine.motion;
    int32_t* const roles = spare.low.x;
    int32_t* const distances = spare.low.y;
    const CrowdScratch scratch{spare.spare_rows(),      spare.high.x,         spare.high.y, progress.stirring,
                               progress.stirring_ranks, progress.roused_ranks};

    progress.displaced.for_each(bodies.end, [&](int32_t slot) {
        if (bodies.velocity[slot] != engine.navigation.target[slot]) progress.displaced.remove(slot);
    });
    const bool can_meet = engine.may_collide();
    if (!can_meet && !progress.displaced.any(bodies.end)) return progress.mingling.clear(bodies.end);
    Crowd crowd{.bodies = bodies,
                .level = engine.level.data(),
                .velocity = bodies.velocity,
                .role = roles,
                .manners_shift = body_flag::manners_shift,
                .max_speed = steering.max_speed,
                .max_acceleration = steering.max_acceleration,
                .goal = engine.navigation.goal,
                .distance_left = distances,
                .desired = steering.desired,
                .mood = progress.mood,
                .tick = engine.clock.tick,
                .tick_rate = engine.tick_rate.value};
    uint32_t flags = 0;
    parallel_for(engine.def.executor, bodies.end, 512, [&](int32_t begin, int32_t end) {
        const int32_t found = FIXSTEP_KERNEL(roles_kernel, engine.simd)(engine, roles, distances, begin, end);
        if ((found & (body_flag::manners | body_flag::may_be_ignored)) != 0) set_bits_shared(flags, found);
        for_each_between(progress.displaced, begin, end, [&](int32_t slot) { head_back(engine, slot); });
        for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word)
            progress.mingling.words[word] = steering.avoiding.words[word] | progress.idle.words[word];
        if (can_meet) read_intentions(crowd, scratch, engine.simd, begin, end);
    });

    if (can_meet && progress.mingling.any(bodies.end) && scratch.stirring.any(bodies.end)) {
        if ((flags & body_flag::manners) != 0) crowd.manners = bodies.flags;
        if (engine.rules.ruled_layers() != 0 || (flags & body_flag::may_be_ignored) != 0)
            crowd.exceptions = {get_in_each_others_way, &engine};
        const BodyGrid& grid = engine.sorted_grid();
        avoid_collisions(crowd, grid, scratch, engine.simd, engine.def.executor);
        scratch.roused_ranks.for_each(grid.count, [&](int32_t rank) { progress.asleep.remove(grid.slot[rank]); });
    }
    for (int32_t word = 0; word < SlotSet::words_for(bodies.end); ++word)
        progress.idle.words[word] &= ~progress.asleep.words[word];
    progress.idle.for_each(bodies.end, [&](int32_t slot) { step_aside(engine, slot); });
}

}  // namespace fixstep
#endif
