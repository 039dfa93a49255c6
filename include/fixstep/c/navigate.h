// Paths, flow fields and routes without a world. Each object is for one thread at a time.

#ifndef FIXSTEP_C_NAVIGATE_H
#define FIXSTEP_C_NAVIGATE_H

#include <fixstep/c/level.h>

FXS_BEGIN

/// A cost multiplies the length of a route over some ground: 0.125 to 31, or this.
#define FXS_IMPASSABLE FXS_FIXED_MAX

/// x counts columns and y rows.
typedef struct fxs_cell {
    int32_t x;
    int32_t y;
} fxs_cell;

// Optimal paths over a grid that may change. A path takes steps in eight directions and cuts no corner.

typedef struct fxs_path_grid fxs_path_grid;

typedef struct fxs_path_grid_def {
    int32_t columns;
    int32_t rows;
    fxs_fixed_span costs;  ///< For each cell, row by row. If empty, every cell costs 1.
} fxs_path_grid_def;

typedef struct fxs_grid_path {
    fxs_wide length;       ///< In cells.
    uint32_t point_count;  ///< With both ends. 0 if there is no path.
    uint32_t reserved;
} fxs_grid_path;

fxs_status fxs_create_path_grid(const fxs_path_grid_def* def, fxs_path_grid** grid);
void fxs_destroy_path_grid(fxs_path_grid* grid);

fxs_status fxs_grid_cost(const fxs_path_grid* grid, fxs_cell cell, fxs_fixed* cost);
fxs_status fxs_grid_set_cost(fxs_path_grid* grid, fxs_cell cell, fxs_fixed cost);
/// Repairs now what edits have touched. Without this call, searches repair what they come to.
fxs_status fxs_grid_prepare(fxs_path_grid* grid);
fxs_status fxs_grid_connects(fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_bool* connects);
fxs_status fxs_grid_nearest_reachable(fxs_path_grid* grid, fxs_cell from, fxs_cell goal, fxs_cell* nearest);
fxs_status fxs_grid_is_line_open(const fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_bool* is_open);
/// `points` gets the ends of the cheapest path and the cells where it turns.
fxs_status fxs_grid_find_path(fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_cell* points, size_t capacity,
                              fxs_grid_path* path);
/// The same path pulled taut, with legs at any angle.
fxs_status fxs_grid_find_taut_path(fxs_path_grid* grid, fxs_cell from, fxs_cell to, fxs_cell* points, size_t capacity,
                                   fxs_grid_path* path);

// The way from every cell of a grid, as it was when the field was built, to the nearest of some goals

typedef struct fxs_flow_field fxs_flow_field;

fxs_status fxs_create_flow_field(const fxs_path_grid* grid, const fxs_cell* goals, size_t count,
                                 fxs_flow_field** field);
void fxs_destroy_flow_field(fxs_flow_field* field);

/// Uses the same memory again if the grid is of the same size.
fxs_status fxs_flow_rebuild(fxs_flow_field* field, const fxs_path_grid* grid, const fxs_cell* goals, size_t count);
/// Negative if there is no path.
fxs_status fxs_flow_cost(const fxs_flow_field* field, fxs_cell cell, fxs_wide* cost);
/// The farthest cell worth heading straight for, or (-1, -1) if there is no path.
fxs_status fxs_flow_waypoint(fxs_flow_field* field, fxs_cell cell, fxs_cell* waypoint);
/// The unit vector toward that, from a position in cells. Zero where there is none.
fxs_status fxs_flow_direction(fxs_flow_field* field, fxs_vec2 position, fxs_vec2* direction);

// Routes through a level, for bodies of any size

typedef struct fxs_router fxs_router;

/// Either may be FXS_UNSET, to follow the level's size.
typedef struct fxs_router_def {
    int32_t max_cells;
    int32_t max_grids;
} fxs_router_def;

typedef struct fxs_route_query {
    uint32_t struct_size;
    fxs_shape shape;
    fxs_vec2 from;
    fxs_vec2 to;
    fxs_layers layers;  ///< Those of the level that stop it.
    uint32_t reserved;
    fxs_fixed_span terrain_costs;  ///< By terrain. One past the end costs 1.
} fxs_route_query;
fxs_route_query fxs_default_route_query(void);

typedef struct fxs_route {
    fxs_wide length;
    uint32_t point_count;  ///< With both ends.
    fxs_vec2 end;          ///< The goal, or the nearest point to it that the body can get to.
    fxs_bool is_blocked;   ///< Whether the goal is out of reach.
} fxs_route;

/// The level must outlive the router. `def` may be null.
fxs_status fxs_create_router(const fxs_level* level, const fxs_router_def* def, fxs_router** router);
void fxs_destroy_router(fxs_router* router);

/// Call this after each edit of the level, with the bounds of the tile or wall.
fxs_status fxs_router_level_changed(fxs_router* router, fxs_bounds bounds);
/// A taut route, of which every leg is clear for the body.
fxs_status fxs_router_find_route(fxs_router* router, const fxs_route_query* query, fxs_vec2* points, size_t capacity,
                                 fxs_route* route);

FXS_END

#endif
