#pragma once

#include "world/engine.hpp"

namespace fixstep::frequent {

inline Status set_bit(SensorPool& pool, SensorId sensor, uint32_t bit, bool value) {
    const Result<int32_t> slot = pool.find(sensor);
    if (slot.ok()) pool.rows[*slot].bits = (pool.rows[*slot].bits & ~bit) | (value ? bit : 0);
    return slot.status();
}

inline Result<SensorDef> sensor(const Engine& engine, SensorId sensor) {
    const SensorPool& pool = engine.sensors;
    const Result<int32_t> slot = pool.find(sensor);
    if (!slot.ok()) return slot.status();
    return pool.rows[*slot].def();
}

inline Status set_sensor_enabled(Engine& engine, SensorId sensor, bool enabled) {
    engine.note<&Sensors::set_sensor_enabled>(sensor, enabled);
    return set_bit(engine.sensors, sensor, SensorRow::enabled, enabled);
}

inline Status set_sensor_mirrored(Engine& engine, SensorId sensor, bool mirrored) {
    engine.note<&Sensors::set_sensor_mirrored>(sensor, mirrored);
    return set_bit(engine.sensors, sensor, SensorRow::mirrored, mirrored);
}

}  // namespace fixstep::frequent
