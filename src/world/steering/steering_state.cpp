#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

SteeringLimits limits_of(const BodyDef& def) {
    const Fixed speed = def.max_speed.value_or(def.shape.extent().x * 4);
    // Just short of unlimited, which a body has only by asking.
    const Fixed acceleration = def.max_acceleration.value_or(min(speed * 4, Fixed::max() - Fixed::epsilon()));
    return {speed, acceleration, def.max_turn_rate, def.max_turn_acceleration};
}

}  // namespace

Status SteeringState::check(const SteeringDef& def) {
    for (const auto& [count, cause] :
         {std::pair{def.max_behaviours, "max_behaviours is {}, and must be 0 to 4194304"},
          std::pair{def.max_point_lists, "max_point_lists is {}, and must be 0 to 4194304"},
          std::pair{def.max_points, "max_points is {}, and must be 0 to 4194304"}}) {
        if (count && (*count < 0 || *count > 4 * most_bodies)) return {Error::out_of_range, cause, *count};
    }
    return {};
}

Status SteeringState::check(const BodyDef& def) { return validate(limits_of(def)); }

void SteeringState::allocate(Arena& arena, const WorldDef& def) {
    tick_rate = def.tick_rate;
    for (SlotSet* set : {&limited, &aligning, &settling, &braking, &steered, &avoiding, &arriving, &turning})
        set->allocate(arena, def.max_bodies);
    for (int32_t** column : {&max_speed, &max_acceleration, &max_turn_rate, &max_turn_acceleration, &aim}) {
        *column = arena.column(def.max_bodies);
    }
    desired.allocate(arena, def.max_bodies);

    const SteeringDef room = with_defaults(def.steering, def.max_bodies);
    behaviours.allocate(arena, def.max_bodies, *room.max_behaviours);
    points.allocate(arena, *room.max_point_lists, *room.max_points);
    const int32_t max_members = std::min({most_formation_members, def.max_bodies, *room.max_behaviours});
    members = arena.take<Vec2>(max_members);
    slots = arena.take<Vec2>(max_members);
}

void SteeringState::walk(StateWalker& walker, const Bodies& bodies) {
    walker.set("limited", limited, bodies.end, bodies.capacity);
    walker.set("aligning", aligning, bodies.end, bodies.capacity);
    walker.set("settling", settling, bodies.end, bodies.capacity);
    walker.set("braking", braking, bodies.end, bodies.capacity);
    walker.rows("max_speed", max_speed, limited, bodies.end);
    walker.rows("max_acceleration", max_acceleration, limited, bodies.end);
    walker.rows("max_turn_rate", max_turn_rate, limited, bodies.end);
    walker.rows("max_turn_acceleration", max_turn_acceleration, limited, bodies.end);
    walker.rows("aim", aim, limited, bodies.end);
    behaviours.walk(walker, bodies.end, bodies.capacity);
    points.walk(walker);
}

void SteeringState::add(const Bodies& bodies, int32_t slot, const BodyDef& def) {
    if (def.max_speed || def.max_acceleration || limits_of(def) != limits(bodies, slot)) {
        set_limits(slot, limits_of(def));
    }
}

SteeringLimits SteeringState::default_limits(const Bodies& bodies, int32_t slot) {
    return limits_of({.shape = bodies.shape(slot)});
}

void SteeringState::forget(int32_t slot) {
    for (SlotSet* set : {&limited, &aligning, &settling, &braking}) set->remove(slot);
    behaviours.for_each_of(slot, [&](int32_t index) {
        count_member(behaviours, index, -1);
        behaviours.remove(index);
    });
}

}  // namespace fixstep
