// Taking an agent through its queue of orders.

#include "world/navigation/agent.hpp"
#include "world/navigation/quarry.hpp"

namespace fixstep {
namespace {

Target lost_target(const Order& order) {
    const auto id = order.id<BodyId>();
    return {.kind = order.kind == OrderKind::body ? TargetKind::body : TargetKind::wall,
            .index = id.slot,
            .generation = id.generation};
}

/// To its right, which is the way that avoidance turns too.
Offset place_farther_round(const RoutedAgent& agent, const Quarry& quarry) {
    const Offset aside = to_offset(direction_of(perpendicular(quarry.centre() - agent.position)));
    const int64_t distance = 6 * agent.traveller().size();
    return quarry.place_facing(agent.position + Offset{aside.x * distance / 65536, aside.y * distance / 65536});
}

bool has_stalled(const RoutedAgent& agent) {
    return agent.engine.progress.ticks_stalled(agent.slot) > std::max<int32_t>(agent.engine.tick_rate.value / 6, 2);
}

/// The place that faces the agent, unless those in range are in its way.
Offset place_for(const RoutedAgent& agent, const Quarry& quarry) {
    const Offset facing = quarry.place_facing(agent.position);
    const bool is_held_up = agent.engine.progress.is_crowded(agent.slot) &&
                            span_of(facing - agent.position) <= 8 * agent.traveller().size() && has_stalled(agent);
    return is_held_up ? place_farther_round(agent, quarry) : facing;
}

void keep_up_with(RoutedAgent& agent, const Quarry& quarry, bool is_routine) {
    if (!agent.itinerary.has_route()) return;
    const bool is_straight = agent.itinerary.count() == 0 && !agent.itinerary.has(Itinerary::is_displaced);
    if (is_straight) {
        // The place mostly moves a little on each tick, and the routine check finds out when it moves out of sight.
        const Offset place = place_for(agent, quarry);
        const auto is_in_sight = [&] {
            const std::optional<Guide> guide = agent.guide();
            return !guide || guide->sees(agent.position, place);
        };
        if (span_of(place - agent.goal()) <= agent.traveller().size() || is_in_sight()) {
            agent.navigation.goal.set(agent.slot, to_vec2(place));
            return agent.head_for_goal();
        }
    }
    if (!is_routine) return;
    // The farther off it is, the less its moves matter.
    const Offset goal = agent.given_goal();
    const int64_t drift = span_of(quarry.place_facing(goal) - goal);
    if (drift > std::max(agent.traveller().size(), span_of(goal - agent.position) / 8) ||
        (is_straight && !quarry.is_in_range(goal))) {
        agent.mark_stale();
    }
}

/// Returns whether the order goes on.
bool run_approach(RoutedAgent& agent, const Order& order, bool is_routine) {
    Engine& engine = agent.engine;
    const Quarry quarry(engine, order, agent.traveller().hull);
    if (!quarry.exists()) {
        engine.events.add(EventType::target_lost, engine.bodies, agent.slot, lost_target(order));
        agent.navigation.orders.remove_first(agent.slot);
        agent.brake();
        return false;
    }
    if (quarry.is_in_range(agent.position)) {
        agent.navigation.orders.meet_first(agent.slot);
        const bool is_near = span_of(agent.goal() - agent.position) <= agent.traveller().size() * 2 / 3;
        const Offset place = is_near ? agent.goal() : quarry.place_facing(agent.position);
        const std::optional<Guide> guide = agent.guide();
        const bool goes_on = !quarry.is_well_in_range(agent.position) && (!guide || guide->sees(agent.position, place));
        agent.go_straight_to(goes_on ? place : agent.position);
        engine.progress.restart(agent.slot);
    } else if (order.kind == OrderKind::body || agent.itinerary.count() == 0) {
        keep_up_with(agent, quarry, is_routine);
    }
    return true;
}

/// Anywhere within range will do, so those who come later can push it inward and round.
void stay_in_range(RoutedAgent& agent, const Order& order) {
    if (agent.goal() == agent.position) return;
    const Quarry quarry(agent.engine, order, agent.traveller().hull);
    if (!quarry.exists()) return agent.navigation.orders.remove_first(agent.slot);
    if (quarry.is_well_in_range(agent.position)) return agent.go_straight_to(agent.position);
    // One that was pushed out of range, and finds its place taken, looks for another.
    Progress& progress = agent.engine.progress;
    if (!(progress.settled.has(agent.slot) || has_stalled(agent)) || quarry.is_in_range(agent.position) ||
        !quarry.is_in_range(agent.goal()))
        return;
    const Offset place = place_farther_round(agent, quarry);
    if (const std::optional<Guide> guide = agent.guide(); !guide || guide->sees(agent.position, place)) {
        agent.go_straight_to(place);
        progress.settled.remove(agent.slot);
        progress.measure_afresh(agent.slot);
    }
}

void run_approaches(RoutedAgent& agent, bool is_routine) {
    const OrderBook& orders = agent.navigation.orders;
    const int32_t slot = agent.slot;
    if (orders.has_running(slot) && !orders.has_unmet(slot)) stay_in_range(agent, orders.first(slot));
    while (agent.is_approaching() && !run_approach(agent, orders.first(slot), is_routine) && orders.owners.has(slot)) {
        start_first_order(agent);
    }
}

std::array<Vec2, 9> places_round_quarry(const RoutedAgent& agent) {
    return Quarry(agent.engine, agent.navigation.orders.first(agent.slot), agent.traveller().hull)
        .places(agent.position);
}

}  // namespace

const ApproachCode approach_code = {run_approaches, places_round_quarry};

void start_first_order(RoutedAgent& agent) {
    OrderBook& orders = agent.navigation.orders;
    const Order order = orders.first(agent.slot);
    if (order.kind == OrderKind::point) {
        orders.remove_first(agent.slot);
        return agent.set_out(to_offset(order.point()));
    }
    // Planning chooses the goal. Until then it is any point that the agent cannot be taken to have arrived at.
    orders.start_first(agent.slot);
    agent.set_out(agent.position + Offset{1, 0});
}

void run_orders(RoutedAgent& agent, bool is_routine) {
    OrderBook& orders = agent.navigation.orders;
    const int32_t slot = agent.slot;
    if (orders.has_queued(slot) && agent.engine.progress.arrived.has(slot)) {
        if (orders.has_running(slot)) orders.remove_first(slot);
        start_first_order(agent);
    }
    if (const ApproachCode* const approaches = agent.engine.extras.approaches) approaches->run(agent, is_routine);
}

}  // namespace fixstep
