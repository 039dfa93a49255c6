// The command line: this file turns arguments into options, and failures into exit statuses.

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdio>
#include <map>

#include <fixstep/formats/scene.hpp>
#include <fixstep/math/text.hpp>
#include <fixstep/rollback/sync_test.hpp>

#include "bake_command.hpp"
#include "failure.hpp"
#include "inspect_command.hpp"
#include "path_command.hpp"
#include "replay_commands.hpp"
#include "run.hpp"

namespace fixstep::cli {
namespace {

constexpr int bad_input = 2;
constexpr int most_threads = 256;

// CLI11's own conversion would read 010 as 8.
template <class Whole>
CLI::Option* add_whole(CLI::App& command, const std::string& name, std::optional<Whole>& out, int64_t least,
                       int64_t most, const std::string& help) {
    const auto convert = [&out, name, least, most](const std::string& text) {
        int64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
            throw Failure("",
                          fmt::format("{} must be a whole number from {} to {}, not \"{}\"", name, least, most, text));
        }
        out = static_cast<Whole>(value);
    };
    return command.add_option_function<std::string>(name, convert, help)->type_name("N");
}

void add_simd(CLI::App& command, Simd& out) {
    static const std::map<std::string, Simd> sets{
        {"off", Simd::scalar}, {"scalar", Simd::scalar}, {"sse4", Simd::sse4},      {"avx2", Simd::avx2},
        {"neon", Simd::neon},  {"avx512", Simd::avx512}, {"avx-512", Simd::avx512}, {"best", Simd::best}};
    static const std::string names = "off, sse4, avx2, avx512, neon or best";
    const auto convert = [&out](const std::string& text) {
        const auto found = sets.find(CLI::detail::to_lower(text));
        if (found == sets.end()) throw Failure("", fmt::format("--simd must be {}, not \"{}\"", names, text));
        if (!is_supported(found->second))
            throw Failure("--simd", fmt::format("this machine has no {}", to_string(found->second)));
        out = found->second;
    };
    command.add_option_function<std::string>("--simd", convert, "Instruction set: " + names)->type_name("SET");
}

std::string names_a_file(const std::string& path) { return path.empty() ? "the file name is empty" : ""; }

void add_map_options(CLI::App& command, formats::MapOptions& options) {
    command
        .add_option("--solid", options.solid,
                    "What is solid: layer:NAME, property:NAME[=VALUE], class:NAME, value:NAME_OR_NUMBER, shapes or "
                    "none; may be repeated")
        ->type_name("RULE")
        ->allow_extra_args(false);
    const auto read_scale = [&options](const std::string& text) {
        options.scale = parse<Wide>(text);
        if (options.scale <= Wide{})
            throw Failure("", fmt::format("--scale must be a number above 0, not \"{}\"", text));
    };
    command.add_option_function<std::string>("--scale", read_scale, "Units to a pixel. Default: 1")
        ->type_name("FACTOR");
    command.add_option("--world", options.world, "Of an LDtk project. Default: the first")->type_name("NAME");
    command.add_option("--level", options.level, "Of an LDtk project. Default: all at one depth")->type_name("NAME");
    add_whole(command, "--depth", options.depth, INT32_MIN, INT32_MAX, "Of LDtk levels. Default: the nearest to 0");
}

void add_outputs(CLI::App& command, std::string& trace, std::string& html) {
    command.add_option("--trace", trace, "Write every body on every tick as CSV")
        ->type_name("FILE")
        ->check(names_a_file);
    command.add_option("--html", html, "Write a page that plays the run")->type_name("FILE")->check(names_a_file);
}

void add_run(CLI::App& app, RunOptions& options) {
    CLI::App& command = *app.add_subcommand("run", "Run a scene, or a crowd on a map");
    command.add_option("file", options.input, "A scene (.toml) or a map")->required()->type_name("");
    auto* agents = add_whole(command, "--agents", options.agents, 0, formats::max_scene_bodies,
                             "Place this many agents on the map, each with a goal");
    add_whole(command, "--goals", options.goals, 1, formats::max_scene_bodies, "Have the agents share this many goals")
        ->needs(agents);
    add_whole(command, "--ticks", options.ticks, 0, INT32_MAX,
              "Default: the scene's own; on a map, until all have arrived or are stuck");
    add_whole(command, "--seed", options.seed, 0, UINT32_MAX, "Default: the scene's own, or 1");
    add_whole(command, "--threads", options.threads, 1, most_threads, "Default: 1");
    add_simd(command, options.simd);
    add_map_options(command, options.map);
    add_outputs(command, options.trace, options.html);
    command.add_option("--record", options.record, "Write a replay (.fxr)")->type_name("FILE")->check(names_a_file);
    add_whole(command, "--sync-test", options.sync_test, 1, deepest_sync_test,
              "Go back this many ticks on every tick, and name the first field that differs")
        ->type_name("DEPTH");
    command.add_flag("--json", options.json, "Print the summary as JSON");
}

void add_path(CLI::App& app, PathOptions& options) {
    CLI::App& command = *app.add_subcommand("path", "Print the optimal length of each problem on a map");
    command.add_option("map", options.map, "A Moving AI map (.map)")->required()->type_name("");
    command.add_option("problems", options.problems, "A Moving AI scenario (.scen)")->required()->type_name("");
    command.add_flag("--json", options.json, "Print the lengths and times as JSON");
}

void add_bake(CLI::App& app, BakeOptions& options) {
    CLI::App& command = *app.add_subcommand("bake", "Write a level in the form that the core reads with no parser");
    command.add_option("file", options.input, "A map, or a scene (.toml) for its level")->required()->type_name("");
    command.add_option("output", options.output, "The baked level (.fxl)")
        ->required()
        ->type_name("")
        ->check(names_a_file);
    add_map_options(command, options.map);
}

void add_inspect(CLI::App& app, InspectOptions& options) {
    CLI::App& command = *app.add_subcommand("inspect", "Show what is solid in a map, and its spawn points and sensors");
    command.add_option("file", options.input, "A map (.tmx, .tmj, .json, .ldtk, .map, .fxl) or a scene")
        ->required()
        ->type_name("");
    add_map_options(command, options.map);
    command.add_option("--html", options.html, "Write a page that shows it")->type_name("FILE")->check(names_a_file);
    command.add_flag("--json", options.json, "Print it as JSON");
}

void add_verify(CLI::App& app, VerifyOptions& options) {
    CLI::App& command = *app.add_subcommand("verify", "Play a replay again, and check every hash");
    command.add_option("replay", options.replay, "A replay (.fxr)")->required()->type_name("");
    add_whole(command, "--threads", options.threads, 1, most_threads, "Default: 1");
    add_simd(command, options.simd);
    add_outputs(command, options.trace, options.html);
}

void add_diff(CLI::App& app, DiffOptions& options) {
    CLI::App& command = *app.add_subcommand("diff", "Name the first tick, body and field at which two replays differ");
    command.add_option("first", options.first, "A replay (.fxr)")->required()->type_name("");
    command.add_option("second", options.second, "Another")->required()->type_name("");
}

int dispatch(int count, char** arguments) {
    CLI::App app("Deterministic movement for 2D games", "fixstep");
    app.set_version_flag("--version", "fixstep " FIXSTEP_VERSION);
    RunOptions run_options;
    add_run(app, run_options);
    PathOptions path_options;
    add_path(app, path_options);
    InspectOptions inspect_options;
    add_inspect(app, inspect_options);
    BakeOptions bake_options;
    add_bake(app, bake_options);
    VerifyOptions verify_options;
    add_verify(app, verify_options);
    DiffOptions diff_options;
    add_diff(app, diff_options);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        throw Failure("", fmt::format("{}; see --help", error.what()));
    }
    if (app.got_subcommand("run")) return run(run_options);
    if (app.got_subcommand("path")) return find_paths(path_options);
    if (app.got_subcommand("inspect")) return inspect(inspect_options);
    if (app.got_subcommand("bake")) return bake(bake_options);
    if (app.got_subcommand("verify")) return verify(verify_options);
    if (app.got_subcommand("diff")) return diff(diff_options);
    throw Failure("", "give a command, as in: fixstep run SCENE; see --help");
}

}  // namespace
}  // namespace fixstep::cli

int main(int count, char** arguments) {
    try {
        const int status = fixstep::cli::dispatch(count, arguments);
        if (std::fflush(stdout) != 0) throw fixstep::cli::Failure("standard output", "cannot be written");
        return status;
    } catch (const std::bad_alloc&) {
        std::fputs("fixstep: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "fixstep: %s\n", error.what());
    }
    return fixstep::cli::bad_input;
}
