#pragma once

#include "world/engine.hpp"

namespace fixstep {

/// Runs `change(slot)` if the id is good and so are the other arguments. It returns whether the change might free a
/// wedged body, or nothing if it always might.
template <class Change>
Status edit(Engine& engine, BodyId body, Status arguments, const Change& change) {
    const Result<int32_t> slot = engine.bodies.find(body);
    if (!slot.ok()) return slot.status();
    if (!arguments) return arguments;
    if constexpr (std::is_void_v<decltype(change(0))>) {
        change(*slot);
        engine.disturb(*slot);
    } else if (change(*slot)) {
        engine.disturb(*slot);
    }
    return {};
}

/// Puts a body somewhere between ticks.
inline void relocate(Engine& engine, int32_t slot, Vec2 position) {
    const int64_t distance = span_of(to_offset(position) - engine.bodies.position.offset(slot));
    if (distance == 0) return;
    engine.bodies.position.set(slot, position);
    engine.disturb(slot);
    engine.is_sorted = false;
    engine.strays.add_moved(engine.bodies, slot, distance, engine.grid.survey.mean_size);
}

}  // namespace fixstep
