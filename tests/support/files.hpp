#pragma once

// The project's own files, and the public maps beside it.

#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include <fixstep/formats/level.hpp>

namespace fixstep::testing {

inline const std::filesystem::path source_folder = FIXSTEP_SOURCE_DIR;
/// No part of the project, so it may be absent.
inline const std::filesystem::path public_folder = (source_folder / "../shared/data").lexically_normal();

/// A resolver.
inline formats::Loaded<std::string> from_disk(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) return formats::Problem{path.string(), {}, "is missing"};
    return (std::ostringstream() << file.rdbuf()).str();
}

/// One of Moving AI's.
inline std::optional<formats::LevelDescription> public_map(const std::string& name) {
    const auto text = from_disk(public_folder / "movingai" / (name + ".map"));
    if (!text) return {};
    return *formats::read_moving_ai_map(*text, name);
}

}  // namespace fixstep::testing
