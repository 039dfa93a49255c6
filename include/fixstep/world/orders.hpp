#pragma once

#include <cstdint>

#include <fixstep/base/status.hpp>
#include <fixstep/collide/hit.hpp>

namespace fixstep {

/// Capacities and budgets of navigation.
struct NavigationDef {};

enum class OrderStatus : uint8_t {
    idle,     ///< It has no order.
    moving,   ///< On its way.
    arrived,  ///< Within its radius of the goal, or at rest in a pack round it.
    stuck,    ///< It has made no headway for some seconds, and keeps trying.
};

/// The part of `World` that sends agents to places.
class Orders {
public:
    /// Finds the way, avoids others, arrives, and faces the way it goes.
    Status go_to(BodyId body, Vec2 goal);

    [[nodiscard]] Result<OrderStatus> order_status(BodyId body) const;

protected:
    Orders() = default;
    ~Orders() = default;
};

}  // namespace fixstep
