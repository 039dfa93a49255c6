#pragma once

#include <cstdint>

#include <fixstep/world/body.hpp>

#include "base/state_walker.hpp"
#include "collide/offset.hpp"

namespace fixstep {

/// Two columns that hold a vector for each row.
struct VectorColumns {
    int32_t* x = nullptr;
    int32_t* y = nullptr;

    void allocate(Arena& arena, int32_t capacity) {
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

/// Bits of `Bodies::flags`.
namespace body_flag {
inline constexpr int32_t response = 3;
inline constexpr int32_t grounded = 1 << 2;
}  // namespace body_flag

/// What every body has, as raw values in columns by slot. A free slot below `end` is all zero but for its generation.
struct Bodies {
    int32_t capacity = 0;
    int32_t end = 0;  ///< No slot from here on has been used. Such rows hold anything.
    int32_t count = 0;
    int32_t first_free = 0;  ///< No slot below this is free.
    SlotSet alive;

    VectorColumns position;
    VectorColumns velocity;
    VectorColumns half_size;
    int32_t* radius = nullptr;
    int32_t* heading = nullptr;
    int32_t* turn_rate = nullptr;
    int32_t* filter = nullptr;  ///< Its layer, then the layers that it collides with, 16 bits each.
    int32_t* flags = nullptr;
    int32_t* user = nullptr;
    int32_t* generation = nullptr;

    SlotSet driven;
    VectorColumns drive;

    void allocate(Arena& arena, int32_t max_bodies);
    void walk(StateWalker& walker);

    /// There must be room.
    int32_t add(const BodyDef& def);
    void remove(int32_t slot);

    /// The slot of a live body.
    [[nodiscard]] Result<int32_t> find(BodyId body) const {
        const auto slot = static_cast<int32_t>(body.slot);
        if (body.slot < static_cast<uint32_t>(end) && alive.has(slot) && id(slot) == body) return slot;
        if (!body) return Status(Error::stale_id, "the id names no body: it is empty, or its creation failed");
        return Status(Error::stale_id, "the id of body {} is stale: that body was destroyed", body.slot);
    }

    [[nodiscard]] BodyId id(int32_t slot) const {
        return {static_cast<uint32_t>(slot), static_cast<uint32_t>(generation[slot])};
    }
    [[nodiscard]] Shape shape(int32_t slot) const { return {half_size[slot], Fixed::from_raw(radius[slot])}; }
    [[nodiscard]] Hull hull(int32_t slot) const { return {half_size.offset(slot), radius[slot]}; }
    [[nodiscard]] Layers layer(int32_t slot) const { return static_cast<Layers>(filter[slot]); }
    [[nodiscard]] Layers collides_with(int32_t slot) const { return static_cast<Layers>(filter[slot] >> 16); }
    [[nodiscard]] bool has(int32_t slot, int32_t flag) const { return (flags[slot] & flag) != 0; }
    [[nodiscard]] Target target(int32_t slot) const {
        return {TargetKind::body, layer(slot), id(slot).slot, id(slot).generation, static_cast<uint32_t>(user[slot])};
    }

    void set_flag(int32_t slot, int32_t flag, bool value) {
        flags[slot] = value ? flags[slot] | flag : flags[slot] & ~flag;
    }
    void set_layers(int32_t slot, Layers own, Layers accepted) {
        filter[slot] = static_cast<int32_t>(own | (uint32_t{accepted} << 16));
    }
    void set_shape(int32_t slot, const Shape& shape) {
        half_size.set(slot, shape.half_size);
        radius[slot] = shape.radius.raw();
    }

private:
    template <class Visitor>
    void for_each_column(const Visitor& visit);
};

/// Whether a velocity's speed is below 32,768, and if not, why.
Status check_velocity(Vec2 velocity);

}  // namespace fixstep
