#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "base/slot_set.hpp"

namespace fixstep {

/// Each part of the simulation lists its state once, to a walker. Saving, restoring and hashing are walkers.
///
/// State is made of 32-bit words with no padding, so byte order is the walker's business alone. A restore writes as
/// it goes: list a count or a set before the rows that it selects. Rows that are not listed are not restored, so they
/// must never affect a result.
class StateWalker {
public:
    template <class Item>
    void value(const char* name, Item& item) {
        rows(name, &item, 0, 1);
    }

    template <class Item>
    void rows(const char* name, Item* items, int32_t begin, int32_t end) {
        static_assert(std::has_unique_object_representations_v<Item> && alignof(Item) == 4);
        if (begin < end) visit({name, items + begin, begin, end - begin, sizeof(Item)});
    }

    /// The rows of the members of a set.
    template <class Item>
    void rows(const char* name, Item* items, const SlotSet& members, int32_t end) {
        for (int32_t begin = members.find(true, 0, end); begin < end;) {
            const int32_t stop = members.find(false, begin, end);
            rows(name, items, begin, stop);
            begin = members.find(true, stop, end);
        }
    }

    /// A set with no member at or past `end`, in an array for `capacity`.
    void set(const char* name, SlotSet& members, int32_t end, int32_t capacity) {
        const int32_t used = SlotSet::words_for(end);
        rows(name, members.words, 0, used);
        if (is_restoring_) std::fill(members.words + used, members.words + SlotSet::words_for(capacity), 0);
    }

protected:
    struct Run {
        const char* name;
        void* data;
        int32_t first_row;
        int32_t row_count;
        size_t row_size;

        [[nodiscard]] size_t size() const { return row_size * static_cast<size_t>(row_count); }
    };

    explicit StateWalker(bool is_restoring = false) : is_restoring_(is_restoring) {}
    ~StateWalker() = default;

    virtual void visit(const Run& run) = 0;

private:
    bool is_restoring_;
};

}  // namespace fixstep
