// Sending agents to places. An agent finds the way, avoids others, arrives, and faces the way it goes.

#ifndef FIXSTEP_C_ORDERS_H
#define FIXSTEP_C_ORDERS_H

#include <fixstep/c/world.h>

FXS_BEGIN

typedef int32_t fxs_when;
enum {
    FXS_NOW,    ///< In place of all its orders.
    FXS_QUEUED  ///< After them.
};

fxs_status fxs_go_to(fxs_world* world, fxs_body_id body, fxs_vec2 goal, fxs_when when);
/// To whichever of at most 64 goals has the cheapest route.
fxs_status fxs_go_to_nearest(fxs_world* world, fxs_body_id body, const fxs_vec2* goals, size_t count, fxs_when when);

/// Until the gap between its edge and the target's is at most `range`.
fxs_status fxs_approach_body(fxs_world* world, fxs_body_id body, fxs_body_id target, fxs_fixed range, fxs_when when);
fxs_status fxs_approach_wall(fxs_world* world, fxs_body_id body, fxs_wall_id target, fxs_fixed range, fxs_when when);
fxs_status fxs_approach_area(fxs_world* world, fxs_body_id body, fxs_bounds target, fxs_fixed range, fxs_when when);

/// Drops its orders and brakes to a halt, after which nothing steers it.
fxs_status fxs_stop(fxs_world* world, fxs_body_id body);
/// Drops its orders, brakes and stands its ground until the next order. Others go round it.
fxs_status fxs_hold(fxs_world* world, fxs_body_id body);

typedef int32_t fxs_order_status;
enum {
    FXS_ORDER_IDLE,           ///< It has no order.
    FXS_ORDER_MOVING,         ///< On its way, or about to be given its route.
    FXS_ORDER_ARRIVED,        ///< Within its radius of the goal, or at rest in a pack round it.
    FXS_ORDER_STUCK,          ///< It has made no headway for some seconds, and keeps trying.
    FXS_ORDER_BLOCKED,        ///< Its goal cannot be reached, and it is on its way to the nearest point that can.
    FXS_ORDER_STOPPED_SHORT,  ///< It is at that point, and goes on if a way opens.
    FXS_ORDER_HOLDING
};

fxs_status fxs_get_order_status(const fxs_world* world, fxs_body_id body, fxs_order_status* status);
fxs_status fxs_queued_orders(const fxs_world* world, fxs_body_id body, int32_t* count);
/// The next points of its route, at most 5, from the one that it heads for now.
fxs_status fxs_waypoints(fxs_world* world, fxs_body_id body, fxs_vec2* points, size_t capacity, size_t* count);

/// Bodies start in class 0, and every class starts with all terrains at cost 1.
fxs_status fxs_set_movement_class(fxs_world* world, fxs_body_id body, int32_t movement_class);
fxs_status fxs_set_terrain_cost(fxs_world* world, int32_t movement_class, uint32_t terrain, fxs_fixed cost);

/// A whole route through the world's level, at once and outside the budget. It changes no state.
fxs_status fxs_find_route(fxs_world* world, const fxs_route_query* query, fxs_vec2* points, size_t capacity,
                          fxs_route* route);

FXS_END

#endif
