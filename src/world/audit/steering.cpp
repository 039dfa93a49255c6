#include "world/audit/audit.hpp"
#include "world/steering/stages.hpp"

namespace fixstep {

Status PointLists::audit() {
    const std::span<List> lists(lists_, static_cast<size_t>(list_end_));
    const auto leg_of = [&](const List& list) {
        return list.count == 0 ? 0 : longest_leg({points_ + list.first, static_cast<size_t>(list.count)}).raw();
    };
    // To be sorted in place and put back, each list holds its slot in place of a length that can be worked out again.
    for (int32_t slot = 0; List & list : lists) list.longest_leg = slot++;
    std::ranges::sort(lists, {}, &List::first);
    int32_t end = 0;
    for (const List& list : lists) {
        const bool is_free = list.generation == 0 && list.first == 0 && list.count == 0;
        if (is_free) continue;
        if (list.generation == 0 || list.first != end || list.count < 1 || list.count > point_count_ - end)
            return damage("the snapshot is damaged: list of points {} is out of place", list.longest_leg);
        end += list.count;
    }
    std::ranges::sort(lists, {}, &List::longest_leg);
    for (List& list : lists) list.longest_leg = leg_of(list);
    return end == point_count_ ? Status() : damage("the snapshot is damaged: some points are in no list");
}

Status BehaviourPool::audit(int32_t body_end) {
    if (count_ != used_.count(end_) || first_free_ < 0 || first_free_ > used_.find(false, 0, end_))
        return damage("the snapshot is damaged: its counts of behaviours disagree");

    const auto memberships = [&](int32_t slot) {
        uint32_t bits = 0;
        for (const auto& [name, set] : body_sets()) bits = bits * 2 + (set->has(slot) ? 1 : 0);
        return bits;
    };
    int32_t chained = 0;
    const Status status =
        audit_each(body_end, "the snapshot is damaged: the behaviours of body {} are tangled", [&](int32_t slot) {
            const uint32_t stored = memberships(slot);
            if (!carriers.has(slot)) return stored == 0;
            for (int32_t index = first_[slot]; index != no_entry; index = entries_[index].next) {
                if (index < 0 || index >= end_ || !used_.has(index) || ++chained > count_) return false;
                const BehaviourEntry& entry = entries_[index];
                if (entry.owner != slot || entry.kind() >= std::variant_size_v<Behaviour>) return false;
            }
            classify(slot);
            return memberships(slot) == stored;
        });
    return !status || chained == count_ ? status : damage("the snapshot is damaged: a behaviour has no body");
}

Status audit_steering(Engine& engine) {
    SteeringState& steering = engine.steering;
    const Bodies& bodies = engine.bodies;
    BehaviourPool& pool = steering.behaviours;
    if (!are_within({steering.limited}, bodies.alive, bodies.end) ||
        !are_within({steering.aligning, steering.settling, steering.braking, pool.carriers}, steering.limited,
                    bodies.end)) {
        return damage("the snapshot is damaged: it steers a body that has no limits");
    }
    Status status = audit_each(bodies.end, "the snapshot is damaged: body {} has wrong limits", [&](int32_t slot) {
        return steering.limited.has(slot) ? validate(steering.limits(bodies, slot)).ok()
                                          : !bodies.has(slot, body_flag::agent);
    });
    if (status) status = steering.points.audit();
    if (status) status = pool.audit(bodies.end);
    if (!status) return status;
    return audit_each(bodies.end, "the snapshot is damaged: a behaviour of body {} is wrong", [&](int32_t slot) {
        bool is_sound = true;
        pool.for_each_of(slot, [&](int32_t index) {
            const BehaviourEntry& entry = pool[index];
            is_sound = is_sound && entry.weight >= Fixed{} && entry.memo >= 0 && entry.memo < INT32_MAX / 2 &&
                       check_carried_behaviour(engine, index);
        });
        return is_sound;
    });
}

}  // namespace fixstep
