#pragma once

#include <cstdint>

#include "navigate/grid.hpp"
#include "navigate/lattice.hpp"

namespace fixstep {

/// A level as bodies of about one size, with the same layers and costs, can travel it.
struct Chart {
    Lattice lattice;
    Layers layers = 0;
    TerrainWeights terrain;
    PreparedGrid grid;

    /// Draws the whole level, for the three members that describe the bodies.
    void draw(const LevelData& level);
    /// Draws again the cells that something in an area may bear on.
    void redraw(const LevelData& level, const Area& area);
};

}  // namespace fixstep
