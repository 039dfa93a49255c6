#pragma once

#include <cstddef>
#include <span>

#include <fixstep/collide/level.hpp>

namespace fixstep {

struct NearBody {
    BodyId body{};
    uint32_t user = 0;
    Fixed distance{};  ///< To its edge, rounded down; 0 from inside it.

    friend constexpr bool operator==(const NearBody&, const NearBody&) = default;
};

/// The part of `World` that asks about the level and the bodies together, as `Level` does about the level alone.
/// Queries change no state, but they keep an index up to date, so make them from one thread at a time.
class Queries {
public:
    Result<Hit> cast(const Sweep& sweep, const Filter& filter = {});
    Result<Hit> ray(Vec2 from, Vec2 to, const Filter& filter = {});
    Result<bool> line_of_sight(Vec2 from, Vec2 to, const Filter& filter = {});

    Result<bool> overlaps(const Shape& shape, Vec2 position, const Filter& filter = {});
    /// Returns how many things the shape overlaps. `found` gets as many as fit: tiles, walls, then bodies, by index.
    Result<size_t> find_overlaps(const Shape& shape, Vec2 position, std::span<Target> found, const Filter& filter = {});
    /// The same for what covers a point, boundary included.
    Result<size_t> find_at(Vec2 point, std::span<Target> found, const Filter& filter = {});

    /// Fills `found` with the bodies nearest a point and within `range` of it, by distance and then slot, whatever
    /// lies between. Returns how many it wrote.
    Result<size_t> find_nearest(Vec2 point, std::span<NearBody> found, Fixed range = Fixed::max(),
                                const Filter& filter = {});

protected:
    Queries() = default;
    ~Queries() = default;
};

}  // namespace fixstep
