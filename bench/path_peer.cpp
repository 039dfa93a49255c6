#include "path_peer.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <cstdio>
#include <numbers>

#include "support/files.hpp"

namespace fixstep::bench {
namespace {

struct Step {
    double cost = 0;
};

using Vertex = uint32_t;
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step, boost::no_property, Vertex, Vertex>;

struct Found {};

struct StopAt : boost::default_astar_visitor {
    Vertex goal = 0;

    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
        if (vertex == goal) throw Found();
    }
};

}  // namespace

std::optional<PublicMap> PublicMap::load(const std::string& name) {
    const std::filesystem::path folder = testing::public_folder / "movingai";
    const std::optional<formats::LevelDescription> level = testing::public_map(name);
    const auto problems = testing::from_disk(folder / (name + ".map.scen"));
    if (!level || !problems) {
        std::fprintf(stderr, "Skipped: the Moving AI map %s is not in %s\n", name.c_str(), folder.c_str());
        return {};
    }
    return PublicMap{*level, formats::cell_costs(*level), *formats::read_path_problems(*problems, name, *level)};
}

struct BoostGrid::Data {
    int32_t columns = 0;
    std::vector<Vertex> vertex_of;
    std::vector<Cell> cells;
    Graph graph;
    // Kept between searches, so that none allocates them.
    std::vector<double> distances, ranks;
    std::vector<Vertex> parents;
    std::vector<boost::default_color_type> colours;
    std::vector<Cell> path;

    template <class Value>
    auto by_vertex(std::vector<Value>& values) const {
        return boost::make_iterator_property_map(values.begin(), boost::get(boost::vertex_index, graph));
    }

    [[nodiscard]] Vertex vertex(Cell cell) const { return vertex_of[cell.y * columns + cell.x]; }
};

BoostGrid::BoostGrid(const PathGridDef& def) : data_(std::make_unique<Data>()) {
    Data& data = *data_;
    data.columns = def.columns;
    const auto cost = [&](Cell cell) {
        const bool is_inside = cell.x >= 0 && cell.y >= 0 && cell.x < def.columns && cell.y < def.rows;
        return is_inside ? def.costs[cell.y * def.columns + cell.x] : impassable;
    };
    for (int32_t index = 0; index < def.columns * def.rows; ++index) {
        data.vertex_of.push_back(static_cast<Vertex>(data.cells.size()));
        if (def.costs[index] != impassable) data.cells.push_back({index % def.columns, index / def.columns});
    }
    std::vector<std::pair<Vertex, Vertex>> edges;
    std::vector<Step> costs;
    for (const Cell cell : data.cells) {
        for (int32_t way = 0; way < 9; ++way) {
            const Cell next = cell + Cell{way % 3 - 1, way / 3 - 1};
            if (next == cell || std::max({cost(next), cost({cell.x, next.y}), cost({next.x, cell.y})}) == impassable)
                continue;
            edges.emplace_back(data.vertex(cell), data.vertex(next));
            costs.push_back({(way % 2 == 0 ? std::numbers::sqrt2 : 1) * to_double(cost(cell) + cost(next)) / 2});
        }
    }
    const size_t count = data.cells.size();
    data.graph = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), costs.begin(), static_cast<Vertex>(count));
    data.distances.resize(count);
    data.ranks.resize(count);
    data.parents.resize(count);
    data.colours.resize(count);
}

BoostGrid::~BoostGrid() = default;

double BoostGrid::find_path(Cell from, Cell to) {
    Data& data = *data_;
    const auto octile = [&](Vertex vertex) {
        const int32_t across = std::abs(data.cells[vertex].x - to.x);
        const int32_t down = std::abs(data.cells[vertex].y - to.y);
        return std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down);
    };
    try {
        boost::astar_search(data.graph, data.vertex(from), octile,
                            boost::weight_map(boost::get(&Step::cost, data.graph))
                                .distance_map(data.by_vertex(data.distances))
                                .rank_map(data.by_vertex(data.ranks))
                                .predecessor_map(data.by_vertex(data.parents))
                                .color_map(data.by_vertex(data.colours))
                                .visitor(StopAt{{}, data.vertex(to)}));
    } catch (const Found&) {
        data.path = {to};
        for (Vertex at = data.vertex(to); at != data.parents[at];)
            data.path.push_back(data.cells[at = data.parents[at]]);
    }
    return cost(to);
}

void BoostGrid::build_field(Cell goal) {
    Data& data = *data_;
    boost::dijkstra_shortest_paths(
        data.graph, data.vertex(goal),
        boost::weight_map(boost::get(&Step::cost, data.graph)).distance_map(data.by_vertex(data.distances)));
}

double BoostGrid::cost(Cell cell) const { return data_->distances[data_->vertex(cell)]; }

}  // namespace fixstep::bench
