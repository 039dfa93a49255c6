// Whole ticks of 10,000 steered bodies, beside the same world's plaza.

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include <fixstep/simulation.hpp>

#include "harness.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

constexpr int32_t count = 10000;

/// Plaza's bodies with no goals, flocking from the directions in which those lay.
formats::Scene flocking() {
    formats::Scene scene = workloads::plaza(count);
    for (formats::SceneBody& body : scene.bodies) {
        body.def.heading = heading(*body.goal - body.def.position);
        body.goal.reset();
        body.behaviours.push_back({behaviour::Flock{}});
    }
    return scene;
}

/// Plaza's bodies, passing through each other and each turning to a heading of its own. Most goals are near enough to
/// land on within the run. `by_order` uses `go_to` and `align`, and otherwise they are carried behaviours.
formats::Scene arriving(bool by_order) {
    formats::Scene scene = workloads::plaza(count);
    workloads::Dice dice(2);
    for (formats::SceneBody& body : scene.bodies) {
        const Vec2 goal = body.def.position + direction(dice.angle()) * (dice.fraction() * 24);
        body.def.collides_with = 0;
        body.def.max_turn_rate = 20_fx;
        body.align = dice.angle();
        body.goal = goal;
        if (by_order) continue;
        body.behaviours = {{behaviour::Arrive{goal}}, {behaviour::Align{*body.align}}};
        body.goal.reset();
        body.align.reset();
    }
    return scene;
}

/// The median of three runs' mean ticks.
double milliseconds_per_tick(const formats::Scene& scene, Simd simd) {
    std::array<double, 3> times{};
    for (double& time : times) {
        auto simulation = Simulation::start(scene, {.max_bodies = 1, .simd = simd});
        if (!simulation) throw std::runtime_error(simulation.problem().message());
        time = seconds_of([&] {
            for (int32_t tick = 0; tick < scene.ticks; ++tick) simulation->step();
        });
    }
    std::ranges::sort(times);
    return times[1] * 1000 / scene.ticks;
}

const Group steering("steering", [] {
    std::vector<Row> rows;
    for (const Simd simd : {Simd::best, Simd::avx2}) {
        if (simd == Simd::avx2 && resolve(Simd::best) != Simd::avx512) continue;
        const double plaza = milliseconds_per_tick(workloads::plaza(count), simd);
        const auto add = [&](const char* name, const formats::Scene& scene, double target) {
            rows.push_back({fmt::format("steering: {}{}", name, simd == Simd::avx2 ? ", AVX2" : ""),
                            milliseconds_per_tick(scene, simd), plaza, "ms", "our plaza 10,000", target,
                            to_string(resolve(simd))});
        };
        add("10,000 flock", flocking(), 1);
        add("10,000 arrive and align by order", arriving(true), 5);
        add("10,000 carry Arrive and Align", arriving(false), 5);
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
