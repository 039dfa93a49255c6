#pragma once

// Inputs that games have and the standard workloads lack. Each is rubble or plaza with one thing changed.

#include <functional>

#include <fixstep/simulation.hpp>

#include "workloads.hpp"

namespace fixstep::workloads {

/// A scene, and what the game does on each tick of it.
struct Game {
    Scene scene;
    /// Makes one tick's calls and steps. It returns how many ticks it simulated.
    std::function<int32_t(Simulation&)> play = [](Simulation& simulation) {
        simulation.step();
        return 1;
    };
    WorldDef def{.max_bodies = 1};
};

using Standard = Scene (*)(int32_t count, uint32_t seed);

/// One heavy body, 40 times as wide as the rest, walks through them. It passes over tiles.
inline Game with_giant(Scene scene) {
    const BodyDef small = scene.bodies[0].def;
    const Fixed radius = small.shape.radius * 40;
    const Vec2 centre{radius + 10_fx, radius + 10_fx};
    std::erase_if(scene.bodies, [&](const formats::SceneBody& body) {
        return distance(body.def.position, centre) < radius + 2 * small.shape.radius;
    });
    for (formats::SceneBody& body : scene.bodies) body.def.layer = 2;
    add_body(scene, {.position = centre,
                     .shape = circle(radius),
                     .layer = 2,
                     .collides_with = 2,
                     .drive = Vec2{1_fx, 0.5_fx},
                     .physics = {.weight = 10}});
    return {scene};
}

/// On open ground and all but touching, everyone presses toward the middle.
inline Game pressed_together(Scene scene) {
    scene.level = {};
    const int32_t side = side_of(scene.bodies.size());
    Dice dice(1);
    for (int32_t index = 0; formats::SceneBody & body : scene.bodies) {
        const Fixed gap = body.def.shape.radius * 2.1_fx;
        body.def.position = Vec2{gap * (index % side - side / 2), gap * (index / side - side / 2)} +
                            direction(dice.angle()) * (body.def.shape.radius / 25);
        if (body.def.drive) body.def.drive = -normalize(body.def.position) * 8;
        if (body.goal) body.goal = Vec2{};
        ++index;
    }
    return {scene};
}

/// On open ground, everyone starts within a few widths of one spot, and so overlaps many.
inline Game on_one_spot(Scene scene) {
    scene.level = {};
    Dice dice(1);
    for (formats::SceneBody& body : scene.bodies) body.def.position = {2 * dice.fraction(), 2 * dice.fraction()};
    return {scene};
}

/// On open ground, every `one_in`th body is anywhere within the limits.
inline Game spread_out(Scene scene, size_t one_in) {
    scene.level = {};
    Dice dice(1);
    const auto anywhere = [&] { return 31000 * (2 * dice.fraction() - 1_fx); };
    for (size_t index = 0; index < scene.bodies.size(); index += one_in) {
        formats::SceneBody& body = scene.bodies[index];
        const Vec2 way = body.goal.value_or(Vec2{}) - body.def.position;
        body.def.position = {anywhere(), anywhere()};
        if (body.goal) body.goal = body.def.position + way;
    }
    return {scene};
}

/// Rubble's map is repeated to a side of 4,096, and each body is put in any one of the copies.
inline Game on_vast_map(Scene scene) {
    constexpr int32_t side = 4096;
    const LevelDescription small = std::exchange(scene.level, empty_map(side, side));
    for (int32_t cell = 0; cell < side * side; ++cell) {
        scene.level.cells[static_cast<size_t>(cell)] =
            small.cells[static_cast<size_t>(cell / side % small.rows * small.columns + cell % side % small.columns)];
    }
    Dice dice(1);
    const auto any_copy = [&] { return Fixed::from_int(dice.below(side / small.columns) * small.columns); };
    for (formats::SceneBody& body : scene.bodies) body.def.position += Vec2{any_copy(), any_copy()};
    return {.scene = scene, .def = {.max_bodies = 1, .navigation = {.finds_routes = false}}};
}

/// Rubble's tiles become walls, boxes and slanted segments in turn. More like them lie round it, five to each body.
inline Game among_walls(Scene scene) {
    const LevelDescription map = std::exchange(scene.level, {});
    const size_t wanted = 5 * scene.bodies.size();
    for (int32_t cell = 0; scene.level.walls.size() < wanted; ++cell) {
        const int32_t copy = cell / (map.columns * map.rows);
        if (map.cells[static_cast<size_t>(cell) % map.cells.size()] == 0) continue;
        const Vec2 centre{1_fx * (copy % 4 * map.columns + cell % map.columns) + 0.5_fx,
                          1_fx * (copy / 4 * map.rows + cell / map.columns % map.rows) + 0.5_fx};
        scene.level.walls.push_back({{.position = centre, .shape = box(0.5_fx, 0.5_fx)}});
        if (cell % 2 == 0) scene.level.walls.back() = {{.position = centre}, {{-0.5_fx, -0.5_fx}, {0.5_fx, 0.5_fx}}};
    }
    return {scene};
}

/// Three bodies in ten are small, go five tiles a tick, and bounce off all but each other.
inline Game with_bullets(Scene scene) {
    for (size_t index = 0; index < scene.bodies.size() * 3 / 10; ++index) {
        BodyDef& def = scene.bodies[index].def;
        def = {.position = def.position,
               .shape = circle(0.05_fx),
               .velocity = normalize(*def.drive) * 300,
               .response = Response::bounce,
               .layer = 2,
               .collides_with = 1};
    }
    return {scene};
}

inline Game with_mixed_weights(Scene scene) {
    for (size_t index = 0; index < scene.bodies.size(); ++index)
        scene.bodies[index].def.physics.weight = static_cast<uint8_t>(1 + index % 3);
    return {scene};
}

/// Characters walk and fall through rubble.
inline Game as_characters(Scene scene) {
    scene.gravity = {0_fx, 30_fx};
    for (formats::SceneBody& body : scene.bodies) {
        body.def.shape = box(0.3_fx, 0.4_fx);
        body.def.character = CharacterDef{};
        body.walk = std::exchange(body.def.drive, std::nullopt)->x;
    }
    return {scene};
}

/// On each tick a tenth of the bodies are destroyed, and others made where they were. If `looks_first`, the game asks
/// each time whether the place is free.
inline Game with_turnover(Scene scene, bool looks_first) {
    const auto play = [bodies = scene.bodies, looks_first, ids = std::vector<BodyId>()](Simulation& game) mutable {
        World& world = game.world();
        if (ids.empty()) ids.assign(game.ids().begin(), game.ids().end());
        for (size_t index = world.tick() % 10; index < ids.size(); index += 10) {
            BodyDef def = bodies[index].def;
            def.position = world.body(ids[index])->position;
            world.destroy(ids[index]);
            if (looks_first) def.user = *world.overlaps(def.shape, def.position) ? 1 : 0;
            ids[index] = world.create(def);
            if (bodies[index].goal) world.go_to(ids[index], *bodies[index].goal);
        }
        world.step();
        return 1;
    };
    return {std::move(scene), play};
}

/// On each tick one tile for each hundred bodies is dug out or, if nothing stands there, filled in.
inline Game with_digging(Scene scene) {
    const int32_t edits = static_cast<int32_t>(scene.bodies.size()) / 100 + 1;
    const auto play = [edits, dice = Dice(1)](Simulation& game) mutable {
        World& world = game.world();
        for (int32_t edit = 0; edit < edits; ++edit) {
            const int32_t column = dice.below(world.level().columns());
            const int32_t row = dice.below(world.level().rows());
            const Vec2 centre{1_fx * column + 0.5_fx, 1_fx * row + 0.5_fx};
            const bool fills = edit % 8 == 0 && !*world.overlaps(box(0.5_fx, 0.5_fx), centre);
            world.set_tile(column, row, fills ? LevelDescription::solid : LevelDescription::empty);
        }
        world.step();
        return 1;
    };
    return {std::move(scene), play};
}

/// Each tick goes back two, and simulates and saves three.
inline Game with_rollback(Scene scene) {
    const auto play = [saved = std::array<Snapshot, 3>()](Simulation& game) mutable {
        if (!saved[0].empty()) game.world().restore(saved[0]);
        for (Snapshot& snapshot : saved) {
            game.step();
            game.world().save(snapshot);
        }
        return 3;
    };
    return {std::move(scene), play};
}

struct UntunedInput {
    const char* name;
    Standard standard;
    Game (*change)(Scene);
    int32_t count = 10000;
};

inline std::vector<UntunedInput> untuned_inputs() {
    std::vector<UntunedInput> inputs;
    for (const Standard standard : {rubble, plaza}) {
        inputs.insert(
            inputs.end(),
            {{"pixel units", standard, [](Scene scene) { return Game{scaled(std::move(scene), 32_fx)}; }},
             {"one giant", standard, with_giant},
             {"a packed heap", standard, pressed_together},
             {"all on one spot", standard, on_one_spot},
             {"a few, far apart", standard, [](Scene scene) { return spread_out(std::move(scene), 1); }, 100},
             {"a few strays", standard, [](Scene scene) { return spread_out(std::move(scene), 1000); }},
             {"mixed weights", standard, with_mixed_weights},
             {"turnover", standard, [](Scene scene) { return with_turnover(std::move(scene), false); }},
             {"turnover, queries", standard, [](Scene scene) { return with_turnover(std::move(scene), true); }},
             {"rollback", standard, with_rollback}});
    }
    inputs.insert(inputs.end(), {{"a vast map", rubble, on_vast_map},
                                 {"walls", rubble, among_walls},
                                 {"bullets", rubble, with_bullets},
                                 {"characters", rubble, as_characters},
                                 {"digging", rubble, with_digging}});
    return inputs;
}

}  // namespace fixstep::workloads
