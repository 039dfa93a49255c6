// The whole tick of an open crowd beside DetourCrowd's. The notes show that both crowds get on and keep apart.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string_view>

#include <fixstep/simulation.hpp>

#include "harness.hpp"
#include "plaza_detour.hpp"
#include "scene_timing.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

class PassTimer final : public Profiler {
public:
    void start_tick() { last_ = std::chrono::steady_clock::now(); }

    void end_pass(const char* name) override {
        auto pass = std::ranges::find(passes_, std::string_view(name), &Pass::name);
        if (pass == passes_.end()) pass = passes_.insert(pass, {name});
        pass->seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - last_).count();
        start_tick();
    }

    [[nodiscard]] std::string report(double agent_ticks) const {
        std::string text;
        for (const Pass& pass : passes_) text += fmt::format(" {} {:.1f}", pass.name, pass.seconds * 1e9 / agent_ticks);
        return text;
    }

private:
    struct Pass {
        std::string_view name;
        double seconds = 0;
    };
    std::vector<Pass> passes_;
    std::chrono::steady_clock::time_point last_;
};

/// How the crowd stands at the end: the mean gain toward the goal, and the deepest overlap as a share of the radius.
std::string outcome(const formats::Scene& scene, const std::function<Vec2(size_t)>& position_of) {
    std::vector<Vec2> positions;
    double gain = 0;
    for (const formats::SceneBody& body : scene.bodies) {
        positions.push_back(position_of(positions.size()));
        gain += to_double(distance(body.def.position, *body.goal) - distance(positions.back(), *body.goal));
    }
    const Fixed radius = scene.bodies[0].def.shape.radius;
    Fixed closest = radius * 2;
    std::ranges::sort(positions, {}, &Vec2::x);
    for (auto first = positions.begin(); first != positions.end(); ++first) {
        for (auto second = first + 1; second != positions.end() && second->x - first->x < closest; ++second) {
            closest = min(closest, distance(*first, *second));
        }
    }
    return fmt::format("gain {:.1f}, last overlap {:.1f}%", gain / static_cast<double>(positions.size()),
                       100 * to_double((radius * 2 - closest) / radius));
}

Row compare(const char* name, int32_t count, int runs, double target) {
    const formats::Scene scene = workloads::plaza(count);
    std::vector<double> ours, peer;
    std::string peer_outcome;
    for (int run = 0; run < runs; ++run) {
        Simulation simulation = start(scene);
        ours.push_back(milliseconds_per_tick(simulation, scene.ticks));
        DetourPlaza detour(scene);
        peer.push_back(milliseconds_per_tick(detour, scene.ticks));
        peer_outcome = outcome(scene, [&](size_t index) { return detour.position(index); });
    }

    // Reading the clock takes time too, so the passes get a run of their own.
    Simulation simulation = start(scene);
    PassTimer timer;
    for (int32_t tick = 0; tick < scene.ticks; ++tick) {
        timer.start_tick();
        simulation.step(&timer);
    }
    const World& world = simulation.world();
    const auto position_of = [&](size_t index) { return world.body(simulation.ids()[index])->position; };
    const std::string note =
        fmt::format("{}, ns an agent:{}. Ours: {}. Peer: {}.", to_string(world.simd()),
                    timer.report(1.0 * count * scene.ticks), outcome(scene, position_of), peer_outcome);
    return {name, median(ours), median(peer), "ms", "DetourCrowd", target, note};
}

const Group small("plaza 100", [] { return std::vector{compare("plaza 100", 100, 7, 18)}; });
const Group large("plaza 10,000", [] { return std::vector{compare("plaza 10,000", 10000, 1, 22)}; });

}  // namespace
}  // namespace fixstep::bench
