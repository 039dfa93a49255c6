// The public calls of `Orders`.

#include "navigate/find_route.hpp"
#include "world/navigation/agent.hpp"

namespace fixstep {
namespace {

Status check_range(Fixed range) {
    if (range >= Fixed{} && range <= largest_extent) return {};
    return Status::with_fixed(Error::out_of_range, "the range is {}, and must be 0 to 2048", range.raw());
}

Status check_class(const Engine& engine, int32_t movement_class) {
    if (!engine.status) return engine.status;
    if (movement_class >= 0 && movement_class < engine.navigation.def.movement_classes) return {};
    return {Error::out_of_range, "there is no movement class {}: they count from 0 to below movement_classes",
            movement_class};
}

template <class SomeId>
Order approach_order(OrderKind kind, SomeId target, Fixed range) {
    return {kind, range, {static_cast<int32_t>(target.slot), static_cast<int32_t>(target.generation)}};
}

Status give(Engine& engine, BodyId body, const Order& order, When when, std::initializer_list<Status> arguments,
            std::span<const Vec2> goals = {}) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    for (const Status& status : arguments) {
        if (!status) return status;
    }
    Navigation& navigation = engine.navigation;
    const bool starts_now = when == When::now || !navigation.travelling.has(slot);
    const bool needs_entry = !starts_now || order.kind != OrderKind::point;
    if (needs_entry) {
        if (const Status status = navigation.orders.check_room(slot, starts_now, goals); !status) return status;
    }

    if (starts_now) navigation.orders.clear(slot);
    if (needs_entry) navigation.orders.add(slot, order, goals);
    RoutedAgent agent(engine, slot);
    if (starts_now) needs_entry ? start_first_order(agent) : agent.set_out(to_offset(order.point()));
    return {};
}

Status brake(Engine& engine, BodyId body, bool stands_ground) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    engine.navigation.orders.clear(slot);
    RoutedAgent(engine, slot).brake();
    engine.navigation.stopping.set(slot, !stands_ground);
    return {};
}

}  // namespace

Status Orders::go_to(BodyId body, Vec2 goal, When when) {
    engine_of(*this).note<&Orders::go_to>(body, goal, when);
    return give(engine_of(*this), body, {.values = {goal.x.raw(), goal.y.raw()}}, when, {check_position(goal)});
}

Status Orders::go_to_nearest(BodyId body, std::span<const Vec2> goals, When when) {
    engine_of(*this).note<&Orders::go_to_nearest>(body, goals, when);
    if (goals.empty() || goals.size() > most_goals) {
        return {Error::out_of_range, "there are {} goals, and must be 1 to 64", static_cast<int64_t>(goals.size())};
    }
    for (const Vec2 goal : goals) {
        if (const Status status = check_position(goal); !status) return status;
    }
    return give(engine_of(*this), body, {OrderKind::nearest}, when, {}, goals);
}

Status Orders::approach(BodyId body, BodyId target, Fixed range, When when) {
    engine_of(*this).note<approach_call<BodyId>>(body, target, range, when);
    engine_of(*this).extras.use_approaches();
    Engine& engine = engine_of(*this);
    const Status itself =
        body == target ? Status(Error::invalid_argument, "body {} cannot approach itself", body.slot) : Status();
    return give(engine, body, approach_order(OrderKind::body, target, range), when,
                {engine.bodies.find(target).status(), itself, check_range(range)});
}

Status Orders::approach(BodyId body, WallId target, Fixed range, When when) {
    engine_of(*this).note<approach_call<WallId>>(body, target, range, when);
    engine_of(*this).extras.use_approaches();
    Engine& engine = engine_of(*this);
    const Status stands = engine.level.data().walls.is_standing(target)
                              ? Status()
                              : Status(Error::stale_id, "the id of wall {} is stale or was never given", target.slot);
    return give(engine, body, approach_order(OrderKind::wall, target, range), when, {stands, check_range(range)});
}

Status Orders::approach(BodyId body, const Bounds& target, Fixed range, When when) {
    engine_of(*this).note<approach_call<const Bounds&>>(body, target, range, when);
    engine_of(*this).extras.use_approaches();
    const auto& [low, high] = target;
    const Status ordered = min(low, high) == low
                               ? Status()
                               : Status(Error::invalid_argument, "the area's low corner lies past its high one");
    return give(engine_of(*this), body,
                {OrderKind::area, range, {low.x.raw(), low.y.raw(), high.x.raw(), high.y.raw()}}, when,
                {check_position(low), check_position(high), ordered, check_range(range)});
}

Status Orders::stop(BodyId body) {
    engine_of(*this).note<&Orders::stop>(body);
    return brake(engine_of(*this), body, false);
}
Status Orders::hold(BodyId body) {
    engine_of(*this).note<&Orders::hold>(body);
    return brake(engine_of(*this), body, true);
}

Result<OrderStatus> Orders::order_status(BodyId body) const {
    const Engine& engine = engine_of(*this);
    const Navigation& navigation = engine.navigation;
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (!navigation.travelling.has(slot)) {
        return navigation.holding.has(slot) && !navigation.stopping.has(slot) ? OrderStatus::holding
                                                                              : OrderStatus::idle;
    }
    const bool is_blocked = navigation.is_blocked(slot);
    if (engine.progress.arrived.has(slot) && !navigation.orders.has_queued(slot)) {
        return is_blocked ? OrderStatus::stopped_short : OrderStatus::arrived;
    }
    if (engine.progress.stuck.has(slot)) return OrderStatus::stuck;
    return is_blocked ? OrderStatus::blocked : OrderStatus::moving;
}

Result<int32_t> Orders::queued_orders(BodyId body) const {
    const Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    return engine.navigation.orders.count(slot) - (engine.navigation.orders.has_running(slot) ? 1 : 0);
}

Result<size_t> Orders::waypoints(BodyId body, std::span<Vec2> points) {
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    const RoutedAgent agent(engine, slot);
    size_t count = 0;
    if (!engine.navigation.travelling.has(slot) || !agent.itinerary.has_route()) return count;
    const auto add = [&](Offset point) {
        if (count < points.size()) points[count] = to_vec2(point);
        ++count;
    };
    add(agent.target());
    const std::optional<Guide> guide = agent.guide();
    if (!guide || agent.itinerary.count() == 0) return count;
    for (int32_t index = 1; index < agent.itinerary.count(); ++index) add(guide->centre(agent.itinerary.bend(index)));
    if (agent.itinerary.has(Itinerary::is_whole)) add(agent.goal());
    return count;
}

Status Orders::set_movement_class(BodyId body, int32_t movement_class) {
    engine_of(*this).note<&Orders::set_movement_class>(body, movement_class);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (const Status status = check_class(engine, movement_class); !status) return status;
    Navigation& navigation = engine.navigation;
    if (!navigation.known.has(slot)) navigation.headers[*slot] = 0;
    if (navigation.itinerary(slot).movement_class() == movement_class) return {};
    navigation.itinerary(slot).set_movement_class(movement_class);
    navigation.known.set(slot, movement_class != 0 || navigation.travelling.has(slot));
    navigation_body_changed(engine, slot);
    return {};
}

Status Orders::set_terrain_cost(int32_t movement_class, uint8_t terrain, Fixed cost) {
    engine_of(*this).note<&Orders::set_terrain_cost>(movement_class, terrain, cost);
    Engine& engine = engine_of(*this);
    if (const Status status = check_class(engine, movement_class); !status) return status;
    if (const Status status = check_cost(cost); !status) return status;
    Navigation& navigation = engine.navigation;
    while (navigation.state.class_count <= movement_class) navigation.classes[navigation.state.class_count++] = {};
    if (navigation.classes[movement_class][terrain] == to_weight(cost)) return {};
    navigation.classes[movement_class].set(terrain, to_weight(cost));
    navigation.travelling.for_each(engine.bodies.end, [&](int32_t slot) {
        if (navigation.itinerary(slot).movement_class() == movement_class) navigation_body_changed(engine, slot);
    });
    return {};
}

Result<Route> Orders::find_route(const RouteQuery& query, std::span<Vec2> points) {
    Engine& engine = engine_of(*this);
    if (!engine.navigation.def.finds_routes)
        return Status(Error::invalid_argument, "this world was made without finds_routes");
    return fixstep::find_route(engine.level, engine.navigation.atlas, query, points);
}

}  // namespace fixstep
