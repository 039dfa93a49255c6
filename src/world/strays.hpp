#pragma once

#include <array>
#include <cstdint>

#include "collide/body_columns.hpp"
#include "collide/box_tree.hpp"

namespace fixstep {

/// The bodies made or changed since the grid was sorted. The latest are in a list and the rest in a tree, until there
/// have been so many changes that sorting again costs each of them little. A body that has only moved a short way is no
/// stray: searches of the grid reach that much further instead.
class Strays {
public:
    /// `spare_by_slot` is a column that nothing else writes while the strays are whole.
    void allocate(Arena& arena, int32_t max_bodies, int32_t* spare_by_slot);

    /// The grid has just been sorted.
    void clear();
    /// The body has just been changed.
    void add(const BodyColumns& bodies, int32_t slot) {
        if (is_whole_) remember(bodies, slot);
    }
    /// The body has just gone so far along an axis, and the grid lets it go `most_drift` in all.
    void add_moved(const BodyColumns& bodies, int32_t slot, int64_t distance, int32_t most_drift);
    void give_up() { is_whole_ = false; }

    /// Whether every other body is still within `drift` of where the grid has it.
    [[nodiscard]] bool is_whole() const { return is_whole_; }
    [[nodiscard]] int32_t drift() const { return drift_; }
    [[nodiscard]] bool has(int32_t slot) const { return members_.has(slot); }

    /// Calls `visit(slot)` once for at least those whose bounds meet an area. Some may have been destroyed.
    template <class Visitor>
    void for_each_near(const Area& area, const Visitor& visit) const {
        tree_.for_each_meeting(area, [&](int32_t item) { visit(slots_[item]); });
        for (size_t index = 0; index < latest_count_; ++index) visit(latest_[index]);
    }

private:
    void remember(const BodyColumns& bodies, int32_t slot);

    SlotSet members_;
    SlotSet drifters_;
    int32_t members_end_ = 0;  ///< Of both sets.
    int32_t drift_ = 0;
    /// Of each member: its item in the tree, `in_list` or `nowhere`. Of any other drifter: how far it has gone.
    int32_t* places_ = nullptr;
    std::array<int32_t, 16> latest_{};
    size_t latest_count_ = 0;
    BoxTree tree_;
    int32_t* slots_ = nullptr;  ///< Of each item.
    int32_t item_count_ = 0;
    int32_t capacity_ = 0;
    bool is_whole_ = false;
};

}  // namespace fixstep
