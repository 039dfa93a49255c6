// How the tick grows with bodies and threads, and what rest and orders cost.

#include <fmt/format.h>

#include "scene_timing.hpp"
#include "threads.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

formats::Scene shortened(formats::Scene scene, int32_t ticks) {
    scene.ticks = ticks;
    return scene;
}

/// The first `moving` agents walk. The rest stand on their goals, so far from where they would be.
formats::Scene partly_at_rest(formats::Scene scene, size_t moving, Fixed away) {
    for (size_t index = 0; index < scene.bodies.size(); ++index) {
        formats::SceneBody& body = scene.bodies[index];
        if (index >= moving) body.goal = body.def.position += Vec2{0_fx, away};
    }
    return scene;
}

int ticks_until_all_arrive(const formats::Scene& scene) {
    Simulation simulation = start(scene);
    const auto is_at_goal = [&](const BodyId& id) {
        return distance(simulation.world().body(id)->position, *scene.bodies[id.slot].goal) <=
               scene.bodies[id.slot].def.shape.radius;
    };
    int tick = 0;
    for (; tick < scene.ticks && !std::ranges::all_of(simulation.ids(), is_at_goal); ++tick) simulation.step();
    return tick;
}

const Group quality("crowd quality", [] {
    std::vector<Row> rows;
    const auto add = [&](formats::Scene (*make)(int32_t, uint32_t), int32_t count, double rvo2, double target) {
        std::vector<double> ticks;
        for (uint32_t seed = 1; seed <= 10; ++seed) ticks.push_back(ticks_until_all_arrive(make(count, seed)));
        rows.push_back({fmt::format("{} {}, until all arrive", make(count, 1).file, count), ticks[0], rvo2, "ticks",
                        "RVO2, measured apart", rvo2 / target,
                        fmt::format("The target is {}. Over 10 seeds: {} to {}.", target, std::ranges::min(ticks),
                                    std::ranges::max(ticks))});
    };
    add(workloads::ring, 8, 1048, 420);
    add(workloads::ring, 250, 3836, 2900);
    add(workloads::doorway, 200, 2955, 2200);
    add(workloads::corridor, 96, 3430, 2200);
    return rows;
});

const Group scale("crowd scale", [] {
    std::vector<Row> rows;
    for (const auto make : {workloads::plaza, workloads::rubble}) {
        const formats::Scene usual = shortened(make(10000, 1), 120);
        const double each = median_tick(usual, 5) * 100;
        rows.push_back({fmt::format("{} 100,000, a body", usual.file),
                        median_tick(shortened(make(100000, 1), 120), 3) * 10, each, "ns", "ours at 10,000", 1 / 1.3});
    }
    return rows;
});

const Group threads("crowd threads", [] {
    const std::unique_ptr<Executor> pool = cli::make_executor(2);
    std::vector<Row> rows;
    for (const formats::Scene& scene : {workloads::plaza(10000), workloads::rubble(10000)}) {
        rows.push_back({fmt::format("{} 10,000, two threads", scene.file), median_tick(scene, 5, pool.get()),
                        median_tick(scene, 5), "ms", "ours on one", 1.7});
    }
    return rows;
});

const Group rest("crowd at rest", [] {
    const formats::Scene plaza = workloads::plaza(10000);
    const double moving = median_tick(plaza, 3);
    formats::Scene walkers = plaza;
    walkers.bodies.resize(5000);
    const double alone = median_tick(walkers, 5);
    const auto row = [&](const char* name, double nanoseconds) {
        return Row{name, nanoseconds, moving * 100, "ns", "a moving one", 10};
    };
    // Those far off also spread the grid, whose cells then grow.
    return std::vector{row("a resting agent, all at rest", median_tick(partly_at_rest(plaza, 0, 0_fx), 3) * 100),
                       row("a resting agent, half at rest beside",
                           (median_tick(partly_at_rest(plaza, 5000, 110_fx), 5) - alone) * 200),
                       row("a resting agent, half at rest far off",
                           (median_tick(partly_at_rest(plaza, 5000, 1000_fx), 5) - alone) * 200)};
});

const Group worst("crowd worst tick", [] {
    std::vector<Row> rows;
    for (const formats::Scene& scene :
         {workloads::plaza(10000), workloads::rubble(10000), shortened(workloads::doorway(400), 1500)}) {
        // Each tick's least time over three runs, so that an interruption is not taken for a long tick.
        std::vector<double> times(static_cast<size_t>(scene.ticks), 1e9);
        for (int run = 0; run < 3; ++run) {
            Simulation simulation = start(scene);
            for (double& time : times) time = std::min(time, 1000 * seconds_of([&] { simulation.step(); }));
        }
        rows.push_back({fmt::format("{} {}, worst tick", scene.file, scene.bodies.size()), std::ranges::max(times),
                        median(times), "ms", "our median tick", 0.2});
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
