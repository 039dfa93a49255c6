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

// The agents of one word that have nothing to do, and so make way.
HWY_INLINE uint32_t find_idle(const Engine& engine, int32_t word) {
    const Bodies& bodies = engine.bodies;
    if (engine.clock.gravity != Vec2{}) return 0;
    const uint32_t asleep = engine.progress.asleep.words[word];
    const uint32_t unbidden =
        engine.steering.limited.words[word] & ~engine.steering.steered.words[word] & ~bodies.driven.words[word];
    uint32_t idle = asleep & ~engine.navigation.travelling.words[word];
    for_each_vector_of(word, unbidden & ~asleep, [&](int32_t first, uint32_t lanes) HWY_ATTR {
        const Int kind = load(bodies.flags + first) & splat(body_flag::agent | body_flag::frozen | body_flag::platform);
        const Mask is_still = (load(bodies.velocity.x + first) | load(bodies.velocity.y + first)) == zeros();
        const Mask is_idle =
            both(kind == splat(body_flag::agent), either(is_still, crowd::members(engine.progress.displaced, first)));
        idle |= (bits_of(is_idle) & lanes) << (first & 31);
    });
    return idle;
}

// What the sets say of the 32 bodies of one word.
struct RoleSets {
    uint32_t travelling, asleep, mingling, stuck, waiting, idle;
    uint32_t giving_way, halting, newcomers;
    uint32_t resting;  // Wherever they are.
    uint32_t nudged;   // Off their goals.

    FIXSTEP_RARE_PART RoleSets(const Engine& engine, int32_t word)
        : travelling(engine.navigation.travelling.words[word]),
          asleep(engine.progress.asleep.words[word]),
          mingling(engine.progress.mingling.words[word]),
          stuck(engine.progress.stuck.words[word]),
          waiting(engine.navigation.turns.waiting.words[word]),
          idle(find_idle(engine, word)),
          giving_way(engine.steering.avoiding.words[word] | idle),
          halting(giving_way & (engine.progress.settled.words[word] | (idle & ~engine.progress.displaced.words[word]))),
          newcomers(engine.progress.changed.words[word] | (giving_way & ~mingling)),
          resting(idle | engine.progress.arrived.words[word]),
          nudged(engine.progress.reported.words[word] & ~(engine.progress.arrived.words[word] | stuck)) {}
};

// Those who stand waiting their turn count as resting. So does one that has been nudged off its goal: it lets the
// stream pass, and does not fight its way back.
FIXSTEP_RARE_PART Mask is_near_enough_to_rest(const Bodies& bodies, int32_t first, Mask waits, Int distance) {
    const Int size = shift_right<2>(crowd::size_of_bodies(bodies, first));
    return distance < select(waits, size, size * splat(temperament::nudged_within));
}

// The roles that say what a body passes through.
HWY_INLINE Int passing_roles(const Engine& engine, int32_t first, Int flags) {
    const Mask is_unruled = (load(engine.bodies.filter + first) & splat(engine.rules.ruled_layers())) == zeros();
    const Mask crosses = (flags & splat(body_flag::response)) == splat(static_cast<int32_t>(Response::cross));
    return keep(both(crosses, is_unruled), splat(role::ghost)) |
           keep(either(hn::Not(is_unruled), crowd::has(flags, body_flag::may_be_ignored)), splat(role::excepted));
}

// Stores the distance left, and returns the roles that say what a body is doing.
HWY_INLINE Int active_roles(Engine& engine, const RoleSets& sets, int32_t first, int32_t* distances) {
    using namespace crowd;
    const Progress& progress = engine.progress;
    const auto is_in = [first](uint32_t set) HWY_ATTR { return mask_from_bits(set >> (first & 31)); };
    const Mask travels = is_in(sets.travelling);
    const Mask halts = is_in(sets.halting);
    const Int distance = select(travels, distance_left(engine, first), keep(is_in(~sets.idle), splat(INT32_MAX)));
    const Mask has_bend = both(is_in(sets.travelling & ~sets.halting),
                               load(engine.navigation.beyond + first) > splat(Navigation::until_in_range));
    store(distances + first, hn::IfThenZeroElse(halts, distance));
    if (any(halts)) {
        for (int32_t* column : {engine.steering.desired.x, engine.steering.desired.y})
            store(column + first, hn::IfThenZeroElse(halts, load(column + first)));
    }
    if (!all(is_in(sets.mingling)))
        store(progress.mood + first, keep(is_in(sets.mingling), load(progress.mood + first)));

    Mask rests = is_in(sets.resting);
    if (const Mask may_rest = is_in(sets.waiting | sets.nudged); any(may_rest))
        rests =
            either(rests, both(may_rest, is_near_enough_to_rest(engine.bodies, first, is_in(sets.waiting), distance)));
    const Mask queues = either(has_bend, but_not(is_in(sets.waiting), rests));
    // In sight of its goal, an agent mostly gets round a jam sooner than a claim would clear it.
    const Int stall = splat(engine.tick_rate.value * temperament::claim_after >> 8);
    const Mask may_claim = either(is_in(~sets.travelling | sets.stuck),
                                  both(has_bend, shift_right<16>(load(progress.record + first)) > stall));
    return keep(is_in(sets.giving_way), splat(role::gives_way) | keep(rests, splat(role::resting))) |
           keep(halts, splat(role::settled)) | keep(is_in(sets.newcomers), splat(role::newcomer)) |
           keep(is_in(sets.stuck), splat(role::stuck)) | keep(queues, splat(role::bound_for_bend)) |
           keep(may_claim, splat(role::may_claim));
}

// Writes each body's role and distance left, and sets `idle`. Returns the flags that any has.
FIXSTEP_FAST int32_t roles_kernel(Engine& engine, int32_t* roles, int32_t* distances, int32_t begin, int32_t end) {
    const SteeringState& steering = engine.steering;
    Int any_flags = zeros();
    for (; begin < end; begin += 32) {
        const RoleSets sets(engine, begin >> 5);
        engine.progress.idle.words[begin >> 5] = sets.idle;
        for (int32_t first = begin, stop = std::min(begin + 32, end); first < stop; first += lane_count) {
            const Mask travels = mask_from_bits(sets.travelling >> (first & 31));
            const Int flags = keep(count_from(first) < splat(stop), load(engine.bodies.flags + first)) |
                              keep(travels, splat(body_flag::agent));
            any_flags = any_flags | flags;
            Int role = keep(travels, splat(role::has_goal)) | passing_roles(engine, first, flags);
            if (all(mask_from_bits(sets.asleep >> (first & 31)))) {
                for (int32_t* column : {steering.desired.x, steering.desired.y, distances})
                    store(column + first, zeros());
                role = role | splat(role::gives_way | role::settled | role::resting);
            } else {
                store(engine.bodies.flags + first, flags);
                role = role | active_roles(engine, sets, first, distances);
            }
            store(roles + first, role);
        }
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

    progress.displaced.for_each(bodies.end, [&](int32_t slot) {
        if (bodies.velocity[slot] != engine.navigation.target[slot]) progress.displaced.remove(slot);
    });
    const bool can_meet = engine.may_collide();
    if (!can_meet && !progress.displaced.any(bodies.end)) return progress.mingling.clear(bodies.end);

    // The move pass's memory is free until it runs. A small machine's stack is quicker, if there are few enough bodies.
    std::array<int32_t, FIXSTEP_SMALL_MACHINE ? 10 * few_bodies : 0> stack;  // NOLINT(*-member-init)
    const auto place = [&](int32_t* spare, int32_t column) {
        return !stack.empty() && bodies.end <= few_bodies ? stack.data() + column * few_bodies : spare;
    };
    const Motion& spare = engine.motion;
    int32_t* const roles = place(spare.low.x, 0);
    int32_t* const distances = place(spare.low.y, 1);
    const CrowdScratch scratch{.rows = place(spare.spare_rows(), 6),
                               .desired = place(spare.high.x, 2),
                               .reach = place(spare.high.y, 3),
                               .centres = {place(engine.grid.position.x, 4), place(engine.grid.position.y, 5)},
                               .stirring = progress.stirring,
                               .stirring_ranks = progress.stirring_ranks,
                               .roused_ranks = progress.roused_ranks};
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
