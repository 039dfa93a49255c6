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
bool slide_alone(Engine& engine, const CharacterRow& row, bool is_carried, bool is_short) {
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
    if (outcome.touch_count == 0 && !is_carried) return true;
    motion.announce(slot, outcome);
    if (!std::ranges::all_of(outcome.touched(), [](const Touch& touch) { return to_offset(touch.normal).is_axial(); }))
        return false;
    if (is_short) motion.announcement(slot).first_bend = outcome.touch_count;
    return true;
}

void begin_character(Engine& engine, CharacterRow& row) {
    Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const int32_t slot = row.slot();
    CharacterState state = row.state();
    Offset velocity = bodies.velocity.offset(slot);
    const bool keeps_state = !state.grounded && !bodies.has(slot, body_flag::top_down);
    if (int64_t Offset::* const level = motion.up.x == 0 ? &Offset::x : &Offset::y;
        !bodies.has(slot, body_flag::top_down))
        velocity.*level = row.walk_speed().value_or(Fixed::from_raw(static_cast<int32_t>(velocity.*level))).raw();
    const Vec2 step =
        to_vec2(Gait::begin(bodies.has(slot, body_flag::top_down), motion.up, state, velocity,
                            ground_motion(engine, state), bodies.has(slot, body_flag::dropping), engine.tick_rate));
    if (!keeps_state) row.set_state(state);
    bodies.velocity.set(slot, to_vec2(velocity));
    const bool is_carried = state.carried != Vec2{};
    const bool is_short = !is_carried && may_take_short_step(engine, slot, to_offset(step));
    // In flight it mostly takes the very step that was planned for it as a plain body.
    const bool is_planned = step == motion.step[slot] && !motion.near_level.has(slot) && !is_carried &&
                            !bodies.has(slot, body_flag::wedged);
    motion.step.set(slot, step);
    const bool is_wedged = bodies.has(slot, body_flag::wedged) && row.is_held() && is_short;
    bodies.set_flag(slot, body_flag::wedged, is_wedged);
    motion.wedged.set(slot, is_wedged);
    if (!(is_wedged || is_planned || slide_alone(engine, row, is_carried, is_short)) || !is_short) return;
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
    const Offset carry{engine.tick_rate.divide_rounded(state.carried.x.raw()),
                       engine.tick_rate.divide_rounded(state.carried.y.raw())};
    const Pace pace{probe.from, probe.motion, bodies.velocity.offset(slot),
                    state.grounded ? ground_motion(engine, state) - carry : Offset{}};

    const Outcome outcome = has_slid ? motion.outcome(slot) : Outcome{motion.end[slot], bodies.velocity[slot]};
    Offset end = to_offset(outcome.end);
    Offset velocity = to_offset(outcome.velocity);
    const WorldCompany company(engine, slot, WorldCompany::View::settled);
    Gait(row.def(), probe.hull, motion.up, state)
        .finish({engine.level.data(), company, probe}, pace, outcome.touched(), state, end, velocity);
    row.set_state(state);
    if (has_slid) {
        motion.announcement(slot).velocity = to_vec2(velocity);
    } else {
        bodies.velocity.set(slot, to_vec2(velocity));
    }
    if (end != to_offset(outcome.end)) move_end(engine, slot, end);
    const bool is_held =
        was_grounded && state.grounded && velocity.is_zero() && is_held_fast(engine, slot) &&
        (state.ground.kind != TargetKind::body || stood_watched(engine, static_cast<int32_t>(state.ground.index)));
    row.set_held(is_held);
    bodies.set_flag(slot, body_flag::wedged, is_held);
}

// Characters come in order of slot, and so lie anywhere. What a later one needs is fetched meanwhile.
template <class Fetch>
void for_each_unfrozen(Engine& engine, const Fetch& fetch, void (*work)(Engine&, CharacterRow&)) {
    constexpr size_t lead = 8;
    const std::span<CharacterRow> rows = engine.characters.rows();
    for (size_t index = 0; index < rows.size(); ++index) {
        if (can_prefetch && index + lead < rows.size()) fetch(rows[index + lead].slot());
        if (!engine.bodies.has(rows[index].slot(), body_flag::frozen)) work(engine, rows[index]);
    }
}

}  // namespace

void begin_characters(Engine& engine) {
    const TileGrid& tiles = engine.level.data().tiles;
    const auto fetch = [&](int32_t slot) { tiles.prefetch_near(tiles.cell_layers, engine.bodies.position[slot]); };
    for_each_unfrozen(engine, fetch, begin_character);
}

void finish_characters(Engine& engine) {
    const TileGrid& tiles = engine.level.data().tiles;
    const auto fetch = [&](int32_t slot) {
        if (engine.motion.slid.has(slot)) engine.motion.record(slot).prefetch();
        const Vec2 feet =
            to_vec2(engine.motion.end.offset(slot) - Footing{engine.motion.up}.upward(engine.bodies.size(slot)));
        for (const uint16_t* const values : {tiles.cells, tiles.cell_layers}) tiles.prefetch_near(values, feet);
    };
    for_each_unfrozen(engine, fetch, finish_character);
}

}  // namespace fixstep
