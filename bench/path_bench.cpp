// Optimal grid paths beside Boost.Graph's A*, with what preparing and repairing a map cost.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <stdexcept>

#include "harness.hpp"
#include "path_peer.hpp"

namespace fixstep::bench {
namespace {

struct Case {
    const char* map;
    double target;  ///< How many times as fast as the yardstick Warthog's JPS2 is there.
};

constexpr std::array<Case, 7> cases{{{"brc202d", 49},
                                     {"Aftershock", 123},
                                     {"AR0011SR", 254},
                                     {"8room_000", 14},
                                     {"maze512-32-0", 780},
                                     {"random512-10-0", 3.6},
                                     {"Berlin_0_256", 69}}};

/// The yardstick takes milliseconds, so both sides get this many problems, spread evenly from short to long.
constexpr size_t sample_size = 200;
constexpr int edit_count = 200;

struct Timings {
    double search = 0;
    double peer_search = 0;
    double prepare = 0;
    double repair = 0;
    double worst_repair = 0;
};

void time_searches(const PublicMap& map, PathGrid& grid, Timings& timings) {
    std::vector<formats::PathProblem> sample;
    sample.reserve(sample_size);
    for (size_t index = 0; index < sample_size; ++index) {
        sample.push_back(map.problems[(2 * index + 1) * map.problems.size() / (2 * sample_size)]);
    }
    std::vector<Cell> points(map.costs.size());
    std::vector<double> lengths(sample_size);
    // Once through, since repeats would teach the processor these very searches.
    timings.search = seconds_of([&] {
                         for (size_t index = 0; index < sample_size; ++index) {
                             lengths[index] = to_double(
                                 grid.find_path(start_of(sample[index]), goal_of(sample[index]), points)->length);
                         }
                     }) /
                     sample_size;
    BoostGrid peer(map.def());
    timings.peer_search = seconds_of([&] {
                              for (size_t index = 0; index < sample_size; ++index) {
                                  const double length = peer.find_path(start_of(sample[index]), goal_of(sample[index]));
                                  if (std::abs(length - lengths[index]) > 1e-6)
                                      throw std::logic_error("the two lengths differ");
                              }
                          }) /
                          sample_size;
}

/// Closes open cells and opens them again. Each edit is timed with all of its repair.
void time_repairs(const PublicMap& map, PathGrid& grid, Timings& timings) {
    std::mt19937 random(1);
    for (int edit = 0; edit < edit_count; edit += 2) {
        const Cell cell = goal_of(map.problems[random() % map.problems.size()]);
        for (const Fixed cost : {impassable, 1_fx}) {
            const double seconds = seconds_of([&] {
                grid.set_cost(cell, cost);
                grid.prepare();
            });
            timings.repair += seconds / edit_count;
            timings.worst_repair = std::max(timings.worst_repair, seconds);
        }
    }
}

std::vector<Row> path_rows() {
    std::vector<Row> rows;
    std::vector<Row> upkeep;
    Row mean{"path, geometric mean of 7 maps", 1, 1, "µs", "Boost.Graph A*", 125, ""};
    for (const auto& [name, target] : cases) {
        const std::optional<PublicMap> map = PublicMap::load(name);
        if (!map) return {};
        PathGrid grid;
        Timings timings;
        timings.prepare = seconds_of([&] { grid.load(map->def()); });
        // Other problems first, so that a small sample does not pay for first touching the search's memory.
        for (size_t index = 0; index < map->problems.size(); index += 23) {
            grid.find_path(goal_of(map->problems[index]), start_of(map->problems[index]));
        }
        time_searches(*map, grid, timings);
        time_repairs(*map, grid, timings);

        rows.push_back({fmt::format("path {}", name), timings.search * 1e6, timings.peer_search * 1e6, "µs",
                        "Boost.Graph A*", target, ""});
        mean.ours *= std::pow(rows.back().ours, 1.0 / cases.size());
        mean.peer *= std::pow(rows.back().peer, 1.0 / cases.size());
        upkeep.push_back({fmt::format("path {}: prepare", name), timings.prepare * 1e3, timings.peer_search * 1e4, "ms",
                          "10 Boost.Graph searches", 1, ""});
        upkeep.push_back({fmt::format("path {}: change a tile", name), timings.repair * 1e6,
                          timings.peer_search * 1e7 / 50, "µs", "a fiftieth of that", 1,
                          fmt::format("the worst of {} took {:.0f} µs", edit_count, timings.worst_repair * 1e6)});
    }
    rows.push_back(mean);
    rows.insert(rows.end(), upkeep.begin(), upkeep.end());
    const auto bytes = static_cast<double>(PathGrid::memory_needed({512, 512}).value());
    rows.push_back({"path memory for a cell", bytes / (512 * 512), 32, "B", "the limit", 1, ""});
    return rows;
}

const Group paths("path", path_rows);

}  // namespace
}  // namespace fixstep::bench
