#include <fixstep/collide/sweep.hpp>

#include "collide/level_data.hpp"

namespace fixstep {
namespace {

template <class Visitor>
void for_each_side(const WallPieces& pieces, const Visitor& visit) {
    for (size_t index = 0; index < pieces.size(); ++index) {
        const Piece piece = pieces[index];
        if (piece.form == PieceForm::edge || piece.form == PieceForm::segment)
            visit(piece, static_cast<int32_t>(index));
    }
}

Separation inside(const WallPieces& pieces, const Hull& hull, Offset position) {
    if (pieces.size() == 1) return {};
    InsideTest test(position);
    for_each_side(pieces, [&](const Piece& edge, int32_t /*index*/) { test.count(edge); });
    if (!test.is_inside()) return {};
    for_each_side(pieces, [&](const Piece& edge, int32_t /*index*/) { test.measure(edge); });
    return test.way_out(hull);
}

Status check_points(const Sweep& moving, std::span<const Vec2> points) {
    const Status status = check_sweep(moving);
    return status ? check_wall({.points = points}) : status;
}

}  // namespace

Status check_sweep(const Sweep& sweep) {
    if (sweep.shape != Shape{}) {
        if (const Status status = check_shape(sweep.shape); !status) return status;
    }
    const Status status = check_position(sweep.from);
    return status ? check_position(sweep.to) : status;
}

Hit describe_hit(const Impact& impact, const Piece& piece, const Hull& hull, Offset position, const Target& target) {
    const Offset point = hull.is_point() ? position : contact_point(piece, hull, position, impact.normal);
    return {Time::from_raw(impact.time), to_vec2(position), to_vec2(point), direction_of(impact.normal), target};
}

Result<Hit> sweep(const Sweep& moving, const Sweep& other) {
    for (const Sweep* each : {&moving, &other}) {
        if (const Status status = check_sweep(*each); !status) return status;
    }
    const Probe own = to_probe(moving, {});
    const Probe theirs = to_probe(other, {});
    Probe relative = own;
    relative.motion = own.motion - theirs.motion;
    const std::optional<Impact> hit = impact(piece_of(theirs.hull, theirs.from), relative);
    if (!hit) return no_hit(moving.to);

    const Offset their_part = travel(theirs.motion, hit->time);
    const Offset closing = approach(*hit, relative.motion, [&](Offset motion) {
        Probe shorter = relative;
        shorter.motion = motion;
        return !impact(piece_of(theirs.hull, theirs.from), shorter);
    });
    const Piece piece = piece_of(theirs.hull, theirs.from + their_part);
    const Offset position = own.motion.is_zero() ? own.from : own.from + their_part + closing;
    return describe_hit(*hit, piece, own.hull, position, {.kind = TargetKind::body});
}

Result<Hit> sweep(const Sweep& moving, std::span<const Vec2> points) {
    if (const Status status = check_points(moving, points); !status) return status;
    const WallPieces pieces({.points = points});
    const Probe probe = to_probe(moving, {});
    const Separation start = inside(pieces, probe.hull, probe.from);
    const auto first_contact = [&](Offset motion) {
        Probe shorter = probe;
        shorter.motion = motion;
        FirstContact first(motion);
        first.offer(impact_from_inside(start, shorter), {TargetKind::wall, 0, 0});
        for_each_side(pieces, [&](const Piece& piece, int32_t index) {
            first.offer(impact(piece, shorter), {TargetKind::wall, 0, index});
        });
        return first.result();
    };
    const Contact contact = first_contact(probe.motion);
    if (!contact) return no_hit(moving.to);
    const Offset part = approach(contact.impact, probe.motion, [&](Offset motion) { return !first_contact(motion); });
    return describe_hit(contact.impact, pieces[static_cast<size_t>(contact.feature.piece)], probe.hull,
                        probe.from + part, {.kind = TargetKind::wall});
}

Result<bool> overlaps(const Shape& shape, Vec2 position, const Shape& other, Vec2 other_position) {
    for (const Sweep& each : {Sweep{shape, position, position}, Sweep{other, other_position, other_position}}) {
        if (const Status status = check_sweep(each); !status) return status;
    }
    return covers(piece_of(to_hull(other), to_offset(other_position)), to_hull(shape), to_offset(position));
}

Result<bool> overlaps(const Shape& shape, Vec2 position, std::span<const Vec2> points) {
    if (const Status status = check_points({shape, position, position}, points); !status) return status;
    const WallPieces pieces({.points = points});
    const Hull hull = to_hull(shape);
    bool found = inside(pieces, hull, to_offset(position)).overlapping;
    for_each_side(pieces, [&](const Piece& piece, int32_t /*index*/) {
        found = found || covers(piece, hull, to_offset(position));
    });
    return found;
}

}  // namespace fixstep
