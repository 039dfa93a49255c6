#include "move/gait.hpp"
#include "world/motion/company.hpp"
#include "world/motion/pairs.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {
namespace {

// A pushed body passes on the force of the strongest that pushes it.
Force force_taken(const Engine& engine, int32_t slot, Force own, std::span<const Touch> touches) {
    Force taken{engine.bodies.strength(slot)};
    for (const Touch& touch : touches) {
        if (touch.feature.kind() != TargetKind::body) continue;
        const Force force = force_of(engine, touch.feature.index());
        if (force.strength > taken.strength && overpowers(engine, force, slot, own))
            taken = {force.strength, static_cast<uint16_t>(force.depth + 1)};
    }
    return taken;
}

}  // namespace

void slide_body(const Engine& engine, int32_t slot, const CharacterRow* row, bool among_bodies, Outcome& outcome) {
    const Bodies& bodies = engine.bodies;
    SlideRequest request = request_for(engine, slot, engine.motion.probe(bodies, slot));
    request.settling_speed = engine.motion.settling_speed;
    std::optional<Gait> gait;
    if (row != nullptr) {
        const CharacterState state = row->state();
        request.footing = gait.emplace(row->def(), request.probe.hull, engine.motion.up, state).footing();
        if (!bodies.has(slot, body_flag::frozen)) request.velocity = request.velocity + to_offset(state.carried);
    }
    const auto slide_with = [&](Force force) {
        const WorldCompany company(engine, slot, among_bodies ? WorldCompany::View::choosing : WorldCompany::View::none,
                                   force);
        const bool needs_company = among_bodies || engine.rules.has_responses_for(bodies.layer(slot));
        const SlideResult result =
            slide(engine.level.data(), needs_company ? &company : nullptr, request, outcome.touches);
        outcome.end = to_vec2(result.end);
        outcome.velocity = to_vec2(result.velocity);
        outcome.touch_count = static_cast<uint8_t>(result.touch_count);
        return result.was_pushed ? force_taken(engine, slot, force, outcome.touched()) : Force{bodies.strength(slot)};
    };
    const Force before = among_bodies ? force_of(engine, slot) : Force{};
    Force force = slide_with(before);
    // With the force that it has just been given, it may push what stopped it.
    if (force.depth > 0 && force.strength > before.strength) force = slide_with(force);
    outcome.force = force.strength;
    outcome.push_depth = force.depth;
    outcome.tries = 0;
}

}  // namespace fixstep
