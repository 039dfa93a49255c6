#include "world/navigation/agent.hpp"

#include <bit>

namespace fixstep {
namespace {

constexpr TerrainWeights plain_terrain;

}  // namespace

Traveller RoutedAgent::traveller() const {
    const int32_t movement_class = itinerary.movement_class();
    return {engine.bodies.hull(slot), engine.bodies.collides_with(slot),
            movement_class < navigation.state.class_count ? navigation.classes[movement_class] : plain_terrain};
}

std::optional<Guide> RoutedAgent::guide(bool is_wide) const {
    const Traveller own = traveller();
    const Hull hull = is_wide ? own.hull + own.hull : own.hull;
    Chart* const chart = navigation.atlas.chart_for(engine.level.data(), {hull, own.layers, own.terrain});
    if (chart == nullptr) return {};
    return std::optional<Guide>(std::in_place, engine.level, own, *chart);
}

void RoutedAgent::set_out(Offset new_goal) {
    navigation.halt(slot);
    navigation.travelling.add(slot);
    navigation.known.add(slot);
    engine.steering.give_limits(engine.bodies, slot);
    engine.progress.restart(slot);
    navigation.goal.set(slot, to_vec2(new_goal));
    drop_route();
    const bool has_choice = navigation.orders.has_running(slot);
    if (!has_choice && (!navigation.atlas.is_active() || engine.level.data().empty())) go_straight_to(new_goal);
}

void RoutedAgent::drop_route() {
    itinerary.clear_bends();
    itinerary.set(Itinerary::is_whole | Itinerary::has_landmark | Itinerary::keeps_wide, false);
    navigation.urgent.add(slot);
    navigation.target.set(slot, to_vec2(position));
    navigation.beyond[slot] = 0;
}

void RoutedAgent::brake() {
    navigation.halt(slot);
    navigation.holding.add(slot);
    navigation.stopping.add(slot);
    engine.steering.give_limits(engine.bodies, slot);
    engine.progress.restart(slot);
}

void RoutedAgent::go_straight_to(Offset new_goal) {
    itinerary.clear();
    navigation.urgent.remove(slot);
    navigation.due.remove(slot);
    navigation.goal.set(slot, to_vec2(new_goal));
    head_for_goal();
}

void RoutedAgent::head_for_goal() {
    itinerary.clear_bends();
    itinerary.set(Itinerary::is_whole, true);
    // An approach arrives by its range, and not by nearness to this point, so it never says that nothing lies beyond.
    head_for(goal(), is_approaching() && !itinerary.has(Itinerary::is_blocked) ? Navigation::until_in_range : 0);
}

void RoutedAgent::head_for(Offset point, int64_t beyond, int64_t run_on) {
    if (navigation.turns.waiting.has(slot)) return;
    // Headway is measured against the least distance left so far, which a longer route makes void.
    const int64_t before = length_of(target() - position) + navigation.beyond[slot];
    if (length_of(point - position) + beyond > before + 8 * traveller().size()) engine.progress.measure_afresh(slot);
    if (engine.progress.settled.has(slot)) engine.progress.changed.add(slot);
    navigation.target.set(slot, to_vec2(point));
    navigation.beyond[slot] = saturated(beyond);
    const auto times = static_cast<uint32_t>(navigation.beyond[slot] / (run_on + 1));
    itinerary.set_caution(static_cast<int32_t>(std::bit_width(times)));
}

void RoutedAgent::mark_stale() {
    itinerary.set(Itinerary::is_stale, true);
    navigation.due.add(slot);
}

void RoutedAgent::wait_at(Offset place) {
    navigation.turns.waiting.add(slot);
    navigation.turns.reminded.add(slot);
    navigation.target.set(slot, to_vec2(place));
    navigation.beyond[slot] = 0;
    engine.progress.settled.remove(slot);
}

void RoutedAgent::stop_waiting() {
    navigation.turns.waiting.remove(slot);
    itinerary.set(Itinerary::is_lost, true);
    navigation.urgent.add(slot);
    engine.progress.measure_afresh(slot);
}

}  // namespace fixstep
