#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <fixstep/base/status.hpp>
#include <fixstep/collide/hit.hpp>
#include <fixstep/navigate/router.hpp>

namespace fixstep {

inline constexpr int32_t most_movement_classes = 16;
/// Of one `go_to_nearest`.
inline constexpr int32_t most_goals = 64;

/// Capacities and budgets of navigation.
struct NavigationDef {
    /// Without it, agents head straight for their goals, and routing takes no memory and is not linked.
    bool finds_routes = true;
    RouterDef router{};
    /// How many flow fields are kept. By default up to 4, and none on a small map, where searches are as quick.
    std::optional<int32_t> max_fields{};
    /// What routing may do in a tick, in cells looked at: `work_per_tick`, and `work_per_body` for each live body.
    int32_t work_per_tick = 2048;
    int32_t work_per_body = 12;

    int32_t movement_classes = 4;
    /// Orders in queues, and running orders other than `go_to`, of all agents together. By default one for each two
    /// bodies, and 64 more.
    std::optional<int32_t> max_orders{};
    /// Different lists of goals in use by `go_to_nearest`. By default one for each 128 bodies, from 2 to 16.
    std::optional<int32_t> max_goal_lists{};
};

enum class OrderStatus : uint8_t {
    idle,           ///< It has no order.
    moving,         ///< On its way, or about to be given its route.
    arrived,        ///< Within its radius of the goal, or at rest in a pack round it.
    stuck,          ///< It has made no headway for some seconds, and keeps trying.
    blocked,        ///< Its goal cannot be reached, and it is on its way to the nearest point that can.
    stopped_short,  ///< It is at that point, and goes on if a way opens.
    holding,
};

enum class When : uint8_t {
    now,     ///< In place of all its orders.
    queued,  ///< After them.
};

/// The part of `World` that sends agents to places. An agent finds the way, avoids others, arrives, and faces the way
/// it goes. It then keeps its place, and goes back if it is pushed off.
class Orders {
public:
    Status go_to(BodyId body, Vec2 goal, When when = When::now);
    /// To whichever goal has the cheapest route.
    Status go_to_nearest(BodyId body, std::span<const Vec2> goals, When when = When::now);

    /// Until the gap between its edge and the target's is at most `range`. If the target goes, so does the order, with
    /// a `target_lost` event.
    Status approach(BodyId body, BodyId target, Fixed range, When when = When::now);
    Status approach(BodyId body, WallId target, Fixed range, When when = When::now);
    /// The same for an area, such as a building made of tiles.
    Status approach(BodyId body, const Bounds& target, Fixed range, When when = When::now);

    /// Drops its orders and brakes to a halt, after which nothing steers it.
    Status stop(BodyId body);
    /// Drops its orders, brakes and stands its ground until the next order. Others go round it.
    Status hold(BodyId body);

    [[nodiscard]] Result<OrderStatus> order_status(BodyId body) const;
    [[nodiscard]] Result<int32_t> queued_orders(BodyId body) const;
    /// The next few points of its route, from the one that it heads for now. Returns how many there are: at most 5.
    Result<size_t> waypoints(BodyId body, std::span<Vec2> points);

    /// Bodies start in class 0, and every class starts with all terrains at cost 1.
    Status set_movement_class(BodyId body, int32_t movement_class);
    Status set_terrain_cost(int32_t movement_class, uint8_t terrain, Fixed cost);

    /// A whole route through the world's level, at once and outside the budget. It changes no state.
    Result<Route> find_route(const RouteQuery& query, std::span<Vec2> points = {});

protected:
    Orders() = default;
    ~Orders() = default;
};

}  // namespace fixstep
