// Orders, routes and the agents' progress. A route's cells are not checked: they index nothing until they have been
// found to lie on the chart.

#include "world/audit/audit.hpp"

namespace fixstep {
namespace {

bool is_sound(const TerrainWeights& stored) {
    TerrainWeights counted;
    for (int terrain = 0; terrain <= UINT8_MAX; ++terrain) {
        const Weight weight = stored[static_cast<uint8_t>(terrain)];
        if (!check_cost(to_cost(weight))) return false;
        counted.set(static_cast<uint8_t>(terrain), weight);
    }
    return counted.special_count == stored.special_count && counted.impassable_count == stored.impassable_count;
}

bool is_sound(const Order& order, int32_t list_count) {
    if (order.kind > OrderKind::area || order.range < Fixed{} || order.range > largest_extent) return false;
    if (order.kind == OrderKind::nearest) return order.values[0] >= 0 && order.values[0] < list_count;
    if (order.kind == OrderKind::point) return check_position(order.point()).ok();
    return order.kind != OrderKind::area || (check_position(order.point(0)) && check_position(order.point(1)) &&
                                             min(order.point(0), order.point(1)) == order.point(0));
}

/// A goal that is yet to be chosen lies just beside its agent, which may be at the limit.
bool is_goal(Offset point) { return span_of(point) <= position_limit.raw() + 1; }

bool has_sound_route(const Navigation& navigation, int32_t slot) {
    const Itinerary itinerary = navigation.itinerary(slot);
    return is_goal(navigation.goal.offset(slot)) && navigation.beyond[slot] >= 0 &&
           itinerary.count() <= itinerary.capacity() &&
           (!itinerary.has(Itinerary::is_displaced) || is_goal(itinerary.given_goal()));
}

}  // namespace

Status OrderBook::audit(int32_t end) {
    const Status status =
        audit_each(used_.lists, "the snapshot is damaged: list of goals {} is wrong", [&](int32_t index) {
            const GoalList& list = lists_[index];
            return list.users >= 0 && list.users <= used_.entries && list.count >= 1 && list.count <= most_goals &&
                   std::ranges::all_of(list.goals, [](Vec2 goal) { return check_position(goal).ok(); });
        });
    if (!status) return status;

    // Each entry is in just one chain: the free list, or an agent's queue.
    constexpr uint32_t is_seen = uint32_t{1} << 29;
    int32_t seen = 0;
    const auto follow = [&](int32_t first, const auto& is_right) {
        for (int32_t entry = first; entry != none; entry = next_of(entry), ++seen) {
            if (entry < 0 || entry >= used_.entries || (entries_[entry].header & is_seen) != 0 || !is_right(entry))
                return false;
            entries_[entry].header |= is_seen;
        }
        return true;
    };
    const Status queues =
        audit_each(end, "the snapshot is damaged: the orders of body {} are wrong", [&](int32_t slot) {
            if (!owners.has(slot)) return true;
            return firsts_[slot] != none && follow(firsts_[slot], [&](int32_t entry) {
                       const Order order = order_at(entry);
                       const bool may_run = entry == firsts_[slot] && order.kind != OrderKind::point;
                       return is_sound(order, used_.lists) && (may_run || (entries_[entry].header & is_running) == 0);
                   });
        });
    if (!queues) return queues;
    if (!follow(used_.first_free, [](int32_t /*entry*/) { return true; }) || seen != used_.entries)
        return damage("the snapshot is damaged: its list of free orders is wrong");
    for (Entry& entry : std::span(entries_, static_cast<size_t>(used_.entries))) entry.header &= ~is_seen;
    return {};
}

Status SharedFields::audit() const {
    return audit_each(count_, "the snapshot is damaged: the account of flow field {} is wrong", [&](int32_t index) {
        const Account& account = accounts_[index];
        return account.spent >= 0 && account.built >= 0 && account.searches >= 0 && account.searches < INT32_MAX;
    });
}

Status audit_navigation(Engine& engine) {
    Navigation& navigation = engine.navigation;
    const Progress& progress = engine.progress;
    const RoutingState& state = navigation.state;
    const int32_t end = engine.bodies.end;
    if (!are_within({navigation.known, progress.arrived, progress.settled, progress.stuck, progress.reported},
                    engine.bodies.alive, end) ||
        !are_within({navigation.travelling, navigation.holding, progress.mingling, progress.displaced},
                    engine.steering.limited, end) ||
        !are_within({navigation.travelling}, navigation.known, end) ||
        !are_within({navigation.urgent, navigation.due, navigation.orders.owners, navigation.turns.waiting,
                     navigation.turns.reminded},
                    navigation.travelling, end) ||
        !are_within({navigation.stopping}, navigation.holding, end)) {
        return damage("the snapshot is damaged: its lists of agents disagree");
    }
    if (state.debt < 0 || std::min(state.next_urgent, state.next_due) < 0 ||
        std::max(state.next_urgent, state.next_due) > end) {
        return damage("the snapshot is damaged: its queue of routes is wrong");
    }

    Status status = audit_each(end, "the snapshot is damaged: the route of body {} is wrong", [&](int32_t slot) {
        return !navigation.travelling.has(slot) ||
               (has_sound_route(navigation, slot) && !progress.displaced.has(slot) && !navigation.holding.has(slot));
    });
    if (status) {
        status = audit_each(state.class_count, "the snapshot is damaged: the costs of movement class {} are wrong",
                            [&](int32_t index) { return is_sound(navigation.classes[index]); });
    }
    if (status) {
        // A turn's points may be anywhere, since each stands for the nearest cell of the chart.
        status = audit_each(navigation.turns.count, "the snapshot is damaged: turn {} at a narrow way is wrong",
                            [&](int32_t index) {
                                const int32_t leader = navigation.turns.list[index].leader;
                                return leader >= 0 && leader < engine.bodies.capacity;
                            });
    }
    if (status) status = navigation.orders.audit(end);
    return status ? navigation.fields.audit() : status;
}

}  // namespace fixstep
