#pragma once

#include <array>

#include "collide/level_data.hpp"

namespace fixstep {

/// A part of the level near an agent, as a line that it should not cross.
struct WallPlane {
    int32_t normal_x = 0;  ///< Of length 4096, or zero if there is no such part.
    int32_t normal_y = 0;
    int32_t gap = 0;
};

/// The nearest part within `range`, and the nearest that lies in another direction.
std::array<WallPlane, 2> nearest_walls(const LevelData& level, const Shape& shape, Vec2 centre, Layers layers,
                                       int32_t range);

}  // namespace fixstep
