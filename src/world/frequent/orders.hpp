#pragma once

#include "world/navigation/agent.hpp"

namespace fixstep::frequent {

inline Status check_class(const Engine& engine, int32_t movement_class) {
    if (!engine.status) return engine.status;
    if (movement_class >= 0 && movement_class < engine.navigation.def.movement_classes) return {};
    return {Error::out_of_range, "there is no movement class {}: they count from 0 to below movement_classes",
            movement_class};
}

inline Status give(Engine& engine, BodyId body, const Order& order, When when, std::initializer_list<Status> arguments,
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

inline Status brake(Engine& engine, BodyId body, bool stands_ground) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    engine.navigation.orders.clear(slot);
    RoutedAgent(engine, slot).brake();
    engine.navigation.stopping.set(slot, !stands_ground);
    return {};
}

inline Status go_to(Engine& engine, BodyId body, Vec2 goal, When when) {
    engine.note<&Orders::go_to>(body, goal, when);
    return give(engine, body, {.values = {goal.x.raw(), goal.y.raw()}}, when, {check_position(goal)});
}

inline Status stop(Engine& engine, BodyId body) {
    engine.note<&Orders::stop>(body);
    return brake(engine, body, false);
}

inline Status hold(Engine& engine, BodyId body) {
    engine.note<&Orders::hold>(body);
    return brake(engine, body, true);
}

inline Result<OrderStatus> order_status(const Engine& engine, BodyId body) {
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

inline Result<int32_t> queued_orders(const Engine& engine, BodyId body) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    return engine.navigation.orders.count(slot) - (engine.navigation.orders.has_running(slot) ? 1 : 0);
}

inline Status set_movement_class(Engine& engine, BodyId body, int32_t movement_class) {
    engine.note<&Orders::set_movement_class>(body, movement_class);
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

}  // namespace fixstep::frequent
