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

struct Standing {
    double gain = 0;     ///< The mean, toward the goal.
    double overlap = 0;  ///< The deepest, as a share of the radius.

    Standing(const formats::Scene& scene, const std::function<Vec2(size_t)>& position_of) {
        std::vector<Vec2> positions;
        for (const formats::SceneBody& body : scene.bodies) {
            positions.push_back(position_of(positions.size()));
            gain += to_double(distance(body.def.position, *body.goal) - distance(positions.back(), *body.goal));
        }
        gain /= static_cast<double>(positions.size());
        const Fixed radius = scene.bodies[0].def.shape.radius;
        Fixed closest = radius * 2;
        std::ranges::sort(positions, {}, &Vec2::x);
        for (auto first = positions.begin(); first != positions.end(); ++first) {
            for (auto second = first + 1; second != positions.end() && second->x - first->x < closest; ++second) {
                closest = min(closest, distance(*first, *second));
            }
        }
        overlap = to_double((radius * 2 - closest) / radius);
    }
};

std::string outcome(const formats::Scene& scene, const std::function<Vec2(size_t)>& position_of) {
    const Standing standing(scene, position_of);
    return fmt::format("gain {:.1f}, last overlap {:.1f}%", standing.gain, 100 * standing.overlap);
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

const Group plaza_quality("crowd quality: plaza", [] {
    const formats::Scene scene = workloads::plaza(10000);
    Simulation simulation = start(scene);
    std::vector<Body> bodies(scene.bodies.size());
    double jitter = 0;
    double gain = 0;
    int32_t clear_ticks = 0;
    for (int32_t tick = 0; tick < scene.ticks; ++tick) {
        const std::vector<Body> before = bodies;
        simulation.step();
        simulation.world().read_bodies(bodies);
        for (size_t index = 0; index < bodies.size(); ++index)
            jitter += to_double(distance(bodies[index].velocity, before[index].velocity)) * scene.tick_rate;
        const Standing standing(scene, [&](size_t index) { return bodies[index].position; });
        gain = standing.gain;
        clear_ticks += standing.overlap == 0 ? 1 : 0;
    }
    return std::vector<Row>{
        {"plaza 10,000, gain in 10 s", gain, 15.5, "units", "the least allowed", 1, "RVO2, measured apart: 16.0.",
         false},
        {"plaza 10,000, mean acceleration", jitter / 10000 / scene.ticks, 1.2, "", "the limit", 1, "RVO2: 0.82."},
        {"plaza 10,000, ticks with no overlap", 1.0 * clear_ticks, 1.0 * scene.ticks, "ticks", "all", 1, "", false}};
});

const Group small("plaza 100", [] { return std::vector{compare("plaza 100", 100, 7, 18)}; });
const Group large("plaza 10,000", [] { return std::vector{compare("plaza 10,000", 10000, 1, 22)}; });

}  // namespace
}  // namespace fixstep::bench
