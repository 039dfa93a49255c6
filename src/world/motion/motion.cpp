#include "world/motion/motion.hpp"

#include "base/parallel.hpp"
#include "base/shared_value.hpp"
#include "move/corner_step.hpp"
#include "move/gait.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {
namespace {

// Gravity for the bodies that scale or limit it. The kernel does the rest.
void fall(Engine& engine, int32_t slot) {
    Bodies& bodies = engine.bodies;
    if (engine.clock.gravity == Vec2{} || bodies.has(slot, body_flag::frozen | body_flag::floats)) return;
    bodies.velocity.set(
        slot, to_vec2(fixstep::fall(bodies.velocity.offset(slot), to_offset(engine.clock.gravity),
                                    bodies.gravity_scale[slot], bodies.max_fall_speed[slot], engine.tick_rate.value)));
}

// Returns whether that settled the step.
bool pass_corner(Engine& engine, int32_t slot) {
    const Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const LevelData& level = engine.level.data();
    if (!motion.is_short.has(slot) || !level.walls.tree.empty()) return false;
    const std::optional<CornerStep> made =
        step_past_corner(level.tiles, bodies.collides_with(slot), bodies.shape(slot), bodies.position[slot],
                         motion.step[slot], bodies.velocity[slot]);
    if (!made || made->touched.kind() == TargetKind::none) return made.has_value();
    const Vec2 end = bodies.position[slot] + made->step;
    motion.announce(slot, {.end = end,
                           .velocity = made->velocity,
                           .touch_count = 1,
                           .force = bodies.strength(slot),
                           .touches = {{{{end, 0}, made->touched, made->normal}}}});
    return true;
}

void slide_along_level(Engine& engine, int32_t slot) {
    Motion& motion = engine.motion;
    if (engine.bodies.has(slot, body_flag::character) || pass_corner(engine, slot)) return;
    Outcome outcome;
    slide_body(engine, slot, nullptr, false, outcome);
    if (outcome.touch_count == 0) return;
    motion.announce(slot, outcome);
    if (motion.is_short.has(slot)) motion.announcement(slot).first_bend = outcome.touch_count;
}

// The kernel knows only of tiles, so a step that comes near a wall is swept whole instead.
void mind_walls(Engine& engine, int32_t slot) {
    Motion& motion = engine.motion;
    const Offset step = motion.step.offset(slot);
    if (step.is_zero() || motion.near_level.has(slot) || engine.bodies.has(slot, body_flag::wedged)) return;
    const Area start = engine.bodies.bounds(slot);
    if (!engine.level.data().walls.has_any_meeting(start.joined({start.low + step, start.high + step}))) return;
    motion.near_level.add(slot);
    for (SlotSet& clamped : motion.clamped) clamped.remove(slot);
    motion.end.set(slot, to_vec2(engine.bodies.position.offset(slot) + step));
}

// Has every body announce the track that it would take alone.
void plan_alone(Engine& engine) {
    Motion& motion = engine.motion;
    const int32_t end = engine.bodies.end;
    const int32_t plans = (end + slots_a_task - 1) / slots_a_task;
    // Sorting is work for one thread, so it goes on beside the rest if it is likely to be needed.
    const int32_t sorts =
        engine.def.executor != nullptr && plans > 1 && motion.needed_grid && !engine.is_sorted ? 1 : 0;
    parallel_for(engine.def.executor, sorts + plans, 1, [&](int32_t task, int32_t last_task) {
        if (has_atomics && task < sorts) {
            engine.sort_grid(nullptr);
            ++task;
        }
        for (; task < last_task; ++task) {
            const int32_t begin = (task - sorts) * slots_a_task;
            const int32_t stop = std::min(begin + slots_a_task, end);
            motion.task_summaries[task - sorts] = plan_steps(engine, begin, stop);
            if (!engine.level.data().walls.tree.empty())
                for_each_between(engine.bodies.alive, begin, stop, [&](int32_t slot) { mind_walls(engine, slot); });
            const int32_t needed = SlotSet{motion.near_level.words + begin / 32}.count(stop - begin);
            int32_t record = add_shared(engine.def.executor != nullptr, motion.record_count, needed);
            for_each_between(motion.near_level, begin, stop, [&](int32_t slot) {
                motion.record_index[slot] = record++;
                slide_along_level(engine, slot);
            });
        }
    });
    motion.summary = {};
    for (int32_t plan = 0; plan < plans; ++plan) motion.summary.add(motion.task_summaries[plan]);
}

}  // namespace

void Motion::allocate(Arena& arena, int32_t capacity) {
    for (VectorColumns* columns : {&step, &end, &low, &high, &step_by_rank}) columns->allocate(arena, capacity);
    for (SlotSet* set : {&is_short, &clamped[0], &clamped[1], &near_level, &wedged, &stirred, &reporting, &slid,
                         &unsettled, &dormant, &has_chosen, &waiting[0], &waiting[1]})
        set->allocate(arena, capacity);
    standing_by_rank = arena.take<int32_t>(capacity);
    record_index = arena.take<int32_t>(capacity);
    records = arena.take<MoveRecord>(std::max(capacity, int32_t{widest_lanes}));
    pending = arena.take<PendingMove>(std::min(capacity, 2 * batch_size(capacity)));
    task_summaries = arena.take<StepSummary>(capacity / slots_a_task + 1);
}

void Motion::announce(int32_t slot, const Outcome& outcome) {
    make_record(slot);
    record(slot).write(outcome, round, announcement(slot));
    end.set(slot, outcome.end);
    slid.add(slot);
}

void settle_conflicts(Engine& engine) {
    Motion& motion = engine.motion;
    const StepSummary& summary = motion.summary;
    const BodyGrid& grid = engine.sorted_grid();
    motion.is_uniform = grid.survey.all_collide() && (summary.any_flags & body_flag::may_be_ignored) == 0;
    index_tracks(engine);
    if (motion.is_short.any(engine.bodies.end)) settle_short_steps(engine);
    if (summary.has_long_steps || motion.has_odd_pairs) settle_sweeps(engine);
}

void move_bodies(Engine& engine) {
    Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    motion.up = engine.up();
    motion.settling_speed = 2 * span_of(to_offset(engine.gravity_step()));
    motion.is_indexed = false;
    motion.stirred.clear(bodies.end);
    motion.round = 0;
    motion.record_count = 0;
    const bool has_rules = engine.rules.ruled_layers() != 0;
    motion.swept_layers = has_rules ? engine.rules.movers_not_sliding_on(engine.level.data().layers()) : Layers{};

    bodies.tuned.for_each(bodies.end, [&](int32_t slot) { fall(engine, slot); });
    plan_alone(engine);
    const StepSummary& summary = motion.summary;
    motion.has_pushers = ((summary.any_flags ^ summary.every_flags) & (body_flag::weight | body_flag::platform)) != 0;
    motion.has_odd_pairs = has_rules;

    run_if_used(engine.extras.begin_characters, engine);
    const bool is_still = !summary.has_moves && engine.characters.rows().empty();
    motion.needed_grid = !is_still && engine.may_collide();
    if (motion.needed_grid) run_if_used(engine.extras.settle_conflicts, engine);
    run_if_used(engine.extras.finish_characters, engine);
}

}  // namespace fixstep
