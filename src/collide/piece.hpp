#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <fixstep/collide/level_def.hpp>

#include "collide/convex.hpp"

namespace fixstep {

enum class PieceForm : uint8_t {
    none,
    box,      ///< From `start` to `end`, grown by `radius`.
    segment,  ///< Stops things from both sides.
    edge,     ///< Of a polygon. Its outside is the side that `perpendicular(end - start)` points to.
    inside,   ///< The bounds of a polygon, whose edges follow it.
};

/// One convex part of a level.
struct Piece {
    Offset start;
    Offset end;
    int64_t radius = 0;
    PieceForm form = PieceForm::box;
    bool one_way = false;

    [[nodiscard]] constexpr Area bounds() const { return area_between(start, end).grown({radius, radius}); }
    [[nodiscard]] constexpr bool is_slanted() const { return form != PieceForm::box && !(end - start).is_axial(); }
    [[nodiscard]] constexpr Piece shifted(In<Offset> by) const { return {start + by, end + by, radius, form, one_way}; }
    friend constexpr bool operator==(const Piece&, const Piece&) = default;

    /// The piece, if it is not slanted, as a hull centred on `position` meets it.
    [[nodiscard]] constexpr RoundedBox around(const Hull& hull, In<Offset> position) const {
        return {area_between(start - position, end - position).grown(hull.half), radius + hull.radius};
    }
};

constexpr Piece piece_of(const Hull& hull, In<Offset> centre) {
    return {centre - hull.half, centre + hull.half, hull.radius};
}

/// A hull on one straight leg of its way.
struct Probe {
    Hull hull;
    Offset from;
    Offset motion;
    Layers layers = all_layers;
    Offset up;      ///< One step along an axis, or zero to ignore one-way surfaces.
    Offset origin;  ///< Where the whole move began, which decides whether a one-way surface counts.

    [[nodiscard]] constexpr Area bounds() const { return area_between(from, from + motion).grown(hull.extent()); }
};

/// The axis nearest to a direction, as `Probe::up`.
constexpr Offset nearest_axis(Vec2 direction) {
    const Offset raw = to_offset(direction);
    return size_of(raw.x) > size_of(raw.y) ? Offset{sign_of(raw.x), 0} : Offset{0, sign_of(raw.y)};
}

/// The nearest point of a piece, leaving its radius aside.
Offset nearest_on(const Piece& piece, In<Offset> point);

Separation separation(const Piece& piece, const Hull& hull, In<Offset> position, In<Offset> preferred = {});
std::optional<Impact> impact(const Piece& piece, const Probe& probe);

/// Whether a hull overlaps the piece, or a point lies in it or on it.
bool covers(const Piece& piece, const Hull& hull, In<Offset> position);

/// Where a hull at `position` touches the piece.
Offset contact_point(const Piece& piece, const Hull& hull, In<Offset> position, In<Offset> normal);

/// Tells whether a point lies inside a polygon, and the way out, from its edges in any order.
class InsideTest {
public:
    explicit InsideTest(In<Offset> point) : point_(point) {}

    void count(const Piece& edge);
    [[nodiscard]] bool is_inside() const { return is_inside_; }

    /// A second round over the edges, needed only for a point inside.
    void measure(const Piece& edge);
    [[nodiscard]] Separation way_out(const Hull& hull) const;

private:
    Offset point_;
    bool is_inside_ = false;
    int64_t nearest_ = INT64_MAX;
    Offset normal_;
};

/// What a probe meets at once if it starts inside a polygon.
std::optional<Impact> impact_from_inside(const Separation& start, const Probe& probe);

/// Whether a wall is well formed and lies within reach of the position limits, and if not, why.
Status check_wall(const WallDef& def);

/// A well-formed wall, read as pieces.
class WallPieces {
public:
    explicit WallPieces(const WallDef& def);

    [[nodiscard]] static size_t count(const WallDef& def) { return def.points.size() > 2 ? def.points.size() + 1 : 1; }
    [[nodiscard]] size_t size() const { return count(def_); }
    /// A repeated point gives a piece of form `none`.
    [[nodiscard]] Piece operator[](size_t index) const;

private:
    WallDef def_;
    bool is_reversed_ = false;
};

}  // namespace fixstep
