// Making, reading and changing bodies.

#include "world/engine.hpp"

namespace fixstep {
namespace {

Status check_manners(Manners manners) {
    if (manners.priority > 7) return {Error::out_of_range, "priority is {}, and must be 0 to 7", manners.priority};
    if (manners.team > 15) return {Error::out_of_range, "team is {}, and must be 0 to 15", manners.team};
    return {};
}

Status check(const BodyDef& def) {
    if (def.response > Response::cross)
        return {Error::invalid_argument, "response {} is unknown", static_cast<int>(def.response)};
    for (const Status& status :
         {check_position(def.position), check_shape(def.shape), check_velocity(def.velocity),
          check_velocity(def.drive.value_or(Vec2{})), SteeringState::check(def), check_manners(def.manners)}) {
        if (!status) return status;
    }
    return {};
}

// Runs `change(slot)` if the id is good and so are the other arguments.
template <class Change>
Status edit(Engine& engine, BodyId body, Status arguments, const Change& change) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (!arguments) return arguments;
    change(*slot);
    engine.clock.is_disturbed = 1;
    return {};
}

}  // namespace

Result<BodyId> World::create(const BodyDef& def) {
    Engine& self = engine();
    if (!self.status) return self.status;
    if (const Status status = check(def); !status) return status;
    if (self.bodies.count == self.bodies.capacity) {
        return Status(Error::full, "there is one body too many: max_bodies is {}", self.bodies.capacity);
    }
    const int32_t slot = self.bodies.add(def);
    self.steering.add(self.bodies, slot, def);
    self.bodies_moved();
    return self.bodies.id(slot);
}

Status World::destroy(BodyId body) {
    Engine& self = engine();
    return edit(self, body, {}, [&](int32_t slot) {
        self.navigation.forget(slot);
        self.steering.forget(slot);
        self.progress.forget(slot);
        self.rules.forget(self.bodies, slot);
        self.bodies.remove(slot);
        self.bodies_moved();
    });
}

bool World::contains(BodyId body) const { return engine().bodies.find(body).ok(); }
int32_t World::body_count() const { return engine().bodies.count; }

Result<Body> World::body(BodyId body) const {
    const Bodies& bodies = engine().bodies;
    const Result<int32_t> found = bodies.find(body);
    if (!found.ok()) return found.status();
    const int32_t slot = found;
    return Body{.id = body,
                .position = bodies.position[slot],
                .velocity = bodies.velocity[slot],
                .shape = bodies.shape(slot),
                .heading = Angle::from_raw(static_cast<uint32_t>(bodies.heading[slot])),
                .turn_rate = Fixed::from_raw(bodies.turn_rate[slot]),
                .layer = bodies.layer(slot),
                .collides_with = bodies.collides_with(slot),
                .user = static_cast<uint32_t>(bodies.user[slot]),
                .grounded = bodies.has(slot, body_flag::grounded)};
}

Status World::set_velocity(BodyId body, Vec2 velocity) {
    return edit(engine(), body, check_velocity(velocity),
                [&](int32_t slot) { engine().bodies.velocity.set(slot, velocity); });
}

Status World::set_drive(BodyId body, std::optional<Vec2> velocity) {
    return edit(engine(), body, check_velocity(velocity.value_or(Vec2{})), [&](int32_t slot) {
        engine().bodies.driven.set(slot, velocity.has_value());
        engine().bodies.drive.set(slot, velocity.value_or(Vec2{}));
    });
}

Status World::set_heading(BodyId body, Angle heading, Fixed turn_rate) {
    return edit(engine(), body, {}, [&](int32_t slot) {
        engine().bodies.heading[slot] = static_cast<int32_t>(heading.raw());
        engine().bodies.turn_rate[slot] = turn_rate.raw();
    });
}

Status World::set_layers(BodyId body, Layers layer, Layers collides_with) {
    return edit(engine(), body, {}, [&](int32_t slot) {
        engine().bodies.set_layers(slot, layer, collides_with);
        engine().bodies_moved();
        navigation_body_changed(engine(), slot);
    });
}

Status World::set_manners(BodyId body, Manners manners) {
    return edit(engine(), body, check_manners(manners),
                [&](int32_t slot) { engine().bodies.set_manners(slot, manners); });
}

Status World::teleport(BodyId body, Vec2 position) {
    return edit(engine(), body, check_position(position), [&](int32_t slot) {
        engine().bodies.position.set(slot, position);
        engine().bodies.set_flag(slot, body_flag::grounded, false);
        engine().bodies_moved();
        navigation_body_changed(engine(), slot);
    });
}

}  // namespace fixstep
