#pragma once

#include <cstdint>

#include <fixstep/collide/level_def.hpp>
#include <fixstep/world/orders.hpp>

#include "navigate/atlas.hpp"
#include "world/bodies.hpp"
#include "world/navigation/itinerary.hpp"
#include "world/navigation/order_book.hpp"
#include "world/navigation/shared_fields.hpp"
#include "world/navigation/turns.hpp"

namespace fixstep {

struct Engine;
struct RoutingCode;
struct WorldDef;

/// The state of navigation that belongs to no agent.
struct RoutingState {
    int32_t debt = 0;  ///< Work done past the budget, which later ticks pay off.
    /// Where the two queues were left off, so that every agent's turn comes.
    int32_t next_urgent = 0;
    int32_t next_due = 0;
    int32_t class_count = 0;  ///< No class from here on has been given a cost.
    uint32_t has_edits = 0;
    Bounds edited;        ///< Round the edits since the last tick.
    Bounds level_bounds;  ///< That the agents' cells were counted within.
};

/// The agents' orders and routes.
struct Navigation {
    SlotSet travelling;         ///< The agents with a goal, also once they are there.
    SlotSet holding;            ///< The agents that stand their ground: others go round them.
    VectorColumns goal;         ///< Where a travelling agent means to come to rest.
    VectorColumns target;       ///< The point that it heads for now.
    int32_t* beyond = nullptr;  ///< The length of route past the target, saturating. At zero it stops on the target.
    /// Not state: how far past the target steering may plan to brake. It is `beyond`, or with routes, less before a
    /// bend.
    const int32_t* run_on = nullptr;
    int32_t* cautious_beyond = nullptr;

    /// As `beyond`: it heads straight for something, and has not arrived until that is within range.
    static constexpr int32_t until_in_range = 1;

    SlotSet known;  ///< Those with a header: all that travel, and any with a movement class.
    uint32_t* headers = nullptr;
    Itinerary::Words* words = nullptr;
    SlotSet urgent;    ///< They have no route, or have lost it.
    SlotSet due;       ///< They can go on for now, but need more of their route or a new one.
    SlotSet stopping;  ///< They hold only until they are at rest.
    OrderBook orders;
    Turns turns;
    TerrainWeights* classes = nullptr;
    RoutingState state;

    NavigationDef def;
    const RoutingCode* routing = nullptr;  ///< Null without `finds_routes`.
    Atlas atlas;
    SharedFields fields;

    static Status check(const NavigationDef& def);
    void allocate(Arena& arena, const WorldDef& world_def);
    void walk(StateWalker& walker, const Bodies& bodies);
    /// The body is about to be destroyed.
    void forget(int32_t slot);
    /// Ends its journey, but leaves its queue and its class.
    void halt(int32_t slot);

    [[nodiscard]] Bounds level_bounds(const LevelData& level);
    [[nodiscard]] Itinerary itinerary(int32_t slot) const { return {headers[slot], words[slot]}; }
    /// Of a travelling agent: whether `goal` is only the nearest that it can get.
    [[nodiscard]] bool is_blocked(int32_t slot) const { return itinerary(slot).has(Itinerary::is_blocked); }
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
