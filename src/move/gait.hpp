#pragma once

// The character controller, in a world or out of one. A tick is `begin`, an ordinary slide with the gait's `footing`,
// and `finish`, which steps up, nudges and snaps down against where everything else has ended.

#include <span>

#include <fixstep/move/character.hpp>

#include "move/scenery.hpp"

namespace fixstep {

Status check_character(const CharacterDef& def);
inline Status check_fall_speed(Fixed max_fall_speed) {
    if (max_fall_speed >= Fixed{}) return {};
    return Status::with_fixed(Error::invalid_argument, "max_fall_speed is negative: {}", max_fall_speed.raw());
}

/// A velocity after one tick of gravity. The limit binds gravity alone, so what was thrown down faster keeps its speed.
Offset fall(Offset velocity, Offset gravity, int64_t scale, int64_t max_fall_speed, int32_t tick_rate);

constexpr Vec2 step_at(Vec2 velocity, Divisor tick_rate) {
    return {Fixed::from_raw(tick_rate.divide_rounded(velocity.x.raw())),
            Fixed::from_raw(tick_rate.divide_rounded(velocity.y.raw()))};
}

/// One tick of one character.
struct Pace {
    Offset start;
    Offset step;      ///< What it wanted to move by, with the carry.
    Offset velocity;  ///< Its own, as `begin` left it.
    /// How much further than `begin` was told its platform turned out to go.
    Offset late_carry{};
};

class Gait {
public:
    /// `up` is one step along an axis.
    Gait(const CharacterDef& def, const Hull& hull, Offset up, const CharacterState& state);

    /// Null for a top-down character.
    [[nodiscard]] const Footing* footing() const { return is_top_down_ ? nullptr : &footing_; }

    /// Takes the velocity after gravity, and how far the ground moves in this tick. Returns the step.
    static Offset begin(bool is_top_down, Offset up, CharacterState& state, Offset& velocity, Offset ground_motion,
                        bool drops, Divisor tick_rate);

    /// All that `finish` does for a character in flight that has touched nothing. Returns false, and does nothing, for
    /// one that is not in flight.
    static bool finish_flight(Offset up, Offset velocity, CharacterState& state) {
        if (!is_in_flight(up, velocity, state)) return false;
        state = {.carried = state.carried, .ticks_in_air = state.ticks_in_air};
        count_air_time(state);
        return true;
    }

    /// Takes the slide's end and velocity, which includes what is carried, and leaves the character's own.
    void finish(const Scenery& scenery, const Pace& pace, std::span<const Touch> touches, CharacterState& state,
                Offset& end, Offset& velocity) const;

private:
    struct Ground {
        Offset position;
        Feature feature;
        Offset normal;
    };

    /// It then lands only by running into the ground. One that was just made, or has just left the ground, still looks
    /// for it.
    static bool is_in_flight(Offset up, Offset velocity, const CharacterState& state) {
        return state.ticks_in_air > 0 && Footing{up}.rise_of(velocity) != 0;
    }
    static void count_air_time(CharacterState& state) { state.ticks_in_air += state.ticks_in_air < INT32_MAX ? 1 : 0; }

    [[nodiscard]] std::optional<Offset> nudge(const Scenery& scenery, Feature corner, Offset from, Offset onward,
                                              Offset heading) const;
    [[nodiscard]] std::optional<Offset> step_up(const Scenery& scenery, Feature wall, Offset from, Offset onward) const;
    [[nodiscard]] std::optional<Ground> find_ground(const Scenery& scenery, Offset from, int64_t depth) const;
    [[nodiscard]] std::optional<Ground> settle(const Scenery& scenery, const Pace& pace, const CharacterState& state,
                                               Offset from) const;

    Footing footing_;
    Angle slope_limit_;
    int64_t step_height_ = 0;
    int64_t snap_distance_ = 0;
    int64_t corner_nudge_ = 0;
    bool is_top_down_ = false;
};

}  // namespace fixstep
