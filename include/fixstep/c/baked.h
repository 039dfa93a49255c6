// Levels in a compact form that the core reads with no parser, and what their designer placed for the game to find.

#ifndef FIXSTEP_C_BAKED_H
#define FIXSTEP_C_BAKED_H

#include <fixstep/c/world.h>

FXS_BEGIN

/// Once a world has copied it and its markers are read, it is needed no more.
typedef struct fxs_baked_level fxs_baked_level;

/// Copies and checks the bytes, which may come from anywhere.
fxs_status fxs_create_baked_level(const void* bytes, size_t size, fxs_baked_level** baked);
fxs_status fxs_bake_level(const fxs_level_def* def, fxs_baked_level** baked);
void fxs_destroy_baked_level(fxs_baked_level* baked);

// What these give lasts as long as the baked level.

fxs_status fxs_baked_bytes(const fxs_baked_level* baked, fxs_byte_span* bytes);
/// For `fxs_set_level` or `fxs_create_level`, or to draw it.
fxs_status fxs_baked_def(const fxs_baked_level* baked, fxs_level_def* def);

typedef int32_t fxs_property_type;
enum { FXS_PROPERTY_TEXT, FXS_PROPERTY_NUMBER, FXS_PROPERTY_BOOLEAN };

typedef struct fxs_property {
    fxs_wide number;  ///< Of a boolean, 0 or 1 in whole units.
    fxs_property_type type;
    uint32_t reserved;
    fxs_text name;  ///< A member of a class or list follows a dot: "loot.0", "stats.speed".
    fxs_text text;
} fxs_property;

typedef struct fxs_property_span {
    const fxs_property* items;
    size_t count;
} fxs_property_span;

/// A named object or an entity. Each is a spawn point, and one that has a shape can be a sensor too.
typedef struct fxs_marker {
    fxs_text name;
    fxs_text type;      ///< Its class.
    fxs_text layer;     ///< The name of the editor's layer.
    fxs_text id;        ///< The editor's own, by which properties refer to it.
    fxs_vec2 position;  ///< The centre.
    fxs_shape shape;    ///< The area, or the box round one that is no rounded box. Zero for a point or a line.
    fxs_angle rotation;
    fxs_vec2_span points;  ///< Of a line, or of an area that is no rounded box; not relative to `position`.
    fxs_property_span properties;
} fxs_marker;

typedef struct fxs_marker_span {
    const fxs_marker* items;
    size_t count;
} fxs_marker_span;

fxs_status fxs_baked_markers(const fxs_baked_level* baked, fxs_marker_span* markers);
/// The first of that name. If there is none, that is an error.
fxs_status fxs_find_marker(const fxs_baked_level* baked, const char* name, fxs_marker* marker);

FXS_END

#endif
