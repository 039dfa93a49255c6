#pragma once

// Where a scene meets a world. Link fixstep::formats.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <fixstep/formats/scene.hpp>
#include <fixstep/world.hpp>

namespace fixstep {

/// How many of a scene's bodies are in each state of an order.
struct Tally {
    int32_t moving = 0;
    int32_t arrived = 0;
    int32_t stuck = 0;
};

/// A sensor as a viewer shows it.
struct SensorPicture {
    enum State : uint8_t { disabled, empty, occupied };

    Vec2 centre{};
    Shape shape{};
    State state = disabled;
};
[[nodiscard]] SensorPicture picture_of(const World& world, SensorId sensor);

/// A world that was set up from a scene. It keeps no reference to the scene.
class Simulation {
public:
    /// The scene sets the tick rate, seed and gravity of `def`, and raises `max_bodies` to what it needs.
    static formats::Loaded<Simulation> start(const formats::Scene& scene, WorldDef def = {.max_bodies = 1});

    /// Runs the scene's commands for the world's present tick, and then the tick. They depend on that alone, so the
    /// world may be restored in between. The status is the first failure; the tick is always made.
    Status step(Profiler* profiler = nullptr);
    /// The first failure among the last step's commands alone.
    [[nodiscard]] Status command_status() const { return command_status_; }
    /// Whether a command that does not repeat has yet to run.
    [[nodiscard]] bool has_commands_left() const;

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    /// In the scene's order.
    [[nodiscard]] std::span<const BodyId> ids() const { return ids_; }
    [[nodiscard]] std::span<const SensorId> sensors() const { return sensors_; }
    [[nodiscard]] Tally tally() const;

private:
    explicit Simulation(const WorldDef& def) : world_(def) {}

    std::optional<formats::Problem> take_script(const formats::Scene& scene);
    Status run(const formats::SceneCommand& command);

    World world_;
    Status command_status_;
    std::vector<BodyId> ids_;
    std::vector<SensorId> sensors_;
    std::vector<formats::NamedWall> named_walls_;
    std::vector<formats::SceneCommand> commands_;
    std::vector<size_t> single_;  ///< Places in `commands_`, by tick.
    std::vector<size_t> repeating_;
};

}  // namespace fixstep
