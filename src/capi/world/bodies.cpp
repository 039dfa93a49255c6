// Bodies, one at a time.

#include "capi/mirrors.hpp"
#include "world/frequent_calls.hpp"

namespace fixstep::capi {

extern "C" {

fxs_body_def fxs_default_body_def() { return to_c(BodyDef{}); }

fxs_status fxs_create_body(fxs_world* world, const fxs_body_def* def, fxs_body_id* body) {
    return FXS_ASK(body, &World::create, world, def);
}
fxs_status fxs_destroy_body(fxs_world* world, fxs_body_id body) { return FXS_DO(&World::destroy, world, body); }
fxs_bool fxs_has_body(const fxs_world* world, fxs_body_id body) {
    return world != nullptr && object_of(world).contains(twin<BodyId>(body));
}
[[gnu::flatten]] fxs_status fxs_get_body(const fxs_world* world, fxs_body_id body, fxs_body* state) {
    FXS_REQUIRE(world, state);
    const Result<Body> found = frequent::body(object_of(world).engine(), twin<BodyId>(body));
    if (found.ok()) to_c(*found, *state);
    return report(found.status());
}

[[gnu::flatten]] fxs_status fxs_set_velocity(fxs_world* world, fxs_body_id body, fxs_vec2 velocity) {
    FXS_REQUIRE(world);
    return report(frequent::set_velocity(object_of(world).engine(), twin<BodyId>(body), twin<Vec2>(velocity)));
}
[[gnu::flatten]] fxs_status fxs_set_drive(fxs_world* world, fxs_body_id body, fxs_vec2 velocity) {
    FXS_REQUIRE(world);
    return report(frequent::set_drive(object_of(world).engine(), twin<BodyId>(body), twin<Vec2>(velocity)));
}
fxs_status fxs_clear_drive(fxs_world* world, fxs_body_id body) {
    return FXS_DO(&World::set_drive, world, body, fxs_optional_vec2{});
}
fxs_status fxs_set_heading(fxs_world* world, fxs_body_id body, fxs_angle heading, fxs_fixed turn_rate) {
    return FXS_DO(&World::set_heading, world, body, heading, turn_rate);
}
fxs_status fxs_set_layers(fxs_world* world, fxs_body_id body, fxs_layers layer, fxs_layers collides_with) {
    return FXS_DO(&World::set_layers, world, body, layer, collides_with);
}
fxs_status fxs_set_user(fxs_world* world, fxs_body_id body, uint32_t user) {
    return FXS_DO(&World::set_user, world, body, user);
}
fxs_status fxs_set_manners(fxs_world* world, fxs_body_id body, fxs_manners manners) {
    return FXS_DO(&World::set_manners, world, body, manners);
}
fxs_status fxs_teleport(fxs_world* world, fxs_body_id body, fxs_vec2 position) {
    return FXS_DO(&World::teleport, world, body, position);
}

}  // extern "C"

}  // namespace fixstep::capi
