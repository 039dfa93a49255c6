#pragma once

#include <cstdint>
#include <string>

#include <fixstep/formats/scene.hpp>

namespace fixstep::formats {

struct Population {
    int32_t agents = 0;
    /// How many goals the agents share. With 0, each has its own.
    int32_t goals = 0;
    uint32_t seed = 1;
};

/// A scene of agents (radius 0.4 tile, 6 tiles a second) on distinct empty cells of a map, each bound for another cell
/// that it can reach. It is the same on every platform. `file` names the map in messages.
Loaded<Scene> populate(LevelDescription level, const Population& population, const std::string& file);

}  // namespace fixstep::formats
