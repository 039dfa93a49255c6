// Queries and sensors.

#include "capi/mirrors.hpp"
#include "world/frequent/sensors.hpp"

namespace fixstep::capi {

extern "C" {

fxs_status fxs_cast(fxs_world* world, const fxs_sweep* sweep, const fxs_filter* filter, fxs_hit* hit) {
    return FXS_ASK(hit, &World::cast, world, sweep, or_default(filter));
}
fxs_status fxs_ray(fxs_world* world, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter, fxs_hit* hit) {
    return FXS_ASK(hit, &World::ray, world, from, to, or_default(filter));
}
fxs_status fxs_line_of_sight(fxs_world* world, fxs_vec2 from, fxs_vec2 to, const fxs_filter* filter,
                             fxs_bool* is_clear) {
    return FXS_ASK(is_clear, &World::line_of_sight, world, from, to, or_default(filter));
}
fxs_status fxs_overlaps(fxs_world* world, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                        fxs_bool* overlap) {
    return FXS_ASK(overlap, &World::overlaps, world, shape, position, or_default(filter));
}
fxs_status fxs_find_overlaps(fxs_world* world, fxs_shape shape, fxs_vec2 position, const fxs_filter* filter,
                             fxs_target* found, size_t capacity, size_t* count) {
    return FXS_ASK(count, &World::find_overlaps, world, shape, position, array(found, capacity), or_default(filter));
}
fxs_status fxs_find_at(fxs_world* world, fxs_vec2 point, const fxs_filter* filter, fxs_target* found, size_t capacity,
                       size_t* count) {
    return FXS_ASK(count, &World::find_at, world, point, array(found, capacity), or_default(filter));
}
fxs_status fxs_find_nearest(fxs_world* world, fxs_vec2 point, fxs_fixed range, const fxs_filter* filter,
                            fxs_near_body* found, size_t capacity, size_t* count) {
    return FXS_ASK(count, &World::find_nearest, world, point, array(found, capacity), range, or_default(filter));
}

fxs_sensor_def fxs_default_sensor_def() { return to_c(SensorDef{}); }
fxs_status fxs_add_sensor(fxs_world* world, const fxs_sensor_def* def, fxs_sensor_id* sensor) {
    return FXS_ASK(sensor, &World::add_sensor, world, def);
}
fxs_status fxs_remove_sensor(fxs_world* world, fxs_sensor_id sensor) {
    return FXS_DO(&World::remove_sensor, world, sensor);
}
fxs_status fxs_list_sensors(const fxs_world* world, fxs_sensor_id* sensors, size_t capacity, size_t* count) {
    return FXS_ASK(count, &World::list_sensors, world, array(sensors, capacity));
}
[[gnu::flatten]] fxs_status fxs_get_sensor(const fxs_world* world, fxs_sensor_id sensor, fxs_sensor_def* def) {
    return FXS_ASK(def, &frequent::sensor, world, sensor);
}
fxs_status fxs_set_sensor(fxs_world* world, fxs_sensor_id sensor, const fxs_sensor_def* def) {
    return FXS_DO(&World::set_sensor, world, sensor, def);
}
[[gnu::flatten]] fxs_status fxs_set_sensor_enabled(fxs_world* world, fxs_sensor_id sensor, fxs_bool enabled) {
    return FXS_DO(&frequent::set_sensor_enabled, world, sensor, enabled);
}
[[gnu::flatten]] fxs_status fxs_set_sensor_mirrored(fxs_world* world, fxs_sensor_id sensor, fxs_bool mirrored) {
    return FXS_DO(&frequent::set_sensor_mirrored, world, sensor, mirrored);
}
fxs_status fxs_sensed_bodies(const fxs_world* world, fxs_sensor_id sensor, fxs_body_id* found, size_t capacity,
                             size_t* count) {
    return FXS_ASK(count, &World::sensed_bodies, world, sensor, array(found, capacity));
}

}  // extern "C"

}  // namespace fixstep::capi
