#pragma once

#include <string>

#include <fixstep/formats/scene.hpp>

namespace fixstep::cli {

/// A scene has its own keys for these options, so any that is given for one is a `Failure`.
void refuse_map_options(const std::string& scene, const formats::MapOptions& options);

/// A scene with no bodies and the level of a map, or of a scene file. No file that is read may be `output`.
formats::Scene load_level(const std::string& input, const formats::MapOptions& options, const std::string& output);

}  // namespace fixstep::cli
