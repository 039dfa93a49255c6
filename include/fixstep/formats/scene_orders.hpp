#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fixstep/collide/shape.hpp>

namespace fixstep::formats {

/// A `[[terrain]]`. Its place in the scene's list is its `TileKind::terrain`, and the first is plain "ground".
struct SceneTerrain {
    std::string name{};
    char letter = '.';
};

/// A `[[movement]]`. Its place in the scene's list is its movement class, and the first is "default".
struct SceneMovement {
    std::string name{};
    std::vector<Fixed> costs{};  ///< By terrain. `Fixed::max()` is impassable.
};

/// A body's orders, besides its `goal`.
struct SceneOrders {
    int32_t movement_class = 0;
    std::vector<Vec2> waypoints{};  ///< Taken first.
    std::vector<Vec2> goals{};      ///< It goes to the nearest.
    std::string approached_body{};
    std::optional<Bounds> approached_area{};
    Fixed range{};
    bool holds = false;
};

}  // namespace fixstep::formats
