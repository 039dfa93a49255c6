// What bodies do when they meet, and moves between ticks.

#include <array>

#include "move/hit_report.hpp"
#include "world/body_edit.hpp"
#include "world/frequent/contacts.hpp"
#include "world/motion/company.hpp"

namespace fixstep {
namespace {

// One body among the others, which stand still.
struct AtRest {
    AtRest(Engine& world, int32_t body, Offset motion)
        : engine(world),
          slot(body),
          probe(world.bodies.probe(body, motion, world.up())),
          company(world, body, WorldCompany::View::at_rest),
          scenery(world.level.data(), company, probe) {
        world.prepare_search();
    }

    SlideResult slide() {
        return fixstep::slide(engine.level.data(), &company, request_for(engine, slot, probe), touches.value);
    }

    Engine& engine;
    int32_t slot;
    Probe probe;
    WorldCompany company;
    Scenery scenery;
    Unset<std::array<Touch, most_touches>> touches;
};

Separation separation_of(const Bodies& bodies, int32_t slot, int32_t other) {
    return separation(
        place(bodies.hull(slot) + bodies.hull(other), bodies.position.offset(other) - bodies.position.offset(slot)));
}

void shove(Engine& engine, int32_t slot, Offset motion) {
    if (engine.bodies.has(slot, body_flag::frozen)) return;
    relocate(engine, slot, to_vec2(AtRest(engine, slot, motion).slide().end));
}

}  // namespace

Status Contacts::set_response(Layers movers, Layers targets, std::optional<Response> response) {
    engine_of(*this).note<set_layer_response_call>(movers, targets, response);
    Engine& engine = engine_of(*this);
    if (!engine.status) return engine.status;
    if (const Status status = check_response(response.value_or(Response::slide)); !status) return status;
    engine.rules.set_response(movers, targets, response);
    engine.clock.is_disturbed = engine.progress.wakes_all = 1;
    return {};
}

Status Contacts::set_response(BodyId body, Response response) {
    return frequent::set_response(engine_of(*this), body, response);
}

Status Contacts::set_ignored(BodyId first, BodyId second, bool ignored) {
    engine_of(*this).note<&Contacts::set_ignored>(first, second, ignored);
    Engine& engine = engine_of(*this);
    const std::array slots{engine.bodies.find(first), engine.bodies.find(second)};
    for (const Result<int32_t>& slot : slots) {
        if (!slot.ok()) return slot.status();
    }
    const Status status = engine.rules.set_ignored(engine.bodies, slots[0], slots[1], ignored);
    // A new shot and its owner are the usual pair, and then neither holds the other.
    if (status && engine.bodies.bounds(slots[0])
                      .grown(engine.bodies.hull(slots[0]).extent())
                      .meets(engine.bodies.bounds(slots[1])))
        engine.disturb(slots[0]);
    return status;
}

Result<Physics> Contacts::physics(BodyId body) const { return frequent::physics(engine_of(*this), body); }

Status Contacts::set_physics(BodyId body, const Physics& physics) {
    return frequent::set_physics(engine_of(*this), body, physics);
}

Status Contacts::add_impulse(BodyId body, Vec2 change) { return frequent::add_impulse(engine_of(*this), body, change); }

Status Contacts::resize(BodyId body, const Shape& shape) { return frequent::resize(engine_of(*this), body, shape); }

Status Contacts::drop_through(BodyId body) { return frequent::drop_through(engine_of(*this), body); }

Result<bool> Contacts::push_out(BodyId body, std::optional<Fixed> reach) {
    engine_of(*this).note<&Contacts::push_out>(body, reach);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    const Result<int64_t> distance = push_out_reach(engine.bodies.hull(slot), reach);
    if (!distance.ok()) return distance.status();
    const AtRest still(engine, slot, {});
    const std::optional<Offset> place = find_clear_place(still.scenery, still.probe.from, distance);
    if (place) relocate(engine, slot, to_vec2(*place));
    return place.has_value();
}

Result<bool> Contacts::push_apart(BodyId first, BodyId second) {
    engine_of(*this).note<&Contacts::push_apart>(first, second);
    Engine& engine = engine_of(*this);
    const Bodies& bodies = engine.bodies;
    for (const BodyId body : {first, second}) {
        if (const Result<int32_t> slot = bodies.find(body); !slot.ok()) return slot.status();
    }
    if (first == second)
        return Status(Error::invalid_argument, "a pair needs two bodies, and both ids name body {}", first.slot);
    int32_t light = bodies.find(first);
    int32_t heavy = bodies.find(second);
    if (std::pair(bodies.strength(heavy), heavy) < std::pair(bodies.strength(light), light)) std::swap(light, heavy);

    const Separation start = separation_of(bodies, light, heavy);
    if (start.overlapping && bodies.strength(light) == bodies.strength(heavy)) {
        const Offset half = way_out(start.normal, (start.depth + 1) / 2);
        shove(engine, light, half);
        shove(engine, heavy, -half);
    }
    for (const auto& [slot, other] : {std::pair(light, heavy), std::pair(heavy, light)}) {
        const Separation rest = separation_of(bodies, slot, other);
        if (rest.overlapping) shove(engine, slot, way_out(rest.normal, rest.depth));
    }
    return !separation_of(bodies, light, heavy).overlapping;
}

Result<Moved> Contacts::try_move(BodyId body, Vec2 to, std::span<Hit> hits) {
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (const Status status = check_position(to); !status) return status;
    AtRest mover(engine, slot, to_offset(to) - engine.bodies.position.offset(slot));
    const SlideResult result = mover.slide();
    return report_move(mover.scenery, mover.probe.from, result, mover.touches.value, mover.company.may_have_crossed(),
                       hits);
}

Result<Moved> Contacts::move(BodyId body, Vec2 to, std::span<Hit> hits) {
    engine_of(*this).note<&Contacts::move>(body, to, hits);
    const Result<Moved> moved = try_move(body, to, hits);
    if (!moved.ok()) return moved;
    Engine& engine = engine_of(*this);
    const auto slot = static_cast<int32_t>(body.slot);
    relocate(engine, slot, moved->position);
    engine.bodies.velocity.set(slot, max(moved->velocity, {-Fixed::max(), -Fixed::max()}));
    return moved;
}

}  // namespace fixstep
