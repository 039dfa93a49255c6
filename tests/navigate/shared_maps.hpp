#pragma once

// The public Moving AI files, which are not part of the project.

#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include <fixstep/formats/level.hpp>

namespace fixstep::testing {

inline std::optional<std::string> public_file(const std::string& name) {
    std::ifstream file(FIXSTEP_SOURCE_DIR "/../shared/data/movingai/" + name, std::ios::binary);
    if (!file) return {};
    return (std::ostringstream() << file.rdbuf()).str();
}

inline std::optional<formats::LevelDescription> public_map(const std::string& name) {
    const std::optional<std::string> text = public_file(name + ".map");
    if (!text) return {};
    return *formats::read_moving_ai_map(*text, name);
}

}  // namespace fixstep::testing
