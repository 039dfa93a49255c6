#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "navigate/guide.hpp"
#include "world/engine.hpp"
#include "world/navigation/rota.hpp"

namespace fixstep {

/// One agent, as navigation sees it during a call or a pass.
class RoutedAgent {
public:
    RoutedAgent(Engine& owner, int32_t body_slot)
        : engine(owner),
          navigation(owner.navigation),
          slot(body_slot),
          position(owner.bodies.position.offset(body_slot)),
          itinerary(owner.navigation.itinerary(body_slot)) {}

    Engine& engine;
    Navigation& navigation;
    const int32_t slot;
    const Offset position;
    Itinerary itinerary;

    [[nodiscard]] Offset goal() const { return navigation.goal.offset(slot); }
    [[nodiscard]] Offset target() const { return navigation.target.offset(slot); }
    [[nodiscard]] Offset given_goal() const {
        return itinerary.has(Itinerary::is_displaced) ? itinerary.given_goal() : goal();
    }
    [[nodiscard]] bool is_approaching() const {
        return navigation.orders.has_unmet(slot) && navigation.orders.first(slot).is_approach();
    }

    [[nodiscard]] Traveller traveller() const;
    /// None if nothing in the level bears on it. It is good until the next one is made.
    [[nodiscard]] std::optional<Guide> guide() const { return guide(itinerary.has(Itinerary::keeps_wide)); }
    /// With `is_wide`, on the chart of a body twice its size.
    [[nodiscard]] std::optional<Guide> guide(bool is_wide) const;

    /// Starts a journey. It waits where it is until it has a route.
    void set_out(Offset new_goal);
    /// Waits for a new route to the same goal.
    void drop_route();
    /// Ends its journey. It is idle once it has come to rest.
    void brake();
    /// Drops its route and heads straight for a goal.
    void go_straight_to(Offset new_goal);
    /// Heads for `goal()`, with no more bends.
    void head_for_goal();
    /// It gets there no faster than it could stop from within `run_on`.
    void head_for(Offset point, int64_t beyond, int64_t run_on = INT32_MAX);
    /// Asks for a whole new route, and follows the old one meanwhile.
    void mark_stale();
    /// Leaves its route for a place in sight, to let others by.
    void wait_at(Offset place);
    void stop_waiting();
};

/// Checks that the agent still sees its target, and moves on to the next bend as soon as it sees that.
void follow_route(RoutedAgent& agent, const Guide& guide, bool is_routine);
/// Sets its target from an itinerary that has just been written.
void take_up_route(RoutedAgent& agent, const Guide& guide);

/// Gives the agent a route, or more of it. Returns the work done, besides what it took from `field_work`.
int64_t plan_route(RoutedAgent& agent, int64_t& field_work);
/// The part of that which needs a chart.
int64_t search_for_route(RoutedAgent& agent, std::span<const Vec2> goals, Offset nearest, int64_t& field_work);

/// Begins a turn for it, if it is held up in a narrow way by an agent that could stand aside.
void ask_for_turn(RoutedAgent& agent, const Rota& rota);
/// Has agents wait for the turns that are under way, and go on after those that are over.
void take_turns(Engine& engine, const Rota& rota);

/// Starts the first order in its queue, which is not running.
void start_first_order(RoutedAgent& agent);
/// Ends an order that is done or has lost its target, starts the next, and keeps up with a target that moves.
void run_orders(RoutedAgent& agent, bool is_routine);

// A tick reaches charts and approaches through these two alone, so that a program which has none links none.

struct RoutingCode {
    /// Runs on a copy to measure, and then on the real one, with the level's arena.
    void (*allocate_for_level)(Navigation& navigation, Arena& arena, const LevelDef& level_def);
    void (*level_loaded)(Engine& engine);
    void (*level_changed)(Engine& engine, const Area& area);
    void (*follow_routes)(Engine& engine, const Rota& rota);
    decltype(&search_for_route) search;
    void (*take_turns)(Engine& engine, const Rota& rota);
};

struct ApproachCode {
    void (*run)(RoutedAgent& agent, bool is_routine);
    /// Where it might stand to be in range.
    std::array<Vec2, 9> (*places)(const RoutedAgent& agent);
};
extern const ApproachCode approach_code;

}  // namespace fixstep
