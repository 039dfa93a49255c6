#pragma once

#include <fixstep/simulation.hpp>

namespace fixstep {

/// Raises the capacities to what the scene's characters, sensors, rules and named walls need.
void make_room_for_contacts(const formats::Scene& scene, WorldDef& def, LevelDef& level);

}  // namespace fixstep
