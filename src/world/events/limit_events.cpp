#include "world/engine.hpp"

namespace fixstep {

void report_limits(Engine& engine) {
    const Bodies& bodies = engine.bodies;
    const Motion& motion = engine.motion;
    // No short step comes near the limits unless another body turns it.
    if (!motion.summary.has_long_steps && !motion.has_odd_pairs && !motion.has_pushers) return;
    motion.slid.for_each(bodies.end, [&](int32_t slot) {
        const auto is_limit = [](const auto& touch) { return touch.feature.kind() == TargetKind::limit; };
        if (std::ranges::none_of(motion.record(slot).touched(), is_limit)) return;
        const Outcome outcome = motion.outcome(slot);
        for (const Touch& touch : outcome.touched()) {
            // A body may touch one thing twice as it works its way into a corner.
            const auto is_same = [&](const Touch& other) {
                return other.feature == touch.feature && other.normal == touch.normal;
            };
            if (!is_limit(touch) || std::any_of(outcome.touches.data(), &touch, is_same)) continue;
            const Target limit{.kind = TargetKind::limit, .index = static_cast<uint32_t>(touch.feature.index())};
            engine.events.add({EventType::limit, bodies.id(slot), static_cast<uint32_t>(bodies.user[slot]), limit,
                               touch.corner.position, touch.normal * Fixed::raw_one});
        }
    });
}

}  // namespace fixstep
