#include "world/engine.hpp"

namespace fixstep {

Status Navigation::check(const NavigationDef& /*def*/) { return {}; }

void Navigation::allocate(Arena& arena, const WorldDef& def) {
    travelling.allocate(arena, def.max_bodies);
    holding.allocate(arena, def.max_bodies);
    goal.allocate(arena, def.max_bodies);
    target.allocate(arena, def.max_bodies);
    beyond = arena.column(def.max_bodies);
}

void Navigation::allocate_for_level(Arena& /*arena*/, const LevelDef& /*def*/) {}

void Navigation::walk(StateWalker& walker, const Bodies& bodies) {
    walker.set("travelling", travelling, bodies.end, bodies.capacity);
    walker.set("holding", holding, bodies.end, bodies.capacity);
    walker.rows("goal.x", goal.x, travelling, bodies.end);
    walker.rows("goal.y", goal.y, travelling, bodies.end);
    walker.rows("target.x", target.x, travelling, bodies.end);
    walker.rows("target.y", target.y, travelling, bodies.end);
    walker.rows("beyond", beyond, travelling, bodies.end);
}

void Navigation::forget(int32_t slot) {
    travelling.remove(slot);
    holding.remove(slot);
}

void navigation_level_loaded(Engine& /*engine*/) {}
void navigation_level_edited(Engine& /*engine*/, const Area& /*area*/) {}
void navigation_level_restored(Engine& /*engine*/, const Area& /*area*/) {}
void navigation_body_changed(Engine& /*engine*/, int32_t /*slot*/) {}
void navigate(Engine& /*engine*/) {}

Status Orders::go_to(BodyId body, Vec2 goal) {
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (const Status status = check_position(goal); !status) return status;
    Navigation& navigation = engine.navigation;
    navigation.travelling.add(slot);
    navigation.goal.set(slot, goal);
    navigation.target.set(slot, goal);
    navigation.beyond[*slot] = 0;
    engine.progress.restart(slot);
    engine.steering.give_limits(engine.bodies, slot);
    return {};
}

Result<OrderStatus> Orders::order_status(BodyId body) const {
    const Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (!engine.navigation.travelling.has(slot)) return OrderStatus::idle;
    if (engine.progress.arrived.has(slot)) return OrderStatus::arrived;
    return engine.progress.stuck.has(slot) ? OrderStatus::stuck : OrderStatus::moving;
}

}  // namespace fixstep
