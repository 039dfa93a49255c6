#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "collide/offset.hpp"
#include "navigate/steps.hpp"

namespace fixstep {

/// What an agent knows of its route, in 24 bytes whatever the route's length: its next few bends, and one cell far
/// along it, the landmark. When the bends run out, a short search to the landmark gives more.
class Itinerary {
public:
    static constexpr int32_t word_count = 5;
    using Words = std::array<uint32_t, word_count>;

    enum Flag : uint32_t {
        has_landmark = 1 << 0,
        is_whole = 1 << 1,      ///< The goal follows the last bend. With no bends, the agent goes straight there.
        is_displaced = 1 << 2,  ///< It cannot stand on the goal that it was given, which takes two of the words.
        is_blocked = 1 << 3,
        is_lost = 1 << 4,     ///< It no longer sees its target.
        is_stale = 1 << 5,    ///< The route may be the wrong one now, so none of it will be used again.
        keeps_wide = 1 << 6,  ///< It was stuck, and now keeps to ways where two such bodies can pass each other.
    };

    Itinerary(uint32_t& header, Words& words) : header_(header), words_(words) {}

    /// With no route, and keeping only its class.
    void clear() {
        header_ &= class_field.mask();
        words_ = {};
    }

    [[nodiscard]] bool has(uint32_t flags) const { return (header_ & flags) != 0; }
    void set(uint32_t flags, bool value) { header_ = value ? header_ | flags : header_ & ~flags; }
    [[nodiscard]] bool has_route() const { return count() > 0 || has(is_whole); }

    [[nodiscard]] int32_t movement_class() const { return class_field.of(header_); }
    void set_movement_class(int32_t value) { class_field.put(header_, value); }

    /// How much the crowd has held it up of late, from 0 to `most_pressure`.
    static constexpr int32_t most_pressure = 7;
    [[nodiscard]] int32_t pressure() const { return pressure_field.of(header_); }
    void set_pressure(int32_t value) { pressure_field.put(header_, value); }

    /// To slow for a bend, it brakes as if the length past its target were halved this many times.
    [[nodiscard]] int32_t caution() const { return caution_field.of(header_); }
    void set_caution(int32_t value) { caution_field.put(header_, value); }

    /// The length of route past the last cell that it knows, in cells, rounded up and saturating.
    [[nodiscard]] int32_t unknown_length() const { return unknown_field.of(header_) * 16; }
    void set_unknown_length(int64_t cells) { unknown_field.put(header_, saturated((cells + 15) / 16)); }

    /// Of bends, leaving a word for the landmark.
    [[nodiscard]] int32_t capacity() const { return word_count - (has(is_displaced) ? 3 : 1); }
    [[nodiscard]] int32_t count() const { return count_field.of(header_); }
    [[nodiscard]] Cell bend(int32_t index) const { return unpack(words_[index]); }
    void clear_bends() { count_field.put(header_, 0); }
    void add_bend(Cell cell) {
        words_[count()] = pack(cell);
        count_field.put(header_, count() + 1);
    }
    void pass_bend() {
        std::copy(words_.begin() + 1, words_.begin() + count(), words_.begin());
        count_field.put(header_, count() - 1);
    }

    [[nodiscard]] Cell landmark() const { return unpack(words_[capacity()]); }
    void set_landmark(Cell cell) {
        words_[capacity()] = pack(cell);
        set(has_landmark, true);
    }

    /// Of a displaced agent.
    [[nodiscard]] Offset given_goal() const {
        return {static_cast<int32_t>(words_[3]), static_cast<int32_t>(words_[4])};
    }
    void set_given_goal(Offset goal) {
        words_[3] = static_cast<uint32_t>(goal.x);
        words_[4] = static_cast<uint32_t>(goal.y);
    }

private:
    struct BitField {
        int shift;
        int32_t most;

        [[nodiscard]] constexpr uint32_t mask() const { return static_cast<uint32_t>(most) << shift; }
        [[nodiscard]] constexpr int32_t of(uint32_t word) const { return static_cast<int32_t>(word >> shift) & most; }
        constexpr void put(uint32_t& word, int32_t value) const {
            word = (word & ~mask()) | static_cast<uint32_t>(std::clamp<int32_t>(value, 0, most)) << shift;
        }
    };
    static constexpr BitField count_field{7, 7};
    static constexpr BitField pressure_field{10, most_pressure};
    static constexpr BitField class_field{13, 15};
    static constexpr BitField caution_field{17, 31};
    static constexpr BitField unknown_field{22, 1023};

    uint32_t& header_;
    Words& words_;
};

}  // namespace fixstep
