// A flow field over a whole 512×512 map beside Boost.Graph's Dijkstra.

#include <cmath>
#include <stdexcept>

#include <fixstep/navigate/flow_field.hpp>

#include "harness.hpp"
#include "path_peer.hpp"

namespace fixstep::bench {
namespace {

constexpr size_t goal_count = 8;

Row compare(const std::string& name, const PublicMap& map) {
    PathGrid grid;
    grid.load(map.def());
    BoostGrid peer(map.def());
    FlowField field;
    Row row{"field " + name, 0, 0, "ms", "Boost.Graph Dijkstra", 5, ""};
    // The first round takes the memory of both, and is not counted.
    for (size_t round = 0; round <= goal_count; ++round) {
        const formats::PathProblem& problem = map.problems[round * (map.problems.size() - 1) / goal_count];
        const Cell goal = goal_of(problem);
        const double share = round == 0 ? 0 : 1e3 / goal_count;
        row.ours += share * seconds_of([&] { field.build(grid, {&goal, 1}); });
        row.peer += share * seconds_of([&] { peer.build_field(goal); });
        const double cost = peer.cost(start_of(problem));
        if (std::abs(to_double(field.cost(start_of(problem)).value()) - cost) > cost / 19000) {
            throw std::logic_error("the two costs differ");
        }
    }
    return row;
}

std::vector<Row> field_rows() {
    std::vector<Row> rows;
    for (const std::string name : {"Aftershock", "AR0011SR", "8room_000", "maze512-32-0", "random512-10-0"}) {
        std::optional<PublicMap> map = PublicMap::load(name);
        if (!map) return {};
        rows.push_back(compare(name, *map));
        if (name != "Aftershock") continue;
        // Patches of 16×16 cells at costs from 1 to 3.
        for (size_t cell = 0; cell < map->costs.size(); ++cell) {
            const size_t patch = cell / 512 / 16 * 32 + cell % 512 / 16;
            if (map->costs[cell] != impassable)
                map->costs[cell] = Fixed::from_int(2 + patch * 2654435761U / 4096 % 5) / 2;
        }
        rows.push_back(compare(name + " with terrain costs", *map));
    }
    return rows;
}

const Group fields("field", field_rows);

}  // namespace
}  // namespace fixstep::bench
