// The behaviours that bodies carry.

#include "capi/world/behaviour_mirrors.hpp"
#include "world/frequent/steering.hpp"

namespace fixstep::capi {

extern "C" {

fxs_behaviour fxs_default_behaviour(fxs_behaviour_kind kind) {
    Behaviour usual;
    Mirror<Behaviour>::choose(kind, usual);
    fxs_behaviour behaviour = to_c(usual);
    behaviour.kind = kind;
    return behaviour;
}

fxs_status fxs_add_behaviour(fxs_world* world, fxs_body_id body, const fxs_behaviour* behaviour,
                             const fxs_influence* influence, fxs_behaviour_id* id) {
    return FXS_ASK(id, &World::add_behaviour, world, body, behaviour, or_default(influence));
}
fxs_status fxs_change_behaviour(fxs_world* world, fxs_behaviour_id id, const fxs_behaviour* behaviour,
                                const fxs_influence* influence) {
    return FXS_DO(&World::change_behaviour, world, id, behaviour, or_default(influence));
}
fxs_status fxs_remove_behaviour(fxs_world* world, fxs_behaviour_id id) {
    return FXS_DO(&World::remove_behaviour, world, id);
}
fxs_status fxs_clear_behaviours(fxs_world* world, fxs_body_id body) {
    return FXS_DO(&World::clear_behaviours, world, body);
}
fxs_status fxs_get_behaviour(const fxs_world* world, fxs_behaviour_id id, fxs_behaviour* behaviour) {
    return FXS_ASK(behaviour, &World::behaviour, world, id);
}

[[gnu::flatten]] fxs_status fxs_align(fxs_world* world, fxs_body_id body, fxs_angle heading) {
    return FXS_DO(&frequent::align, world, body, heading);
}
[[gnu::flatten]] fxs_status fxs_stop_aligning(fxs_world* world, fxs_body_id body) {
    return FXS_DO(&frequent::stop_aligning, world, body);
}
[[gnu::flatten]] fxs_status fxs_add_force(fxs_world* world, fxs_body_id body, fxs_vec2 acceleration) {
    return FXS_DO(&frequent::add_force, world, body, acceleration);
}
[[gnu::flatten]] fxs_status fxs_get_limits(const fxs_world* world, fxs_body_id body, fxs_limits* limits) {
    return FXS_ASK(limits, &frequent::limits, world, body);
}
[[gnu::flatten]] fxs_status fxs_set_limits(fxs_world* world, fxs_body_id body, const fxs_limits* limits) {
    return FXS_DO(&frequent::set_limits, world, body, limits);
}

fxs_status fxs_add_points(fxs_world* world, const fxs_vec2* points, size_t count, fxs_points_id* id) {
    return FXS_ASK(id, &World::add_points, world, array(points, count));
}
fxs_status fxs_remove_points(fxs_world* world, fxs_points_id id) { return FXS_DO(&World::remove_points, world, id); }

}  // extern "C"

}  // namespace fixstep::capi
