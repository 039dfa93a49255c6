// What routing costs a crowd: its share of the tick, and the longest tick when everyone is ordered at once.

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include <fixstep/formats/populate.hpp>
#include <fixstep/simulation.hpp>

#include "harness.hpp"
#include "path_peer.hpp"

namespace fixstep::bench {
namespace {

class NavigateTimer final : public Profiler {
public:
    void step(World& world) {
        start_ = std::chrono::steady_clock::now();
        world.step(this);
    }

    void end_pass(const char* name) override {
        if (std::string_view(name) != "navigate") return;
        seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

    double seconds = 0;

private:
    std::chrono::steady_clock::time_point start_;
};

Row order_all(const std::string& name, const PublicMap& map, const formats::Population& population) {
    constexpr int ticks = 900;
    const formats::Scene scene = *formats::populate(map.level, population, name);
    // Each tick counts with the least of its times, so that a pause of the machine is not taken for a long tick.
    std::vector<double> times(ticks, 1e9);
    double navigate_seconds = 1e9;
    for (int run = 0; run < 2; ++run) {
        formats::Loaded<Simulation> simulation = Simulation::start(scene);
        NavigateTimer timer;
        for (int tick = 0; tick < ticks; ++tick) {
            times[tick] =
                std::min(times[tick], seconds_of([&] {
                             for (size_t index = 0; tick == 0 && index < scene.bodies.size(); ++index) {
                                 simulation->world().go_to(simulation->ids()[index], *scene.bodies[index].goal);
                             }
                             timer.step(simulation->world());
                         }));
        }
        navigate_seconds = std::min(navigate_seconds, timer.seconds);
    }
    const double longest = std::ranges::max(times);
    // By the second half, all have their routes and most are still on their way.
    std::sort(times.begin() + ticks / 2, times.end());
    return {
        fmt::format("routing {} on {}, {} goals", population.agents, name,
                    population.goals == 0 ? population.agents : population.goals),
        longest * 1e3,
        5 * times[ticks * 3 / 4] * 1e3,
        "ms",
        "5× the median tick",
        1,
        fmt::format("the longest tick, orders included; navigation takes {:.0f} ns an agent a tick over the first {}",
                    navigate_seconds * 1e9 / ticks / population.agents, ticks)};
}

std::vector<Row> routing_rows() {
    const std::optional<PublicMap> map = PublicMap::load("Aftershock");
    if (!map) return {};
    return {order_all("Aftershock", *map, {10000}), order_all("Aftershock", *map, {10000, 3}),
            order_all("Aftershock", *map, {1000})};
}

const Group routing("routing", routing_rows);

}  // namespace
}  // namespace fixstep::bench
