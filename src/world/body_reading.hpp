#pragma once

#include <span>

#include "world/bodies.hpp"

namespace fixstep {

inline Body read_body(const Bodies& bodies, int32_t slot) {
    return {.id = bodies.id(slot),
            .position = bodies.position[slot],
            .velocity = bodies.velocity[slot],
            .shape = bodies.shape(slot),
            .heading = Angle::from_raw(static_cast<uint32_t>(bodies.heading[slot])),
            .turn_rate = Fixed::from_raw(bodies.turn_rate[slot]),
            .layer = bodies.layer(slot),
            .collides_with = bodies.collides_with(slot),
            .user = static_cast<uint32_t>(bodies.user[slot]),
            .grounded = bodies.has(slot, body_flag::grounded)};
}

/// Gives `items` what `read(slot)` returns for as many live bodies as fit, and returns how many there are.
template <class Item, class Read>
size_t fill_by_slot(const Bodies& bodies, std::span<Item> items, const Read& read) {
    size_t count = 0;
    bodies.alive.for_each(bodies.end, [&](int32_t slot) {
        if (count < items.size()) items[count] = read(slot);
        ++count;
    });
    return count;
}

}  // namespace fixstep
