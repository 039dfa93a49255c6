#pragma once

// A short step past the corner of one solid tile. That is most of what the kernel leaves to be swept, and it needs no
// time of impact: the tile lies behind a line, as things do for any short step.

#include <optional>

#include <fixstep/collide/shape.hpp>

#include "collide/contact.hpp"
#include "collide/tile_grid.hpp"

namespace fixstep {

struct CornerStep {
    Vec2 step;
    Vec2 velocity;
    Feature touched{};  ///< Of no kind if the step was free.
    Vec2 normal{};
};

/// What is left of a step that is no longer than the shape is thick, and of the velocity. Gives nothing unless the step
/// stays on the map, starts clear, and comes near just one tile, which is solid.
std::optional<CornerStep> step_past_corner(const TileGrid& tiles, Layers layers, const Shape& shape, Vec2 from,
                                           Vec2 step, Vec2 velocity);

}  // namespace fixstep
