// Bodies, one at a time.

#include "world/frequent/bodies.hpp"
#include "capi/mirrors.hpp"

namespace fixstep::capi {

extern "C" {

fxs_body_def fxs_default_body_def() { return to_c(BodyDef{}); }

fxs_status fxs_create_body(fxs_world* world, const fxs_body_def* def, fxs_body_id* body) {
    return FXS_ASK(body, &World::create, world, def);
}
fxs_status fxs_destroy_body(fxs_world* world, fxs_body_id body) { return FXS_DO(&World::destroy, world, body); }
[[gnu::flatten]] fxs_bool fxs_has_body(const fxs_world* world, fxs_body_id body) {
    return world != nullptr && object_of(world).engine().bodies.find(twin<BodyId>(body)).ok();
}
[[gnu::flatten]] fxs_status fxs_get_body(const fxs_world* world, fxs_body_id body, fxs_body* state) {
    return FXS_ASK(state, &frequent::body, world, body);
}

[[gnu::flatten]] fxs_status fxs_set_velocity(fxs_world* world, fxs_body_id body, fxs_vec2 velocity) {
    return FXS_DO(&frequent::set_velocity, world, body, velocity);
}
[[gnu::flatten]] fxs_status fxs_set_drive(fxs_world* world, fxs_body_id body, fxs_vec2 velocity) {
    return FXS_DO(&frequent::set_drive, world, body, &velocity);
}
[[gnu::flatten]] fxs_status fxs_clear_drive(fxs_world* world, fxs_body_id body) {
    return FXS_DO(&frequent::set_drive, world, body, fxs_optional_vec2{});
}
[[gnu::flatten]] fxs_status fxs_set_heading(fxs_world* world, fxs_body_id body, fxs_angle heading,
                                            fxs_fixed turn_rate) {
    return FXS_DO(&frequent::set_heading, world, body, heading, turn_rate);
}
[[gnu::flatten]] fxs_status fxs_set_layers(fxs_world* world, fxs_body_id body, fxs_layers layer,
                                           fxs_layers collides_with) {
    return FXS_DO(&frequent::set_layers, world, body, layer, collides_with);
}
[[gnu::flatten]] fxs_status fxs_set_user(fxs_world* world, fxs_body_id body, uint32_t user) {
    return FXS_DO(&frequent::set_user, world, body, user);
}
[[gnu::flatten]] fxs_status fxs_set_manners(fxs_world* world, fxs_body_id body, fxs_manners manners) {
    return FXS_DO(&frequent::set_manners, world, body, manners);
}
[[gnu::flatten]] fxs_status fxs_teleport(fxs_world* world, fxs_body_id body, fxs_vec2 position) {
    return FXS_DO(&frequent::teleport, world, body, position);
}

}  // extern "C"

}  // namespace fixstep::capi
