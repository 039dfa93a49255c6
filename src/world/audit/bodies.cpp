// Bodies, and what belongs to their contacts: pair rules, characters and sensors.

#include "move/gait.hpp"
#include "world/audit/audit.hpp"

namespace fixstep {
namespace {

bool is_blank(const Bodies& bodies, int32_t slot) {
    return bodies.position[slot] == Vec2{} && bodies.velocity[slot] == Vec2{} && bodies.shape(slot) == Shape{} &&
           (bodies.heading[slot] | bodies.turn_rate[slot] | bodies.filter[slot] | bodies.flags[slot]) == 0;
}

bool is_sound(const Bodies& bodies, int32_t slot) {
    return bodies.generation[slot] != 0 && check_position(bodies.position[slot]) && check_shape(bodies.shape(slot)) &&
           (!bodies.driven.has(slot) || check_velocity(bodies.drive[slot])) && check_physics(bodies.physics(slot)) &&
           (bodies.tuned.has(slot) || !bodies.has(slot, body_flag::floats)) &&
           (bodies.has(slot, body_flag::character) || !bodies.has(slot, body_flag::top_down));
}

bool is_alive(const Bodies& bodies, int32_t slot) { return slot >= 0 && slot < bodies.end && bodies.alive.has(slot); }

bool is_direction(Vec2 normal) { return span_of(to_offset(normal)) <= Fixed::from_int(1).raw(); }

}  // namespace

Status audit_bodies(const Bodies& bodies) {
    if (bodies.count != bodies.alive.count(bodies.end) ||
        bodies.first_free != bodies.alive.find(false, 0, bodies.end) ||
        !are_within({bodies.driven, bodies.tuned}, bodies.alive, bodies.end)) {
        return damage("the snapshot is damaged: its lists of bodies disagree");
    }
    return audit_each(
        bodies.end, "the snapshot is damaged: body {} has a place, shape or setting that none can have",
        [&](int32_t slot) { return bodies.alive.has(slot) ? is_sound(bodies, slot) : is_blank(bodies, slot); });
}

Status PairRules::audit(const Bodies& bodies) const {
    if (ruled_layers_ > all_layers) return damage("the snapshot is damaged: it has responses for unknown layers");
    return audit_each(ignored_count_, "the snapshot is damaged: ignored pair {} is wrong", [&](int32_t index) {
        const Pair pair = ignored_[index];
        return is_alive(bodies, pair.low) && is_alive(bodies, pair.high) && pair.low < pair.high &&
               (index == 0 || ignored_[index - 1] < pair);
    });
}

Status audit_characters(const Engine& engine) {
    const Bodies& bodies = engine.bodies;
    const std::span<const CharacterRow> rows = engine.characters.rows();
    size_t next = 0;
    const Status status =
        audit_each(bodies.end, "the snapshot is damaged: body {} is a character that none can be", [&](int32_t slot) {
            if (!bodies.has(slot, body_flag::character)) return true;
            if (next == rows.size() || rows[next].slot() != slot) return false;
            const CharacterRow& row = rows[next++];
            const CharacterState state = row.state();
            return check_character(row.def()) && row.def().top_down == bodies.has(slot, body_flag::top_down) &&
                   check_velocity(Vec2{row.walk_speed().value_or(Fixed{}), {}}) &&
                   state.ground.kind <= TargetKind::body && is_direction(state.ground_normal) &&
                   is_direction(state.wall_normal) && state.ticks_in_air >= 0;
        });
    return !status || next == rows.size() ? status : damage("the snapshot is damaged: a character has no body");
}

Status audit_sensors(const Engine& engine) {
    const Bodies& bodies = engine.bodies;
    const SensorPool& pool = engine.sensors;
    const Status status = audit_each(pool.end, "the snapshot is damaged: sensor {} is wrong", [&](int32_t slot) {
        const SensorRow& row = pool.rows[slot];
        if (!row.has(SensorRow::exists)) return row.carrier == BodyId{};
        return row.generation != 0 && check_sensor(bodies, row.def()) &&
               (!row.carrier || bodies.has(bodies.find(row.carrier), body_flag::may_carry_sensor));
    });
    if (!status) return status;
    const auto key = [&](int32_t index) {
        return std::pair(pool.overlaps[index].sensor, pool.overlaps[index].body.slot);
    };
    return audit_each(pool.overlap_count, "the snapshot is damaged: sensor overlap {} is wrong", [&](int32_t index) {
        const auto [sensor, body] = key(index);
        return sensor >= 0 && sensor < pool.end && pool.rows[sensor].has(SensorRow::exists) &&
               body < static_cast<uint32_t>(bodies.end) && (index == 0 || key(index - 1) < key(index));
    });
}

}  // namespace fixstep
