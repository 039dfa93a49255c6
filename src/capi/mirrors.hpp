#pragma once

// Every C type beside its C++ one. To add a field, add it to the struct in include/fixstep/c/ and to its list here.

#include <fixstep/fixstep.h>

#include <fixstep/fixstep.hpp>

#include "capi/handles.hpp"

namespace fixstep::capi {

FXS_ENUM(Error, (none, FXS_OK), (invalid_argument, FXS_INVALID_ARGUMENT), (out_of_range, FXS_OUT_OF_RANGE),
         (stale_id, FXS_STALE_ID), (full, FXS_FULL), (out_of_memory, FXS_OUT_OF_MEMORY), (mismatch, FXS_MISMATCH),
         (damaged, FXS_DAMAGED), (too_new, FXS_TOO_NEW), (too_old, FXS_TOO_OLD), (desync, FXS_DESYNC));
FXS_ENUM(Simd, (best, FXS_SIMD_BEST), (scalar, FXS_SIMD_SCALAR), (sse4, FXS_SIMD_SSE4), (avx2, FXS_SIMD_AVX2),
         (avx512, FXS_SIMD_AVX512), (neon, FXS_SIMD_NEON), (wasm, FXS_SIMD_WASM));

template <>
struct Mirror<std::byte> {
    using C = void;
    static constexpr bool is_twin = true;
};

template <>
struct Mirror<std::string_view> {
    using C = fxs_text;
    static void write(std::string_view cpp, fxs_text& c) { c = {cpp.data(), cpp.size()}; }
};

// Math

FXS_OPAQUE_TWIN(fxs_fixed, Fixed);
FXS_OPAQUE_TWIN(fxs_wide, Wide);
FXS_OPAQUE_TWIN(fxs_angle, Angle);
FXS_TWIN(fxs_vec2, Vec2, x, y);
FXS_TWIN(fxs_quaternion, Quaternion, x, y, z, w);

// Collide

FXS_TWIN(fxs_shape, Shape, half_size, radius);
FXS_TWIN(fxs_bounds, Bounds, low, high);
FXS_TWIN(fxs_body_id, BodyId, slot, generation);
FXS_TWIN(fxs_wall_id, WallId, slot, generation);
FXS_TWIN(fxs_sensor_id, SensorId, slot, generation);
FXS_ENUM(TargetKind, (none, FXS_TARGET_NONE), (tile, FXS_TARGET_TILE), (wall, FXS_TARGET_WALL), (edge, FXS_TARGET_EDGE),
         (limit, FXS_TARGET_LIMIT), (body, FXS_TARGET_BODY), (sensor, FXS_TARGET_SENSOR));
FXS_MIRROR(fxs_target, Target, kind, layer, index, generation, user);
FXS_MIRROR(fxs_hit, Hit, time, position, point, normal, target, crossed);
FXS_TWIN(fxs_sweep, Sweep, shape, from, to);
FXS_MIRROR(fxs_wall_def, WallDef, position, shape, points, one_way, layer, user);
FXS_ENUM(TileForm, (empty, FXS_TILE_EMPTY), (solid, FXS_TILE_SOLID), (one_way, FXS_TILE_ONE_WAY),
         (shaped, FXS_TILE_SHAPED));
FXS_MIRROR(fxs_tile_kind, TileKind, form, layer, terrain, user, parts);
FXS_ENUM(Edge, (wall, FXS_EDGE_WALL), (open, FXS_EDGE_OPEN));
FXS_MIRROR(fxs_tile_map, TileMap, columns, rows, cells, kinds, cell_size, origin, edge, edge_layer);
FXS_MIRROR(fxs_level_def, LevelDef, tiles, walls, max_added_pieces, max_tile_edits);
FXS_MIRROR(fxs_filter, Filter, layers, up, except);
FXS_OPAQUE_TWIN(const fxs_level*, const Level*);  // NOLINT(*-sizeof-expression)

// Baked

FXS_ENUM(PropertyType, (text, FXS_PROPERTY_TEXT), (number, FXS_PROPERTY_NUMBER), (boolean, FXS_PROPERTY_BOOLEAN));
FXS_MIRROR(fxs_property, Property, name, type, text, number);
FXS_MIRROR(fxs_marker, Marker, name, type, layer, id, position, shape, rotation, points, properties);

// Move

FXS_ENUM(Response, (slide, FXS_SLIDE), (stop, FXS_STOP), (bounce, FXS_BOUNCE), (cross, FXS_CROSS));
FXS_MIRROR(fxs_obstacle, Obstacle, position, shape, motion, layer, one_way, user);
// NOLINTNEXTLINE(*-sizeof-expression): one field is a pointer
FXS_MIRROR(fxs_surroundings, Surroundings, level, obstacles, except, up);
template <>
inline constexpr size_t local_bytes<Surroundings> = 32 * sizeof(Obstacle);
FXS_MIRROR(fxs_moved, Moved, position, velocity, hit_count, is_buffer_full, crushed_by);
FXS_MIRROR(fxs_collider, Collider, position, shape, velocity, response, restitution, collides_with);
FXS_MIRROR(fxs_character_def, CharacterDef, slope_limit, step_height, snap_distance, corner_nudge, top_down);
FXS_MIRROR(fxs_character_state, CharacterState, grounded, on_one_way, on_wall, on_ceiling, ground, ground_normal,
           wall_normal, carried, ticks_in_air);
FXS_MIRROR(fxs_character, Character, position, shape, velocity, def, collides_with, gravity_scale, max_fall_speed,
           frozen, dropping, state);

// Steer

template <>
struct Mirror<TickRate> {
    using C = int32_t;
    static fxs_status read(const char* name, int32_t c, TickRate& cpp, Scratch& /*scratch*/) {
        // Preparing a rate takes three divisions, and the usual one is there already.
        if (c != cpp.per_second()) cpp = c;
        return c == cpp.per_second() ? success : refuse(name, "is {}, and must be 1 to 1000", c, Error::out_of_range);
    }
    static void write(const TickRate& cpp, int32_t& c) { c = cpp.per_second(); }
};

FXS_TWIN(fxs_limits, SteeringLimits, max_speed, max_acceleration, max_turn_rate, max_turn_acceleration);
FXS_MIRROR(fxs_mover, Mover, position, velocity, heading, turn_rate, radius, limits, tick_rate);
FXS_TWIN(fxs_observed, Observed, position, velocity, heading, turn_rate, radius);
FXS_TWIN(fxs_aim, Aim, heading, turn_rate);
FXS_TWIN(fxs_aim, Turn, heading, turn_rate);
FXS_TWIN(fxs_ease, Ease, slow_radius, target_radius, time_to_target);
FXS_TWIN(fxs_flocking, Flocking, separation, cohesion, alignment, cruise, space);
FXS_ENUM(PathMode, (open, FXS_PATH_OPEN), (closed, FXS_PATH_CLOSED), (back_and_forth, FXS_PATH_BACK_AND_FORTH));
FXS_MIRROR(fxs_polyline, Polyline, points, mode);
FXS_TWIN(fxs_path_progress, PathProgress, leg);
FXS_MIRROR(fxs_vector_field, VectorField, vectors, columns, origin, cell_size);
FXS_ENUM(FormationShape, (line, FXS_FORMATION_LINE), (column, FXS_FORMATION_COLUMN), (wedge, FXS_FORMATION_WEDGE),
         (circle, FXS_FORMATION_CIRCLE), (box, FXS_FORMATION_BOX));
FXS_TWIN(fxs_vehicle_state, VehicleState, velocity, heading, turn_rate);
FXS_TWIN(fxs_shot, LeadShot, velocity, seconds);
FXS_MIRROR(fxs_flight, Flight, from, to, gravity, tick_rate);
FXS_TWIN(fxs_leap, Jump, velocity, ticks);
FXS_ENUM(Arc, (low, FXS_ARC_LOW), (high, FXS_ARC_HIGH));

// Navigate

FXS_TWIN(fxs_cell, Cell, x, y);
FXS_MIRROR(fxs_path_grid_def, PathGridDef, columns, rows, costs);
FXS_MIRROR(fxs_grid_path, GridPath, point_count, length);
FXS_MIRROR(fxs_router_def, RouterDef, max_cells, max_grids);
FXS_MIRROR(fxs_route_query, RouteQuery, shape, from, to, layers, terrain_costs);
FXS_MIRROR(fxs_route, Route, point_count, length, end, is_blocked);

// World

FXS_MIRROR(fxs_navigation_def, NavigationDef, finds_routes, router, max_fields, work_per_tick, work_per_body,
           movement_classes, max_orders, max_goal_lists);
FXS_MIRROR(fxs_steering_def, SteeringDef, max_behaviours, max_point_lists, max_points);
FXS_MIRROR_WITHOUT((executor), fxs_world_def, WorldDef, max_bodies, tick_rate, seed, gravity, max_events,
                   max_ignored_pairs, max_characters, max_sensors, max_sensor_overlaps, max_regions, navigation,
                   steering, simd);
FXS_ENUM(EventType, (contact, FXS_EVENT_CONTACT), (cross, FXS_EVENT_CROSS), (limit, FXS_EVENT_LIMIT),
         (crush, FXS_EVENT_CRUSH), (sensor_enter, FXS_EVENT_SENSOR_ENTER), (sensor_exit, FXS_EVENT_SENSOR_EXIT),
         (arrived, FXS_EVENT_ARRIVED), (blocked, FXS_EVENT_BLOCKED), (stuck, FXS_EVENT_STUCK),
         (target_lost, FXS_EVENT_TARGET_LOST), (finished, FXS_EVENT_FINISHED));
FXS_MIRROR(fxs_event, Event, type, body, user, other, point, normal);
FXS_MIRROR(fxs_physics, Physics, restitution, weight, gravity_scale, max_fall_speed, frozen, platform, one_way,
           reports_contacts);
FXS_MIRROR(fxs_manners, Manners, priority, team);
FXS_MIRROR(fxs_body_def, BodyDef, position, shape, velocity, heading, turn_rate, response, layer, collides_with, user,
           drive, max_speed, max_acceleration, max_turn_rate, max_turn_acceleration, manners, physics, character);
FXS_MIRROR(fxs_body, Body, id, position, velocity, shape, heading, turn_rate, layer, collides_with, user, grounded);
FXS_TWIN(fxs_near_body, NearBody, body, user, distance);
FXS_MIRROR(fxs_sensor_def, SensorDef, position, shape, rides_on, detects, enabled, mirrored, user);
FXS_ENUM(When, (now, FXS_NOW), (queued, FXS_QUEUED));
FXS_ENUM(OrderStatus, (idle, FXS_ORDER_IDLE), (moving, FXS_ORDER_MOVING), (arrived, FXS_ORDER_ARRIVED),
         (stuck, FXS_ORDER_STUCK), (blocked, FXS_ORDER_BLOCKED), (stopped_short, FXS_ORDER_STOPPED_SHORT),
         (holding, FXS_ORDER_HOLDING));
FXS_TWIN(fxs_behaviour_id, BehaviourId, slot, generation);
FXS_TWIN(fxs_points_id, PointsId, slot, generation);
FXS_MIRROR(fxs_influence, Influence, weight, priority);

}  // namespace fixstep::capi
