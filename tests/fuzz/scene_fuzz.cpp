// Reads a scene, and steps it if it is accepted and small.

#include <fixstep/formats.hpp>
#include <fixstep/simulation.hpp>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace fixstep;
    const auto scene = formats::load_scene("scene.toml", [&](const std::string& path) {
        return path == "scene.toml" ? std::string(bytes, size) : "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n";
    });
    if (!scene || scene->bodies.size() > 200 || scene->level.cells.size() > 10'000) return 0;
    if (auto simulation = Simulation::start(*scene)) {
        for (int tick = 0; tick < 3; ++tick) simulation->step();
    }
    return 0;
}
