#include <fixstep/formats/populate.hpp>

#include <algorithm>

#include <fixstep/collide/level.hpp>

#include "collide/offset.hpp"
#include "formats/deck.hpp"

namespace fixstep::formats {
namespace {

using Region = std::vector<uint32_t>;

Vec2 centre_of(const LevelDescription& level, uint32_t cell) {
    const auto columns = static_cast<uint32_t>(level.columns);
    const Offset corner{int64_t{level.cell_size.x.raw()} * (cell % columns),
                        int64_t{level.cell_size.y.raw()} * (cell / columns)};
    return to_vec2(to_offset(level.origin) + corner) + level.cell_size / 2;
}

/// The sets of empty cells that are joined by their sides, with no wall in the way. A cell alone has nowhere to go, and
/// is in none.
std::vector<Region> find_regions(const LevelDescription& level) {
    const auto columns = static_cast<uint32_t>(level.columns);
    const auto count = static_cast<uint32_t>(level.cells.size());
    std::vector<Region> regions;
    std::vector<bool> seen(count);
    Region region;
    Level walls;
    walls.load({.walls = LevelView(level).def().walls});
    const Shape room = circle(min(level.cell_size.x, level.cell_size.y) / 2);
    const auto is_walled_off = [&](Vec2 from, Vec2 to) {
        return *walls.overlaps(room, to) || *walls.cast({room, from, to}) || *walls.cast({room, to, from});
    };
    const auto visit = [&](uint32_t from, uint32_t cell) {
        if (seen[cell] || level.kinds[level.cells[cell]].kind.form != TileForm::empty) return;
        if (!level.walls.empty() && is_walled_off(centre_of(level, from), centre_of(level, cell))) return;
        seen[cell] = true;
        region.push_back(cell);
    };
    for (uint32_t start = 0; start < count; ++start) {
        visit(start, start);
        for (size_t next = 0; next < region.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
            const uint32_t cell = region[next];
            if (cell % columns != 0) visit(cell, cell - 1);
            if (cell % columns != columns - 1) visit(cell, cell + 1);
            if (cell >= columns) visit(cell, cell - columns);
            if (cell + columns < count) visit(cell, cell + columns);
        }
        if (region.size() > 1) regions.push_back(std::move(region));
        region.clear();
    }
    return regions;
}

struct Trip {
    uint32_t from, to;
};

/// Each region is put in a random ring, and a cell's goal is the next in it. So no two share one, and none is its own.
std::vector<Trip> trips_to_own_goals(const std::vector<Region>& regions, std::mt19937_64& engine) {
    std::vector<Trip> trips;
    for (const Region& region : regions) {
        Deck deck(region.size(), engine);
        const uint32_t first = region[deck.deal()];
        uint32_t last = first;
        while (!deck.empty()) last = trips.emplace_back(Trip{last, region[deck.deal()]}).to;
        trips.push_back({last, first});
    }
    return trips;
}

/// From every cell of the region but the goals themselves.
std::vector<Trip> trips_to_shared_goals(const Region& region, size_t goal_count, std::mt19937_64& engine) {
    std::vector<uint32_t> goals;
    std::vector<Trip> trips;
    for (Deck deck(region.size(), engine); !deck.empty();) {
        const uint32_t cell = region[deck.deal()];
        if (goals.size() < goal_count) {
            goals.push_back(cell);
        } else {
            trips.push_back({cell, goals[trips.size() % goal_count]});
        }
    }
    return trips;
}

}  // namespace

Loaded<Scene> populate(LevelDescription level, const Population& population, const std::string& file) {
    if (population.agents < 0 || population.agents > max_scene_bodies) {
        return Problem{file, {}, "the number of agents must be from 0 to " + std::to_string(max_scene_bodies)};
    }
    if (population.goals < 0 || population.goals > population.agents) {
        return Problem{file, {}, "the number of goals must be from 0 to the number of agents"};
    }
    std::mt19937_64 engine(population.seed);
    const std::vector<Region> regions = find_regions(level);
    const bool shares_goals = population.goals > 0 && !regions.empty();
    std::vector<Trip> trips = shares_goals
                                  ? trips_to_shared_goals(*std::ranges::max_element(regions, {}, std::ranges::size),
                                                          static_cast<size_t>(population.goals), engine)
                                  : trips_to_own_goals(regions, engine);
    if (std::ssize(trips) < population.agents) {
        return Problem{file,
                       {},
                       "the map has room for " + std::to_string(trips.size()) + " agents, not " +
                           std::to_string(population.agents)};
    }

    const Fixed tile = min(level.cell_size.x, level.cell_size.y);
    // A backstop, in case a crowd never settles: ten minutes, and time to walk every cell twice at 10 ticks each.
    const auto ticks = static_cast<int32_t>(36000 + 20 * trips.size());
    Scene scene{.file = file, .ticks = ticks, .stop_when_settled = true, .seed = population.seed};
    // Shared goals take turns, so those trips are used in order.
    Deck deck(shares_goals ? 0 : trips.size(), engine);
    for (size_t index = 0; index < static_cast<size_t>(population.agents); ++index) {
        const Trip trip = trips[shares_goals ? index : deck.deal()];
        SceneBody& agent =
            scene.bodies.emplace_back(SceneBody{.name = std::to_string(index), .goal = centre_of(level, trip.to)});
        agent.def.position = centre_of(level, trip.from);
        agent.def.shape = circle(tile * 0.4_fx);
        agent.def.max_speed = tile * 6;
    }
    scene.level = std::move(level);
    return scene;
}

}  // namespace fixstep::formats
