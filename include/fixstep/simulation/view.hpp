#pragma once

// What a viewer draws of a world besides its bodies. Link fixstep::formats.

#include <cstdint>
#include <optional>
#include <vector>

#include <fixstep/formats/level.hpp>
#include <fixstep/world.hpp>

namespace fixstep {

/// Where its present order takes it, if it has one.
[[nodiscard]] std::optional<Vec2> goal_of(const World& world, BodyId body);

/// By slot.
[[nodiscard]] std::vector<SensorId> sensors_of(const World& world);

/// It changes whenever a tile or wall does, so the next three need be asked only then.
[[nodiscard]] uint64_t edits_digest(const Level& level);
/// Those that differ from the loaded map, as `row * columns + column`, in order.
[[nodiscard]] std::vector<int32_t> edited_cells(const Level& level);
/// By slot.
[[nodiscard]] std::vector<WallId> standing_walls(const Level& level);
/// Its points, if it has any, are measured from zero. It is empty if the wall does not stand.
[[nodiscard]] formats::WallDescription describe_wall(const Level& level, WallId wall);

}  // namespace fixstep
