#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "collide/level_data.hpp"

namespace fixstep {

/// Fills a caller's buffer with the least of what it is given, in order, and counts all of it.
template <class Item, class Before>
class LeastItems {
public:
    explicit LeastItems(std::span<Item> buffer) : buffer_(buffer) {}

    void add(const Item& item) {
        if (count_++ < buffer_.size()) {
            buffer_[count_ - 1] = item;
            std::push_heap(buffer_.data(), buffer_.data() + count_, Before());
        } else if (!buffer_.empty() && Before()(item, buffer_.front())) {
            std::pop_heap(buffer_.begin(), buffer_.end(), Before());
            buffer_.back() = item;
            std::push_heap(buffer_.begin(), buffer_.end(), Before());
        }
    }

    /// The greatest item kept, once the buffer is full.
    [[nodiscard]] const Item* worst() const {
        return !buffer_.empty() && count_ >= buffer_.size() ? buffer_.data() : nullptr;
    }

    /// Sorts the buffer, and returns how many items there were.
    size_t finish() {
        std::sort_heap(buffer_.data(), buffer_.data() + std::min(count_, buffer_.size()), Before());
        return count_;
    }

private:
    std::span<Item> buffer_;
    size_t count_ = 0;
};

struct TargetOrder {
    bool operator()(const Target& a, const Target& b) const {
        return std::pair(a.kind, a.index) < std::pair(b.kind, b.index);
    }
};

using FoundTargets = LeastItems<Target, TargetOrder>;

/// Adds each tile, wall and side of the edge that a hull overlaps, once.
void find_overlaps(const LevelData& level, const Hull& hull, Offset position, Layers layers, FoundTargets& found);

}  // namespace fixstep
