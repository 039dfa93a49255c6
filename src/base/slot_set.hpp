#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <fixstep/base/machine.hpp>

#include "base/arena.hpp"

namespace fixstep {

/// A set of slots, one bit each.
struct SlotSet {
    uint32_t* words = nullptr;

    static constexpr int32_t words_for(int32_t slots) { return (slots + 31) >> 5; }

    FIXSTEP_APART void allocate(Arena& arena, int32_t capacity) {
        words = arena.take<uint32_t>(words_for(capacity) + 1);
    }

    [[nodiscard]] bool has(int32_t slot) const { return ((words[slot >> 5] >> (slot & 31)) & 1) != 0; }
    void add(int32_t slot) { words[slot >> 5] |= uint32_t{1} << (slot & 31); }
    void remove(int32_t slot) { words[slot >> 5] &= ~(uint32_t{1} << (slot & 31)); }
    void set(int32_t slot, bool member) { member ? add(slot) : remove(slot); }
    void clear(int32_t end) { std::fill_n(words, words_for(end), 0); }

    /// Clears whole words, from a `begin` that starts one.
    void clear(int32_t begin, int32_t end) const { std::fill(words + begin / 32, words + words_for(end), 0); }

    /// The bits of `count` slots from `first`, which is a multiple of `count`: one vector's worth, 16 at most.
    [[nodiscard]] uint32_t bits(int32_t first, int count) const {
        return (words[first >> 5] >> (first & 31)) & ((uint32_t{1} << count) - 1);
    }

    /// The first slot from `from` that is a member (or is not), or else `end`.
    [[nodiscard]] int32_t find(bool member, int32_t from, int32_t end) const {
        const uint32_t flip = member ? 0 : UINT32_MAX;
        for (; from < end; from = (from | 31) + 1) {
            const uint32_t rest = (words[from >> 5] ^ flip) >> (from & 31);
            if (rest != 0) return std::min<int32_t>(from + std::countr_zero(rest), end);
        }
        return end;
    }

    /// None lies at or past `end`.
    [[nodiscard]] bool any(int32_t end) const {
        for (int32_t first = 0; first < end; first += 32) {
            if (words[first >> 5] != 0) return true;
        }
        return false;
    }

    /// Of the members below `end`.
    [[nodiscard]] int32_t count(int32_t end) const {
        int32_t found = end % 32 == 0 ? 0 : std::popcount(words[end / 32] << (32 - end % 32));
        for (int32_t word = 0; word < end / 32; ++word) found += std::popcount(words[word]);
        return found;
    }

    /// Visits the members in order. None lies at or past `end`. The visitor may remove the slot that it is given.
    template <class Visitor>
    void for_each(int32_t end, const Visitor& visit) const {
        for (int32_t word = 0; word < words_for(end); ++word) {
            for (uint32_t rest = words[word]; rest != 0; rest &= rest - 1) visit(word * 32 + std::countr_zero(rest));
        }
    }
};

/// Visits the members of a set from `begin`, a multiple of 32, to the end of the word that holds `end - 1`.
template <class Visitor>
void for_each_between(const SlotSet& set, int32_t begin, int32_t end, const Visitor& visit) {
    SlotSet{set.words + begin / 32}.for_each(end - begin, [&](int32_t member) { visit(begin + member); });
}

}  // namespace fixstep
