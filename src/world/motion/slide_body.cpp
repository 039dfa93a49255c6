#include "world/motion/pairs.hpp"
#include "world/motion/stages.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

class WorldCompany final : public Company {
public:
    WorldCompany(const Engine& engine, int32_t slot, int32_t rank) : engine_(engine), slot_(slot), rank_(rank) {}

    void for_each_neighbour(const Probe& leg, Visitor& visitor) const override {
        if (rank_ < 0) return;
        const Bodies& bodies = engine_.bodies;
        const Motion& motion = engine_.motion;
        for_each_track_near(engine_, leg, [&](int32_t rank) {
            const int32_t other = engine_.grid.slot[rank];
            if (rank == rank_ || !are_solid_pair(engine_, slot_, other)) return;
            const bool has_slid = motion.slid.has(other);
            // A lighter body is taken to make way, until it has tried.
            if (pushes(engine_, slot_, other) && !(has_slid && motion.announcement(other).push_depth > 0)) return;
            visitor.meet({.index = other,
                          .hull = bodies.hull(other),
                          .track = motion.track(bodies, other),
                          .velocity = motion.velocity(bodies, other),
                          .pushes = pushes(engine_, other, slot_),
                          .leaves_slack = other > slot_});
        });
    }

    [[nodiscard]] Response response_to(Feature feature) const override {
        const Bodies& bodies = engine_.bodies;
        if (!engine_.rules.has_responses_for(bodies.layer(slot_))) return bodies.response(slot_);
        const bool is_body = feature.kind() == TargetKind::body;
        return engine_.rules.response(
            bodies, slot_, is_body ? bodies.layer(feature.index()) : engine_.level.data().target(feature).layer);
    }

    [[nodiscard]] bool may_push() const override { return rank_ >= 0 && engine_.motion.has_pushers; }

private:
    const Engine& engine_;
    int32_t slot_;
    int32_t rank_;
};

// A pushed body passes on the force of the heaviest that pushes it.
void take_force(const Engine& engine, int32_t slot, Outcome& outcome) {
    const Motion& motion = engine.motion;
    for (const Touch& touch : outcome.touched()) {
        const int32_t other = touch.feature.index();
        if (touch.feature.kind() != TargetKind::body || !pushes(engine, other, slot)) continue;
        const uint8_t force = motion.force(engine.bodies, other);
        if (force <= outcome.force) continue;
        outcome.force = force;
        outcome.push_depth =
            static_cast<uint16_t>(1 + (motion.slid.has(other) ? motion.announcement(other).push_depth : 0));
    }
}

}  // namespace

void slide_body(const Engine& engine, int32_t slot, int32_t rank, Outcome& outcome) {
    const Bodies& bodies = engine.bodies;
    const SlideRequest request{.probe = engine.motion.probe(bodies, slot),
                               .velocity = bodies.velocity.offset(slot),
                               .response = bodies.response(slot),
                               .restitution = bodies.tuned.has(slot) ? bodies.restitution[slot] : Fixed::raw_one,
                               .settling_speed = engine.motion.settling_speed};
    const WorldCompany company(engine, slot, rank);
    const bool needs_company = rank >= 0 || engine.rules.has_responses_for(bodies.layer(slot));

    const SlideResult result = slide(engine.level.data(), needs_company ? &company : nullptr, request, outcome.touches);
    outcome.end = to_vec2(result.end);
    outcome.velocity = to_vec2(result.velocity);
    outcome.touch_count = static_cast<uint8_t>(result.touch_count);
    outcome.force = bodies.weight(slot);
    outcome.push_depth = 0;
    outcome.tries = 0;
    if (result.was_pushed) take_force(engine, slot, outcome);
}

}  // namespace fixstep
