#include "move/scenery.hpp"

namespace fixstep {

Contact Scenery::cast(const Probe& probe) const {
    FirstContact first(probe.motion);
    if (probe.motion.is_zero()) return {};
    level_.cast(probe, first, &company_);
    // Nothing comes before a flat side of the level that it touches already.
    if (first.result().impact.time == 0 && !first.result().impact.at_corner) return first.result();
    // The limits bind centres. A ray only looks, and may start past them.
    if (!probe.hull.is_point()) cast_limits(probe, first);
    company_.visit_neighbours(probe, [&](const Neighbour& other) {
        const Feature feature(TargetKind::body, other.index);
        // The company has judged its one-way bodies already, by where they began.
        const std::optional<Impact> hit = impact(piece_of(other.hull, other.track.end), probe);
        if (hit && company_.is_stopped_by(feature)) first.offer(hit, feature);
    });
    return first.result();
}

Scenery::Reach Scenery::reach(Offset from, Offset motion) const {
    const Contact contact = cast(probe(from, motion));
    if (!contact) return {from + motion, contact};
    const Offset unit = signs(motion);
    int64_t distance = span_of(travel_to(contact.impact, motion));
    const auto part = [&] { return Offset{unit.x * distance, unit.y * distance}; };
    for (int64_t back = 1; cast(probe(from, part())); back *= 2) distance = std::max<int64_t>(distance - back, 0);
    return {from + part(), contact};
}

Piece Scenery::piece(Feature feature, int64_t time) const {
    if (feature.kind() == TargetKind::body) return company_.neighbour(feature.index()).piece_at(time);
    if (feature.kind() != TargetKind::limit) return level_.piece(feature);
    // Nothing lies there, so it is as wide as whatever meets it.
    const Offset far{2 * whole_time, 2 * whole_time};
    return {-far, far};
}

}  // namespace fixstep
