#pragma once

// State that comes from outside is audited before it is used. An audit checks all that the engine indexes by or takes
// for granted, so that it is safe to step what passes. It must pass every state that calls and ticks can reach.
// Counts are known to be within their capacities, and sets to have no member past their ends.

#include <cstdint>

#include "base/damage.hpp"
#include "world/engine.hpp"

namespace fixstep {

/// Between `begin_restore` and `finish_restore`.
Status audit_state(Engine& engine);

Status audit_bodies(const Bodies& bodies);
/// These count on the bodies having passed.
Status audit_characters(const Engine& engine);
Status audit_sensors(const Engine& engine);
Status audit_steering(Engine& engine);
Status audit_navigation(Engine& engine);

/// Whether every member of each of `parts` is in `whole`.
[[nodiscard]] bool are_within(std::initializer_list<SlotSet> parts, const SlotSet& whole, int32_t end);

/// The first slot below `end` for which `is_sound` is false, as a refusal.
template <class Test>
Status audit_each(int32_t end, const char* cause, const Test& is_sound) {
    for (int32_t slot = 0; slot < end; ++slot) {
        if (!is_sound(slot)) return damage(cause, slot);
    }
    return {};
}

}  // namespace fixstep
