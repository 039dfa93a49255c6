#pragma once

// The parts of the two steering passes that serve behaviours, in the order in which a tick runs them.

#include <cstdint>

#include <fixstep/steer.hpp>

#include "world/engine.hpp"

namespace fixstep {

/// Ends the behaviours that have finished or lost what they name, and launches jumps and shots.
void review_behaviours(Engine& engine);

/// Deals formations' slots, and notes in each `LeadFormation` entry, as x, how far its furthest member lags.
void muster_formations(Engine& engine);

/// Notes in each `Flock` entry the velocity that it asks for, or `no_opinion`.
void gather_flocks(Engine& engine);
inline constexpr Vec2 no_opinion = {Fixed::lowest(), Fixed::lowest()};

/// Gives the kernels the behaviours that they can run: an arrival's point goes in `desired`, and a heading in `aim`.
void hand_over_plain_behaviours(Engine& engine, int32_t begin, int32_t end);

/// Blends the behaviours of the steered bodies in a range of slots into their desired velocities.
void blend_behaviours(Engine& engine, int32_t begin, int32_t end);

/// Ends the forces that were added for this tick alone.
void drop_spent_forces(Engine& engine);

/// Once all other velocities and headings are known: turns the bodies with angular behaviours, and drives vehicles.
void turn_and_drive(Engine& engine);

/// The passes reach the stages through this alone, as `Extras` explains.
struct BehaviourCode {
    void (*before_steering)(Engine& engine);
    void (*before_kernel)(Engine& engine, int32_t begin, int32_t end);
    void (*after_kernel)(Engine& engine, int32_t begin, int32_t end);
    void (*after_steering)(Engine& engine);
    void (*after_accelerating)(Engine& engine);
};
extern const BehaviourCode behaviour_code;

// What the stages share.

/// Checks a behaviour for the body, and fills in its defaults. It would take the place of the entry `replaced`.
Result<Behaviour> prepare_behaviour(const Engine& engine, int32_t slot, const Behaviour& behaviour, int32_t replaced);
/// The same checks for an entry that came from a stored snapshot.
Status check_carried_behaviour(const Engine& engine, int32_t index);

/// Removes an entry, and sees to what depended on it.
void end_behaviour(Engine& engine, int32_t index);
/// Checks a behaviour, and gives it to a body.
Result<BehaviourId> attach_behaviour(Engine& engine, int32_t slot, const Behaviour& behaviour, Influence influence);

/// The `LeadFormation` entry of a body, if the body lives and has one.
int32_t formation_of(const Engine& engine, BodyId leader);
/// Whether a formation has room for one more, and if not, why.
Status check_vacancy(const Engine& engine, int32_t formation);
/// If the entry is a formation's member, tells the formation that it joins, or with -1 that it leaves.
void count_member(const BehaviourPool& pool, int32_t index, int32_t change);

/// Visits in order the slots of a range, which starts on a word, whose bits `word_at` gives.
template <class Words, class Visitor>
void for_each_slot(int32_t begin, int32_t end, const Words& word_at, const Visitor& visit) {
    for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
        for (uint32_t rest = word_at(word); rest != 0; rest &= rest - 1) visit(word * 32 + std::countr_zero(rest));
    }
}

/// The velocity that a `JoinFormation` entry asks for.
Vec2 keep_formation(const Engine& engine, BehaviourEntry& entry, const Mover& mover);

inline Fixed radius_of(const Bodies& bodies, int32_t slot) {
    const Vec2 extent = bodies.shape(slot).extent();
    return max(extent.x, extent.y);
}

inline Observed observe(const Bodies& bodies, int32_t slot) {
    return {bodies.position[slot], bodies.velocity[slot], Angle::from_raw(static_cast<uint32_t>(bodies.heading[slot])),
            Fixed::from_raw(bodies.turn_rate[slot]), radius_of(bodies, slot)};
}
inline Observed observe(const Bodies& bodies, BodyId body) { return observe(bodies, static_cast<int32_t>(body.slot)); }
inline Observed observe(const Bodies& bodies, const behaviour::Place& place) {
    return place.body ? observe(bodies, place.body) : Observed{place.point};
}

inline Mover mover_of(const Engine& engine, int32_t slot) {
    const auto [position, velocity, heading, turn_rate, radius] = observe(engine.bodies, slot);
    const SteeringState& steering = engine.steering;
    return {position, velocity, heading, turn_rate, radius, steering.limits(engine.bodies, slot), steering.tick_rate};
}

}  // namespace fixstep
