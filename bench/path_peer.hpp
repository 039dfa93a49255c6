#pragma once

// The yardstick of paths and fields: Boost.Graph on a compressed sparse row graph of a map's open cells.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fixstep/formats/path_problems.hpp>
#include <fixstep/navigate/path_grid.hpp>

namespace fixstep::bench {

struct PublicMap {
    formats::LevelDescription level;
    std::vector<Fixed> costs;
    std::vector<formats::PathProblem> problems;

    /// None, with a word on standard error, if the files are not there.
    static std::optional<PublicMap> load(const std::string& name);

    [[nodiscard]] PathGridDef def() const { return {level.columns, level.rows, costs}; }
};

constexpr Cell start_of(const formats::PathProblem& problem) { return {problem.from_column, problem.from_row}; }
constexpr Cell goal_of(const formats::PathProblem& problem) { return {problem.to_column, problem.to_row}; }

class BoostGrid {
public:
    explicit BoostGrid(const PathGridDef& def);
    ~BoostGrid();

    /// A* with the octile heuristic, stopped at the goal. It produces the path, and returns its length.
    double find_path(Cell from, Cell to);
    /// Dijkstra over the whole map, after which `cost` reads the result.
    void build_field(Cell goal);
    [[nodiscard]] double cost(Cell cell) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace fixstep::bench
