// The npm package in Node, through its TypeScript API. ports/web/bench does the timing, on workloads from here.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <fstream>
#include <memory>
#include <stdexcept>

#include "scene_timing.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

using nlohmann::json;

constexpr const char* workload_file = FIXSTEP_SCRATCH "/web.json";

json describe(Vec2 point) { return {{"x", to_double(point.x)}, {"y", to_double(point.y)}}; }

json describe(const formats::Scene& scene) {
    json bodies = json::array();
    for (const formats::SceneBody& body : scene.bodies) {
        json def{{"position", describe(body.def.position)}, {"shape", {{"radius", to_double(body.def.shape.radius)}}}};
        if (body.def.drive) def["drive"] = describe(*body.def.drive);
        if (body.def.max_speed) def["maxSpeed"] = to_double(*body.def.max_speed);
        if (body.def.max_acceleration) def["maxAcceleration"] = to_double(*body.def.max_acceleration);
        bodies.push_back({{"def", def}, {"goal", body.goal ? describe(*body.goal) : json()}});
    }
    return {{"tickRate", scene.tick_rate},
            {"ticks", scene.ticks},
            {"columns", scene.level.columns},
            {"cells", scene.level.cells},
            {"bodies", bodies}};
}

json in_node(const char* group, const formats::Scene& scene) {
    std::ofstream(workload_file) << describe(scene);
    const std::string command = fmt::format("npm --prefix '{}' run --silent bench {} '{}'",
                                            FIXSTEP_SOURCE_DIR "/ports/web", group, workload_file);
    const auto close = [](FILE* file) { pclose(file); };
    const std::unique_ptr<FILE, decltype(close)> output(popen(command.c_str(), "r"), close);
    json results = json::parse(output.get(), nullptr, false);
    if (!results.is_array()) throw std::runtime_error("The package did not run. `./dev bench web` builds it first.");
    return results;
}

/// At 100,000 a peer takes seconds for a tick.
formats::Scene brief_if_huge(formats::Scene scene, int32_t ticks) {
    if (scene.bodies.size() > 10000) scene.ticks = ticks;
    return scene;
}

std::string grouped(int32_t count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},000", count / 1000);
}

std::vector<Row> against_native(int32_t count) {
    const formats::Scene scene = brief_if_huge(workloads::plaza(count), 30);
    const json result = in_node("plaza", scene)[0];
    const double native = median_tick(scene, count < 1000 ? 101 : 3);
    return {{"web plaza " + grouped(count), result["ours"], native, "ms", "native", count == 10000 ? 1 / 2.5 : 0,
             fmt::format("Native runs on {}.", to_string(resolve(Simd::best)))}};
}

std::vector<Row> against_peers(const char* group, const formats::Scene& scene) {
    std::vector<Row> rows;
    for (const json& result : in_node(group, brief_if_huge(scene, 3))) {
        const std::string name = fmt::format("web {} {}", result["name"].get<std::string>(),
                                             grouped(static_cast<int32_t>(scene.bodies.size())));
        rows.push_back({name, result["ours"], result["peer"], "ms", result["peerName"], 5, result["note"]});
    }
    return rows;
}

template <int32_t Count>
struct Groups {
    std::string size = grouped(Count) + " bodies";
    Group plaza{("web plaza " + size).c_str(), [] { return against_native(Count); }};
    Group flock{("web flock " + size).c_str(), [] { return against_peers("flock", workloads::plaza(Count)); }};
    Group moves{("web moves " + size).c_str(), [] { return against_peers("moves", workloads::rubble(Count)); }};
};

const Groups<10> few;
const Groups<1000> many;
const Groups<100000> most;
const Group download("web size", [] {
    return std::vector<Row>{{"web core, gzipped", in_node("size", {})[0]["ours"], 150, "KB", "its budget", 1}};
});
const Group standard("web plaza 10,000 bodies", [] { return against_native(10000); });

}  // namespace
}  // namespace fixstep::bench
