#include "world/bodies.hpp"

namespace fixstep {

template <class Visitor>
void Bodies::for_each_column(const Visitor& visit) {
    visit("x", position.x);
    visit("y", position.y);
    visit("vx", velocity.x);
    visit("vy", velocity.y);
    visit("half_size.x", half_size.x);
    visit("half_size.y", half_size.y);
    visit("radius", radius);
    visit("heading", heading);
    visit("turn_rate", turn_rate);
    visit("layers", filter);
    visit("flags", flags);
    visit("user", user);
}

void Bodies::allocate(Arena& arena, int32_t max_bodies) {
    capacity = max_bodies;
    alive.allocate(arena, capacity);
    for_each_column([&](const char* /*name*/, int32_t*& column) { column = arena.column(capacity); });
    generation = arena.column(capacity);
    driven.allocate(arena, capacity);
    drive.allocate(arena, capacity);
    tuned.allocate(arena, capacity);
    for (int32_t** column : {&restitution, &gravity_scale, &max_fall_speed}) *column = arena.take<int32_t>(capacity);
}

void Bodies::walk(StateWalker& walker) {
    walker.count("slots used", end, capacity);
    walker.value("body count", count);
    walker.value("first free slot", first_free);
    walker.set("alive", alive, end, capacity);
    for_each_column(
        [&](const char* name, int32_t* column) { walker.rows(name, column, end, StateWalker::Index::body); });
    walker.rows("generation", generation, end, StateWalker::Index::body);
    walker.set("driven", driven, end, capacity);
    walker.rows("drive.x", drive.x, driven, end);
    walker.rows("drive.y", drive.y, driven, end);
    walker.set("tuned", tuned, end, capacity);
    walker.rows("restitution", restitution, tuned, end);
    walker.rows("gravity_scale", gravity_scale, tuned, end);
    walker.rows("max_fall_speed", max_fall_speed, tuned, end);
}

int32_t Bodies::add(const BodyDef& def) {
    const int32_t slot = first_free;
    const uint32_t last_generation = slot < end ? id(slot).generation : 0;
    generation[slot] = static_cast<int32_t>(std::max<uint32_t>(last_generation + 1, 1));
    end = std::max(end, slot + 1);
    ++count;
    alive.add(slot);
    first_free = alive.find(false, slot, end);

    position.set(slot, def.position);
    velocity.set(slot, def.velocity);
    set_shape(slot, def.shape);
    heading[slot] = static_cast<int32_t>(def.heading.raw());
    turn_rate[slot] = def.turn_rate.raw();
    set_layers(slot, def.layer, def.collides_with);
    flags[slot] = static_cast<int32_t>(def.response);
    set_physics(slot, def.physics);
    set_manners(slot, def.manners);
    set_flag(slot, body_flag::agent, def.max_speed.has_value());
    user[slot] = static_cast<int32_t>(def.user);
    driven.set(slot, def.drive.has_value());
    drive.set(slot, def.drive.value_or(Vec2{}));
    return slot;
}

void Bodies::remove(int32_t slot) {
    for_each_column([&](const char* /*name*/, int32_t* column) { column[slot] = 0; });
    alive.remove(slot);
    driven.remove(slot);
    tuned.remove(slot);
    --count;
    first_free = std::min(first_free, slot);
}

bool Bodies::have_layers_that_meet() const {
    int32_t filters = 0;
    bool any_brings = false;
    for (int32_t slot = 0; slot < end; ++slot) {
        filters |= filter[slot];
        any_brings |= filter[slot] != 0 && detail::may_bring_meetings(layer(slot), collides_with(slot));
        if (any_brings && accept_each_other(filters, filters)) return count > 1;
    }
    return false;
}

Status check_velocity(Offset velocity) {
    if (dot(velocity, velocity) < Int128(1) << 62) return {};
    return Status::with_fixed(Error::out_of_range, "the speed is {}, and must be below 32768",
                              ceiling_root(dot(velocity, velocity)));
}

}  // namespace fixstep
