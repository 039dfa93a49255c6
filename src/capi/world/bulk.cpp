// Many bodies in one call.

#include "capi/mirrors.hpp"
#include "world/frequent_calls.hpp"

namespace fixstep::capi {
namespace {

void write_columns(const Bodies& bodies, int32_t slot, const fxs_columns& columns, size_t index) {
    const Body body = read_body(bodies, slot);
    if (columns.ids != nullptr) to_c(body.id, columns.ids[index]);
    if (columns.positions != nullptr) to_c(body.position, columns.positions[index]);
    if (columns.velocities != nullptr) to_c(body.velocity, columns.velocities[index]);
    if (columns.headings != nullptr) to_c(body.heading, columns.headings[index]);
    if (columns.users != nullptr) columns.users[index] = body.user;
}

/// `check(index)` is for the item's other arguments.
template <class Check>
fxs_status check_each(const fxs_world* world, const fxs_body_id* bodies, size_t count, const Check& check) {
    FXS_REQUIRE(world);
    if (bodies == nullptr && count != 0) return refuse_null("bodies");
    const Bodies& all = object_of(world).engine().bodies;
    for (size_t index = 0; index < count; ++index) {
        const BodyId body = twin<BodyId>(bodies[index]);
        if (all.find(body).ok() && check(index)) continue;
        fail(all.find(body).ok() ? check(index) : all.find(body).status());
        return blame_item(index);
    }
    return FXS_OK;
}

/// Calls `set(world, body, vector)` for each, once all are known to pass.
template <class Check, class Set>
[[gnu::flatten]] fxs_status set_each(fxs_world* world, const fxs_body_id* bodies, Named<const fxs_vec2*> vectors,
                                     size_t count, const Check& check, const Set& set) {
    if (vectors.value == nullptr && count != 0) return refuse_null(vectors.name);
    const auto vector = [&](size_t index) { return twin<Vec2>(vectors.value[index]); };
    const fxs_status status = check_each(world, bodies, count, [&](size_t index) { return check(vector(index)); });
    if (status != FXS_OK) return status;
    for (size_t index = 0; index < count; ++index) {
        if (report(set(object_of(world), twin<BodyId>(bodies[index]), vector(index))) != FXS_OK)
            return blame_item(index);
    }
    return FXS_OK;
}

constexpr auto as_velocity = [](Vec2 velocity) { return check_velocity(velocity); };
constexpr auto as_position = [](Vec2 position) { return check_position(position); };

}  // namespace

extern "C" {

fxs_status fxs_read_bodies(const fxs_world* world, fxs_body* bodies, size_t capacity, size_t* count) {
    FXS_REQUIRE(world, count);
    if (bodies == nullptr && capacity != 0) return refuse_null("bodies");
    const Bodies& all = object_of(world).engine().bodies;
    *count = fill_by_slot(all, std::span(bodies, capacity), [&](int32_t slot) { return to_c(read_body(all, slot)); });
    return check_room("bodies", capacity, *count);
}

fxs_status fxs_read_columns(const fxs_world* world, const fxs_columns* columns, size_t capacity, size_t* count) {
    FXS_REQUIRE(world, columns, count);
    const Bodies& all = object_of(world).engine().bodies;
    const fxs_columns wanted = *columns;
    size_t index = 0;
    all.alive.for_each(all.end, [&](int32_t slot) {
        if (index < capacity) write_columns(all, slot, wanted, index);
        ++index;
    });
    *count = index;
    return check_room("each column", capacity, index);
}

fxs_status fxs_read_columns_of(const fxs_world* world, const fxs_body_id* bodies, size_t count,
                               const fxs_columns* columns) {
    FXS_REQUIRE(columns);
    const fxs_status status = check_each(world, bodies, count, [](size_t /*index*/) { return Status(); });
    if (status != FXS_OK) return status;
    const Bodies& all = object_of(world).engine().bodies;
    const fxs_columns wanted = *columns;
    for (size_t index = 0; index < count; ++index)
        write_columns(all, static_cast<int32_t>(bodies[index].slot), wanted, index);
    return FXS_OK;
}

fxs_status fxs_set_velocity_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* velocities,
                                 size_t count) {
    return set_each(world, bodies, {"velocities", velocities}, count, as_velocity,
                    [](World& object, BodyId body, Vec2 velocity) {
                        return frequent::set_velocity(object.engine(), body, velocity);
                    });
}

fxs_status fxs_set_drive_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* velocities, size_t count) {
    return set_each(
        world, bodies, {"velocities", velocities}, count, as_velocity,
        [](World& object, BodyId body, Vec2 velocity) { return frequent::set_drive(object.engine(), body, velocity); });
}

fxs_status fxs_teleport_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* positions, size_t count) {
    return set_each(world, bodies, {"positions", positions}, count, as_position,
                    [](World& object, BodyId body, Vec2 position) { return object.teleport(body, position); });
}

fxs_status fxs_go_to_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* goals, size_t count) {
    return set_each(world, bodies, {"goals", goals}, count, as_position,
                    [](World& object, BodyId body, Vec2 goal) { return object.go_to(body, goal); });
}

}  // extern "C"

}  // namespace fixstep::capi
