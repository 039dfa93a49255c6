#pragma once

#include <array>
#include <stdexcept>
#include <vector>

#include <fixstep/world.hpp>

#include "workloads.hpp"

namespace fixstep::bench {

/// The numbers of bodies at which each feature is timed.
inline constexpr std::array feature_counts{10, 1000, 100000};

/// A refused call would be timed as a quick one.
inline void require(const Status& status) {
    if (!status) throw std::runtime_error(status.message().c_str());
}

template <class Value>
Value require(const Result<Value>& result) {
    require(result.status());
    return *result;
}

/// A workload's level and bodies, with no orders, in a world that has room for each body to use any feature.
struct Stage {
    explicit Stage(formats::Scene source) : scene(std::move(source)), world(def_for(scene)) {
        require(world.set_level(formats::LevelView(scene.level).def()));
        for (const formats::SceneBody& body : scene.bodies) ids.push_back(require(world.create(body.def)));
    }

    /// The body made just after this one, or the first.
    [[nodiscard]] BodyId next(size_t index) const { return ids[(index + 1) % ids.size()]; }

    formats::Scene scene;
    World world;
    std::vector<BodyId> ids;

private:
    static WorldDef def_for(const formats::Scene& scene) {
        const auto count = static_cast<int32_t>(scene.bodies.size());
        return {.max_bodies = count + 1,
                .tick_rate = scene.tick_rate,
                .max_events = 16 * count,
                .max_ignored_pairs = count,
                .max_characters = count,
                .max_sensors = count,
                .navigation = {.max_orders = 2 * count},
                .steering = {.max_behaviours = 2 * count}};
    }
};

}  // namespace fixstep::bench
