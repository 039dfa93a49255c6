#pragma once

// What a scene does besides setting up its level and bodies. Bodies, sensors and walls are named by their places in
// the scene's lists.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fixstep/formats/level.hpp>
#include <fixstep/world/body.hpp>

namespace fixstep::formats {

struct SceneSensor {
    std::string name{};
    SensorDef def{};
    std::optional<size_t> rides_on{};
    Place place{};
};

/// A `[[rule]]`: for layers, or for a pair of bodies that ignore each other.
struct SceneRule {
    Layers movers = 0;
    Layers targets = 0;
    Response response = Response::slide;
    std::vector<size_t> ignored{};
};

/// A wall that commands can remove and add.
struct NamedWall {
    std::string name{};
    WallDescription wall{};
};

/// What a command does to a body, in this order.
struct BodyCommand {
    size_t body = 0;
    std::optional<Vec2> teleport{};
    std::optional<bool> frozen{};
    std::optional<Vec2> velocity{};
    std::optional<Vec2> drive{};
    std::optional<Vec2> impulse{};
    std::optional<Fixed> walk{};
    std::optional<Fixed> jump{};
    bool drops = false;
    bool stops = false;
    bool holds = false;
    std::optional<Vec2> goal{};
};

struct SensorCommand {
    size_t sensor = 0;
    std::optional<bool> enabled{};
    std::optional<bool> mirrored{};
};

struct TileCommand {
    int32_t column = 0;
    int32_t row = 0;
    uint16_t kind = 0;
};

struct SceneCommand {
    int32_t tick = 0;   ///< It runs once so many ticks are done, before the next.
    int32_t every = 0;  ///< If above 0, it runs again after each so many ticks.
    std::optional<BodyCommand> body{};
    std::optional<SensorCommand> sensor{};
    std::optional<TileCommand> tile{};
    std::optional<size_t> removed_wall{};
    std::optional<size_t> added_wall{};
};

}  // namespace fixstep::formats
