#include "world/engine.hpp"

namespace fixstep {

Status World::step(Profiler* profiler) {
    Engine& self = engine();
    if (!self.status) return self.status;
    const auto run = [&](const char* name, auto... stages) {
        (stages(self), ...);
        if (profiler != nullptr) profiler->end_pass(name);
    };

    self.events.clear();
    run("navigate", navigate);
    run("steer", steer);
    run("move", accelerate, [](Engine& engine) {
        Bodies& bodies = engine.bodies;
        bodies.alive.for_each(bodies.end, [&](int32_t slot) {
            bodies.position.x[slot] += engine.tick_rate.divide_rounded(bodies.velocity.x[slot]);
            bodies.position.y[slot] += engine.tick_rate.divide_rounded(bodies.velocity.y[slot]);
        });
    });
    ++self.clock.tick;
    return self.events.status();
}

}  // namespace fixstep
