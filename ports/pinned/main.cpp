// Runs a few scenes on each instruction set that this platform has, and prints "scene set hash" for each.

#include <cinttypes>
#include <cstdio>

#include <fixstep/formats.hpp>
#include <fixstep/simulation.hpp>

#include "workloads.hpp"

namespace {

using namespace fixstep;

// It goes through the reader, so decimals and the placing of a group are compared too.
constexpr const char* pit = R"(
ticks = 240
gravity = [0, 9.81]
map = { rows = ["............", "............", "............", "..---..##...", "............", "#..........#"] }
wall = [{ points = [[3, 6], [6.1, 4.7], [9, 6]] }, { position = [10, 3.3], half_size = [0.6, 0], radius = 0.2 }]
group = [
    { count = 20, area = [[0, 0], [12, 2]], radius = 0.23, velocity = [1.7, 0], response = "bounce" },
    { count = 20, area = [[0, 0], [12, 3]], half_size = [0.15, 0.2], velocity = [-2.3, 0], align = 170.1 },
])";

formats::Loaded<formats::Scene> crowd() {
    formats::Scene rubble = workloads::rubble(400);
    return formats::populate(std::move(rubble.level), {.agents = 200}, "agents");
}

bool print_hashes(const formats::Loaded<formats::Scene>& scene) {
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
        if (!is_supported(simd)) continue;
        auto simulation = scene ? Simulation::start(*scene, {.simd = simd}) : scene.problem();
        if (!simulation) {
            std::fprintf(stderr, "%s\n", simulation.problem().message().c_str());
            return false;
        }
        for (int32_t tick = 0; tick < std::min<int32_t>(scene->ticks, 600); ++tick) simulation->step();
        std::printf("%s %s %016" PRIx64 "\n", scene->file.c_str(), to_string(simd), simulation->world().hash());
    }
    return true;
}

}  // namespace

int main() {
    const formats::Loaded<formats::Scene> scenes[] = {
        workloads::plaza(500),
        workloads::scaled(workloads::ring(50), 32_fx),
        workloads::doorway(200),
        workloads::rubble(500),
        crowd(),
        formats::load_scene("pit", [](const std::string&) { return std::string(pit); }),
    };
    return std::ranges::all_of(scenes, print_hashes) ? 0 : 1;
}
