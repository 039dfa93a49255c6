#include "world/motion/company.hpp"

#include "world/body_search.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {

template <class Visit>
void WorldCompany::search(const Probe& leg, const Visit& visit) const {
    if (view_ == View::at_rest) {
        return for_each_body_along(engine_, leg, [&](int32_t other) {
            if (other != slot_) visit(Found{other, engine_.bodies.bounds(other)});
        });
    }
    for_each_track_near(engine_, leg.hull, {leg.from, leg.from + leg.motion}, engine_.bodies.filter[slot_],
                        [&](int32_t rank, const Area& bounds) {
                            if (engine_.grid.slot[rank] != slot_) visit(Found{engine_.grid.slot[rank], bounds});
                        });
}

void WorldCompany::for_each_neighbour(const Probe& leg, Visitor& visitor) const {
    if (view_ == View::none || (view_ != View::at_rest && !engine_.motion.is_indexed)) return;
    const Area area = leg.bounds();
    const bool is_known = searched_.contains(area);
    if (is_known && found_count_ <= room) {
        for (const Unset<Found>& found : std::span(found_).first(found_count_)) {
            if (found.value.bounds.meets(area)) offer(found.value.slot, visitor);
        }
        return;
    }
    Probe wider = leg;
    if (const int64_t slack = span_of(leg.motion); !is_known && slack <= 2 * span_of(leg.hull.extent())) {
        wider.hull.radius += slack + slack / 2;
        wider.motion = {};
        searched_ = wider.bounds();
        found_count_ = 0;
    } else {
        found_count_ = room + 1;
    }
    search(wider, [&](const Found& found) {
        if (found_count_ < room) found_[found_count_].value = found;
        ++found_count_;
        if (found.bounds.meets(area)) offer(found.slot, visitor);
    });
}

void WorldCompany::offer(int32_t other, Visitor& visitor) const {
    const Motion& motion = engine_.motion;
    const bool may_make_way = view_ == View::choosing && overpowers(engine_, force_, other, force_of(engine_, other));
    if (may_make_way && (motion.tries(other) <= tries_before_sweeps ||
                         (motion.push_depth(other) == 0 && motion.round_of(other) <= motion.round_of(slot_))))
        return;
    if (!can_meet(engine_, slot_, other)) return;
    has_shown_crosser_ = has_shown_crosser_ || engine_.bodies.response(other) == Response::cross;
    visitor.meet(neighbour(other));
}

bool WorldCompany::may_have_crossed() const {
    return has_shown_crosser_ || engine_.rules.ruled_layers() != 0 || engine_.bodies.response(slot_) == Response::cross;
}

Neighbour WorldCompany::neighbour(int32_t other) const {
    const Bodies& bodies = engine_.bodies;
    const Offset start = bodies.position.offset(other);
    Neighbour result{.index = other,
                     .hull = bodies.hull(other),
                     .track = {start, start},
                     .leaves_slack = other > slot_,
                     .one_way = bodies.has(other, body_flag::one_way)};
    if (view_ == View::at_rest || bodies.has(other, body_flag::frozen)) return result;
    result.track = engine_.motion.track(bodies, other);
    if (view_ != View::choosing) return result;
    result.velocity = engine_.motion.velocity(bodies, other);
    result.pushes = overpowers(engine_, force_of(engine_, other), slot_, force_);
    return result;
}

Response WorldCompany::response_to(Feature feature) const {
    const Bodies& bodies = engine_.bodies;
    const PairRules& rules = engine_.rules;
    if (feature.kind() == TargetKind::body) {
        const int32_t other = feature.index();
        return rules.cross(bodies, slot_, other) ? Response::cross : rules.response(bodies, slot_, bodies.layer(other));
    }
    if (!rules.has_responses_for(bodies.layer(slot_))) return bodies.response(slot_);
    return rules.response(bodies, slot_, engine_.level.data().target(feature).layer);
}

SlideRequest request_for(const Engine& engine, int32_t slot, const Probe& probe) {
    const Bodies& bodies = engine.bodies;
    return {.probe = probe,
            .velocity = bodies.velocity.offset(slot),
            .response = bodies.response(slot),
            .restitution = bodies.tuned.has(slot) ? bodies.restitution[slot] : Fixed::raw_one};
}

}  // namespace fixstep
