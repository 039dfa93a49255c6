#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fixstep/formats/level.hpp>
#include <fixstep/formats/scene_behaviour.hpp>
#include <fixstep/formats/scene_commands.hpp>
#include <fixstep/formats/scene_orders.hpp>
#include <fixstep/world/body.hpp>

namespace fixstep::formats {

inline constexpr int32_t max_scene_bodies = 1'000'000;
inline constexpr int32_t max_scene_tick_rate = 1000;

struct SceneBody {
    std::string name{};
    BodyDef def{};
    std::optional<Vec2> goal{};
    std::optional<Angle> align{};
    std::vector<SceneBehaviour> behaviours{};
    SceneOrders orders{};
    std::optional<Fixed> walk{};
    Place place{};  ///< Of its table, to name if a world refuses it.
};

/// A level, the bodies in it and their orders. Groups are already spread into bodies.
struct Scene {
    std::string file{};
    int32_t tick_rate = 60;
    int32_t ticks = 600;
    bool stop_when_settled = false;  ///< Ends sooner, once every agent has arrived or is stuck.
    uint32_t seed = 1;
    Vec2 gravity{};
    LevelDescription level{};
    std::vector<SceneBody> bodies{};
    std::vector<SceneTerrain> terrains{{"ground"}};
    std::vector<SceneMovement> movements{{"default"}};
    std::string tile_letters{};  ///< Of the `[[tile]]` tables, whose kinds are the level's last.
    std::vector<NamedWall> named_walls{};
    std::vector<SceneSensor> sensors{};
    std::vector<SceneRule> rules{};
    std::vector<SceneCommand> commands{};
};

/// Reads a scene file and the map that it names. `seed` replaces the file's own.
Loaded<Scene> load_scene(const std::string& path, const Resolver& resolver, std::optional<uint32_t> seed = {});

}  // namespace fixstep::formats
