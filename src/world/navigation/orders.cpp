// The public calls of `Orders`.

#include "world/frequent/orders.hpp"
#include "navigate/find_route.hpp"

namespace fixstep {
namespace {

Status check_range(Fixed range) {
    if (range >= Fixed{} && range <= largest_extent) return {};
    return Status::with_fixed(Error::out_of_range, "the range is {}, and must be 0 to 2048", range.raw());
}

template <class SomeId>
Order approach_order(OrderKind kind, SomeId target, Fixed range) {
    return {kind, range, {static_cast<int32_t>(target.slot), static_cast<int32_t>(target.generation)}};
}

}  // namespace

Status Orders::go_to(BodyId body, Vec2 goal, When when) { return frequent::go_to(engine_of(*this), body, goal, when); }

Status Orders::go_to_nearest(BodyId body, std::span<const Vec2> goals, When when) {
    engine_of(*this).note<&Orders::go_to_nearest>(body, goals, when);
    if (goals.empty() || goals.size() > most_goals) {
        return {Error::out_of_range, "there are {} goals, and must be 1 to 64", static_cast<int64_t>(goals.size())};
    }
    for (const Vec2 goal : goals) {
        if (const Status status = check_position(goal); !status) return status;
    }
    return frequent::give(engine_of(*this), body, {OrderKind::nearest}, when, {}, goals);
}

Status Orders::approach(BodyId body, BodyId target, Fixed range, When when) {
    engine_of(*this).note<approach_call<BodyId>>(body, target, range, when);
    engine_of(*this).extras.use_approaches();
    Engine& engine = engine_of(*this);
    const Status itself =
        body == target ? Status(Error::invalid_argument, "body {} cannot approach itself", body.slot) : Status();
    return frequent::give(engine, body, approach_order(OrderKind::body, target, range), when,
                          {engine.bodies.find(target).status(), itself, check_range(range)});
}

Status Orders::approach(BodyId body, WallId target, Fixed range, When when) {
    engine_of(*this).note<approach_call<WallId>>(body, target, range, when);
    engine_of(*this).extras.use_approaches();
    Engine& engine = engine_of(*this);
    const Status stands = engine.level.data().walls.is_standing(target)
                              ? Status()
                              : Status(Error::stale_id, "the id of wall {} is stale or was never given", target.slot);
    return frequent::give(engine, body, approach_order(OrderKind::wall, target, range), when,
                          {stands, check_range(range)});
}

Status Orders::approach(BodyId body, const Bounds& target, Fixed range, When when) {
    engine_of(*this).note<approach_call<const Bounds&>>(body, target, range, when);
    engine_of(*this).extras.use_approaches();
    const auto& [low, high] = target;
    const Status ordered = min(low, high) == low
                               ? Status()
                               : Status(Error::invalid_argument, "the area's low corner lies past its high one");
    return frequent::give(engine_of(*this), body,
                          {OrderKind::area, range, {low.x.raw(), low.y.raw(), high.x.raw(), high.y.raw()}}, when,
                          {check_position(low), check_position(high), ordered, check_range(range)});
}

Status Orders::stop(BodyId body) { return frequent::stop(engine_of(*this), body); }
Status Orders::hold(BodyId body) { return frequent::hold(engine_of(*this), body); }

Result<OrderStatus> Orders::order_status(BodyId body) const { return frequent::order_status(engine_of(*this), body); }

Result<int32_t> Orders::queued_orders(BodyId body) const { return frequent::queued_orders(engine_of(*this), body); }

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
    return frequent::set_movement_class(engine_of(*this), body, movement_class);
}

Status Orders::set_terrain_cost(int32_t movement_class, uint8_t terrain, Fixed cost) {
    engine_of(*this).note<&Orders::set_terrain_cost>(movement_class, terrain, cost);
    Engine& engine = engine_of(*this);
    if (const Status status = frequent::check_class(engine, movement_class); !status) return status;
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
