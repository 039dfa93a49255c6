#pragma once

// What is done to each body of a scene once all of them exist. A new step joins the list in simulation.cpp.

#include <fixstep/simulation.hpp>

namespace fixstep {

/// `index` is the body's place in `scene.bodies` and in `simulation.ids()`.
using SetupStep = Status (*)(Simulation& simulation, const formats::Scene& scene, size_t index);

/// The speed that it walks at, and the heading that it aligns to.
Status give_aims(Simulation& simulation, const formats::Scene& scene, size_t index);

/// Raises the capacities to what the scene's characters, sensors, rules and named walls need.
void make_room_for_contacts(const formats::Scene& scene, WorldDef& def, LevelDef& level);

}  // namespace fixstep
