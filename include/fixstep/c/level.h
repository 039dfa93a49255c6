// Tiles and walls: how they are described, and a level without a world. A level copies what it is given.

#ifndef FIXSTEP_C_LEVEL_H
#define FIXSTEP_C_LEVEL_H

#include <fixstep/c/collide.h>

FXS_BEGIN

/// A rounded box; or, if `points` has any, a segment (two) or a polygon (more: concave or not, in either winding).
typedef struct fxs_wall_def {
    uint32_t struct_size;
    fxs_vec2 position;  ///< The centre of the box, or an offset to the points.
    fxs_shape shape;
    fxs_bool one_way;  ///< Stops only what starts above it.
    fxs_layers layer;
    uint32_t user;
    uint32_t reserved;
    fxs_vec2_span points;
} fxs_wall_def;
fxs_wall_def fxs_default_wall_def(void);

typedef struct fxs_wall_span {
    const fxs_wall_def* items;
    size_t count;
} fxs_wall_span;

/// The first three are also the kinds of a map that gives none.
typedef int32_t fxs_tile_form;
enum { FXS_TILE_EMPTY, FXS_TILE_SOLID, FXS_TILE_ONE_WAY, FXS_TILE_SHAPED };

typedef struct fxs_tile_kind {
    uint32_t struct_size;
    fxs_tile_form form;
    fxs_layers layer;
    uint32_t terrain;  ///< 0 to 255: what navigation looks costs up by.
    uint32_t user;
    uint32_t reserved;
    fxs_wall_span parts;  ///< Of a shaped tile: measured from the cell's low corner and inside the cell.
} fxs_tile_kind;
fxs_tile_kind fxs_default_tile_kind(void);

typedef struct fxs_tile_kind_span {
    const fxs_tile_kind* items;
    size_t count;
} fxs_tile_kind_span;

typedef struct fxs_tile_span {
    const uint16_t* items;
    size_t count;
} fxs_tile_span;

/// What lies outside a map.
typedef int32_t fxs_edge;
enum { FXS_EDGE_WALL, FXS_EDGE_OPEN };

typedef struct fxs_tile_map {
    int32_t columns;
    int32_t rows;
    fxs_vec2 cell_size;
    fxs_vec2 origin;  ///< The low corner of the first cell.
    fxs_edge edge;
    fxs_layers edge_layer;
    fxs_tile_span cells;  ///< An index into `kinds` for each cell, row by row. y grows with the row.
    fxs_tile_kind_span kinds;
} fxs_tile_map;

/// Its walls and kinds are converted on the heap for the length of a call.
typedef struct fxs_level_def {
    uint32_t struct_size;
    /// Room for walls added while running. A box or a segment takes one piece, a polygon one more than its points.
    int32_t max_added_pieces;
    int32_t max_tile_edits;  ///< Tiles that may differ from the loaded map. Unset: all of them, up to 65,536.
    uint32_t reserved;
    fxs_tile_map tiles;
    fxs_wall_span walls;
} fxs_level_def;
fxs_level_def fxs_default_level_def(void);

/// What a query may find. A null filter is the default one, which finds everything.
typedef struct fxs_filter {
    fxs_layers layers;
    fxs_vec2 up;         ///< A one-way surface stops a cast that starts on this side of it. Zero ignores them.
    fxs_body_id except;  ///< In a world: a body to pass over, such as the one that looks or shoots.
} fxs_filter;
fxs_filter fxs_default_filter(void);

/// Queries may run on several threads at once.
typedef struct fxs_level fxs_level;

fxs_status fxs_create_level(const fxs_level_def* def, fxs_level** level);
/// Null is allowed, in every `fxs_destroy_` function that takes a pointer alone.
void fxs_destroy_level(fxs_level* level);

fxs_status fxs_level_size(const fxs_level* level, int32_t* columns, int32_t* rows);
fxs_status fxs_level_tile(const fxs_level* level, int32_t column, int32_t row, uint32_t* kind);
fxs_status fxs_level_set_tile(fxs_level* level, int32_t column, int32_t row, uint32_t kind);
/// The id of one of the walls that the level was loaded with.
fxs_status fxs_level_loaded_wall(const fxs_level* level, size_t index, fxs_wall_id* wall);
fxs_status fxs_level_add_wall(fxs_level* level, const fxs_wall_def* def, fxs_wall_id* wall);
fxs_status fxs_level_remove_wall(fxs_level* level, fxs_wall_id wall);

/// The first thing that a shape meets.
fxs_status fxs_level_cast(const fxs_level* level, const fxs_sweep* sweep, const fxs_filter* filter, fxs_hit* hit);
/// A ray also hits what it only grazes, or starts inside.
fxs_status fxs_level_ray(const fxs_level* level, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter, fxs_hit* hit);
fxs_status fxs_level_line_of_sight(const fxs_level* level, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter,
                                   fxs_bool* is_clear);
fxs_status fxs_level_overlaps(const fxs_level* level, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                              fxs_bool* overlap);
/// Tiles, then walls, each by index. A shape of all zeros finds what covers a point.
fxs_status fxs_level_find_overlaps(const fxs_level* level, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                                   fxs_target* found, size_t capacity, size_t* count);

FXS_END

#endif
