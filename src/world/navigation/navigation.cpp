// Navigation's memory and state, and what changes to the level or a body do to them.

#include "world/engine.hpp"
#include "world/navigation/agent.hpp"

namespace fixstep {
namespace {

Status check_range(std::optional<int32_t> value, int32_t least, int32_t most, const char* complaint) {
    if (!value || (*value >= least && *value <= most)) return {};
    return {Error::out_of_range, complaint, *value};
}

}  // namespace

Status Navigation::check(const NavigationDef& def) {
    for (const Status& status :
         {Atlas::check(def.router),
          check_range(def.max_fields, 0, SharedFields::most_fields, "max_fields is {}, and must be 0 to 16"),
          check_range(def.work_per_tick, 1, INT32_MAX, "work_per_tick is {}, and must be at least 1"),
          check_range(def.work_per_body, 0, INT32_MAX, "work_per_body is {}, and must not be negative"),
          check_range(def.movement_classes, 1, most_movement_classes, "movement_classes is {}, and must be 1 to 16"),
          check_range(def.max_orders, 0, 1 << 23, "max_orders is {}, and must be 0 to 8388608"),
          check_range(def.max_goal_lists, 0, 1024, "max_goal_lists is {}, and must be 0 to 1024")}) {
        if (!status) return status;
    }
    return {};
}

void Navigation::allocate(Arena& arena, const WorldDef& world_def) {
    const int32_t bodies = world_def.max_bodies;
    def = world_def.navigation;
    for (SlotSet* set : {&travelling, &holding, &known, &urgent, &due, &stopping}) set->allocate(arena, bodies);
    goal.allocate(arena, bodies);
    target.allocate(arena, bodies);
    beyond = arena.column(bodies);
    cautious_beyond = arena.column(bodies);
    headers = arena.take<uint32_t>(bodies);
    words = arena.take<Itinerary::Words>(bodies);
    orders.allocate(arena, bodies, def.max_orders.value_or(bodies / 2 + 64),
                    def.max_goal_lists.value_or(std::clamp<int32_t>(bodies / 128, 2, 16)));
    turns.allocate(arena, bodies);
    classes = arena.take<TerrainWeights>(def.movement_classes);
    // These change results, so a snapshot must not pass between worlds that differ in them.
    arena.note(def.finds_routes ? def.router.max_cells.value_or(1) : 0);
    arena.note(def.max_fields.value_or(-1));
    arena.note(def.work_per_tick);
    arena.note(def.work_per_body);
}

void Navigation::walk(StateWalker& walker, const Bodies& bodies) {
    const int32_t end = bodies.end;
    walker.set("travelling", travelling, end, bodies.capacity);
    walker.set("holding", holding, end, bodies.capacity);
    walker.set("known to navigation", known, end, bodies.capacity);
    walker.set("route urgent", urgent, end, bodies.capacity);
    walker.set("route due", due, end, bodies.capacity);
    walker.set("stopping", stopping, end, bodies.capacity);
    walker.rows("goal.x", goal.x, travelling, end);
    walker.rows("goal.y", goal.y, travelling, end);
    walker.rows("target.x", target.x, travelling, end);
    walker.rows("target.y", target.y, travelling, end);
    walker.rows("beyond", beyond, travelling, end);
    walker.rows("route header", headers, known, end);
    walker.rows("route", words, travelling, end);
    orders.walk(walker, end, bodies.capacity);
    turns.walk(walker, end, bodies.capacity);
    walker.value("routing debt", state.debt);
    walker.value("next urgent route", state.next_urgent);
    walker.value("next due route", state.next_due);
    walker.value("has level edits", state.has_edits);
    walker.value("edited area", state.edited);
    walker.value("level bounds", state.level_bounds);
    walker.count("movement class count", state.class_count, def.movement_classes);
    walker.rows("terrain costs", classes, state.class_count);
    fields.walk(walker);
}

Bounds Navigation::level_bounds(const LevelData& level) {
    return to_bounds(routing != nullptr ? atlas.survey(level).bounds : LevelSurvey::of(level).bounds);
}

void Navigation::halt(int32_t slot) {
    for (SlotSet* set : {&travelling, &holding, &urgent, &due, &stopping, &turns.waiting, &turns.reminded})
        set->remove(slot);
    if (!known.has(slot)) headers[slot] = 0;
    itinerary(slot).clear();
    known.set(slot, headers[slot] != 0);
}

void Navigation::forget(int32_t slot) {
    orders.clear(slot);
    known.remove(slot);
    halt(slot);
}

void navigation_level_loaded(Engine& engine) {
    Navigation& navigation = engine.navigation;
    if (navigation.routing != nullptr) navigation.routing->level_loaded(engine);
    navigation.state.has_edits = 0;
    navigation.state.edited = {};
    navigation.state.level_bounds = navigation.level_bounds(engine.level.data());
    navigation.travelling.for_each(engine.bodies.end, [&](int32_t slot) { navigation_body_changed(engine, slot); });
}

void navigation_level_edited(Engine& engine, const Area& area) {
    navigation_level_restored(engine, area);
    RoutingState& state = engine.navigation.state;
    state.edited = to_bounds(state.has_edits != 0 ? area.joined(to_area(state.edited)) : area);
    state.has_edits = 1;
}

void navigation_level_restored(Engine& engine, const Area& area) {
    if (engine.navigation.routing != nullptr) engine.navigation.routing->level_changed(engine, area);
}

void navigation_body_changed(Engine& engine, int32_t slot) {
    if (!engine.navigation.travelling.has(slot)) return;
    RoutedAgent(engine, slot).drop_route();
    engine.progress.restart(slot);
}

}  // namespace fixstep
