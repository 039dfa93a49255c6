#pragma once

#include <cstdint>
#include <span>

#include <fixstep/base/integer.hpp>

#include "base/slot_set.hpp"

namespace fixstep {

/// The bodies made or changed since the grid was sorted. A query looks at each of them, until there are so many that
/// sorting again is cheaper.
class Strays {
public:
    void allocate(Arena& arena, int32_t max_bodies) {
        capacity_ = 4 * static_cast<int32_t>(floor_root(static_cast<uint64_t>(max_bodies)));
        members_.allocate(arena, max_bodies);
        slots_ = arena.take<int32_t>(capacity_);
    }

    /// The grid has just been sorted.
    void clear() {
        for (const int32_t slot : slots()) members_.remove(slot);
        count_ = 0;
        is_whole_ = true;
    }

    void add(int32_t slot) {
        if (!is_whole_ || has(slot)) return;
        if (count_ == capacity_) return give_up();
        members_.add(slot);
        slots_[count_++] = slot;
    }

    void give_up() { is_whole_ = false; }

    /// Whether every other body is still where the grid has it.
    [[nodiscard]] bool is_whole() const { return is_whole_; }
    [[nodiscard]] bool has(int32_t slot) const { return members_.has(slot); }
    [[nodiscard]] std::span<const int32_t> slots() const { return {slots_, static_cast<size_t>(count_)}; }

private:
    SlotSet members_;
    int32_t* slots_ = nullptr;
    int32_t count_ = 0;
    int32_t capacity_ = 0;
    bool is_whole_ = false;
};

}  // namespace fixstep
