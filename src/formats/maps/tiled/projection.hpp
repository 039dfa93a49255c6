#pragma once

// Where Tiled draws things. All of it is worked out on the screen, which for an orthogonal map is the grid itself.

#include "formats/maps/tiled/library.hpp"

namespace fixstep::formats {

class Projection {
public:
    Projection(Pixels tile_size, bool is_isometric);

    /// On the grid. Tiled measures both axes of an isometric map in tile heights.
    [[nodiscard]] Pixels cell() const { return is_isometric_ ? Pixels{tile_size_.y, tile_size_.y} : tile_size_; }
    /// Of a layer's offset, which is on the screen.
    [[nodiscard]] Pixels on_grid(Pixels offset) const { return to_grid_.of_step(offset); }

    /// From an object's figure to its layer's grid.
    [[nodiscard]] Transform of_object(const Object& object) const;
    /// From a tile's image to the grid: measured from its cell's low corner, and in its object's layer.
    [[nodiscard]] Transform of_cell_image(const TileUse& use) const;
    [[nodiscard]] Transform of_object_image(const Object& object) const;
    /// The ground that a tile object covers, and where that is in its layer's grid.
    [[nodiscard]] std::pair<Figure, Transform> footprint(const Object& object) const;

    /// From one of a tile's collision shapes to its image.
    static Transform of_shape(const Object& shape, const TileUse& use);

private:
    Pixels tile_size_;
    bool is_isometric_;
    Transform to_screen_;
    Transform to_grid_;
};

}  // namespace fixstep::formats
