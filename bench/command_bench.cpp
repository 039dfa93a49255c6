// `fixstep run` from start to exit, beside the same ticks in the library.

#include <fmt/format.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "scene_timing.hpp"
#include "stage.hpp"

namespace fixstep::bench {
namespace {

double milliseconds_to_run(std::vector<std::string> words) {
    words.insert(words.begin(), {FIXSTEP_COMMAND, "run"});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    int status = -1;
    const double seconds = seconds_of([&] {
        pid_t child = 0;
        if (posix_spawn(&child, arguments[0], &quiet, nullptr, arguments.data(), environ) == 0)
            waitpid(child, &status, 0);
    });
    posix_spawn_file_actions_destroy(&quiet);
    if (status != 0) throw std::runtime_error("fixstep run failed");
    return 1000 * seconds;
}

const Group command("command", [] {
    const std::string path = FIXSTEP_SCRATCH "/command_scene.toml";
    const std::string output = FIXSTEP_SCRATCH "/command_output";
    std::vector<Row> rows;
    for (const int32_t count : feature_counts) {
        const int32_t ticks = count > 1000 ? 30 : 300;
        const std::string text = fmt::format(
            "tick_rate = 30\nticks = {0}\n[[group]]\ncount = {1}\nradius = 0.5\nspacing = 2\n"
            "area = [[0, 0], [{2}, {2}]]\ngoal_area = [[0, 0], [{2}, {2}]]\n",
            ticks, count, 2 * workloads::side_of(static_cast<uint64_t>(count)) + 4);
        std::ofstream(path) << text;
        const auto scene =
            formats::load_scene(path, [&](const std::string&) { return formats::Loaded<std::string>(text); });
        if (!scene) throw std::runtime_error(scene.problem().message());
        const double library = median_tick(*scene, 1) * ticks;
        for (const std::string option : {"", "--trace", "--html"}) {
            const double ours =
                milliseconds_to_run(option.empty() ? std::vector{path} : std::vector{path, option, output});
            rows.push_back({fmt::format("fixstep run{}{}, {} agents", option.empty() ? "" : " ", option, count), ours,
                            library, "ms", fmt::format("its {} ticks alone", ticks)});
        }
    }
    std::filesystem::remove(path);
    std::filesystem::remove(output);
    return rows;
});

}  // namespace
}  // namespace fixstep::bench
