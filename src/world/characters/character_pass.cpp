#include "move/gait.hpp"
#include "move/short_step.hpp"
#include "world/motion/company.hpp"
#include "world/motion/stages.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// By the track that the platform under it has announced.
Offset ground_motion(const Engine& engine, const CharacterState& state) {
    if (!state.grounded || state.ground.kind != TargetKind::body ||
        (engine.motion.summary.any_flags & body_flag::platform) == 0)
        return {};
    const Result<int32_t> slot = engine.bodies.find(state.ground.body());
    if (!slot.ok() || !engine.bodies.has(slot, body_flag::platform)) return {};
    return engine.motion.end.offset(slot) - engine.bodies.position.offset(slot);
}

// Lines would turn it as they do a plain body, which is right for a character only at level ground and upright walls.
bool may_take_short_step(const Engine& engine, int32_t slot, Offset step) {
    const Bodies& bodies = engine.bodies;
    const Offset extent = bodies.hull(slot).extent();
    return !bodies.has(slot, body_flag::needs_sweeps & ~body_flag::character) &&
           (bodies.layer(slot) & engine.motion.swept_layers) == 0 && span_of(step) <= std::min(extent.x, extent.y) &&
           span_of(bodies.position.offset(slot)) + 3 * span_of(extent) <= position_limit.raw();
}

// Returns whether it met no slope.
bool slide_alone(Engine& engine, const CharacterRow& row, bool is_short) {
    Motion& motion = engine.motion;
    const int32_t slot = row.slot();
    if (const Probe probe = motion.probe(engine.bodies, slot);
        is_short && row.is_grounded() && !engine.level.data().cast(probe)) {
        motion.end.set(slot, to_vec2(probe.from + probe.motion));
        return true;
    }
    Outcome outcome;
    slide_body(engine, slot, &row, false, outcome);
    motion.end.set(slot, outcome.end);
    if (outcome.touch_count == 0 && !row.is_carried()) return true;
    motion.announce(slot, outcome);
    if (!std::ranges::all_of(outcome.touched(), [](const Touch& touch) { return to_offset(touch.normal).is_axial(); }))
        return false;
    if (is_short) motion.announcement(slot).first_bend = outcome.touch_count;
    return true;
}

// Sets its velocity, and returns its step.
Vec2 begin_gait(Engine& engine, CharacterRow& row) {
    Bodies& bodies = engine.bodies;
    const int32_t slot = row.slot();
    const bool is_top_down = bodies.has(slot, body_flag::top_down);
    int32_t& sideways = (engine.motion.up.x == 0 ? bodies.velocity.x : bodies.velocity.y)[slot];
    const int32_t speed = is_top_down ? sideways : row.walk_speed().value_or(Fixed::from_raw(sideways)).raw();
    const bool keeps_speed = std::exchange(sideways, speed) == speed;
    // In flight it mostly takes the very step that was planned for it as a plain body.
    if (keeps_speed && !is_top_down && !row.is_grounded() && !row.is_carried()) return engine.motion.step[slot];

    Offset velocity = bodies.velocity.offset(slot);
    if (bodies.has(slot, body_flag::wedged) && row.is_held()) {
        // It is on the ground, as it was.
        bodies.velocity.set(slot, to_vec2(Footing{engine.motion.up}.level_part(velocity)));
        return step_at(bodies.velocity[slot], engine.tick_rate);
    }
    CharacterState state = row.state();
    const Offset step = Gait::begin(is_top_down, engine.motion.up, state, velocity, ground_motion(engine, state),
                                    bodies.has(slot, body_flag::dropping), engine.tick_rate);
    row.set_state(state);
    bodies.velocity.set(slot, to_vec2(velocity));
    return to_vec2(step);
}

void begin_character(Engine& engine, CharacterRow& row) {
    Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const int32_t slot = row.slot();
    const Vec2 step = begin_gait(engine, row);
    const bool is_short = !row.is_carried() && may_take_short_step(engine, slot, to_offset(step));
    bool is_settled = step == motion.step[slot] && !motion.near_level.has(slot) && !row.is_carried();
    motion.step.set(slot, step);
    if (bodies.has(slot, body_flag::wedged)) {
        is_settled = row.is_held() && is_short;
        bodies.set_flag(slot, body_flag::wedged, is_settled);
        motion.wedged.set(slot, is_settled);
    }
    if (!(is_settled || slide_alone(engine, row, is_short)) || !is_short) return;
    motion.is_short.add(slot);
    motion.summary.longest_short_step =
        std::max(motion.summary.longest_short_step, static_cast<int32_t>(length_bound(to_offset(step))));
}

// A change of its end may free those that it held.
void move_end(Engine& engine, int32_t slot, Offset end) {
    Motion& motion = engine.motion;
    const Offset start = engine.bodies.position.offset(slot);
    const bool stood = motion.end.offset(slot) == start;
    motion.end.set(slot, to_vec2(end));
    if (!motion.is_indexed) return;
    update_track_index(engine, engine.grid.rank_of(slot, start));
    if (!stood) return;
    for_each_track_near(engine, engine.bodies.hull(slot), {start, start}, engine.bodies.filter[slot],
                        [&](int32_t rank, const Area& /*bounds*/) { motion.stirred.add(engine.grid.slot[rank]); });
}

void finish_character(Engine& engine, CharacterRow& row) {
    Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const int32_t slot = row.slot();
    const bool has_slid = motion.slid.has(slot);
    if (!has_slid && bodies.has(slot, body_flag::top_down | body_flag::wedged)) return;
    CharacterState state = row.state();
    if (!has_slid && Gait::finish_flight(motion.up, bodies.velocity.offset(slot), state)) return row.set_state(state);
    const bool was_grounded = state.grounded;

    const Probe probe = motion.probe(bodies, slot);
    const Offset carry = to_offset(step_at(state.carried, engine.tick_rate));
    const Pace pace{probe.from, probe.motion, bodies.velocity.offset(slot),
                    state.grounded ? ground_motion(engine, state) - carry : Offset{}};

    Unset<std::array<Touch, touches_a_tick>> touches;
    const size_t touch_count = has_slid ? motion.record(slot).read_touches(motion.end[slot], touches.value) : 0;
    Offset end = motion.end.offset(slot);
    Offset velocity = motion.velocity(bodies, slot);
    const WorldCompany company(engine, slot, WorldCompany::View::settled);
    Gait(row.def(), probe.hull, motion.up, state)
        .finish({engine.level.data(), company, probe}, pace, {touches.value.data(), touch_count}, state, end, velocity);
    row.set_state(state);
    if (has_slid) {
        motion.announcement(slot).velocity = to_vec2(velocity);
    } else {
        bodies.velocity.set(slot, to_vec2(velocity));
    }
    if (end != motion.end.offset(slot)) move_end(engine, slot, end);
    const bool is_held =
        was_grounded && state.grounded && velocity.is_zero() && is_held_fast(engine, slot) &&
        (state.ground.kind != TargetKind::body || stood_watched(engine, static_cast<int32_t>(state.ground.index)));
    row.set_held(is_held);
    bodies.set_flag(slot, body_flag::wedged, is_held);
}

}  // namespace

void begin_characters(Engine& engine) {
    for (CharacterRow& row : engine.characters.rows()) {
        if (!engine.bodies.has(row.slot(), body_flag::frozen)) begin_character(engine, row);
    }
}

void finish_characters(Engine& engine) {
    const std::span<CharacterRow> rows = engine.characters.rows();
    for (size_t index = 0; index < rows.size(); ++index) {
        // Records lie in order of rank.
        const int32_t later = rows[std::min(index + 8, rows.size() - 1)].slot();
        if (can_prefetch && engine.motion.slid.has(later)) engine.motion.record(later).prefetch();
        if (!engine.bodies.has(rows[index].slot(), body_flag::frozen)) finish_character(engine, rows[index]);
    }
}

}  // namespace fixstep
