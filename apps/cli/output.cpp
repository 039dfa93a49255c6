#include "output.hpp"

namespace fixstep::cli {

std::vector<std::string> body_names(const formats::Scene& scene) {
    std::vector<std::string> names;
    names.reserve(scene.bodies.size());
    for (const formats::SceneBody& body : scene.bodies)
        names.push_back(body.name == std::to_string(names.size()) ? "" : body.name);
    return names;
}

Outputs::Outputs(const formats::Scene& scene, const std::string& trace, const std::string& page) {
    if (!trace.empty()) outputs_.push_back(make_trace(scene, files_.emplace_back(trace)));
    if (!page.empty()) outputs_.push_back(make_page(scene, files_.emplace_back(page)));
}

void Outputs::add_replay(const formats::Scene& scene, World& world, const std::string& path) {
    if (!path.empty()) outputs_.push_back(make_replay(scene, world, files_.emplace_back(path)));
}

void Outputs::record(const World& world) {
    for (const auto& output : outputs_) output->record(world);
}

void Outputs::finish() {
    for (const auto& output : outputs_) output->finish();
    for (OutputFile& file : files_) file.close();
    for (OutputFile& file : files_) file.commit();
}

}  // namespace fixstep::cli
