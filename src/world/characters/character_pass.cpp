#include "move/gait.hpp"
#include "world/motion/company.hpp"
#include "world/motion/stages.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// By the track that the platform under it has announced.
Offset ground_motion(const Engine& engine, const CharacterState& state) {
    const Result<int32_t> slot = engine.bodies.find(state.ground.body());
    if (!slot.ok() || !engine.bodies.has(slot, body_flag::platform)) return {};
    return engine.motion.end.offset(slot) - engine.bodies.position.offset(slot);
}

void begin_character(Engine& engine, CharacterRow& row) {
    Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const int32_t slot = row.slot();
    CharacterState state = row.state();
    Offset velocity = bodies.velocity.offset(slot);
    if (const std::optional<Fixed> speed = row.walk_speed(); speed && !bodies.has(slot, body_flag::top_down))
        (motion.up.x == 0 ? velocity.x : velocity.y) = speed->raw();
    const Offset step = Gait(row.def(), bodies.hull(slot), motion.up, state)
                            .begin(state, velocity, ground_motion(engine, state), bodies.has(slot, body_flag::dropping),
                                   engine.tick_rate);
    row.set_state(state);
    bodies.velocity.set(slot, to_vec2(velocity));
    motion.step.set(slot, to_vec2(step));
    Outcome outcome;
    slide_body(engine, slot, &row, false, outcome);
    motion.announce(slot, outcome);
}

void finish_character(Engine& engine, CharacterRow& row) {
    const Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const int32_t slot = row.slot();
    CharacterState state = row.state();
    const Probe probe = motion.probe(bodies, slot);
    const Offset carry{engine.tick_rate.divide_rounded(state.carried.x.raw()),
                       engine.tick_rate.divide_rounded(state.carried.y.raw())};
    const Pace pace{probe.from, probe.motion, bodies.velocity.offset(slot),
                    state.grounded ? ground_motion(engine, state) - carry : Offset{}};

    const Outcome outcome = motion.outcome(slot);
    Offset end = to_offset(outcome.end);
    Offset velocity = to_offset(outcome.velocity);
    const WorldCompany company(engine, slot, WorldCompany::View::settled);
    Gait(row.def(), probe.hull, motion.up, state)
        .finish({engine.level.data(), company, probe}, pace, outcome.touched(), state, end, velocity);
    row.set_state(state);
    motion.announcement(slot).velocity = to_vec2(velocity);
    if (end == to_offset(outcome.end)) return;
    motion.end.set(slot, to_vec2(end));
    if (motion.is_indexed) update_track_index(engine, engine.grid.rank_of(slot, probe.from));
}

}  // namespace

void begin_characters(Engine& engine) {
    for (CharacterRow& row : engine.characters.rows()) {
        if (!engine.bodies.has(row.slot(), body_flag::frozen)) begin_character(engine, row);
    }
}

void finish_characters(Engine& engine) {
    for (CharacterRow& row : engine.characters.rows()) {
        if (!engine.bodies.has(row.slot(), body_flag::frozen)) finish_character(engine, row);
    }
}

}  // namespace fixstep
