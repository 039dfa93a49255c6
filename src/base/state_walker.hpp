#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/slot_set.hpp"

namespace fixstep {

/// Each part of the simulation lists its state once, to a walker. Saving, restoring, hashing, storing and comparing
/// are walkers.
///
/// State is made of 32-bit words with no padding, so byte order is the walker's business alone. A restore writes as
/// it goes: list a count or a set before the rows that it selects. Rows that are not listed are not restored, so they
/// must never affect a result.
///
/// The names are the keys of the stored form, in which an array that is absent reads as zeros. So each must be unique,
/// and an array whose meaning changes needs a new version of that form.
class StateWalker {
public:
    /// What an array's rows, or a set's bits, are numbered by.
    enum class Index : uint8_t { none, item, body };

    struct Array {
        const char* name;
        void* data;
        size_t row_size;
        int32_t end;  ///< No row from here on is listed.
        Index index = Index::item;
        bool is_set = false;
        const SlotSet* members = nullptr;  ///< The rows that are listed, unless all are.

        [[nodiscard]] size_t size() const {
            return row_size * static_cast<size_t>(members == nullptr ? end : members->count(end));
        }

        /// Calls `visit(bytes, size)` on the rows in order, a run of neighbours at a time.
        template <class Visitor>
        void for_each_run(const Visitor& visit) const {
            auto* const bytes = static_cast<std::byte*>(data);
            if (members == nullptr) return end > 0 ? visit(bytes, row_size * static_cast<size_t>(end)) : void();
            const uint32_t* const words = members->words;
            for (size_t each = row_size, base = 0, last = static_cast<size_t>(end); base < last; base += 32) {
                uint32_t rest = words[base / 32] & (last - base < 32 ? (uint32_t{1} << (last - base)) - 1 : UINT32_MAX);
                while (rest != 0) {
                    // Adding its lowest bit carries through the first run, and clears it.
                    const uint32_t carried = rest + (rest & (0 - rest));
                    const auto first = static_cast<size_t>(std::countr_zero(rest));
                    visit(bytes + each * (base + first),
                          each * (static_cast<size_t>(std::countr_zero(carried)) - first));
                    rest &= carried;
                }
            }
        }
    };

    template <class Item>
    void value(const char* name, Item& item) {
        list(name, &item, size_of_row<Item>(), 1, Index::none);
    }

    /// A number of rows, from 0 to `most`.
    void count(const char* name, int32_t& item, int32_t most) {
        value(name, item);
        if (item < 0 || item > most) refuse_count(name, item);
    }

    template <class Item>
    void rows(const char* name, Item* items, int32_t end, Index index = Index::item) {
        list(name, items, size_of_row<Item>(), end, index);
    }

    /// The rows of the members of a set.
    template <class Item>
    void rows(const char* name, Item* items, const SlotSet& members, int32_t end, Index index = Index::body) {
        list_members(name, items, size_of_row<Item>(), members, end, index);
    }

    /// A set with no member at or past `end`, in an array for `capacity`.
    void set(const char* name, SlotSet& members, int32_t end, int32_t capacity, Index index = Index::body);

protected:
    explicit StateWalker(bool is_restoring = false) : is_restoring_(is_restoring) {}
    ~StateWalker() = default;

    virtual void visit(const Array& array) = 0;

    /// Only what comes from outside can be wrong. A walker that reads such must leave a count that is safe to go on
    /// with.
    virtual void refuse_count(const char* /*name*/, int32_t& /*count*/) {}
    virtual void refuse_set() {}

    /// Many are one word, which is not worth a call.
    static void copy_array(void* to, const void* from, size_t size) {
        size == sizeof(uint32_t) ? std::memcpy(to, from, sizeof(uint32_t)) : std::memcpy(to, from, size);
    }

    /// A walker that saves gives its room here, and whole arrays that fit are then copied to it with no visit. In a
    /// small world, visits would be most of the cost.
    std::span<std::byte> room;

private:
    template <class Item>
    static constexpr size_t size_of_row() {
        static_assert(std::has_unique_object_representations_v<Item> && alignof(Item) == 4);
        return sizeof(Item);
    }

    void list(const char* name, void* data, size_t row_size, int32_t end, Index index, bool is_set = false) {
        const size_t size = row_size * static_cast<size_t>(end);
        if (size >= room.size()) return visit({name, data, row_size, end, index, is_set});
        if (size == 0) return;
        std::byte* const to = room.data();
        room = room.subspan(size);
        copy_array(to, data, size);
    }

    void list_members(const char* name, void* data, size_t row_size, const SlotSet& members, int32_t end, Index index);

    bool is_restoring_;
};

}  // namespace fixstep
