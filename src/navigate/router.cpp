#include <fixstep/navigate/router.hpp>

#include <new>
#include <utility>

#include "navigate/find_route.hpp"
#include "navigate/guide.hpp"
#include "navigate/taut_line.hpp"

namespace fixstep {

struct RouterData {
    const Level* level = nullptr;
    Atlas atlas;
};

namespace {

RouterData* lay_out(Arena& arena, const Level& level, const RouterDef& def, RouterData& data) {
    auto* const place = arena.take<RouterData>(1);
    data.level = &level;
    data.atlas.allocate(arena, LevelOutline::of(level.data()), def);
    return place;
}

/// Writes points while there is room, and counts and measures them all.
struct RouteWriter {
    std::span<Vec2> points;
    Route route{};

    void add(Offset point) {
        if (route.point_count != 0) {
            if (point == to_offset(route.end)) return;
            route.length += Wide::from_raw(length_of(point - to_offset(route.end)) << 16);
        }
        route.end = to_vec2(point);
        if (route.point_count < points.size()) points[route.point_count] = route.end;
        ++route.point_count;
    }
};

void write_route(const Guide& guide, PathSearch& search, Offset from, Offset goal, RouteWriter& writer) {
    const std::optional<Cell> start = guide.start_cell(from);
    writer.route.is_blocked = true;
    if (!start) return;
    const std::optional<Cell> reached = guide.goal_cell(*start, goal);
    const Cell last = reached ? *reached : guide.nearest_cell(*start, goal);
    const Offset end = guide.resting_place(last, goal);
    writer.route.is_blocked = guide.falls_short(end, goal);

    // The first and last cells only join the ends to the grid, and are left out where the body needs neither.
    const bool heeds_terrain = guide.traveller().terrain.special_count != 0;
    const auto is_short_cut = [&](Offset to) {
        return !heeds_terrain && guide.is_clear(to_offset(writer.route.end), to);
    };
    search.run(guide.grid(), *start, {&last, 1});
    PathSearch::Trail trail(search, guide.grid(), *start);
    Offset held = guide.centre(*start);
    TautLine(guide.grid(), *start).follow(trail, [&](Cell cell) {
        if (writer.route.point_count > 1 || !is_short_cut(guide.centre(cell))) writer.add(held);
        held = guide.centre(cell);
    });
    if (!is_short_cut(end)) writer.add(held);
    writer.add(end);
}

}  // namespace

Result<Route> find_route(const Level& level, Atlas& atlas, const RouteQuery& query, std::span<Vec2> points) {
    for (const Status& status : {check_shape(query.shape), check_position(query.from), check_position(query.to)}) {
        if (!status) return status;
    }
    if (query.terrain_costs.size() > 256) {
        return Status(Error::out_of_range, "there are {} terrain costs, and only 256 terrains",
                      static_cast<int64_t>(query.terrain_costs.size()));
    }
    TerrainWeights terrain;
    for (size_t index = 0; index < query.terrain_costs.size(); ++index) {
        if (const Status status = check_cost(query.terrain_costs[index]); !status) return status;
        terrain.set(static_cast<uint8_t>(index), to_weight(query.terrain_costs[index]));
    }

    const Traveller traveller{to_hull(query.shape), query.layers, terrain};
    const Offset from = to_offset(query.from);
    const Offset goal = to_offset(query.to);
    RouteWriter writer{points};
    writer.add(from);
    if (Chart* const chart = atlas.chart_for(level.data(), traveller)) {
        const Guide guide(level, traveller, *chart);
        if (terrain.special_count != 0 || !guide.is_clear(from, goal)) {
            write_route(guide, atlas.search, from, goal, writer);
            return writer.route;
        }
    }
    writer.add(goal);
    return writer.route;
}

Router::Router(Router&& other) noexcept { *this = std::move(other); }

Router& Router::operator=(Router&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    return *this;
}

Result<size_t> Router::memory_needed(const Level& level, const RouterDef& def) {
    if (const Status status = Atlas::check(def); !status) return status;
    Arena measure;
    RouterData data;
    lay_out(measure, level, def, data);
    return measure.size();
}

Status Router::load(const Level& level, const RouterDef& def, std::span<std::byte> block) {
    const Result<size_t> size = memory_needed(level, def);
    if (!size.ok()) return size.status();
    if (const Status status = memory_.acquire(size, block); !status) return status;
    Arena arena(memory_.data());
    RouterData data;
    RouterData* const place = lay_out(arena, level, def, data);
    data_ = new (place) RouterData(data);
    data_->atlas.start(level.data());
    return {};
}

void Router::level_changed(const Bounds& bounds) {
    if (data_ != nullptr) data_->atlas.level_changed(data_->level->data(), to_area(bounds));
}

Result<Route> Router::find_route(const RouteQuery& query, std::span<Vec2> points) {
    if (data_ == nullptr) return Status(Error::invalid_argument, "the router has no level: call load first");
    return fixstep::find_route(*data_->level, data_->atlas, query, points);
}

}  // namespace fixstep
