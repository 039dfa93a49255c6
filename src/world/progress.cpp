#include "world/engine.hpp"

namespace fixstep {

void Progress::allocate(Arena& arena, int32_t capacity) {
    avoidance.allocate(arena, capacity);
    for (SlotSet* set : {&arrived, &settled, &stuck}) set->allocate(arena, capacity);
    for (int32_t** column : {&record, &stalled, &role, &signal, &left, &frustration}) *column = arena.column(capacity);
}

void Progress::walk(StateWalker& walker, const SlotSet& travelling, int32_t end, int32_t capacity) {
    walker.set("arrived", arrived, end, capacity);
    walker.set("settled", settled, end, capacity);
    walker.set("stuck", stuck, end, capacity);
    walker.rows("least distance left", record, travelling, end);
    walker.rows("signal", signal, 0, end);
    walker.rows("frustration", frustration, 0, end);
    walker.rows("left", left, 0, end);
    walker.rows("ticks stalled", stalled, travelling, end);
}

void avoid(Engine& engine) {
    Bodies& bodies = engine.bodies;
    SteeringState& steering = engine.steering;
    Progress& progress = engine.progress;
    const Navigation& nav = engine.navigation;
    if (!steering.avoiding.any(bodies.end) || bodies.count < 2 || !engine.survey().some_collide()) return;
    for (int32_t slot = 0; slot < bodies.end; ++slot) {
        int32_t word = 0;
        if (steering.avoiding.has(slot)) {
            word = role::gives_way;
            if (nav.travelling.has(slot)) {
                if (!progress.arrived.has(slot))
                    word += 1 + (progress.stalled[slot] * 30 > T[15] * engine.tick_rate.value ? role::impatient : 0) +
                            progress.signal[slot];
                if (progress.settled.has(slot)) {
                    word |= role::settled;
                    steering.desired.set(slot, {});
                }
            }
        }
        if (bodies.response(slot) == Response::cross) word |= role::ghost;
        progress.role[slot] = word;
    }
    progress.avoidance.run({bodies,
                            engine.sorted_grid(),
                            engine.level.data(),
                            {},
                            bodies.velocity,
                            steering.avoiding,
                            steering.max_speed,
                            steering.max_acceleration,
                            steering.desired,
                            progress.role,
                            nav.goal,
                            progress.signal,
                            engine.clock.tick / (engine.tick_rate.value * T[16]) * 7919,
                            progress.left,
                            progress.frustration,
                            engine.tick_rate.value},
                           engine.simd, engine.def.executor);
}

void track_progress(Engine& engine) {
    Bodies& bodies = engine.bodies;
    Progress& progress = engine.progress;
    const Navigation& nav = engine.navigation;
    nav.travelling.for_each(bodies.end, [&](int32_t slot) {
        const Offset to = nav.target.offset(slot) - bodies.position.offset(slot);
        const int64_t distance = floor_root(static_cast<uint64_t>(dot(to, to) >> 4));
        const auto left = static_cast<int32_t>(distance + (nav.beyond[slot] >> 2));
        progress.left[slot] = left;
        if (left < progress.record[slot] - (bodies.size(slot) >> 3)) {
            progress.record[slot] = left;
            progress.stalled[slot] = 0;
        } else {
            ++progress.stalled[slot];
        }
        progress.arrived.set(
            slot, nav.beyond[slot] == 0 && nav.target[slot] == nav.goal[slot] && distance * 4 <= bodies.size(slot));
    });
}

}  // namespace fixstep
