// Making, reading and changing bodies.

#include "move/gait.hpp"
#include "world/frequent/bodies.hpp"

namespace fixstep {
namespace {

Status check(const BodyDef& def) {
    for (const Status& status :
         {check_position(def.position), check_shape(def.shape), check_velocity(def.velocity),
          check_velocity(def.drive.value_or(Vec2{})), SteeringState::check(def), frequent::check_manners(def.manners),
          check_response(def.response), check_physics(def.physics),
          def.character ? check_character(*def.character) : Status()}) {
        if (!status) return status;
    }
    return {};
}

}  // namespace

Result<BodyId> World::add_body(const BodyDef& def) {
    engine().note<&World::create>(def);
    Engine& self = engine();
    if (!self.status) return self.status;
    if (const Status status = check(def); !status) return status;
    if (self.bodies.count == self.bodies.capacity) {
        return Status(Error::full, "there is one body too many: max_bodies is {}", self.bodies.capacity);
    }
    if (const Status status = self.characters.check_room(); def.character && !status) return status;
    const int32_t slot = self.bodies.add(def);
    fixstep::set_character(self, slot, def.character);
    self.steering.add(self.bodies, slot, def);
    self.body_changed(slot);
    // Agents at rest have to notice if it overlaps them. A new agent sees to that itself.
    if (!self.bodies.has(slot, body_flag::agent)) self.progress.note_change(slot);
    return self.bodies.id(slot);
}

Status World::destroy(BodyId body) {
    engine().note<&World::destroy>(body);
    Engine& self = engine();
    return edit(self, body, {}, [&](int32_t slot) {
        self.navigation.forget(slot);
        self.steering.forget(slot);
        self.progress.forget(slot);
        self.rules.forget(self.bodies, slot);
        self.sensors.forget(self.bodies, slot);
        fixstep::set_character(self, slot, {});
        self.bodies.remove(slot);
        self.body_changed(slot);
    });
}

bool World::contains(BodyId body) const { return engine().bodies.find(body).ok(); }
int32_t World::body_count() const { return engine().bodies.count; }

Result<Body> World::body(BodyId body) const { return frequent::body(engine(), body); }

size_t World::list_bodies(std::span<BodyId> ids) const {
    return fill_by_slot(engine().bodies, ids, [&](int32_t slot) { return engine().bodies.id(slot); });
}

size_t World::read_bodies(std::span<Body> bodies) const {
    return fill_by_slot(engine().bodies, bodies, [&](int32_t slot) { return read_body(engine().bodies, slot); });
}

Status World::set_velocity(BodyId body, Vec2 velocity) { return frequent::set_velocity(engine(), body, velocity); }
Status World::set_drive(BodyId body, std::optional<Vec2> velocity) {
    return frequent::set_drive(engine(), body, velocity);
}

Status World::set_user(BodyId body, uint32_t user) { return frequent::set_user(engine(), body, user); }

Status World::set_heading(BodyId body, Angle heading, Fixed turn_rate) {
    return frequent::set_heading(engine(), body, heading, turn_rate);
}

Status World::set_layers(BodyId body, Layers layer, Layers collides_with) {
    return frequent::set_layers(engine(), body, layer, collides_with);
}

Status World::set_manners(BodyId body, Manners manners) { return frequent::set_manners(engine(), body, manners); }

Status World::teleport(BodyId body, Vec2 position) { return frequent::teleport(engine(), body, position); }

}  // namespace fixstep
