// The navigate pass.

#include "world/navigation/agent.hpp"

namespace fixstep {
namespace {

/// Whether edits in an area could block the agent's route or open a better one.
bool may_bear_on(const RoutedAgent& agent, const Area& edited) {
    if (agent.itinerary.has(Itinerary::is_displaced)) return true;
    if (agent.engine.progress.arrived.has(agent.slot)) return false;
    if (agent.traveller().terrain.special_count != 0) return true;
    const Area area = edited.grown(agent.traveller().hull.extent());
    const auto distance = [&](Offset point) { return length_of(lower(upper(point, area.low), area.high) - point); };
    // The length left is an estimate, and low where the way to the landmark winds.
    const int64_t left = length_of(agent.target() - agent.position) + agent.navigation.beyond[agent.slot];
    return distance(agent.position) + distance(agent.goal()) <=
           (agent.itinerary.has(Itinerary::has_landmark) ? 2 : 1) * left + 2;
}

void answer_edits(Engine& engine) {
    Navigation& navigation = engine.navigation;
    RoutingState& state = navigation.state;
    // Cells are counted from the level's corner, so new bounds make every stored one meaningless.
    const Bounds bounds = navigation.level_bounds(engine.level.data());
    navigation.travelling.for_each(engine.bodies.end, [&](int32_t slot) {
        RoutedAgent agent(engine, slot);
        if (!agent.itinerary.has_route()) return;
        if (bounds != state.level_bounds && agent.itinerary.count() > 0) {
            agent.drop_route();
        } else if (may_bear_on(agent, to_area(state.edited))) {
            agent.mark_stale();
        }
    });
    state.level_bounds = bounds;
    state.has_edits = 0;
    state.edited = {};
}

void plan_routes(Engine& engine) {
    Navigation& navigation = engine.navigation;
    RoutingState& state = navigation.state;
    const int32_t end = engine.bodies.end;
    if (state.debt == 0 && !navigation.urgent.any(end) && !navigation.due.any(end)) return;
    const int64_t budget = navigation.def.work_per_tick + int64_t{navigation.def.work_per_body} * engine.bodies.count;
    int64_t left = budget - state.debt;
    // Building a field leaves a quarter of the budget to searches.
    int64_t field_work = left - left / 4;

    const auto serve = [&](const SlotSet& queue, int32_t& next) {
        const auto serve_range = [&](int32_t from, int32_t to) {
            for (int32_t slot = queue.find(true, from, to); slot < to && left > 0; slot = queue.find(true, next, to)) {
                RoutedAgent agent(engine, slot);
                const int64_t allowed = field_work = std::min(field_work, left);
                left -= plan_route(agent, field_work);
                left -= allowed - field_work;
                next = slot + 1;
            }
        };
        const int32_t start = next;
        serve_range(start, end);
        serve_range(0, start);
    };
    serve(navigation.urgent, state.next_urgent);
    serve(navigation.due, state.next_due);
    state.debt = saturated(std::max<int64_t>(-left, 0));

    navigation.urgent.for_each(end, [&](int32_t slot) {
        if (!navigation.itinerary(slot).has_route()) navigation.target.set(slot, engine.bodies.position[slot]);
    });
}

void set_run_on(Navigation& navigation, int32_t end, bool has_routes) {
    navigation.run_on = has_routes ? navigation.cautious_beyond : navigation.beyond;
    for (int32_t slot = 0; has_routes && slot < end; ++slot)
        navigation.cautious_beyond[slot] = navigation.beyond[slot] >> navigation.itinerary(slot).caution();
}

}  // namespace

void navigate(Engine& engine) {
    Navigation& navigation = engine.navigation;
    const int32_t end = engine.bodies.end;
    const Rota rota(engine);
    if (navigation.state.has_edits != 0) answer_edits(engine);
    navigation.orders.owners.for_each(end, [&](int32_t slot) {
        RoutedAgent agent(engine, slot);
        run_orders(agent, rota.is_due(slot));
    });
    navigation.stopping.for_each(end, [&](int32_t slot) {
        if (engine.bodies.velocity[slot] == Vec2{}) navigation.halt(slot);
    });
    const bool has_routes = navigation.atlas.is_active() && !engine.level.data().empty();
    if (has_routes) navigation.routing->follow_routes(engine, rota);
    plan_routes(engine);
    navigation.fields.age(engine.tick_rate.value);
    if (navigation.routing != nullptr) navigation.routing->take_turns(engine, rota);
    set_run_on(navigation, end, has_routes && navigation.travelling.any(end));
}

}  // namespace fixstep
