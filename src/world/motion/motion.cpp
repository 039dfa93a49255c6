#include "world/motion/motion.hpp"

#include "base/parallel.hpp"
#include "move/gait.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {
namespace {

constexpr int32_t slots_a_task = 512;

// Gravity for the bodies that scale or limit it. The kernel does the rest.
void fall(Engine& engine, int32_t slot) {
    Bodies& bodies = engine.bodies;
    if (engine.clock.gravity == Vec2{} || bodies.has(slot, body_flag::frozen | body_flag::floats)) return;
    bodies.velocity.set(
        slot, to_vec2(fixstep::fall(bodies.velocity.offset(slot), to_offset(engine.clock.gravity),
                                    bodies.gravity_scale[slot], bodies.max_fall_speed[slot], engine.tick_rate.value)));
}

void slide_along_level(Engine& engine, int32_t begin, int32_t end) {
    Motion& motion = engine.motion;
    for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
        motion.slid.words[word] = 0;
        for (uint32_t rest = motion.near_level.words[word]; rest != 0; rest &= rest - 1) {
            const int32_t slot = word * 32 + std::countr_zero(rest);
            if (engine.bodies.has(slot, body_flag::character)) continue;
            Outcome outcome;
            slide_body(engine, slot, false, outcome);
            if (outcome.touch_count == 0) continue;
            motion.make_record(slot, engine.def.executor != nullptr);
            motion.outcome(slot) = outcome;
            motion.announce(slot);
            if (motion.is_short.has(slot)) motion.announcement(slot).corner_count = 0;
        }
    }
}

// Only short steps are watched closely enough to wake a body in the very tick that frees it.
bool is_wedged(const Engine& engine, int32_t slot) {
    const Bodies& bodies = engine.bodies;
    const Motion& motion = engine.motion;
    const Outcome& outcome = motion.outcome(slot);
    const auto stood = [&](int32_t body) {
        return motion.end.offset(body) == bodies.position.offset(body) && motion.is_short.has(body) &&
               !bodies.has(body, body_flag::reports_contacts);
    };
    if (outcome.velocity != Vec2{} || outcome.tries > 2 || !stood(slot) || bodies.tuned.has(slot) ||
        engine.steering.steered.has(slot))
        return false;
    return std::ranges::all_of(outcome.touched(), [&](const Touch& touch) {
        return touch.feature.kind() != TargetKind::body || stood(touch.feature.index());
    });
}

void settle_conflicts(Engine& engine) {
    Motion& motion = engine.motion;
    const StepSummary& summary = motion.summary;
    const BodyGrid& grid = engine.sorted_grid();
    motion.is_uniform = grid.survey.all_collide() && (summary.any_flags & body_flag::may_be_ignored) == 0;
    index_tracks(engine);
    settle_short_steps(engine);
    if (!summary.has_long_steps) return;
    for (int32_t rank = 0; rank < grid.count; ++rank) motion.unsettled.set(rank, !motion.is_short.has(grid.slot[rank]));
    const int32_t rounds = motion.round;
    settle_sweeps(engine);
    motion.has_swept = motion.round > rounds || grid.tree_size() > 0;
}

}  // namespace

void Motion::allocate(Arena& arena, int32_t capacity) {
    for (VectorColumns* columns : {&step, &end, &low, &high, &step_by_rank}) columns->allocate(arena, capacity);
    for (SlotSet* set : {&is_short, &clamped[0], &clamped[1], &near_level, &slid, &unsettled})
        set->allocate(arena, capacity);
    for (int32_t** column : {&record_index, &is_waiting, &waiting[0], &waiting[1]})
        *column = arena.take<int32_t>(capacity);
    outcomes = arena.take<Outcome>(capacity);
    announcements = arena.take<Announcement>(capacity);
    task_summaries = arena.take<StepSummary>(capacity / slots_a_task + 1);
}

void Motion::announce(int32_t slot) {
    const Outcome& outcome = this->outcome(slot);
    Announcement& told = announcement(slot);
    told.velocity = outcome.velocity;
    told.force = outcome.force;
    told.push_depth = outcome.push_depth;
    told.tries = outcome.tries;
    told.round = round;
    told.corner_count = static_cast<uint8_t>(copy_corners(outcome.touched(), told.corners.data()));
    end.set(slot, outcome.end);
    slid.add(slot);
}

void move_bodies(Engine& engine) {
    Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    motion.up = engine.up();
    motion.settling_speed = 2 * span_of(engine.gravity_step());
    motion.is_indexed = false;
    motion.has_swept = false;
    motion.round = 0;
    motion.record_count = 0;

    bodies.tuned.for_each(bodies.end, [&](int32_t slot) { fall(engine, slot); });
    parallel_for(engine.def.executor, bodies.end, slots_a_task, [&](int32_t begin, int32_t end) {
        for (; begin < end; begin += slots_a_task) {
            const int32_t stop = std::min(begin + slots_a_task, end);
            motion.task_summaries[begin / slots_a_task] = plan_steps(engine, begin, stop);
            slide_along_level(engine, begin, stop);
        }
    });
    StepSummary& summary = motion.summary = {};
    for (int32_t task = 0; task * slots_a_task < bodies.end; ++task) summary.add(motion.task_summaries[task]);
    motion.has_pushers = ((summary.any_flags ^ summary.every_flags) & (body_flag::weight | body_flag::platform)) != 0;

    begin_characters(engine);
    const bool is_still = !summary.has_moves && engine.characters.rows().empty();
    if (!is_still && bodies.count > 1 && engine.survey().some_collide()) settle_conflicts(engine);
    finish_characters(engine);
}

void finish_moves(Engine& engine) {
    Bodies& bodies = engine.bodies;
    const Motion& motion = engine.motion;
    motion.slid.for_each(bodies.end,
                         [&](int32_t slot) { bodies.set_flag(slot, body_flag::wedged, is_wedged(engine, slot)); });
    std::copy_n(motion.end.x, bodies.end, bodies.position.x);
    std::copy_n(motion.end.y, bodies.end, bodies.position.y);
    if ((motion.summary.any_flags & (body_flag::grounded | body_flag::wedged)) != 0) {
        // A wedged body keeps its footing, and none of the velocity that it was given.
        for (int32_t slot = 0, end = bodies.end; slot < end; ++slot) {
            const int32_t is_free = (bodies.flags[slot] & body_flag::wedged) == 0 ? -1 : 0;
            bodies.flags[slot] &= ~(is_free & body_flag::grounded);
            bodies.velocity.x[slot] &= is_free;
            bodies.velocity.y[slot] &= is_free;
        }
    }
    engine.clock.is_disturbed = motion.has_swept ? 1 : 0;
    const bool has_gravity = engine.clock.gravity != Vec2{};
    for (int32_t* VectorColumns::* const axis : {&VectorColumns::x, &VectorColumns::y}) {
        const int64_t up = axis == &VectorColumns::x ? motion.up.x : motion.up.y;
        motion.clamped[axis == &VectorColumns::x ? 0 : 1].for_each(bodies.end, [&](int32_t slot) {
            (bodies.velocity.*axis)[slot] = 0;
            if (has_gravity && up * (motion.step.*axis)[slot] < 0 && !motion.slid.has(slot))
                bodies.set_flag(slot, body_flag::grounded, true);
        });
    }
    motion.slid.for_each(bodies.end, [&](int32_t slot) {
        const Outcome& outcome = motion.outcome(slot);
        bodies.velocity.set(slot, max(outcome.velocity, {-Fixed::max(), -Fixed::max()}));
        bodies.set_flag(slot, body_flag::grounded, false);
        if (!has_gravity) return;
        // Ground is anything no steeper than 50°, whose tangent is 1.2.
        const auto holds_up = [&](const Touch& touch) {
            const Offset normal = to_offset(touch.normal);
            return dot(normal, motion.up) * 6 >= std::max(cross(normal, motion.up), cross(motion.up, normal)) * 5;
        };
        if (std::ranges::any_of(outcome.touched(), holds_up)) bodies.set_flag(slot, body_flag::grounded, true);
    });
    for (const CharacterRow& row : engine.characters.rows())
        bodies.set_flag(row.slot(), body_flag::grounded, row.state().grounded);
    if ((motion.summary.any_flags & body_flag::dropping) != 0) {
        for (int32_t slot = 0; slot < bodies.end; ++slot) bodies.set_flag(slot, body_flag::dropping, false);
    }
    engine.bodies_moved();
}

}  // namespace fixstep
