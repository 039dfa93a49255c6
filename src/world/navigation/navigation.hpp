#pragma once

#include <cstdint>

#include <fixstep/collide/level_def.hpp>
#include <fixstep/world/orders.hpp>

#include "world/bodies.hpp"

namespace fixstep {

struct Engine;
struct WorldDef;

/// The agents' orders and routes.
struct Navigation {
    SlotSet travelling;         ///< The agents with a goal, also once they are there.
    SlotSet holding;            ///< The agents that stand their ground: others go round them.
    VectorColumns goal;         ///< Of a travelling agent.
    VectorColumns target;       ///< The point that it heads for now.
    int32_t* beyond = nullptr;  ///< The length of route past the target, saturating. At zero it stops on the target.

    static Status check(const NavigationDef& def);
    void allocate(Arena& arena, const WorldDef& def);
    /// Runs on a copy to measure, and then on the real one, with the level's arena.
    void allocate_for_level(Arena& arena, const LevelDef& def);
    void walk(StateWalker& walker, const Bodies& bodies);
    /// The body is about to be destroyed.
    void forget(int32_t slot);
};

/// The level has been replaced.
void navigation_level_loaded(Engine& engine);
/// Tiles or walls in the area were edited.
void navigation_level_edited(Engine& engine, const Area& area);
/// They changed because a snapshot is being restored, so only caches may be touched.
void navigation_level_restored(Engine& engine, const Area& area);
/// The body was teleported, resized or given other layers.
void navigation_body_changed(Engine& engine, int32_t slot);

/// The first pass: sets each travelling agent's target.
void navigate(Engine& engine);

}  // namespace fixstep
