#pragma once

// The readers that `load_map` chooses among.

#include <fixstep/formats/level.hpp>

namespace fixstep::formats {

Loaded<LevelDescription> load_baked(const std::string& path, const Resolver& resolver);

}  // namespace fixstep::formats
