#include "run.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <list>

#include <fixstep/formats.hpp>

#include "failure.hpp"
#include "level_input.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "summary.hpp"
#include "threads.hpp"

namespace fixstep::cli {
namespace {

using Outputs = std::vector<std::unique_ptr<Output>>;

// A signal ends the run at the next tick, so that half-written files are removed.
std::atomic<int> caught_signal = 0;

formats::Scene load(const RunOptions& options) {
    const auto resolver = [&](const std::string& path) {
        for (const std::string& output : {options.trace, options.html}) {
            if (!output.empty() && is_same_file(output, path))
                throw Failure(output, "is an input, so it is not replaced");
        }
        return read_file(path);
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

Timing play(const formats::Scene& scene, Simulation& simulation, const Outputs& outputs) {
    // A jam can clear after all in it have been stuck for a while.
    constexpr int32_t seconds_to_clear_a_jam = 30;
    int32_t ticks_settled = 0;
    Timing timing;
    Progress progress;
    for (const auto& output : outputs) output->record(simulation);
    for (int32_t tick = 0; tick < scene.ticks && caught_signal == 0; ++tick) {
        const auto start = std::chrono::steady_clock::now();
        // The tick's own status can only say that events were dropped, and no output reads them.
        simulation.step();
        if (const Status status = simulation.command_status(); !status) {
            throw Failure(scene.file, "a command on tick " + std::to_string(tick) + " failed: " + status.message());
        }
        const double ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        timing.total_ms += ms;
        timing.worst_ms = std::max(timing.worst_ms, ms);

        for (const auto& output : outputs) output->record(simulation);
        progress.update(simulation);
        if (!scene.stop_when_settled || simulation.has_commands_left()) continue;
        const Tally tally = simulation.tally();
        ticks_settled = tally.moving == 0 ? ticks_settled + 1 : 0;
        if (ticks_settled > (tally.stuck == 0 ? 0 : seconds_to_clear_a_jam * scene.tick_rate)) break;
    }
    return timing;
}

}  // namespace

int run(const RunOptions& options) {
    if (!is_supported(options.simd))
        throw Failure("--simd", fmt::format("this machine has no {}", to_string(options.simd)));
    if (!options.trace.empty() && !options.html.empty() && is_same_file(options.trace, options.html)) {
        throw Failure(options.html, "cannot be both the trace and the page");
    }
    formats::Scene scene = load(options);
    if (options.ticks) {
        scene.ticks = *options.ticks;
        scene.stop_when_settled = false;
    }
    const std::unique_ptr<Executor> executor = make_executor(options.threads.value_or(1));
    Simulation simulation =
        or_fail(Simulation::start(scene, {.max_bodies = 1, .simd = options.simd, .executor = executor.get()}));

    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int number) { caught_signal = number; });
    std::list<OutputFile> files;
    Outputs outputs;
    if (!options.trace.empty()) outputs.push_back(make_trace(scene, files.emplace_back(options.trace)));
    if (!options.html.empty()) outputs.push_back(make_page(scene, files.emplace_back(options.html)));

    const Timing timing = play(scene, simulation, outputs);
    if (caught_signal != 0) return 128 + caught_signal;
    for (const auto& output : outputs) output->finish();
    for (OutputFile& file : files) file.close();
    for (OutputFile& file : files) file.commit();
    print_summary(options, simulation, timing);
    return 0;
}

}  // namespace fixstep::cli
