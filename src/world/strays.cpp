#include "world/strays.hpp"

namespace fixstep {
namespace {

constexpr int32_t in_list = -1;
constexpr int32_t not_in_tree = -2;

}  // namespace

void Strays::allocate(Arena& arena, int32_t max_bodies, int32_t* spare_by_slot) {
    capacity_ = max_bodies / 32;
    members_.allocate(arena, max_bodies);
    drifters_.allocate(arena, max_bodies);
    places_ = spare_by_slot;
    tree_.allocate(arena, capacity_);
    slots_ = arena.take<int32_t>(capacity_);
}

void Strays::clear() {
    members_.clear(members_end_);
    drifters_.clear(members_end_);
    members_end_ = item_count_ = drift_ = 0;
    latest_count_ = 0;
    tree_.clear();
    is_whole_ = true;
}

void Strays::add_moved(const BodyColumns& bodies, int32_t slot, int64_t distance, int32_t most_drift) {
    if (!is_whole_) return;
    if (has(slot)) return remember(bodies, slot);
    if (drifters_.has(slot)) distance += places_[slot];
    if (distance > most_drift) return remember(bodies, slot);
    drifters_.add(slot);
    members_end_ = std::max(members_end_, slot + 1);
    places_[slot] = static_cast<int32_t>(distance);
    drift_ = std::max(drift_, places_[slot]);
}

void Strays::remember(const BodyColumns& bodies, int32_t slot) {
    const int32_t place = has(slot) ? places_[slot] : not_in_tree;
    if (place == in_list) return;
    if (place != not_in_tree) tree_.remove(place);
    if (latest_count_ == latest_.size()) {
        if (item_count_ + static_cast<int32_t>(latest_count_) > capacity_) return give_up();
        for (const int32_t earlier : latest_) {
            places_[earlier] = bodies.alive.has(earlier) ? item_count_ : not_in_tree;
            if (places_[earlier] == not_in_tree) continue;
            slots_[item_count_] = earlier;
            tree_.insert(item_count_++, bodies.bounds(earlier));
        }
        latest_count_ = 0;
    }
    members_.add(slot);
    members_end_ = std::max(members_end_, slot + 1);
    places_[slot] = in_list;
    latest_[latest_count_++] = slot;
}

}  // namespace fixstep
