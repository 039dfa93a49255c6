#include "collide/piece.hpp"

namespace fixstep {
namespace {

SweptHull swept_around(const Piece& piece, const Hull& hull, In<Offset> position) {
    return {piece.start - position, piece.end - position, hull};
}

Int128 height_above(const Piece& piece, In<Offset> position) {
    return cross(piece.end - piece.start, position - piece.start);
}

// An edge ignores what is behind it, so that a body inside a polygon can leave.
bool faces(const Piece& piece, In<Offset> position) {
    return piece.form != PieceForm::edge || height_above(piece, position) >= 0;
}

bool began_above(const Piece& piece, const Probe& probe) {
    const Area bounds = piece.bounds().grown(probe.hull.extent());
    if (dot(probe.up, probe.origin) >= std::max(dot(probe.up, bounds.low), dot(probe.up, bounds.high))) return true;
    if (!piece.is_slanted()) return false;
    const Int128 height = height_above(piece, probe.origin);
    const bool on_upper_side = cross(piece.end - piece.start, probe.up) > 0 ? height > 0 : height < 0;
    return on_upper_side && !separation(piece, probe.hull, probe.origin).overlapping;
}

std::optional<Impact> solid_impact(const Piece& piece, const Probe& probe) {
    if (piece.is_slanted()) return impact(swept_around(piece, probe.hull, probe.from), probe.motion);
    const RoundedBox box = piece.around(probe.hull, probe.from);
    if (probe.hull.is_point()) {
        if (box.radius == 0) return ray_impact(box.core, probe.motion);
        if (box.covers_origin()) return Impact{0, separation(box).normal};
    }
    return impact(box, probe.motion);
}

}  // namespace

Offset nearest_on(const Piece& piece, In<Offset> point) {
    if (!piece.is_slanted()) return lower(upper(point, lower(piece.start, piece.end)), upper(piece.start, piece.end));
    const Offset along = piece.end - piece.start;
    const Int128 whole = dot(along, along);
    return piece.start + scaled(along, std::clamp<Int128>(dot(along, point - piece.start), 0, whole), whole);
}

Separation separation(const Piece& piece, const Hull& hull, In<Offset> position, In<Offset> preferred) {
    if (piece.is_slanted()) return separation(swept_around(piece, hull, position), preferred);
    return separation(piece.around(hull, position), preferred);
}

std::optional<Impact> impact(const Piece& piece, const Probe& probe) {
    if (!faces(piece, probe.from)) return {};
    const std::optional<Impact> hit = solid_impact(piece, probe);
    if (hit && piece.one_way && (dot(hit->normal, probe.up) <= 0 || !began_above(piece, probe))) return {};
    return hit;
}

bool covers(const Piece& piece, const Hull& hull, In<Offset> position) {
    if (!hull.is_point()) {
        return piece.is_slanted() ? separation(piece, hull, position).overlapping
                                  : piece.around(hull, position).covers_origin();
    }
    if (!piece.bounds().meets({position, position})) return false;
    if (piece.is_slanted()) return height_above(piece, position) == 0;
    const Offset away = piece.around(hull, position).outward();
    return dot(away, away) <= piece.radius * piece.radius;
}

Offset contact_point(const Piece& piece, const Hull& hull, In<Offset> position, In<Offset> normal) {
    const Offset rim =
        normal.is_zero() ? normal : scaled(normal, Int128(hull.radius) << 16, ceiling_root(dot(normal, normal) << 32));
    Offset point = position - Offset{sign_of(normal.x) * hull.half.x, sign_of(normal.y) * hull.half.y} - rim;
    if (!normal.is_axial()) return point;

    const Offset tip = dot(normal, piece.start) > dot(normal, piece.end) ? piece.start : piece.end;
    const Area face = piece.is_slanted() ? Area{tip, tip} : area_between(piece.start, piece.end);
    const Offset twice_middle = upper(face.low, position - hull.half) + lower(face.high, position + hull.half);
    if (normal.x == 0) point.x = twice_middle.x / 2;
    if (normal.y == 0) point.y = twice_middle.y / 2;
    return point;
}

std::optional<Impact> impact_from_inside(const Separation& start, const Probe& probe) {
    const bool is_buried_ray = probe.hull.is_point() && start.depth > 1;
    if (!start.overlapping || (dot(start.normal, probe.motion) >= 0 && !is_buried_ray)) return {};
    return Impact{0, start.normal, true};
}

void InsideTest::count(const Piece& edge) {
    const bool rises = edge.end.y > point_.y;
    if ((edge.start.y > point_.y) != rises && (height_above(edge, point_) > 0) == rises) is_inside_ = !is_inside_;
}

void InsideTest::measure(const Piece& edge) {
    const Offset offset = nearest_on(edge, point_) - point_;
    const int64_t distance = ceiling_root(dot(offset, offset));
    if (distance >= nearest_) return;
    nearest_ = distance;
    const bool at_end = point_ + offset == edge.start || point_ + offset == edge.end;
    normal_ = at_end && !offset.is_zero() ? offset : perpendicular(edge.end - edge.start);
}

Separation InsideTest::way_out(const Hull& hull) const {
    const Int128 corner = product(size_of(normal_.x), hull.half.x) + product(size_of(normal_.y), hull.half.y);
    const int64_t length = ceiling_root(dot(normal_, normal_) << 32);
    return {true, normal_, nearest_ + hull.radius + rounded_quotient(corner << 16, length)};
}

}  // namespace fixstep
