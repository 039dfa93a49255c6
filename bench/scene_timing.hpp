#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <fixstep/simulation.hpp>

#include "harness.hpp"

namespace fixstep::bench {

inline Simulation start(const formats::Scene& scene, Executor* executor = nullptr) {
    auto simulation = Simulation::start(scene, {.executor = executor});
    if (!simulation) throw std::runtime_error(simulation.problem().message());
    return std::move(*simulation);
}

/// The mean over the ticks.
template <class Crowd>
double milliseconds_per_tick(Crowd& crowd, int32_t ticks) {
    const auto run = [&] {
        for (int32_t tick = 0; tick < ticks; ++tick) crowd.step();
    };
    return 1000 * seconds_of(run) / ticks;
}

inline double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// The median over several runs of a scene's mean tick, in milliseconds.
inline double median_tick(const formats::Scene& scene, int runs, Executor* executor = nullptr) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        Simulation simulation = start(scene, executor);
        times.push_back(milliseconds_per_tick(simulation, scene.ticks));
    }
    return median(times);
}

/// Each tick's least time over several runs, in milliseconds, so that an interruption is not taken for work.
inline std::vector<double> least_ticks(const formats::Scene& scene, int runs) {
    std::vector<double> times(static_cast<size_t>(scene.ticks), 1e9);
    for (int run = 0; run < runs; ++run) {
        Simulation simulation = start(scene);
        for (double& time : times) time = std::min(time, 1000 * seconds_of([&] { simulation.step(); }));
    }
    return times;
}

}  // namespace fixstep::bench
