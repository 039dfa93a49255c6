// Angular behaviours and vehicles.

#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

using namespace behaviour;

/// What a body's entries say about its heading.
struct Bearing {
    Blend blend;
    Ease ease;
};

Aim aim_of(const Engine& engine, BehaviourEntry& entry) {
    auto align = entry.as<Align>();
    const TickRate& rate = engine.steering.tick_rate;
    align.heading += rate.turn(align.turn_rate);
    entry.store(align);
    if (!align.target) return {align.heading, align.turn_rate};

    // A target that turns later in this pass is taken to keep its rate.
    const Observed target = observe(engine.bodies, align.target);
    const auto slot = static_cast<int32_t>(align.target.slot);
    const bool has_turned = slot < entry.owner || !engine.steering.turning.has(slot);
    return {align.heading + target.heading + (has_turned ? Angle() : rate.turn(target.turn_rate)),
            align.turn_rate + target.turn_rate};
}

Bearing bearing_of(const Engine& engine, int32_t slot, const Mover& mover) {
    const SteeringState& steering = engine.steering;
    Bearing bearing;
    if (steering.aligning.has(slot)) bearing.blend.add(Aim{Angle::from_raw(static_cast<uint32_t>(steering.aim[slot]))});
    steering.behaviours.for_each_of(slot, [&](int32_t index) {
        BehaviourEntry& entry = steering.behaviours[index];
        std::optional<Aim> aim;
        if (entry.is<Align>()) aim = aim_of(engine, entry);
        if (entry.is<Face>()) aim = face(mover, observe(engine.bodies, entry.as<Face>().target));
        if (entry.is<LookWhereGoing>()) aim = look_where_going(mover);
        const std::optional<Aim> before = bearing.blend.aim();
        bearing.blend.add(aim, entry.weight, entry.priority());
        if (bearing.blend.aim() != before) bearing.ease = entry.is<Align>() ? entry.as<Align>().ease : Ease{};
    });
    return bearing;
}

/// The point that a body is making for, if it has just one.
std::optional<Vec2> destination_of(const Engine& engine, int32_t slot) {
    if (engine.navigation.travelling.has(slot)) return engine.navigation.target[slot];
    const BehaviourPool& pool = engine.steering.behaviours;
    const int32_t first = pool.first_of(slot);
    if (const int32_t index = pool.next_of_kind<Arrive>(first); index != no_entry) {
        return observe(engine.bodies, pool[index].as<Arrive>().target).position;
    }
    if (const int32_t index = pool.next_of_kind<Seek>(first); index != no_entry) {
        return observe(engine.bodies, pool[index].as<Seek>().target).position;
    }
    if (const int32_t index = pool.next_of_kind<FollowPath>(first); index != no_entry) return pool.notes[index];
    return std::nullopt;
}

VehicleState next_motion(const Engine& engine, int32_t slot) {
    const BehaviourPool& pool = engine.steering.behaviours;
    const Mover mover = mover_of(engine, slot);
    const Bearing bearing = bearing_of(engine, slot, mover);
    const std::optional<Aim> aim = bearing.blend.aim();
    if (pool.drives.has(slot) && engine.steering.steered.has(slot)) {
        const Vec2 desired = engine.steering.desired[slot];
        if (const int32_t tank = pool.next_of_kind<Tank>(pool.first_of(slot)); tank != no_entry) {
            return drive_tank(mover, desired, pool[tank].as<Tank>().tolerance, aim);
        }
        const auto car = pool[pool.next_of_kind<Car>(pool.first_of(slot))].as<Car>();
        return drive_car(mover, desired, car.turning_radius, destination_of(engine, slot));
    }
    const Turn turn = aim ? align(mover, *aim, bearing.ease) : stop_turning(mover);
    return {mover.velocity, turn.heading, turn.turn_rate};
}

}  // namespace

void turn_and_drive(Engine& engine) {
    Bodies& bodies = engine.bodies;
    engine.steering.turning.for_each(bodies.end, [&](int32_t slot) {
        if (bodies.has(slot, body_flag::frozen)) return;
        const VehicleState motion = next_motion(engine, slot);
        bodies.velocity.set(slot, motion.velocity);
        bodies.heading[slot] = static_cast<int32_t>(motion.heading.raw());
        bodies.turn_rate[slot] = motion.turn_rate.raw();
    });
}

}  // namespace fixstep
