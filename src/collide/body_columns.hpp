#pragma once

#include <cstdint>

#include <fixstep/collide/hit.hpp>

#include "base/slot_set.hpp"
#include "collide/offset.hpp"

namespace fixstep {

/// Two columns that hold a vector for each row.
struct VectorColumns {
    int32_t* x = nullptr;
    int32_t* y = nullptr;

    FIXSTEP_APART void allocate(Arena& arena, int32_t capacity) {
        x = arena.column(capacity);
        y = arena.column(capacity);
    }

    [[nodiscard]] Vec2 operator[](int32_t row) const { return {Fixed::from_raw(x[row]), Fixed::from_raw(y[row])}; }
    [[nodiscard]] Offset offset(int32_t row) const { return {x[row], y[row]}; }
    void set(int32_t row, Vec2 value) {
        x[row] = value.x.raw();
        y[row] = value.y.raw();
    }
};

/// Whether two bodies with these filters collide: each must accept a layer of the other.
constexpr bool accept_each_other(int32_t first, int32_t second) {
    const auto a = static_cast<uint32_t>(first);
    const auto b = static_cast<uint32_t>(second);
    return (a & (b >> 16)) != 0 && (b & (a >> 16)) != 0;
}

/// Where bodies are and what they collide with, as raw values in columns by slot. A free slot below `end` is all zero.
struct BodyColumns {
    int32_t end = 0;  ///< No slot from here on has been used. Such rows hold anything.
    int32_t count = 0;
    SlotSet alive;
    VectorColumns position;
    VectorColumns half_size;
    int32_t* radius = nullptr;
    int32_t* filter = nullptr;  ///< Its layer, then the layers that it collides with, 16 bits each.

    [[nodiscard]] Shape shape(int32_t slot) const { return {half_size[slot], Fixed::from_raw(radius[slot])}; }
    [[nodiscard]] Hull hull(int32_t slot) const { return {half_size.offset(slot), radius[slot]}; }
    /// The furthest that it reaches along either axis.
    [[nodiscard]] int32_t size(int32_t slot) const {
        return std::max(half_size.x[slot], half_size.y[slot]) + radius[slot];
    }
    [[nodiscard]] Area bounds(int32_t slot) const {
        return Area{position.offset(slot), position.offset(slot)}.grown(hull(slot).extent());
    }
    [[nodiscard]] Layers layer(int32_t slot) const { return static_cast<Layers>(filter[slot]); }
    [[nodiscard]] Layers collides_with(int32_t slot) const { return static_cast<Layers>(filter[slot] >> 16); }
};

}  // namespace fixstep
