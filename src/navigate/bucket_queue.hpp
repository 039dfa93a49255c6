#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "base/arena.hpp"

namespace fixstep {

/// A queue of words by bucket number, last in first out within a bucket. The buckets form a ring, so order holds while
/// each push falls within one turn of the last pop. When it is full it drops what is pushed and says so: searches mark
/// their waiting cells, and gather them again.
class BucketQueue {
public:
    void allocate(Arena& arena, int32_t least_buckets, int32_t capacity) {
        mask_ = std::bit_ceil(static_cast<uint32_t>(std::max<int32_t>(least_buckets, 32))) - 1;
        capacity_ = static_cast<uint32_t>(capacity);
        heads_ = arena.take<uint32_t>(mask_ + 1);
        filled_ = arena.take<uint32_t>((mask_ + 1) / 32);
        entries_ = arena.take<Entry>(capacity_ + 1);
    }

    void restart(uint32_t first_bucket) {
        for (uint32_t word = 0; size_ != 0 && word <= mask_ >> 5; ++word) {
            for (uint32_t& bits = filled_[word]; bits != 0; bits &= bits - 1) {
                heads_[word * 32 + std::countr_zero(bits)] = 0;
            }
        }
        bucket_ = first_bucket;
        size_ = used_ = free_ = 0;
        has_dropped_ = false;
    }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool has_dropped() const { return has_dropped_; }
    /// Of the last pop.
    [[nodiscard]] uint32_t bucket() const { return bucket_; }

    void push(uint32_t bucket, uint32_t item) {
        uint32_t entry = free_;
        if (used_ < capacity_) [[likely]] {
            entry = ++used_;
        } else if (entry != 0) {
            free_ = entries_[entry].next;
        } else {
            has_dropped_ = true;
            return;
        }
        const uint32_t slot = bucket & mask_;
        entries_[entry] = {item, heads_[slot]};
        heads_[slot] = entry;
        filled_[slot >> 5] |= uint32_t{1} << (slot & 31);
        ++size_;
    }

    /// From the first bucket that has any, as many as there is room for. Returns how many.
    uint32_t pop_several(std::span<uint32_t> items) {
        uint32_t ahead = 0;
        while ((ahead = filled_[(bucket_ & mask_) >> 5] >> (bucket_ & 31)) == 0) bucket_ = (bucket_ | 31) + 1;
        bucket_ += std::countr_zero(ahead);
        const uint32_t slot = bucket_ & mask_;
        uint32_t count = 0;
        uint32_t next = heads_[slot];
        Entry* last = nullptr;
        do {
            last = entries_ + next;
            items[count++] = last->item;
            next = last->next;
        } while (count < items.size() && next != 0);
        last->next = std::exchange(free_, std::exchange(heads_[slot], next));
        filled_[slot >> 5] ^= (next == 0 ? uint32_t{1} : 0) << (slot & 31);
        size_ -= count;
        return count;
    }

    uint32_t pop() {
        uint32_t item = 0;
        pop_several({&item, 1});
        return item;
    }

private:
    struct Entry {
        uint32_t item;
        uint32_t next;  ///< Entries count from 1.
    };

    uint32_t* heads_ = nullptr;
    uint32_t* filled_ = nullptr;  ///< A bit for each bucket.
    Entry* entries_ = nullptr;
    uint32_t mask_ = 0;
    uint32_t capacity_ = 0;
    uint32_t used_ = 0;
    uint32_t free_ = 0;
    uint32_t size_ = 0;
    uint32_t bucket_ = 0;
    bool has_dropped_ = false;
};

}  // namespace fixstep
