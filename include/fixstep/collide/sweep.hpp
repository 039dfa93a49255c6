#pragma once

// Exact tests between two things, with no level or world. Touching is not overlapping. A shape that starts
// overlapping hits at time 0 if it would sink deeper, and otherwise not at all. `Shape{}` is a point, or a ray.

#include <span>

#include <fixstep/collide/hit.hpp>
#include <fixstep/collide/shape.hpp>

namespace fixstep {

/// A shape on its way from one point to another.
struct Sweep {
    Shape shape{};
    Vec2 from{};
    Vec2 to{};
};

/// The first contact of two shapes that move over the same time.
[[nodiscard]] Result<Hit> sweep(const Sweep& moving, const Sweep& other);

/// The first contact with a segment (two points) or a polygon (more: concave or not, in either winding).
[[nodiscard]] Result<Hit> sweep(const Sweep& moving, std::span<const Vec2> points);

[[nodiscard]] Result<bool> overlaps(const Shape& shape, Vec2 position, const Shape& other, Vec2 other_position);
[[nodiscard]] Result<bool> overlaps(const Shape& shape, Vec2 position, std::span<const Vec2> points);

}  // namespace fixstep
