#pragma once

#include <cstdint>
#include <span>

#include "world/bodies.hpp"

namespace fixstep {

struct Engine;

/// A `SensorDef` in 32-bit words.
struct SensorRow {
    static constexpr uint32_t exists = 1 << 16;
    static constexpr uint32_t enabled = 1 << 17;
    static constexpr uint32_t mirrored = 1 << 18;

    uint32_t generation = 0;
    uint32_t bits = 0;  ///< The layers that it detects, then the three above.
    Vec2 position;
    Shape shape;
    BodyId carrier;
    uint32_t user = 0;

    [[nodiscard]] bool has(uint32_t bit) const { return (bits & bit) != 0; }
    [[nodiscard]] SensorDef def() const;
};

Status check_sensor(const Bodies& bodies, const SensorDef& def);

/// A body in a sensor. It has what an exit event needs, in case the body is destroyed.
struct SensorOverlap {
    int32_t sensor = 0;
    BodyId body;
    uint32_t user = 0;
};

struct SensorPool {
    SensorRow* rows = nullptr;
    int32_t end = 0;  ///< No slot from here on has been used.
    int32_t capacity = 0;
    SensorOverlap* overlaps = nullptr;  ///< By sensor, then by the body's slot.
    int32_t overlap_count = 0;
    int32_t overlap_capacity = 0;

    /// The pass's working memory, and whether it found more bodies than there is room for.
    SensorOverlap* next_overlaps = nullptr;
    int32_t* arrivals = nullptr;
    bool has_overflowed = false;

    void allocate(Arena& arena, int32_t max_sensors, int32_t max_overlaps);
    void walk(StateWalker& walker);

    [[nodiscard]] Result<int32_t> find(SensorId sensor) const;
    [[nodiscard]] std::span<SensorOverlap> overlaps_of(int32_t sensor) const;
    void remove(int32_t sensor);
    /// The body is about to be destroyed.
    void forget(const Bodies& bodies, int32_t slot);

    /// Of the last tick.
    [[nodiscard]] Status status() const;
};

/// The first three stages of the events pass, which see the tick's tracks.
void report_limits(Engine& engine);
void report_contacts(Engine& engine);
void report_sensors(Engine& engine);

}  // namespace fixstep
