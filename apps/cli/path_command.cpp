#include "path_command.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <optional>
#include <vector>

#include <fixstep/formats/path_problems.hpp>
#include <fixstep/navigate/path_grid.hpp>

#include "failure.hpp"
#include "files.hpp"

namespace fixstep::cli {
namespace {

template <class Work>
double seconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int find_paths(const PathOptions& options) {
    const formats::LevelDescription map =
        or_fail(formats::load_map(options.map, [](const std::string& path) { return read_input(path); }));
    if (!map.walls.empty())
        throw Failure(options.map, "it has walls besides its cells, and a path on the grid would ignore them");
    const auto problems =
        or_fail(formats::read_path_problems(or_fail(read_input(options.problems)), options.problems, map));
    const std::vector<Fixed> costs = formats::cell_costs(map);

    PathGrid grid;
    const double prepare_seconds = seconds_of([&] {
        if (const Status status = grid.load({map.columns, map.rows, costs}); !status)
            throw Failure(options.map, status.message());
    });

    // No path turns more often than the map has cells.
    std::vector<Cell> points(costs.size());
    std::vector<GridPath> paths;
    paths.reserve(problems.size());
    const double search_seconds = seconds_of([&] {
        for (const formats::PathProblem& problem : problems) {
            paths.push_back(
                grid.find_path({problem.from_column, problem.from_row}, {problem.to_column, problem.to_row}, points));
        }
    });

    if (!options.json) {
        for (const GridPath& path : paths)
            fmt::print("{}\n", path ? fmt::format("{:.6f}", to_double(path.length)) : "none");
        return 0;
    }
    auto lengths = nlohmann::ordered_json::array();
    for (const GridPath& path : paths) {
        lengths.push_back(path ? nlohmann::ordered_json(to_double(path.length)) : nlohmann::ordered_json());
    }
    const nlohmann::ordered_json report{
        {"lengths", lengths},
        {"prepare_ms", prepare_seconds * 1e3},
        {"mean_us", paths.empty() ? 0 : search_seconds * 1e6 / static_cast<double>(paths.size())}};
    fmt::print("{}\n", report.dump());
    return 0;
}

}  // namespace fixstep::cli
