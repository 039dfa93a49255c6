#include <fixstep/simulation.hpp>

int main() {
    const auto resolver = [](const std::string&) { return std::string("body = [{ position = [1, 2], radius = 1 }]"); };
    const auto scene = fixstep::formats::load_scene("scene.toml", resolver);
    return fixstep::Simulation::start(*scene)->world().body_count() == 1 ? 0 : 1;
}
