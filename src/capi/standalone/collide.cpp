// Shapes, sweeps, and a level without a world.

#include "capi/mirrors.hpp"

namespace fixstep::capi {
namespace {

using Points = std::span<const Vec2>;

template <class C>
C id_of(const fxs_target& target, fxs_target_kind kind) {
    return target.kind == kind ? C{target.index, target.generation} : C{};
}

}  // namespace

extern "C" {

fxs_shape fxs_circle(fxs_fixed radius) { return to_c(circle(twin<Fixed>(radius))); }
fxs_shape fxs_box(fxs_fixed half_width, fxs_fixed half_height) {
    return to_c(box(twin<Fixed>(half_width), twin<Fixed>(half_height)));
}
fxs_shape fxs_capsule(fxs_fixed radius, fxs_fixed half_length) {
    return to_c(capsule(twin<Fixed>(radius), twin<Fixed>(half_length)));
}

fxs_body_id fxs_target_body(fxs_target target) { return id_of<fxs_body_id>(target, FXS_TARGET_BODY); }
fxs_wall_id fxs_target_wall(fxs_target target) { return id_of<fxs_wall_id>(target, FXS_TARGET_WALL); }
fxs_sensor_id fxs_target_sensor(fxs_target target) { return id_of<fxs_sensor_id>(target, FXS_TARGET_SENSOR); }

fxs_status fxs_sweep_shapes(const fxs_sweep* moving, const fxs_sweep* other, fxs_hit* hit) {
    return FXS_ASK(hit, (overload<const Sweep&, const Sweep&>(&sweep)), moving, other);
}
fxs_status fxs_sweep_polygon(const fxs_sweep* moving, const fxs_vec2* points, size_t count, fxs_hit* hit) {
    return FXS_ASK(hit, (overload<const Sweep&, Points>(&sweep)), moving, array(points, count));
}
fxs_status fxs_shapes_overlap(fxs_shape shape, fxs_vec2 position, fxs_shape other, fxs_vec2 other_position,
                              fxs_bool* overlap) {
    return FXS_ASK(overlap, (overload<const Shape&, Vec2, const Shape&, Vec2>(&overlaps)), shape, position, other,
                   other_position);
}
fxs_status fxs_polygon_overlaps(fxs_shape shape, fxs_vec2 position, const fxs_vec2* points, size_t count,
                                fxs_bool* overlap) {
    return FXS_ASK(overlap, (overload<const Shape&, Vec2, Points>(&overlaps)), shape, position, array(points, count));
}

fxs_wall_def fxs_default_wall_def() { return to_c(WallDef{}); }
fxs_tile_kind fxs_default_tile_kind() { return to_c(TileKind{}); }
fxs_level_def fxs_default_level_def() { return to_c(LevelDef{}); }
fxs_filter fxs_default_filter() { return to_c(Filter{}); }

fxs_status fxs_create_level(const fxs_level_def* def, fxs_level** level) {
    return Handle<fxs_level>::create("level", level, [&](fxs_level* made) {
        return FXS_DO((overload<const LevelDef&, std::span<std::byte>>(&Level::load)), made, def, heap);
    });
}
void fxs_destroy_level(fxs_level* level) { Handle<fxs_level>::destroy(level); }

fxs_status fxs_level_size(const fxs_level* level, int32_t* columns, int32_t* rows) {
    const fxs_status status = FXS_ASK(columns, &Level::columns, level);
    return status != FXS_OK ? status : FXS_ASK(rows, &Level::rows, level);
}
fxs_status fxs_level_tile(const fxs_level* level, int32_t column, int32_t row, uint32_t* kind) {
    return FXS_ASK(kind, &Level::tile, level, column, row);
}
fxs_status fxs_level_set_tile(fxs_level* level, int32_t column, int32_t row, uint32_t kind) {
    return FXS_DO(&Level::set_tile, level, column, row, kind);
}
fxs_status fxs_level_loaded_wall(const fxs_level* level, size_t index, fxs_wall_id* wall) {
    return FXS_ASK(wall, &Level::loaded_wall, level, index);
}
fxs_status fxs_level_add_wall(fxs_level* level, const fxs_wall_def* def, fxs_wall_id* wall) {
    return FXS_ASK(wall, &Level::add_wall, level, def);
}
fxs_status fxs_level_remove_wall(fxs_level* level, fxs_wall_id wall) {
    return FXS_DO(&Level::remove_wall, level, wall);
}

fxs_status fxs_level_cast(const fxs_level* level, const fxs_sweep* sweep, const fxs_filter* filter, fxs_hit* hit) {
    return FXS_ASK(hit, &Level::cast, level, sweep, or_default(filter));
}
fxs_status fxs_level_ray(const fxs_level* level, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter, fxs_hit* hit) {
    return FXS_ASK(hit, &Level::ray, level, from, to, or_default(filter));
}
fxs_status fxs_level_line_of_sight(const fxs_level* level, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter,
                                   fxs_bool* is_clear) {
    return FXS_ASK(is_clear, &Level::line_of_sight, level, from, to, or_default(filter));
}
fxs_status fxs_level_overlaps(const fxs_level* level, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                              fxs_bool* overlap) {
    return FXS_ASK(overlap, &Level::overlaps, level, shape, position, or_default(filter));
}
fxs_status fxs_level_find_overlaps(const fxs_level* level, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                                   fxs_target* found, size_t capacity, size_t* count) {
    return FXS_ASK(count, &Level::find_overlaps, level, shape, position, array(found, capacity), or_default(filter));
}

}  // extern "C"

}  // namespace fixstep::capi
