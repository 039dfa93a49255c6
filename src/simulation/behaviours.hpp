#pragma once

#include <optional>

#include <fixstep/simulation.hpp>

namespace fixstep {

/// Raises steering's capacities by what the scene's behaviours take, where the caller has set none.
void make_room_for_behaviours(const formats::Scene& scene, WorldDef& def);

/// Once every body exists.
std::optional<formats::Problem> give_behaviours(Simulation& simulation, const formats::Scene& scene);

}  // namespace fixstep
