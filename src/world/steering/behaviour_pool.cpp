#include "world/steering/behaviour_pool.hpp"

namespace fixstep {

using namespace behaviour;

namespace {

bool is_given(const Place& place) { return static_cast<bool>(place.body); }
bool is_given(auto id) { return static_cast<bool>(id); }

bool is_plain(const auto& /*kind*/) { return false; }
bool is_plain(const Arrive& arrive) { return !arrive.target.body && arrive.ease == Ease{}; }
bool is_plain(const Align& align) { return !align.target && align.turn_rate == 0_fx && align.ease == Ease{}; }

}  // namespace

std::array<std::pair<const char*, SlotSet*>, 11> BehaviourPool::body_sets() {
    return {{{"behaviours.carriers", &carriers},
             {"behaviours.goes", &goes},
             {"behaviours.steers", &steers},
             {"behaviours.flocks", &flocks},
             {"behaviours.looks", &looks},
             {"behaviours.gives_way", &gives_way},
             {"behaviours.turns", &turns},
             {"behaviours.drives", &drives},
             {"behaviours.watches", &watches},
             {"behaviours.only_arrives", &only_arrives},
             {"behaviours.only_aligns", &only_aligns}}};
}

void BehaviourPool::allocate(Arena& arena, int32_t max_bodies, int32_t max_behaviours) {
    for (const auto& [name, set] : body_sets()) set->allocate(arena, max_bodies);
    first_ = arena.column(max_bodies);
    used_.allocate(arena, max_behaviours);
    entries_ = arena.take<BehaviourEntry>(max_behaviours);
    notes = arena.take<Vec2>(max_behaviours);
    capacity_ = max_behaviours;
}

void BehaviourPool::walk(StateWalker& walker, int32_t body_end, int32_t max_bodies) {
    walker.count("behaviours.end", end_, capacity_);
    walker.value("behaviours.count", count_);
    walker.value("behaviours.first_free", first_free_);
    walker.value("behaviours.made", made_);
    for (const auto& [name, set] : body_sets()) walker.set(name, *set, empty() ? 0 : body_end, max_bodies);
    walker.set("behaviours.used", used_, end_, capacity_, StateWalker::Index::item);
    walker.rows("behaviours.first", first_, carriers, body_end);
    walker.rows("behaviours", entries_, used_, end_, StateWalker::Index::item);
}

Result<int32_t> BehaviourPool::find(BehaviourId id) const {
    const auto index = static_cast<int32_t>(id.slot);
    if (id.slot < static_cast<uint32_t>(end_) && used_.has(index) && entries_[index].generation == id.generation) {
        return index;
    }
    return Status(Error::stale_id, "the id names no behaviour: it is empty, or that behaviour has ended");
}

Result<BehaviourId> BehaviourPool::add(int32_t slot, const Behaviour& behaviour, Influence influence) {
    if (count_ == capacity_) {
        return Status(Error::full, "there is one behaviour too many: max_behaviours is {}", capacity_);
    }
    const int32_t index = used_.find(false, first_free_, end_);
    used_.add(index);
    end_ = std::max(end_, index + 1);
    first_free_ = index + 1;
    ++count_;
    made_ = made_ % UINT32_MAX + 1;
    entries_[index] = {0, {}, slot, no_entry, made_, 0, {}};

    first_[slot] = first_of(slot);
    carriers.add(slot);
    int32_t* link = &first_[slot];
    while (*link != no_entry) link = &entries_[*link].next;
    *link = index;
    replace(index, behaviour, influence);
    return BehaviourId{static_cast<uint32_t>(index), made_};
}

void BehaviourPool::replace(int32_t index, const Behaviour& behaviour, Influence influence) {
    BehaviourEntry& entry = entries_[index];
    entry.header = influence.priority * 65536 + static_cast<int32_t>(behaviour.index());
    entry.weight = influence.weight;
    entry.memo = 0;
    entry.settings = {};
    std::visit([&](const auto& kind) { entry.store(kind); }, behaviour);
    classify(entry.owner);
}

void BehaviourPool::remove(int32_t index) {
    const BehaviourEntry& entry = entries_[index];
    int32_t* link = &first_[entry.owner];
    while (*link != index) link = &entries_[*link].next;
    *link = entry.next;
    used_.remove(index);
    first_free_ = std::min(first_free_, index);
    --count_;
    classify(entry.owner);
}

void BehaviourPool::classify(int32_t slot) {
    for (const auto& [name, set] : body_sets()) set->remove(slot);
    carriers.set(slot, first_[slot] != no_entry);
    int linear = 0;
    int angular = 0;
    for_each_of(slot, [&](int32_t index) {
        entries_[index].visit([&]<class Kind>(const Kind& kind) {
            constexpr bool asks = is_one_of<Kind, Seek, Flee, Arrive, Pursue, Evade, OffsetPursuit, Interpose, Hide,
                                            Wander, MatchVelocity, Flock, FollowPath, FollowFlow, JoinFormation>;
            constexpr bool adjusts = is_one_of<Kind, behaviour::Force, StayOnPath, AvoidWalls, AvoidCollisions>;
            constexpr bool is_vehicle = is_one_of<Kind, Tank, Car>;
            constexpr bool aims = is_vehicle || is_one_of<Kind, Align, Face, LookWhereGoing>;
            if (asks || is_vehicle || is_one_of<Kind, GiveWay>) goes.add(slot);
            if (adjusts || goes.has(slot)) steers.add(slot);
            if (is_one_of<Kind, Flock>) flocks.add(slot);
            if (is_one_of<Kind, Flock, Hide, AvoidCollisions>) looks.add(slot);
            if (is_one_of<Kind, GiveWay>) gives_way.add(slot);
            if (aims) turns.add(slot);
            if (is_vehicle) drives.add(slot);
            if (is_one_of<Kind, behaviour::Force, LeadFormation, behaviour::Jump>) watches.add(slot);
            for_each_reference(kind, [&](const auto& id, bool /*may_be_empty*/) {
                if (is_given(id)) watches.add(slot);
            });

            const bool plain = is_plain(kind) && entries_[index].weight >= 1_fx;
            if (asks || adjusts || is_one_of<Kind, LeadFormation>) only_arrives.set(slot, ++linear == 1 && plain);
            if (aims) only_aligns.set(slot, ++angular == 1 && plain);
        });
    });
    if (!only_arrives.has(slot) && next_of_kind<Arrive>(first_of(slot)) != no_entry) watches.add(slot);
}

}  // namespace fixstep
