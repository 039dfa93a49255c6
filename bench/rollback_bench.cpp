// The size and speed of snapshots, and what a rollback and a recording cost.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstring>

#include <fixstep/formats/populate.hpp>
#include <fixstep/rollback.hpp>

#include "path_peer.hpp"
#include "scene_timing.hpp"
#include "workloads.hpp"

namespace fixstep::bench {
namespace {

/// Agents and plain bodies take turns, which is the worst order for a snapshot.
formats::Scene alternating(formats::Scene scene) {
    for (size_t index = 0; index < scene.bodies.size(); index += 2) {
        formats::SceneBody& body = scene.bodies[index];
        body = {body.name, {.position = body.def.position, .shape = body.def.shape}};
    }
    return scene;
}

Row save_and_restore(const std::string& name, const formats::Scene& scene, double target) {
    Simulation simulation = start(scene);
    simulation.step();
    World& world = simulation.world();
    Snapshot snapshot;
    world.save(snapshot);
    Snapshot copy = snapshot;
    const double ours = nanoseconds_per_call([&] {
        world.save(snapshot);
        world.restore(snapshot);
    });
    const double copying = nanoseconds_per_call([&] {
        std::memcpy(copy.data(), snapshot.data(), snapshot.size());
        benchmark::ClobberMemory();
        std::memcpy(snapshot.data(), copy.data(), snapshot.size());
        benchmark::ClobberMemory();
    });
    return {"save and restore, " + name, ours / 1000, copying / 1000, "µs", "memcpy twice", target};
}

double size_with_map(int32_t side) {
    return static_cast<double>(start({.level = workloads::empty_map(side, side)}).world().snapshot_size());
}

const Group snapshots("snapshot", [] {
    std::vector<Row> rows{save_and_restore("rubble 10,000", workloads::rubble(10000), 0.5),
                          save_and_restore("plaza 10,000", workloads::plaza(10000), 0),
                          save_and_restore("every other body an agent", alternating(workloads::plaza(10000)), 0.5)};
    const auto each = [](size_t bytes) { return static_cast<double>(bytes) / 10000; };
    Simulation rubble = start(workloads::rubble(10000));
    Simulation plaza = start(workloads::plaza(10000));
    const double tick = 1000 * milliseconds_per_tick(plaza, 30);
    rubble.step();
    World& world = plaza.world();
    std::vector<std::byte> stored;
    const auto share = [&](const char* name, const std::function<void()>& work) {
        return Row{fmt::format("{}, plaza 10,000", name), nanoseconds_per_call(work) / 1000, tick, "µs", "our tick"};
    };
    rows.insert(
        rows.end(),
        {share("hash", [&] { benchmark::DoNotOptimize(world.hash()); }),
         share("store", [&] { store_snapshot(world, stored); }),
         share("check and load", [&] { load_snapshot(world, stored); }),
         {"snapshot, a plain body", each(rubble.world().snapshot_size()), 64, "bytes", "the limit", 1},
         {"snapshot, an agent", each(world.snapshot_size()), 128, "bytes", "the limit", 1},
         {"snapshot, an unedited level", size_with_map(1024), size_with_map(128), "bytes", "a 64th of the map", 1},
         {"stored, a plain body", each(stored_size(rubble.world())), 64, "bytes", "the limit", 1},
         {"stored, an agent", each(stored_size(world)), 128, "bytes", "the limit", 1},
         {"memory, a body", each(World::memory_needed({.max_bodies = 10000})), 512, "bytes", "the limit", 1}});
    return rows;
});

constexpr uint32_t depth = 8;

class SceneGame final : public Game {
public:
    explicit SceneGame(const formats::Scene& scene) : simulation(start(scene)) {}
    void play_tick(World& /*world*/, const Inputs& /*inputs*/) override { simulation.step(); }

    Simulation simulation;
};

/// Each input comes 8 ticks late and is not the one guessed. All that a timeline then does is counted: the restore, the
/// ticks, their snapshots, a hash, and the lists of events and bodies.
Row roll_back(const std::string& name, const formats::Scene& scene, uint32_t ticks) {
    // Each tick counts with the least of its times, so that a pause of the machine counts for neither side.
    std::vector<double> plain(ticks + depth, 1e9);
    std::vector<double> rolled(ticks, 1e9);
    for (int run = 0; run < 3; ++run) {
        Simulation simulation = start(scene);
        for (double& time : plain) time = std::min(time, seconds_of([&] { simulation.step(); }));

        SceneGame game(scene);
        Timeline timeline(game.simulation.world(), game, {.input_delay = 0, .prediction_window = depth});
        for (uint32_t tick = 0; tick < ticks; ++tick) {
            while (timeline.tick() < tick + depth) {
                timeline.add_local_input(input_bytes(uint32_t{0}));
                timeline.advance();
            }
            timeline.add_input(1, tick, input_bytes(tick + 1));
            rolled[tick] = std::min(rolled[tick], seconds_of([&] {
                                        if (timeline.settle()->repeated != depth) throw std::logic_error("no rollback");
                                    }));
        }
    }
    double rolling = 0;
    double same_ticks = 0;
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        rolling += rolled[tick];
        for (uint32_t later = 0; later < depth; ++later) same_ticks += plain[tick + later];
    }
    return {"8 ticks again, " + name, depth * rolling / same_ticks, 9, "plain ticks", "the limit", 1};
}

const Group rollbacks("rollback", [] {
    std::vector<Row> rows{roll_back("doorway 30", workloads::doorway(30), 400),
                          roll_back("plaza 100", workloads::plaza(100), 200),
                          roll_back("plaza 10,000", workloads::plaza(10000), 24),
                          roll_back("rubble 10,000", workloads::rubble(10000), 24)};
    if (const std::optional<PublicMap> map = PublicMap::load("brc202d")) {
        rows.push_back(roll_back("1,000 routes on brc202d", *formats::populate(map->level, {1000}, ""), 120));
        rows.push_back(roll_back("1,000 to 4 goals on brc202d", *formats::populate(map->level, {1000, 4}, ""), 120));
    }
    return rows;
});

const Group recordings("recording", [] {
    const formats::Scene scene = workloads::plaza(1000);
    std::array<double, 2> best{1e9, 1e9};
    for (int run = 0; run < 6; ++run) {
        Simulation simulation = start(scene);
        std::optional<Recorder> recorder;
        if (run % 2 == 0) recorder.emplace(simulation.world());
        best[run % 2] = std::min(best[run % 2], seconds_of([&] {
                                     for (int32_t tick = 0; tick < scene.ticks; ++tick) {
                                         simulation.step();
                                         if (!recorder) continue;
                                         recorder->end_tick();
                                         benchmark::DoNotOptimize(recorder->take_bytes());
                                     }
                                 }));
    }
    const double each = 1e6 / scene.ticks;
    return std::vector<Row>{{"a recorded tick, plaza 1,000", best[0] * each, best[1] * each, "µs", "our plain tick"}};
});

}  // namespace
}  // namespace fixstep::bench
