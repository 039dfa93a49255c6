#include <algorithm>

#include "world/frequent/sensors.hpp"

namespace fixstep {
namespace {

// It keeps a rider's track within `Fixed`, wherever its carrier goes.
constexpr Fixed largest_offset = Fixed::from_int(750);

void store(Engine& engine, SensorRow& row, const SensorDef& def) {
    const uint32_t bits = def.detects | SensorRow::exists | (def.enabled ? SensorRow::enabled : 0) |
                          (def.mirrored ? SensorRow::mirrored : 0);
    row = {row.generation, bits, def.position, def.shape, def.rides_on.value_or(BodyId{}), def.user};
    if (def.rides_on) engine.bodies.set_flag(engine.bodies.find(*def.rides_on), body_flag::may_carry_sensor, true);
}

}  // namespace

Status check_sensor(const Bodies& bodies, const SensorDef& def) {
    if (const Status status = check_shape(def.shape); !status) return status;
    if (!def.rides_on) return check_position(def.position);
    if (const int64_t offset = span_of(to_offset(def.position)); offset > largest_offset.raw())
        return Status::with_fixed(Error::out_of_range, "the sensor is {} from its body, and the most is 750", offset);
    return bodies.find(*def.rides_on).status();
}

SensorDef SensorRow::def() const {
    return {.position = position,
            .shape = shape,
            .rides_on = carrier ? std::optional(carrier) : std::nullopt,
            .detects = static_cast<Layers>(bits),
            .enabled = has(enabled),
            .mirrored = has(mirrored),
            .user = user};
}

void SensorPool::allocate(Arena& arena, int32_t max_sensors, int32_t max_overlaps) {
    capacity = max_sensors;
    overlap_capacity = max_overlaps;
    rows = arena.take<SensorRow>(capacity);
    overlaps = arena.take<SensorOverlap>(max_overlaps);
    next_overlaps = arena.take<SensorOverlap>(max_overlaps);
    arrivals = arena.take<int32_t>(max_overlaps);
}

void SensorPool::walk(StateWalker& walker) {
    walker.count("sensor slots used", end, capacity);
    walker.rows("sensors", rows, end);
    walker.count("sensor overlap count", overlap_count, overlap_capacity);
    walker.rows("sensor overlaps", overlaps, overlap_count);
}

Result<int32_t> SensorPool::find(SensorId sensor) const {
    if (sensor.slot < static_cast<uint32_t>(end) && rows[sensor.slot].has(SensorRow::exists) &&
        rows[sensor.slot].generation == sensor.generation)
        return static_cast<int32_t>(sensor.slot);
    return Status(Error::stale_id, "the id of sensor {} is stale or was never given", sensor.slot);
}

std::span<SensorOverlap> SensorPool::overlaps_of(int32_t sensor) const {
    const auto found = std::ranges::equal_range(overlaps, overlaps + overlap_count, sensor, {}, &SensorOverlap::sensor);
    return {found.begin(), found.end()};
}

void SensorPool::remove(int32_t sensor) {
    const std::span<SensorOverlap> gone = overlaps_of(sensor);
    std::copy(gone.data() + gone.size(), overlaps + overlap_count, gone.data());
    overlap_count -= static_cast<int32_t>(gone.size());
    rows[sensor] = {rows[sensor].generation};
}

void SensorPool::forget(const Bodies& bodies, int32_t slot) {
    if (!bodies.has(slot, body_flag::may_carry_sensor)) return;
    for (int32_t sensor = 0; sensor < end; ++sensor) {
        if (rows[sensor].carrier == bodies.id(slot)) remove(sensor);
    }
}

Status SensorPool::status() const {
    if (!has_overflowed) return {};
    return {Error::full, "some bodies were not sensed: max_sensor_overlaps is {}", overlap_capacity};
}

Result<SensorId> Sensors::add_sensor(const SensorDef& def) {
    engine_of(*this).note<&Sensors::add_sensor>(def);
    Engine& engine = engine_of(*this);
    SensorPool& pool = engine.sensors;
    if (!engine.status) return engine.status;
    if (const Status status = check_sensor(engine.bodies, def); !status) return status;
    int32_t slot = 0;
    while (slot < pool.end && pool.rows[slot].has(SensorRow::exists)) ++slot;
    if (slot == pool.capacity) return Status(Error::full, "there is one sensor too many: max_sensors is {}", slot);
    engine.extras.use_sensors();
    SensorRow& row = pool.rows[slot];
    row.generation = slot < pool.end ? std::max<uint32_t>(row.generation + 1, 1) : 1;
    pool.end = std::max(pool.end, slot + 1);
    store(engine, row, def);
    return SensorId{static_cast<uint32_t>(slot), row.generation};
}

Status Sensors::remove_sensor(SensorId sensor) {
    engine_of(*this).note<&Sensors::remove_sensor>(sensor);
    SensorPool& pool = engine_of(*this).sensors;
    const Result<int32_t> slot = pool.find(sensor);
    if (slot.ok()) pool.remove(slot);
    return slot.status();
}

size_t Sensors::list_sensors(std::span<SensorId> ids) const {
    const SensorPool& pool = engine_of(*this).sensors;
    size_t count = 0;
    for (int32_t slot = 0; slot < pool.end; ++slot) {
        if (!pool.rows[slot].has(SensorRow::exists)) continue;
        if (count < ids.size()) ids[count] = {static_cast<uint32_t>(slot), pool.rows[slot].generation};
        ++count;
    }
    return count;
}

Result<SensorDef> Sensors::sensor(SensorId sensor) const { return frequent::sensor(engine_of(*this), sensor); }

Status Sensors::set_sensor(SensorId sensor, const SensorDef& def) {
    engine_of(*this).note<&Sensors::set_sensor>(sensor, def);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.sensors.find(sensor);
    const Status status = slot.ok() ? check_sensor(engine.bodies, def) : slot.status();
    if (status) store(engine, engine.sensors.rows[*slot], def);
    return status;
}

Status Sensors::set_sensor_enabled(SensorId sensor, bool enabled) {
    return frequent::set_sensor_enabled(engine_of(*this), sensor, enabled);
}

Status Sensors::set_sensor_mirrored(SensorId sensor, bool mirrored) {
    return frequent::set_sensor_mirrored(engine_of(*this), sensor, mirrored);
}

Result<size_t> Sensors::sensed_bodies(SensorId sensor, std::span<BodyId> found) const {
    const SensorPool& pool = engine_of(*this).sensors;
    const Result<int32_t> slot = pool.find(sensor);
    if (!slot.ok()) return slot.status();
    const std::span<const SensorOverlap> inside = pool.overlaps_of(slot);
    for (size_t index = 0; index < std::min(inside.size(), found.size()); ++index) found[index] = inside[index].body;
    return inside.size();
}

}  // namespace fixstep
