#pragma once

// The standard workloads as scenes, for benchmarks and tests alike. They are the same on every platform.

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <fixstep/formats/scene.hpp>

namespace fixstep::workloads {

using formats::LevelDescription;
using formats::Scene;

/// Only `std::mt19937`'s own output is the same everywhere, not that of the standard distributions.
class Dice {
public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    Fixed fraction() { return Fixed::from_raw(static_cast<int32_t>(engine_() >> 16)); }
    Angle angle() { return Angle::from_raw(static_cast<uint32_t>(engine_())); }
    int32_t below(int32_t bound) { return static_cast<int32_t>(engine_() % static_cast<uint32_t>(bound)); }

    void shuffle(std::vector<Vec2>& spots) {
        for (size_t left = spots.size(); left > 1; --left) std::swap(spots[left - 1], spots[engine_() % left]);
    }

private:
    std::mt19937 engine_;
};

inline void add_body(Scene& scene, const BodyDef& def) {
    scene.bodies.push_back({.name = std::to_string(scene.bodies.size()), .def = def});
}

inline void add_agent(Scene& scene, Vec2 position, Vec2 goal) {
    add_body(scene, {.position = position, .shape = circle(0.5_fx), .max_speed = 2_fx, .max_acceleration = 8_fx});
    scene.bodies.back().goal = goal;
}

inline LevelDescription empty_map(int32_t columns, int32_t rows) {
    return {.columns = columns, .rows = rows, .cells = std::vector<uint16_t>(static_cast<size_t>(columns * rows))};
}

/// The least whole number whose square is at least `area`.
inline int32_t side_of(uint64_t area) { return area == 0 ? 0 : static_cast<int32_t>(floor_root(area - 1)) + 1; }

/// Open ground, one agent to 4 square units, each with its own far goal.
inline Scene plaza(int32_t count, uint32_t seed = 1) {
    Dice dice(seed);
    const int32_t side = side_of(static_cast<uint64_t>(count));
    std::vector<Vec2> spots(static_cast<size_t>(count));
    for (int32_t index = 0; Vec2 & spot : spots) {
        spot.x = 2_fx * (index % side) + 0.9_fx * dice.fraction();
        spot.y = 2_fx * (index++ / side) + 0.9_fx * dice.fraction();
    }
    std::vector<Vec2> goals = spots;
    dice.shuffle(goals);
    Scene scene{.file = "plaza", .tick_rate = 30, .ticks = 300};
    for (size_t index = 0; index < spots.size(); ++index) add_agent(scene, spots[index], goals[index]);
    return scene;
}

/// Agents evenly spaced on a circle, each bound for the opposite point.
inline Scene ring(int32_t count, uint32_t seed = 1) {
    const Fixed radius = max(10_fx, multiply_divide(Fixed::from_int(count), 4_fx, 15_fx));
    Scene scene{.file = "ring", .tick_rate = 30, .ticks = std::max<int32_t>(1200, count * 32), .seed = seed};
    for (int64_t index = 0; index < count; ++index) {
        const Vec2 spot = direction(Angle::from_raw(static_cast<uint32_t>((index << 32) / count))) * radius;
        add_agent(scene, spot, -spot);
    }
    return scene;
}

/// Up to 400 agents cross from one room to the next through a door 3 wide.
inline Scene doorway(int32_t count, uint32_t seed = 1) {
    Dice dice(seed);
    Scene scene{.file = "doorway", .tick_rate = 30, .ticks = 3600, .level = empty_map(85, 43)};
    for (size_t row = 0; row < 43; ++row) {
        if (row < 20 || row >= 23) scene.level.cells[row * 85 + 42] = LevelDescription::solid;
    }
    for (int32_t index = 0; index < count; ++index) {
        const Vec2 spot{39.5_fx - 2_fx * (index / 20), 2.5_fx + 2_fx * (index % 20) + 0.5_fx * dice.fraction()};
        add_agent(scene, spot, {spot.x + 43_fx, spot.y});
    }
    return scene;
}

/// Up to 120 agents, in two groups, swap ends of a corridor 8 wide.
inline Scene corridor(int32_t count, uint32_t seed = 1) {
    Dice dice(seed);
    Scene scene{.file = "corridor", .tick_rate = 30, .ticks = 3600, .level = empty_map(100, 8)};
    for (int32_t index = 0; index < count / 2; ++index) {
        const Vec2 spot{1.5_fx + 2_fx * (index / 4), 0.8_fx + 2_fx * (index % 4) + 0.4_fx * dice.fraction()};
        add_agent(scene, spot, {spot.x + 68_fx, spot.y});
    }
    for (size_t index = 0; index < static_cast<size_t>(count / 2); ++index) {
        const Vec2 spot = scene.bodies[index].def.position;
        add_agent(scene, {100_fx - spot.x, spot.y}, {32_fx - spot.x, spot.y});
    }
    return scene;
}

/// Driven circles slide along each other and along a tenth of the tiles.
inline Scene rubble(int32_t count, uint32_t seed = 1) {
    Dice dice(seed);
    // 2.56 times the root of the count, and for a handful of bodies, room inside the border.
    const int32_t side = std::max<int32_t>(6, side_of((static_cast<uint64_t>(count) * 65536 + 9999) / 10000));
    Scene scene{.file = "rubble", .tick_rate = 60, .ticks = 120, .level = empty_map(side, side)};
    std::vector<Vec2> spots;
    for (int32_t cell = 0; cell < side * side; ++cell) {
        const int32_t x = cell % side, y = cell / side;
        if (x == 0 || y == 0 || x == side - 1 || y == side - 1 || dice.fraction() < 0.1_fx) {
            scene.level.cells[static_cast<size_t>(cell)] = LevelDescription::solid;
        } else {
            spots.push_back({1_fx * x + 0.5_fx, 1_fx * y + 0.5_fx});
        }
    }
    dice.shuffle(spots);
    for (size_t index = 0; index < static_cast<size_t>(count); ++index) {
        add_body(scene, {.position = spots.at(index), .shape = circle(0.35_fx), .drive = direction(dice.angle()) * 8});
    }
    return scene;
}

/// The same, but the circles pass through each other.
inline Scene rubble_apart(int32_t count, uint32_t seed = 1) {
    Scene scene = rubble(count, seed);
    scene.file = "rubble_apart";
    for (formats::SceneBody& body : scene.bodies) {
        body.def.layer = 2;
        body.def.collides_with = 1;
    }
    return scene;
}

/// One of the workloads above in other units: `scaled(plaza(100), 32_fx)` is in pixels.
inline Scene scaled(Scene scene, Fixed factor) {
    const auto scale = [&](auto& amount) {
        if (amount) *amount *= factor;
    };
    scene.level.cell_size *= factor;
    for (formats::SceneBody& body : scene.bodies) {
        body.def.position *= factor;
        body.def.shape.radius *= factor;
        scale(body.def.drive);
        scale(body.def.max_speed);
        scale(body.def.max_acceleration);
        scale(body.goal);
    }
    return scene;
}

}  // namespace fixstep::workloads
