// Inputs that nothing was tuned to. Each may cost three times its standard one, for a body and a simulated tick.

#include <fmt/format.h>

#include "scene_timing.hpp"
#include "untuned_inputs.hpp"

namespace fixstep::bench {
namespace {

constexpr int32_t ticks = 120;

/// For a body and a tick. A game so slow that it has taken two seconds ends there.
double nanoseconds_of(workloads::Game game) {
    auto simulation = Simulation::start(game.scene, game.def);
    if (!simulation) throw std::runtime_error(simulation.problem().message());
    double seconds = 0;
    int32_t done = 0;
    while (done < ticks && seconds < 2) seconds += seconds_of([&] { done += game.play(*simulation); });
    return seconds * 1e9 / done / static_cast<double>(game.scene.bodies.size());
}

const Group untuned("untuned", [] {
    std::vector<Row> rows;
    for (const workloads::UntunedInput& input : workloads::untuned_inputs()) {
        const formats::Scene scene = input.standard(input.count, 1);
        const workloads::Game game = input.change(scene);
        const double standard = std::min(nanoseconds_of({scene}), nanoseconds_of({scene}));
        const double whole = std::min(nanoseconds_of(game), nanoseconds_of(game));
        const double quarter = nanoseconds_of(input.change(input.standard(input.count / 4, 1)));
        const std::string name = fmt::format("{}, {}", scene.file, input.name);
        rows.push_back({name, whole, standard, "ns", fmt::format("our {} {}", scene.file, input.count), 1.0 / 3});
        // Quadratic growth would give 0.25.
        rows.push_back({name + ": growth", whole, quarter, "ns", "a quarter as many", 0.5});
    }
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
