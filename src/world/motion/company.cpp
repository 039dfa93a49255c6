#include "world/motion/company.hpp"

#include "world/body_search.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {

void WorldCompany::for_each_neighbour(const Probe& leg, Visitor& visitor) const {
    const Motion& motion = engine_.motion;
    const auto offer = [&](int32_t other) {
        if (other != slot_ && can_meet(engine_, slot_, other)) visitor.meet(neighbour(other));
    };
    if (view_ == View::at_rest) return for_each_body_along(engine_, leg, offer);
    if (view_ == View::none || !motion.is_indexed) return;
    for_each_track_near(
        engine_, leg.hull, {leg.from, leg.from + leg.motion}, engine_.bodies.filter[slot_], [&](int32_t rank) {
            const int32_t other = engine_.grid.slot[rank];
            if (other == slot_) return;
            const bool may_make_way =
                view_ == View::choosing && overpowers(engine_, force_, other, force_of(engine_, other));
            if (!may_make_way || (motion.tries(other) > tries_before_sweeps &&
                                  (motion.push_depth(other) > 0 || motion.round_of(other) > motion.round_of(slot_))))
                offer(other);
        });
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
    result.velocity = engine_.motion.velocity(bodies, other);
    result.pushes = view_ == View::choosing && overpowers(engine_, force_of(engine_, other), slot_, force_);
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
