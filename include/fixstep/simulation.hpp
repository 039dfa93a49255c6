#pragma once

// Where a scene meets a world. Link fixstep::formats.

#include <cstdint>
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

/// A world that was set up from a scene. It keeps no reference to the scene.
class Simulation {
public:
    /// The scene sets the tick rate, seed and gravity of `def`, and raises `max_bodies` to what it needs.
    static formats::Loaded<Simulation> start(const formats::Scene& scene, WorldDef def = {.max_bodies = 1});

    Status step(Profiler* profiler = nullptr) { return world_.step(profiler); }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    /// In the scene's order.
    [[nodiscard]] std::span<const BodyId> ids() const { return ids_; }
    [[nodiscard]] Tally tally() const;

private:
    explicit Simulation(const WorldDef& def) : world_(def) {}

    World world_;
    std::vector<BodyId> ids_;
};

}  // namespace fixstep
