// Orders and routes.

#include "world/frequent/orders.hpp"
#include "capi/mirrors.hpp"

namespace fixstep::capi {
namespace {

template <class Place>
constexpr auto approach = overload<BodyId, Place, Fixed, When>(&World::approach);

}  // namespace

extern "C" {

[[gnu::flatten]] fxs_status fxs_go_to(fxs_world* world, fxs_body_id body, fxs_vec2 goal, fxs_when when) {
    return FXS_DO(&frequent::go_to, world, body, goal, when);
}
fxs_status fxs_go_to_nearest(fxs_world* world, fxs_body_id body, const fxs_vec2* goals, size_t count, fxs_when when) {
    return FXS_DO(&World::go_to_nearest, world, body, array(goals, count), when);
}
fxs_status fxs_approach_body(fxs_world* world, fxs_body_id body, fxs_body_id target, fxs_fixed range, fxs_when when) {
    return FXS_DO(approach<BodyId>, world, body, target, range, when);
}
fxs_status fxs_approach_wall(fxs_world* world, fxs_body_id body, fxs_wall_id target, fxs_fixed range, fxs_when when) {
    return FXS_DO(approach<WallId>, world, body, target, range, when);
}
fxs_status fxs_approach_area(fxs_world* world, fxs_body_id body, fxs_bounds target, fxs_fixed range, fxs_when when) {
    return FXS_DO(approach<const Bounds&>, world, body, target, range, when);
}
[[gnu::flatten]] fxs_status fxs_stop(fxs_world* world, fxs_body_id body) {
    return FXS_DO(&frequent::stop, world, body);
}
[[gnu::flatten]] fxs_status fxs_hold(fxs_world* world, fxs_body_id body) {
    return FXS_DO(&frequent::hold, world, body);
}

[[gnu::flatten]] fxs_status fxs_get_order_status(const fxs_world* world, fxs_body_id body, fxs_order_status* status) {
    return FXS_ASK(status, &frequent::order_status, world, body);
}
[[gnu::flatten]] fxs_status fxs_queued_orders(const fxs_world* world, fxs_body_id body, int32_t* count) {
    return FXS_ASK(count, &frequent::queued_orders, world, body);
}
fxs_status fxs_waypoints(fxs_world* world, fxs_body_id body, fxs_vec2* points, size_t capacity, size_t* count) {
    return FXS_ASK(count, &World::waypoints, world, body, array(points, capacity));
}

[[gnu::flatten]] fxs_status fxs_set_movement_class(fxs_world* world, fxs_body_id body, int32_t movement_class) {
    return FXS_DO(&frequent::set_movement_class, world, body, movement_class);
}
fxs_status fxs_set_terrain_cost(fxs_world* world, int32_t movement_class, uint32_t terrain, fxs_fixed cost) {
    return FXS_DO(&World::set_terrain_cost, world, movement_class, terrain, cost);
}
fxs_status fxs_find_route(fxs_world* world, const fxs_route_query* query, fxs_vec2* points, size_t capacity,
                          fxs_route* route) {
    return FXS_ASK(route, &World::find_route, world, query, array(points, capacity));
}

}  // extern "C"

}  // namespace fixstep::capi
