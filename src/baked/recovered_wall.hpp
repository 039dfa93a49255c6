#pragma once

#include <vector>

#include "collide/wall_set.hpp"

namespace fixstep {

/// A definition that gives the pieces of the wall in a slot. Its points are added to `points`, and are a view of them.
WallDef recover_wall(const WallSet& set, int32_t slot, std::vector<Vec2>& points);

}  // namespace fixstep
