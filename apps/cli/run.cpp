#include "run.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>

#include <fixstep/formats.hpp>
#include <fixstep/rollback.hpp>

#include "failure.hpp"
#include "level_input.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "replay_commands.hpp"
#include "summary.hpp"
#include "threads.hpp"

namespace fixstep::cli {
namespace {

// A signal ends the run at the next tick, so that half-written files are removed.
std::atomic<int> caught_signal = 0;

formats::Scene load(const RunOptions& options) {
    const auto resolver = [&](const std::string& path) {
        formats::Loaded<std::string> bytes = read_input(path, {options.trace, options.html, options.record});
        if (bytes && Replay::is_replay(std::as_bytes(std::span(*bytes))))
            throw Failure(path, "is a replay; to play it, use: fixstep verify FILE [--html PAGE]");
        return bytes;
    };
    if (!formats::is_map_path(options.input)) {
        refuse_map_options(options.input, options.map);
        formats::Scene scene = or_fail(formats::load_scene(options.input, resolver, options.seed));
        if (options.agents) throw Failure(options.input, "--agents is for a map file; in a scene, add a [[group]]");
        return scene;
    }
    formats::LevelDescription level = or_fail(formats::load_map(options.input, resolver, options.map));
    if (!options.agents) throw Failure(options.input, "a map has no bodies of its own; add --agents N");
    const formats::Population population{*options.agents, options.goals.value_or(0), options.seed.value_or(1)};
    return or_fail(formats::populate(std::move(level), population, options.input));
}

/// Plays a scene's ticks, and times each the first time that it is made.
class SceneGame final : public Game {
public:
    SceneGame(const formats::Scene& scene, Simulation& simulation) : scene_(scene), simulation_(simulation) {}

    Timing timing;

    void play_tick(World& world, const Inputs& /*inputs*/) override {
        const uint32_t tick = world.tick();
        const auto start = std::chrono::steady_clock::now();
        // The tick's own status can only say that events were dropped, and no output reads them.
        simulation_.step();
        const double ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        if (tick < ticks_made_) return;
        ++ticks_made_;
        timing.total_ms += ms;
        timing.worst_ms = std::max(timing.worst_ms, ms);
        if (const Status status = simulation_.command_status(); !status)
            failure = {scene_.file, {}, "a command on tick " + std::to_string(tick) + " failed: " + status.message()};
    }

    /// The library's frames lie between this and its caller, and have no exceptions.
    std::optional<formats::Problem> failure;

private:
    const formats::Scene& scene_;
    Simulation& simulation_;
    uint32_t ticks_made_ = 0;
};

/// Gives none if the sync test finds a difference.
std::optional<Timing> play(const RunOptions& options, const formats::Scene& scene, Simulation& simulation,
                           Outputs& outputs) {
    // A jam can clear after all in it have been stuck for a while.
    constexpr int32_t seconds_to_clear_a_jam = 30;
    int32_t ticks_settled = 0;
    World& world = simulation.world();
    SceneGame game(scene, simulation);
    SyncTest sync_test(world, game, options.sync_test.value_or(1));
    Progress progress;
    outputs.record(world);
    for (int32_t tick = 0; tick < scene.ticks && caught_signal == 0; ++tick) {
        if (!options.sync_test) {
            game.play_tick(world, {});
        } else if (!sync_test.advance()) {
            print_difference(*sync_test.difference(), body_names(scene));
            return {};
        }
        if (game.failure) throw Failure(*game.failure);
        outputs.record(world);
        progress.update(simulation);
        if (!scene.stop_when_settled || simulation.has_commands_left()) continue;
        const Tally tally = simulation.tally();
        ticks_settled = tally.moving == 0 ? ticks_settled + 1 : 0;
        if (ticks_settled > (tally.stuck == 0 ? 0 : seconds_to_clear_a_jam * scene.tick_rate)) break;
    }
    return game.timing;
}

}  // namespace

int run(const RunOptions& options) {
    refuse_shared_files({{"the trace", options.trace}, {"the page", options.html}, {"the replay", options.record}});
    formats::Scene scene = load(options);
    if (options.ticks) {
        scene.ticks = *options.ticks;
        scene.stop_when_settled = false;
    }
    const std::unique_ptr<Executor> executor = make_executor(options.threads.value_or(1));
    Simulation simulation =
        or_fail(Simulation::start(scene, {.max_bodies = 1, .simd = options.simd, .executor = executor.get()}));

    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int number) { caught_signal = number; });
    Outputs outputs(scene, options.trace, options.html);
    outputs.add_replay(scene, simulation.world(), options.record);
    const std::optional<Timing> timing = play(options, scene, simulation, outputs);
    if (caught_signal != 0) return 128 + caught_signal;
    if (!timing) return found_difference;
    outputs.finish();
    print_summary(options, simulation, *timing);
    return 0;
}

}  // namespace fixstep::cli
