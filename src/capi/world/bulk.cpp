// Many bodies in one call.

#include "capi/mirrors.hpp"
#include "world/frequent/bodies.hpp"
#include "world/frequent/orders.hpp"

namespace fixstep::capi {
namespace {

FXS_INLINE void write_columns(const Bodies& bodies, int32_t slot, const fxs_columns& columns, size_t index) {
    if (columns.ids != nullptr) columns.ids[index] = std::bit_cast<fxs_body_id>(bodies.id(slot));
    if (columns.positions != nullptr) columns.positions[index] = {bodies.position.x[slot], bodies.position.y[slot]};
    if (columns.velocities != nullptr) columns.velocities[index] = {bodies.velocity.x[slot], bodies.velocity.y[slot]};
    if (columns.headings != nullptr) columns.headings[index] = static_cast<fxs_angle>(bodies.heading[slot]);
    if (columns.users != nullptr) columns.users[index] = static_cast<uint32_t>(bodies.user[slot]);
}

/// The compiler can see that this is no success.
FXS_INLINE fxs_status fail_item(Status status, size_t index) {
    fail(status);
    blame_item(index);
    return static_cast<fxs_status>(status.error());
}

/// `check(index)` is for the item's other arguments.
template <class Check>
fxs_status check_each(const fxs_world* world, const fxs_body_id* bodies, size_t count, const Check& check) {
    FXS_REQUIRE(world);
    if (bodies == nullptr && count != 0) return refuse_null("bodies");
    const Bodies& all = object_of(world).engine().bodies;
    for (size_t index = 0; index < count; ++index) {
        if (const Result<int32_t> slot = all.find(twin<BodyId>(bodies[index])); !slot.ok())
            return fail_item(slot.status(), index);
        if (const Status status = check(index); !status) return fail_item(status, index);
    }
    return FXS_OK;
}

/// Calls `Set(engine, body, vector, rest...)` for each, once all are known to pass.
template <auto Set, class Check>
[[gnu::flatten]] fxs_status set_each(fxs_world* world, const fxs_body_id* bodies, Named<const fxs_vec2*> vectors,
                                     size_t count, const Check& check, auto... rest) {
    if (vectors.value == nullptr && count != 0) return refuse_null(vectors.name);
    const auto vector = [&](size_t index) { return twin<Vec2>(vectors.value[index]); };
    const fxs_status status = check_each(world, bodies, count, [&](size_t index) { return check(vector(index)); });
    if (status != FXS_OK) return status;
    Engine& engine = object_of(world).engine();
    for (size_t index = 0; index < count; ++index) {
        if (const Status set = Set(engine, twin<BodyId>(bodies[index]), vector(index), rest...); !set)
            return fail_item(set, index);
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
    return set_each<frequent::set_velocity>(world, bodies, {"velocities", velocities}, count, as_velocity);
}

fxs_status fxs_set_drive_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* velocities, size_t count) {
    return set_each<frequent::set_drive>(world, bodies, {"velocities", velocities}, count, as_velocity);
}

fxs_status fxs_teleport_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* positions, size_t count) {
    return set_each<frequent::teleport>(world, bodies, {"positions", positions}, count, as_position);
}

fxs_status fxs_go_to_each(fxs_world* world, const fxs_body_id* bodies, const fxs_vec2* goals, size_t count) {
    return set_each<frequent::go_to>(world, bodies, {"goals", goals}, count, as_position, When::now);
}

}  // extern "C"

}  // namespace fixstep::capi
