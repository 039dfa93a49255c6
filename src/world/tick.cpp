#include "world/engine.hpp"

namespace fixstep {

Status World::step(Profiler* profiler) {
    engine().note<&World::step>(profiler);
    Engine& self = engine();
    if (!self.status) return self.status;
    const auto run = [&](const char* name, auto... stages) {
        (run_if_used(stages, self), ...);
        if (profiler != nullptr) profiler->end_pass(name);
    };

    self.events.clear();
    run("navigate", navigate);
    run("steer", find_sleepers, steer);
    run("avoid", self.extras.avoid, accelerate_bodies);
    run("move", move_bodies);
    run("events", report_limits, self.extras.report_contacts, self.extras.report_sensors, finish_moves, track_progress);
    ++self.clock.tick;
    return self.events.status() ? self.sensors.status() : self.events.status();
}

}  // namespace fixstep
