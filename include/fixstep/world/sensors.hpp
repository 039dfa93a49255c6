#pragma once

#include <cstddef>
#include <span>

#include <fixstep/world/body.hpp>

namespace fixstep {

/// The part of `World` for areas that stop nothing, and raise events as bodies enter and leave them.
class Sensors {
public:
    /// The sensor takes the lowest free slot.
    Result<SensorId> add_sensor(const SensorDef& def);
    /// It raises no exit events. A sensor also goes when the body that it rides on does.
    Status remove_sensor(SensorId sensor);

    /// Returns how many there are. `ids` gets as many as fit, by slot.
    size_t list_sensors(std::span<SensorId> ids) const;
    [[nodiscard]] Result<SensorDef> sensor(SensorId sensor) const;
    /// Changes it at once, without a sweep. The next tick raises the events that follow from that.
    Status set_sensor(SensorId sensor, const SensorDef& def);
    Status set_sensor_enabled(SensorId sensor, bool enabled);
    Status set_sensor_mirrored(SensorId sensor, bool mirrored);

    /// Returns how many bodies have entered it and not yet left. `found` gets as many as fit, by slot.
    Result<size_t> sensed_bodies(SensorId sensor, std::span<BodyId> found = {}) const;

protected:
    Sensors() = default;
    ~Sensors() = default;
};

}  // namespace fixstep
