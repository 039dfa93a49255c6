// How the tick grows with bodies and threads, and what rest and orders cost.

#include <fmt/format.h>

#include <atomic>
#include <numeric>
#include <span>
#include <thread>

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
    for (formats::SceneBody& body : std::span(scene.bodies).subspan(moving))
        body.goal = body.def.position += Vec2{0_fx, away};
    return scene;
}

/// The two halves take slots by turns.
formats::Scene interleaved(formats::Scene scene) {
    const std::vector<formats::SceneBody> bodies = scene.bodies;
    for (size_t slot = 0; slot < bodies.size(); ++slot)
        scene.bodies[slot] = bodies[slot / 2 + slot % 2 * (bodies.size() / 2)];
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

/// How long a word takes to get from one thread to another. It is several times as long between cores that share no
/// cache.
double nanoseconds_between_threads() {
    constexpr int passes = 20000;
    std::atomic<int> turn = 0;
    const auto play = [&](int first) {
        for (int own = first; own < passes; own += 2) {
            for (int spins = 0; turn.load(std::memory_order_acquire) != own; ++spins) {
                if (spins > 10000) std::this_thread::yield();
            }
            turn.store(own + 1, std::memory_order_release);
        }
    };
    const std::jthread other(play, 1);
    return seconds_of([&] { play(0); }) * 1e9 / passes;
}

const Group threads("crowd threads", [] {
    const std::unique_ptr<Executor> pool = cli::make_executor(2);
    std::vector<Row> rows;
    for (const formats::Scene& scene : {workloads::plaza(10000), workloads::rubble(10000)}) {
        std::vector<double> on_one, on_two, apart;
        for (int run = 0; run < 5; ++run) {
            on_one.push_back(median_tick(scene, 1));
            apart.push_back(nanoseconds_between_threads());
            on_two.push_back(median_tick(scene, 1, pool.get()));
        }
        rows.push_back({fmt::format("{} 10,000, two threads", scene.file), median(on_two), median(on_one), "ms",
                        "ours on one", 1.7, fmt::format("The cores were {:.0f} ns apart.", median(apart))});
    }
    return rows;
});

const Group rest("crowd at rest", [] {
    const auto mean_tick = [](const formats::Scene& scene) {
        const std::vector<double> times = least_ticks(scene, 5);
        return std::reduce(times.begin(), times.end()) / scene.ticks;
    };
    const formats::Scene plaza = workloads::plaza(10000);
    const double moving = mean_tick(plaza);
    formats::Scene walkers = plaza;
    walkers.bodies.resize(5000);
    const double alone = mean_tick(walkers);
    const auto row = [&](const char* name, double nanoseconds) {
        return Row{fmt::format("a resting agent, {}", name), nanoseconds, moving * 100, "ns", "a moving one", 10};
    };
    const formats::Scene beside = partly_at_rest(plaza, 5000, 110_fx);
    return std::vector{row("all at rest", mean_tick(partly_at_rest(plaza, 0, 0_fx)) * 100),
                       row("all but one at rest", mean_tick(partly_at_rest(plaza, 1, 0_fx)) * 100),
                       row("half at rest beside", (mean_tick(beside) - alone) * 200),
                       row("half at rest far off", (mean_tick(partly_at_rest(plaza, 5000, 1000_fx)) - alone) * 200),
                       row("every other slot at rest", (mean_tick(interleaved(beside)) - alone) * 200)};
});

const Group worst("crowd worst tick", [] {
    std::vector<Row> rows;
    for (const formats::Scene& scene :
         {workloads::plaza(10000), workloads::rubble(10000), shortened(workloads::doorway(400), 1500)}) {
        const std::vector<double> times = least_ticks(scene, 3);
        rows.push_back({fmt::format("{} {}, worst tick", scene.file, scene.bodies.size()), std::ranges::max(times),
                        median(times), "ms", "our median tick", 0.2});
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
