// Adding, changing and removing behaviours.

#include "steer/checks.hpp"
#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

Result<Behaviour> prepare(const Engine& engine, int32_t slot, const Behaviour& behaviour, Influence influence,
                          int32_t replaced) {
    const Status status = first_negative({{influence.weight, "weight is {}, and must not be negative"}});
    return status ? prepare_behaviour(engine, slot, behaviour, replaced) : status;
}

/// Runs a change that takes an entry's behaviour away.
template <class Change>
void withdraw(Engine& engine, int32_t index, const Change& change) {
    const BehaviourPool& pool = engine.steering.behaviours;
    const int32_t slot = pool[index].owner;
    const bool went = pool.goes.has(slot);
    const bool turned = pool.turns.has(slot);
    count_member(pool, index, -1);
    change();
    if (went && !pool.goes.has(slot) && engine.clock.gravity == Vec2{}) engine.steering.braking.add(slot);
    if (turned && !pool.turns.has(slot) && !engine.steering.aligning.has(slot)) {
        engine.steering.aim[slot] = engine.bodies.heading[slot];
        engine.steering.settling.add(slot);
    }
}

}  // namespace

Result<BehaviourId> attach_behaviour(Engine& engine, int32_t slot, const Behaviour& behaviour, Influence influence) {
    const Result<Behaviour> prepared = prepare(engine, slot, behaviour, influence, no_entry);
    if (!prepared.ok()) return prepared.status();
    const Result<BehaviourId> id = engine.steering.behaviours.add(slot, *prepared, influence);
    if (!id.ok()) return id;
    engine.extras.use_behaviours();
    engine.steering.give_limits(engine.bodies, slot);
    count_member(engine.steering.behaviours, static_cast<int32_t>(id->slot), 1);
    return id;
}

void end_behaviour(Engine& engine, int32_t index) {
    withdraw(engine, index, [&] { engine.steering.behaviours.remove(index); });
}

Result<BehaviourId> Steering::add_behaviour(BodyId body, const Behaviour& behaviour, Influence influence) {
    engine_of(*this).note<&Steering::add_behaviour>(body, behaviour, influence);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    return slot.ok() ? attach_behaviour(engine, slot, behaviour, influence) : slot.status();
}

Status Steering::change_behaviour(BehaviourId id, const Behaviour& behaviour, Influence influence) {
    engine_of(*this).note<&Steering::change_behaviour>(id, behaviour, influence);
    Engine& engine = engine_of(*this);
    BehaviourPool& pool = engine.steering.behaviours;
    const Result<int32_t> index = pool.find(id);
    if (!index.ok()) return index.status();
    const Result<Behaviour> prepared = prepare(engine, pool[index].owner, behaviour, influence, index);
    if (!prepared.ok()) return prepared.status();
    withdraw(engine, index, [&] { pool.replace(index, *prepared, influence); });
    count_member(pool, index, 1);
    return {};
}

Status Steering::remove_behaviour(BehaviourId id) {
    engine_of(*this).note<&Steering::remove_behaviour>(id);
    Engine& engine = engine_of(*this);
    const Result<int32_t> index = engine.steering.behaviours.find(id);
    if (index.ok()) end_behaviour(engine, index);
    return index.status();
}

Status Steering::clear_behaviours(BodyId body) {
    engine_of(*this).note<&Steering::clear_behaviours>(body);
    Engine& engine = engine_of(*this);
    const Result<int32_t> slot = engine.bodies.find(body);
    if (slot.ok()) engine.steering.behaviours.for_each_of(slot, [&](int32_t index) { end_behaviour(engine, index); });
    return slot.status();
}

Result<Behaviour> Steering::behaviour(BehaviourId id) const {
    const BehaviourPool& pool = engine_of(*this).steering.behaviours;
    const Result<int32_t> index = pool.find(id);
    if (!index.ok()) return index.status();
    Behaviour found;
    pool[index].visit([&](const auto& kind) { found = kind; });
    return found;
}

Result<PointsId> Steering::add_points(std::span<const Vec2> points) {
    engine_of(*this).note<&Steering::add_points>(points);
    return engine_of(*this).steering.points.add(points);
}

Status Steering::remove_points(PointsId id) {
    engine_of(*this).note<&Steering::remove_points>(id);
    return engine_of(*this).steering.points.remove(id);
}

}  // namespace fixstep
