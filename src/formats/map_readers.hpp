#pragma once

// The readers that `load_map` chooses among.

#include <fixstep/formats/level.hpp>

namespace fixstep::formats {

class Node;

Loaded<LevelDescription> load_baked(const std::string& path, const Resolver& resolver);
Loaded<LevelDescription> read_tiled(const Node& map, const MapOptions& options);
Loaded<LevelDescription> read_ldtk(const Node& project, const MapOptions& options);

/// Whether a map of this name says itself how large its cells are.
[[nodiscard]] bool has_own_units(std::string_view path);

}  // namespace fixstep::formats
