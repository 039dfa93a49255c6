#pragma once

// The shapes that editors draw, as the shapes that a level has.

#include <span>
#include <vector>

#include <fixstep/formats/level.hpp>

#include "formats/maps/pixels.hpp"

namespace fixstep::formats {

enum class FigureForm : uint8_t { box, ellipse, capsule, polygon, line, point };

struct Figure {
    FigureForm form = FigureForm::box;
    Pixels size{};                     ///< Of the first three forms, which start at the origin.
    std::span<const Pixels> points{};  ///< Of a polygon or a line.
};

/// A figure in its place, as a `Marker` describes it: a point, a rounded box, a polygon or a line.
struct Outline {
    Vec2 position{};
    Shape shape{};
    std::vector<Vec2> points{};
    Bounds bounds{};
};

/// A curve that is no rounded box becomes a polygon within a quarter of a pixel of it, up to a radius of 800.
Outline outline_of(const Figure& figure, const Transform& place, const Units& units);

/// Adds no wall for a point, one for an area, and one for each leg of a line. `traits` gives all but their geometry.
void add_walls(Outline outline, const WallDef& traits, std::vector<WallDescription>& walls);

/// The wall that fills an area whose sides are even numbers of raw units.
WallDescription box_wall(const Bounds& area, bool one_way);

}  // namespace fixstep::formats
