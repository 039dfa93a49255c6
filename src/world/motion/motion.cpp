#include "world/motion/motion.hpp"

#include "base/parallel.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {
namespace {

constexpr int32_t slots_a_task = 512;

// Gravity for the bodies that scale or limit it. The kernel does the rest.
void fall(Engine& engine, int32_t slot) {
    Bodies& bodies = engine.bodies;
    const Offset gravity = to_offset(engine.clock.gravity);
    if (gravity.is_zero() || bodies.has(slot, body_flag::frozen)) return;
    const Offset before = bodies.velocity.offset(slot);
    const Offset gain = scaled(gravity, bodies.gravity_scale[slot], int64_t{Fixed::raw_one} * engine.tick_rate.value);
    Offset velocity = before + gain;
    const Offset down = to_offset(direction_of(gain));
    const auto speed_down = [&](Offset of) { return (of.x * down.x + of.y * down.y) / Fixed::raw_one; };
    // The limit binds gravity alone, so a body that was thrown down faster keeps its speed.
    const int64_t excess = speed_down(velocity) - std::max<int64_t>(bodies.max_fall_speed[slot], speed_down(before));
    if (excess > 0) velocity = velocity - scaled(down, excess, Fixed::raw_one);
    bodies.velocity.set(slot, to_vec2(upper(velocity, {-INT32_MAX, -INT32_MAX})));
}

void slide_along_level(Engine& engine, int32_t begin, int32_t end) {
    Motion& motion = engine.motion;
    for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
        motion.slid.words[word] = 0;
        for (uint32_t rest = motion.near_level.words[word]; rest != 0; rest &= rest - 1) {
            const int32_t slot = word * 32 + std::countr_zero(rest);
            slide_body(engine, slot, -1);
            if (motion.outcomes[slot].touch_count > 0) motion.announce(slot);
        }
    }
}

}  // namespace

void Motion::allocate(Arena& arena, int32_t capacity) {
    for (VectorColumns* columns : {&step, &end, &low, &high}) columns->allocate(arena, capacity);
    for (SlotSet* set : {&near_level, &slid, &moving}) set->allocate(arena, capacity);
    for (int32_t** column : {&tree_item, &is_waiting, &waiting[0], &waiting[1]})
        *column = arena.take<int32_t>(capacity);
    outcomes = arena.take<Outcome>(capacity);
    announcements = arena.take<Announcement>(capacity);
    task_flags = arena.take<std::array<int32_t, 2>>(capacity / slots_a_task + 1);
}

void Motion::announce(int32_t slot) {
    const Outcome& outcome = outcomes[slot];
    Announcement& told = announcements[slot];
    told.velocity = outcome.velocity;
    told.force = outcome.force;
    told.push_depth = outcome.push_depth;
    told.slides = 0;
    told.round = 0;
    told.corner_count = 0;
    for (const Touch& touch : outcome.touched()) {
        if (touch.corner.time > 0) told.corners[told.corner_count++] = touch.corner;
    }
    end.set(slot, outcome.end);
    slid.add(slot);
}

void move_bodies(Engine& engine) {
    Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const Vec2 gravity = engine.clock.gravity;
    motion.up = gravity == Vec2{} ? Offset{0, -1} : -nearest_axis(gravity);
    motion.settling_speed = 2 * span_of(engine.gravity_step());
    motion.is_indexed = false;

    bodies.tuned.for_each(bodies.end, [&](int32_t slot) { fall(engine, slot); });
    parallel_for(engine.def.executor, bodies.end, slots_a_task, [&](int32_t begin, int32_t end) {
        for (; begin < end; begin += slots_a_task) {
            const int32_t stop = std::min(begin + slots_a_task, end);
            motion.task_flags[begin / slots_a_task] = plan_steps(engine, begin, stop);
            slide_along_level(engine, begin, stop);
        }
    });
    int32_t every_flags = -1;
    motion.any_flags = 0;
    for (int32_t task = 0; task * slots_a_task < bodies.end; ++task) {
        motion.any_flags |= motion.task_flags[task][0];
        every_flags &= motion.task_flags[task][1];
    }
    motion.has_pushers = ((motion.any_flags ^ every_flags) & body_flag::weight) != 0;

    if (bodies.count < 2 || !engine.survey().some_collide()) return;
    engine.sorted_grid();
    index_tracks(engine);
    settle_conflicts(engine);
}

void finish_moves(Engine& engine) {
    Bodies& bodies = engine.bodies;
    const Motion& motion = engine.motion;
    std::copy_n(motion.end.x, bodies.end, bodies.position.x);
    std::copy_n(motion.end.y, bodies.end, bodies.position.y);
    if ((motion.any_flags & body_flag::grounded) != 0) {
        std::for_each_n(bodies.flags, bodies.end, [](int32_t& flags) { flags &= ~body_flag::grounded; });
    }
    const bool has_gravity = engine.clock.gravity != Vec2{};
    motion.slid.for_each(bodies.end, [&](int32_t slot) {
        const Outcome& outcome = motion.outcomes[slot];
        bodies.velocity.set(slot, max(outcome.velocity, {-Fixed::max(), -Fixed::max()}));
        if (!has_gravity) return;
        // Ground is anything no steeper than 50°, whose tangent is 1.2.
        const auto holds_up = [&](const Touch& touch) {
            const Offset normal = to_offset(touch.normal);
            return dot(normal, motion.up) * 6 >= std::max(cross(normal, motion.up), cross(motion.up, normal)) * 5;
        };
        if (std::ranges::any_of(outcome.touched(), holds_up)) bodies.set_flag(slot, body_flag::grounded, true);
    });
    engine.bodies_moved();
}

}  // namespace fixstep
