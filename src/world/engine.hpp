#pragma once

#include <cstdint>
#include <optional>

#include <fixstep/world.hpp>

#include "collide/body_grid.hpp"
#include "collide/level_data.hpp"

#include "world/bodies.hpp"
#include "world/characters/character_pool.hpp"
#include "world/event_queue.hpp"
#include "world/events/sensor_pool.hpp"
#include "world/extras.hpp"
#include "world/game_regions.hpp"
#include "world/journal.hpp"
#include "world/motion/motion.hpp"
#include "world/navigation/navigation.hpp"
#include "world/pair_rules.hpp"
#include "world/progress.hpp"
#include "world/steering/steering_state.hpp"
#include "world/strays.hpp"

namespace fixstep {

/// The state that belongs to no body.
struct Clock {
    uint32_t tick = 0;
    uint32_t seed = 0;
    Vec2 gravity;
    /// Whether, since the last tick, anything was done that might free a wedged body.
    int32_t is_disturbed = 0;
};

/// Everything in a world. It is moved as a whole, so no part may point at another. A world whose making failed has a
/// default one: no capacity and null arrays.
struct Engine {
    Status status;
    WorldDef def;
    Simd simd = Simd::scalar;  ///< Resolved.
    Divisor tick_rate;
    uint64_t layout = 0;  ///< Differs between definitions whose snapshots do not fit each other.
    Memory memory;
    Memory level_memory;
    Journal* journal = nullptr;
    Extras extras;

    Clock clock;
    Level level;
    Bodies bodies;
    Navigation navigation;
    SteeringState steering;
    Progress progress;
    PairRules rules;
    CharacterPool characters;
    SensorPool sensors;
    GameRegions regions;

    // Caches, and what one pass hands to the next.
    BodyGrid grid;
    Strays strays;
    Motion motion;
    EventQueue events;

    void allocate(Arena& arena);
    void walk(StateWalker& walker);

    /// Every public call that can change the state starts with this.
    template <auto Call, class... Arguments>
    void note(const Arguments&... arguments) const {
        constexpr int number = NotedCalls::number_of<Call>();
        static_assert(number >= 0, "add the call to NotedCalls");
        if (journal != nullptr) [[unlikely]]
            tell_journal(*journal, number, decltype(Call){}, arguments...);
    }

    /// What gravity adds to a velocity in one tick.
    [[nodiscard]] Vec2 gravity_step() const {
        if (clock.gravity == Vec2{}) return {};
        const auto part = [&](Fixed whole) {
            return Fixed::from_raw(tick_rate.divide_rounded(max(whole, -Fixed::max()).raw()));
        };
        return {part(clock.gravity.x), part(clock.gravity.y)};
    }

    /// As `Probe::up`.
    [[nodiscard]] Offset up() const { return clock.gravity == Vec2{} ? Offset{0, -1} : -nearest_axis(clock.gravity); }

    /// Whether any two bodies might, by their layers.
    bool may_collide() {
        if (!layers_meet) layers_meet = bodies.have_layers_that_meet();
        return *layers_meet;
    }

    /// It is sorted when first asked for after the bodies have changed.
    const BodyGrid& sorted_grid() {
        if (!is_sorted) sort_grid(def.executor);
        return grid;
    }
    void sort_grid(Executor* executor);
    void bodies_moved() {
        is_sorted = false;
        strays.give_up();
    }
    void bodies_replaced() {
        is_listed = false;
        layers_meet.reset();
        bodies_moved();
    }

    /// A change to one body between ticks leaves the grid good enough for queries.
    void body_changed(int32_t slot) {
        is_sorted = is_listed = false;
        layers_meet.reset();
        strays.add(bodies, slot);
    }
    /// The body was changed in a way that might free a wedged body, or matter to an agent at rest.
    void disturb(int32_t slot) {
        clock.is_disturbed = 1;
        progress.note_change(slot);
    }
    void prepare_search() {
        if (status && !strays.is_whole()) sorted_grid();
    }

    std::optional<bool> layers_meet;
    bool is_listed = false;  ///< Whether the grid holds these bodies, wherever they have moved since.
    bool is_sorted = false;
};

/// The engine behind a part of `World`.
template <class Part>
Engine& engine_of(Part& part) {
    return static_cast<World&>(part).engine();
}
template <class Part>
const Engine& engine_of(const Part& part) {
    return static_cast<const World&>(part).engine();
}

}  // namespace fixstep
