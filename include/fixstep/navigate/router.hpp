#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <fixstep/collide/level.hpp>
#include <fixstep/navigate/cost.hpp>

namespace fixstep {

struct RouterData;

/// The memory of routing. Bodies are routed over a grid that is made for their size, layers and costs.
struct RouterDef {
    /// The most cells of a grid. By default one for each tile; among walls or shaped tiles, more, for finer grids.
    std::optional<int32_t> max_cells{};
    /// How many grids are kept. It changes the speed and never the result. By default 2 to 64, by the level's size.
    std::optional<int32_t> max_grids{};
};

struct RouteQuery {
    Shape shape{};
    Vec2 from{};
    Vec2 to{};
    Layers layers = all_layers;  ///< Those of the level that stop it.
    /// By `TileKind::terrain`. A terrain past the end costs 1.
    std::span<const Fixed> terrain_costs{};
};

struct Route {
    /// How many points it has, with both ends. If the buffer was smaller, it got the first of them.
    size_t point_count = 0;
    Wide length{};
    Vec2 end{};  ///< The goal, or the nearest point to it that the body can get to.
    /// Whether the goal is out of reach. One that is merely too near a wall for the body's centre is not.
    bool is_blocked = false;
};

/// Finds routes through a level for bodies of any size, without a `World`. One thread at a time.
class Router {
public:
    Router() = default;
    Router(Router&& other) noexcept;
    Router& operator=(Router&& other) noexcept;
    ~Router() = default;

    /// The level must stay where it is, and loaded, while it is in use. Memory comes from the heap, or from `block`.
    Status load(const Level& level, const RouterDef& def = {}, std::span<std::byte> block = {});
    [[nodiscard]] static Result<size_t> memory_needed(const Level& level, const RouterDef& def = {});

    /// Call this after each edit of the level, with the bounds of the tile or wall.
    void level_changed(const Bounds& bounds);

    /// A taut route, of which every leg is clear for the body.
    Result<Route> find_route(const RouteQuery& query, std::span<Vec2> points = {});

private:
    Memory memory_;
    RouterData* data_ = nullptr;
};

}  // namespace fixstep
