#pragma once

#include <cstdint>

#include <fixstep/world/body.hpp>

#include "base/state_walker.hpp"
#include "collide/body_columns.hpp"
#include "collide/piece.hpp"
#include "move/gait.hpp"

namespace fixstep {

/// Bits of `Bodies::flags`.
namespace body_flag {
inline constexpr int32_t response = 3;
inline constexpr int32_t grounded = 1 << 2;
inline constexpr int32_t frozen = 1 << 3;
inline constexpr int32_t one_way = 1 << 4;
inline constexpr int32_t platform = 1 << 5;
inline constexpr int32_t reports_contacts = 1 << 6;
inline constexpr int32_t dropping = 1 << 7;        ///< Passes through one-way surfaces in the next tick.
inline constexpr int32_t may_be_ignored = 1 << 8;  ///< Has been in an ignored pair.
/// Was held fast by things that stood still, and nothing about it has changed since.
inline constexpr int32_t wedged = 1 << 9;
inline constexpr int32_t agent = 1 << 10;  ///< Was given a top speed or has travelled, so it makes way when idle.
inline constexpr int32_t character = 1 << 11;
inline constexpr int32_t top_down = 1 << 12;
inline constexpr int32_t may_carry_sensor = 1 << 13;
/// Was all but held by the bodies round it, so it does not count on their drawing back.
inline constexpr int32_t jammed = 1 << 14;
inline constexpr int manners_shift = 24;  ///< 3 bits of priority, then 4 of team.
inline constexpr int32_t manners = 0x7F << manners_shift;
inline constexpr int weight_shift = 16;
inline constexpr int32_t weight = 0xFF << weight_shift;
/// A body with any of these takes no short steps.
inline constexpr int32_t needs_sweeps = response | one_way | platform | character;
/// Gravity leaves these alone. They count as tuned, so that the kernel does too.
inline constexpr int32_t floats = platform | top_down;
}  // namespace body_flag

/// What every body has, as raw values in columns by slot. A free slot below `end` is all zero but for its generation.
struct Bodies : BodyColumns {
    int32_t capacity = 0;
    int32_t first_free = 0;  ///< No slot below this is free.

    VectorColumns velocity;
    int32_t* heading = nullptr;
    int32_t* turn_rate = nullptr;
    int32_t* flags = nullptr;
    int32_t* user = nullptr;
    int32_t* generation = nullptr;

    SlotSet driven;
    VectorColumns drive;

    SlotSet tuned;  ///< The bodies for which any of these three is not its default.
    int32_t* restitution = nullptr;
    int32_t* gravity_scale = nullptr;
    int32_t* max_fall_speed = nullptr;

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
    [[nodiscard]] Response response(int32_t slot) const {
        return static_cast<Response>(flags[slot] & body_flag::response);
    }
    [[nodiscard]] uint8_t weight(int32_t slot) const {
        return static_cast<uint8_t>(flags[slot] >> body_flag::weight_shift);
    }
    /// Its weight, or for a platform more than any weight.
    [[nodiscard]] uint16_t strength(int32_t slot) const { return has(slot, body_flag::platform) ? 256 : weight(slot); }
    /// A whole move of a body.
    [[nodiscard]] Probe probe(int32_t slot, Offset motion, Offset up) const {
        const Offset from = position.offset(slot);
        return {hull(slot), from, motion, collides_with(slot), has(slot, body_flag::dropping) ? Offset{} : up, from};
    }
    /// False only if no two collide, and always so in a world that has not needed `Extras::use_meetings`.
    [[nodiscard]] bool have_layers_that_meet() const;
    [[nodiscard]] Physics physics(int32_t slot) const {
        Physics result{.weight = weight(slot),
                       .frozen = has(slot, body_flag::frozen),
                       .platform = has(slot, body_flag::platform),
                       .one_way = has(slot, body_flag::one_way),
                       .reports_contacts = has(slot, body_flag::reports_contacts)};
        if (tuned.has(slot)) {
            result.restitution = Fixed::from_raw(restitution[slot]);
            result.gravity_scale = Fixed::from_raw(gravity_scale[slot]);
            result.max_fall_speed = Fixed::from_raw(max_fall_speed[slot]);
        }
        return result;
    }
    [[nodiscard]] Manners manners(int32_t slot) const {
        const int32_t bits = flags[slot] >> body_flag::manners_shift;
        return {.priority = static_cast<uint8_t>(bits & 7), .team = static_cast<uint8_t>(bits >> 3)};
    }
    [[nodiscard]] bool has(int32_t slot, int32_t flag) const { return (flags[slot] & flag) != 0; }
    [[nodiscard]] Target target(int32_t slot) const {
        return {TargetKind::body, layer(slot), id(slot).slot, id(slot).generation, static_cast<uint32_t>(user[slot])};
    }

    void set_physics(int32_t slot, const Physics& physics) {
        flags[slot] = (flags[slot] & ~body_flag::weight) | (physics.weight << body_flag::weight_shift);
        set_flag(slot, body_flag::frozen, physics.frozen);
        set_flag(slot, body_flag::platform, physics.platform);
        set_flag(slot, body_flag::one_way, physics.one_way);
        set_flag(slot, body_flag::reports_contacts, physics.reports_contacts);

        constexpr Physics usual;
        tuned.set(slot, physics.restitution != usual.restitution || physics.gravity_scale != usual.gravity_scale ||
                            has(slot, body_flag::floats) || physics.max_fall_speed != usual.max_fall_speed);
        restitution[slot] = physics.restitution.raw();
        gravity_scale[slot] = physics.gravity_scale.raw();
        max_fall_speed[slot] = physics.max_fall_speed.raw();
    }
    void set_manners(int32_t slot, Manners manners) {
        flags[slot] = (flags[slot] & ((1 << body_flag::manners_shift) - 1)) |
                      ((manners.priority | (manners.team << 3)) << body_flag::manners_shift);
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
Status check_velocity(Offset velocity);
inline Status check_velocity(Vec2 velocity) {
    const auto squared = [](Fixed part) { return static_cast<uint64_t>(square(part).raw()); };
    return (squared(velocity.x) + squared(velocity.y)) >> 62 == 0 ? Status() : check_velocity(to_offset(velocity));
}

inline Status check_physics(const Physics& physics) {
    const Status status = check_restitution(physics.restitution);
    return status ? check_fall_speed(physics.max_fall_speed) : status;
}

}  // namespace fixstep
