// A formation is its leader's `LeadFormation` entry, whose memo is the number of members.

#include <fixstep/math/vec2_geometry.hpp>

#include "world/steering/senses.hpp"
#include "world/steering/stages.hpp"

namespace fixstep {
namespace {

using behaviour::JoinFormation;
using behaviour::LeadFormation;

/// A member's memo.
enum Sight : int32_t { out_of_sight, in_sight, on_trail };

int32_t capacity_of(const Engine& engine, const BehaviourEntry& formation) {
    const PointsId slots = formation.as<LeadFormation>().slots;
    const size_t most = most_formation_members;
    return static_cast<int32_t>(slots ? std::min(engine.steering.points[slots].size(), most) : most);
}

template <class Kind, class Visitor>
void for_each_entry(const Engine& engine, const Visitor& visit) {
    const BehaviourPool& pool = engine.steering.behaviours;
    pool.watches.for_each(engine.bodies.end, [&](int32_t slot) {
        if (const int32_t index = pool.next_of_kind<Kind>(pool.first_of(slot)); index != no_entry) visit(index);
    });
}

/// During the muster, the y of the notes chains each formation to its members.
template <class Visitor>
void for_each_member(const BehaviourPool& pool, int32_t formation, const Visitor& visit) {
    for (int32_t index = pool.notes[formation].y.raw(); index != no_entry; index = pool.notes[index].y.raw()) {
        visit(pool[index]);
    }
}

/// Unless it starts `afresh`, it only improves on the slots that the members have.
void deal_slots(Engine& engine, int32_t formation, const Observed& leader, bool afresh) {
    const SteeringState& steering = engine.steering;
    size_t count = 0;
    for_each_member(steering.behaviours, formation, [&](const BehaviourEntry& member) {
        steering.slots[count] = member.as<JoinFormation>().slot;
        steering.members[count++] = rotate(engine.bodies.position[member.owner] - leader.position, -leader.heading);
    });
    const auto lead = steering.behaviours[formation].as<LeadFormation>();
    const std::span<Vec2> slots(steering.slots, count);
    if (afresh && lead.slots) {
        std::ranges::copy(steering.points[lead.slots].first(count), slots.begin());
    } else if (afresh) {
        lay_out_slots(lead.shape, lead.spacing, slots);
    }
    assign_slots({steering.members, count}, slots);
    count = 0;
    for_each_member(steering.behaviours, formation, [&](BehaviourEntry& member) {
        auto join = member.as<JoinFormation>();
        join.slot = slots[count++];
        member.store(join);
    });
}

void update(Engine& engine, int32_t formation) {
    const BehaviourPool& pool = engine.steering.behaviours;
    BehaviourEntry& entry = pool[formation];
    const Observed leader = observe(engine.bodies, entry.owner);
    const int32_t count = pool.notes[formation].x.raw();
    if (entry.is_marked() || count != entry.memo) {
        deal_slots(engine, formation, leader, true);
        entry.memo = count;
        entry.set_marked(false);
    }
    Fixed lag;
    for_each_member(pool, formation, [&](const BehaviourEntry& member) {
        const Vec2 slot = member.as<JoinFormation>().slot;
        const Vec2 arm = engine.bodies.position[member.owner] - leader.position;
        lag = max(lag, member.is_marked() ? length(arm) - length(slot) : distance(arm, rotate(slot, leader.heading)));
        if (member.memo == on_trail) lag = Fixed::max();
    });
    pool.notes[formation].x = lag;

    // A member that finds another in its way takes that one's slot, and sends it on to its own.
    const uint32_t period = static_cast<uint32_t>(engine.steering.tick_rate.per_second()) / 4 + 1;
    if (lag > leader.radius && (engine.clock.tick + static_cast<uint32_t>(entry.owner)) % period == 0) {
        deal_slots(engine, formation, leader, false);
    }
}

/// Members make way for each other by trading slots, but must go round the leader.
Vec2 take_place(const Mover& mover, const Observed& leader, Vec2 offset) {
    const Vec2 velocity = offset_pursuit(mover, leader, offset);
    const Fixed to_place = distance(mover.position, leader.position + rotate(offset, leader.heading));
    if (to_place <= distance(mover.position, leader.position) - leader.radius) return velocity;
    return avoid_collisions(mover, velocity, {&leader, 1}, 1_fx, mover.radius / 4);
}

}  // namespace

Vec2 keep_formation(const Engine& engine, BehaviourEntry& entry, const Mover& mover) {
    auto join = entry.as<JoinFormation>();
    const Observed leader = observe(engine.bodies, join.leader);
    entry.set_marked(false);
    if (engine.level.data().empty()) return take_place(mover, leader, join.slot);

    // A member whose slot is in or beyond a wall falls in behind the leader, so the formation files through a door.
    const LevelFeeler feeler(engine, entry.owner, {});
    const auto share_in_sight = [&](Vec2 arm) {
        return feeler.clear_share(leader.position, leader.position + rotate(arm, leader.heading));
    };
    Vec2 offset = join.slot;
    if (share_in_sight(offset) < 1_fx) {
        offset = {-length(offset), 0_fx};
        offset *= share_in_sight(offset) * 0.875_fx;
    }
    const Vec2 place = leader.position + rotate(offset, leader.heading);
    const bool sees_place = feeler.clear_share(mover.position, place) == 1_fx;
    entry.set_marked(offset != join.slot || !sees_place);
    const bool sees_leader = feeler.clear_share(mover.position, leader.position) == 1_fx;
    if (sees_place || sees_leader) {
        join.trail = sees_leader ? leader.position : place;
        entry.store(join);
        entry.memo = in_sight;
    } else if (entry.memo != out_of_sight) {
        entry.memo = distance(mover.position, join.trail) > mover.radius / 16 ? on_trail : out_of_sight;
    }
    if (sees_place) return take_place(mover, leader, offset);
    return arrive(mover, entry.memo == out_of_sight ? leader.position : join.trail);
}

int32_t formation_of(const Engine& engine, BodyId leader) {
    const Result<int32_t> slot = engine.bodies.find(leader);
    const BehaviourPool& pool = engine.steering.behaviours;
    return slot.ok() ? pool.next_of_kind<LeadFormation>(pool.first_of(slot)) : no_entry;
}

Status check_vacancy(const Engine& engine, int32_t formation) {
    const BehaviourEntry& entry = engine.steering.behaviours[formation];
    if (entry.memo < capacity_of(engine, entry)) return {};
    return {Error::full, "the formation is full: its number of slots is {}", capacity_of(engine, entry)};
}

void count_member(const BehaviourPool& pool, int32_t index, int32_t change) {
    if (!pool[index].is<JoinFormation>()) return;
    const auto leader = static_cast<int32_t>(pool[index].as<JoinFormation>().leader.slot);
    const int32_t formation = pool.next_of_kind<LeadFormation>(pool.first_of(leader));
    if (formation == no_entry) return;
    BehaviourEntry& entry = pool[formation];
    entry.memo = std::max<int32_t>(entry.memo + change, 0);
    entry.set_marked(true);
}

void muster_formations(Engine& engine) {
    const BehaviourPool& pool = engine.steering.behaviours;
    bool has_any = false;
    for_each_entry<LeadFormation>(engine, [&](int32_t formation) {
        pool.notes[formation] = {0_fx, Fixed::from_raw(no_entry)};
        has_any = true;
    });
    for_each_entry<JoinFormation>(engine, [&](int32_t member) {
        // The formation may have ended in this tick's review, or been changed to one with fewer slots.
        const BodyId leader = pool[member].as<JoinFormation>().leader;
        const int32_t formation = formation_of(engine, leader);
        if (formation == no_entry || pool.notes[formation].x.raw() == capacity_of(engine, pool[formation])) {
            const Target lost = {.kind = TargetKind::body, .index = leader.slot, .generation = leader.generation};
            engine.events.add(EventType::target_lost, engine.bodies, pool[member].owner, lost);
            end_behaviour(engine, member);
            return;
        }
        Vec2& note = pool.notes[formation];
        pool.notes[member].y = note.y;
        note = {note.x + Fixed::epsilon(), Fixed::from_raw(member)};
    });
    if (has_any) for_each_entry<LeadFormation>(engine, [&](int32_t formation) { update(engine, formation); });
}

}  // namespace fixstep
