// Paths, flow fields and routes without a world.

#include "capi/mirrors.hpp"

namespace fixstep::capi {
namespace {

Wide flow_cost(const FlowField& field, Cell cell) { return field.cost(cell).value_or(Wide::from_raw(-1)); }
Cell flow_waypoint(FlowField& field, Cell cell) { return field.waypoint(cell).value_or(Cell{-1, -1}); }

}  // namespace

extern "C" {

fxs_status fxs_create_path_grid(const fxs_path_grid_def* def, fxs_path_grid** grid) {
    return Handle<fxs_path_grid>::create("grid", grid,
                                         [&](fxs_path_grid* made) { return FXS_DO(&PathGrid::load, made, def, heap); });
}
void fxs_destroy_path_grid(fxs_path_grid* grid) { Handle<fxs_path_grid>::destroy(grid); }

fxs_status fxs_grid_cost(const fxs_path_grid* grid, fxs_cell cell, fxs_fixed* cost) {
    return FXS_ASK(cost, &PathGrid::cost, grid, cell);
}
fxs_status fxs_grid_set_cost(fxs_path_grid* grid, fxs_cell cell, fxs_fixed cost) {
    return FXS_DO(&PathGrid::set_cost, grid, cell, cost);
}
fxs_status fxs_grid_prepare(fxs_path_grid* grid) { return FXS_DO(&PathGrid::prepare, grid); }
fxs_status fxs_grid_connects(fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_bool* connects) {
    return FXS_ASK(connects, &PathGrid::connects, grid, from, to);
}
fxs_status fxs_grid_nearest_reachable(fxs_path_grid* grid, fxs_cell from, fxs_cell goal, fxs_cell* nearest) {
    return FXS_ASK(nearest, &PathGrid::nearest_reachable, grid, from, goal);
}
fxs_status fxs_grid_is_line_open(const fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_bool* is_open) {
    return FXS_ASK(is_open, &PathGrid::is_line_open, grid, from, to);
}
fxs_status fxs_grid_find_path(fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_cell* points, size_t capacity,
                              fxs_grid_path* path) {
    return FXS_ASK(path, &PathGrid::find_path, grid, from, to, array(points, capacity));
}
fxs_status fxs_grid_find_taut_path(fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_cell* points, size_t capacity,
                                   fxs_grid_path* path) {
    return FXS_ASK(path, &PathGrid::find_taut_path, grid, from, to, array(points, capacity));
}

fxs_status fxs_create_flow_field(const fxs_path_grid* grid, const fxs_cell* goals, size_t count,
                                 fxs_flow_field** field) {
    return Handle<fxs_flow_field>::create(
        "field", field, [&](fxs_flow_field* made) { return fxs_flow_rebuild(made, grid, goals, count); });
}
void fxs_destroy_flow_field(fxs_flow_field* field) { Handle<fxs_flow_field>::destroy(field); }

fxs_status fxs_flow_rebuild(fxs_flow_field* field, const fxs_path_grid* grid, const fxs_cell* goals, size_t count) {
    return FXS_DO(&FlowField::build, field, grid, array(goals, count), heap);
}
fxs_status fxs_flow_cost(const fxs_flow_field* field, fxs_cell cell, fxs_wide* cost) {
    return FXS_ASK(cost, &flow_cost, field, cell);
}
fxs_status fxs_flow_waypoint(fxs_flow_field* field, fxs_cell cell, fxs_cell* waypoint) {
    return FXS_ASK(waypoint, &flow_waypoint, field, cell);
}
fxs_status fxs_flow_direction(fxs_flow_field* field, fxs_vec2 position, fxs_vec2* direction) {
    return FXS_ASK(direction, &FlowField::direction, field, position);
}

fxs_route_query fxs_default_route_query() { return to_c(RouteQuery{}); }
fxs_status fxs_create_router(const fxs_level* level, const fxs_router_def* def, fxs_router** router) {
    return Handle<fxs_router>::create(
        "router", router, [&](fxs_router* made) { return FXS_DO(&Router::load, made, level, or_default(def), heap); });
}
void fxs_destroy_router(fxs_router* router) { Handle<fxs_router>::destroy(router); }

fxs_status fxs_router_level_changed(fxs_router* router, fxs_bounds bounds) {
    return FXS_DO(&Router::level_changed, router, bounds);
}
fxs_status fxs_router_find_route(fxs_router* router, const fxs_route_query* query, fxs_vec2* points, size_t capacity,
                                 fxs_route* route) {
    return FXS_ASK(route, &Router::find_route, router, query, array(points, capacity));
}

}  // extern "C"

}  // namespace fixstep::capi
