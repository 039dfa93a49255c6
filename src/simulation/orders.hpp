#pragma once

#include <optional>

#include <fixstep/simulation.hpp>

namespace fixstep {

/// Raises navigation's capacities to what the scene needs.
void make_room_for_orders(const formats::Scene& scene, WorldDef& def);

/// Sets the terrain costs, and gives every body its class, waypoints and goal. All bodies exist.
std::optional<formats::Problem> give_orders(Simulation& simulation, const formats::Scene& scene);

}  // namespace fixstep
