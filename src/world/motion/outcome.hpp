#pragma once

// What the move pass keeps of a body that touched something.

#include <array>
#include <cstdint>
#include <span>

#include "base/prefetch.hpp"
#include "move/slide.hpp"

namespace fixstep {

/// How many contacts a body of a world may have in one tick. It stays at the last.
inline constexpr size_t touches_a_tick = 4;

/// Sweeps count their tries from here, whatever a body tried in short steps.
inline constexpr uint8_t tries_before_sweeps = 16;

/// The result of one slide, while it is being worked on.
struct Outcome {
    Vec2 end;
    Vec2 velocity;
    uint8_t touch_count = 0;
    uint8_t tries = 0;        ///< How often it has chosen among the other bodies in this tick.
    uint16_t force = 0;       ///< Its strength, or that of the heaviest body that pushes it.
    uint16_t push_depth = 0;  ///< 1 if that body pushes it directly, 2 if through another, and so on.
    std::array<Touch, touches_a_tick> touches;

    [[nodiscard]] std::span<const Touch> touched() const { return {touches.data(), touch_count}; }
};

/// What a body keeps at hand while it chooses a short step.
struct ShortStepNotes {
    Vec2 wanted_step;
    Vec2 wanted_velocity;
    uint8_t weight;
    bool was_jammed : 1;
    bool has_footing : 1;  ///< It is a character that slopes lift or stop.
    bool met_slope : 1;
    bool is_hemmed_in : 1;  ///< By bodies that it overlaps, in a throng.
    bool minds_level : 1;   ///< Unless this is set, the wanted step is known to be clear of the level.
    static constexpr size_t room = 14;
    /// The bodies within reach, by how far their ranks are from its own.
    uint8_t neighbour_count;
    std::array<int16_t, room> neighbours;

    /// If not, the grid is asked each time.
    [[nodiscard]] bool has_all_neighbours() const { return neighbour_count < room; }
};

/// What other bodies see of an outcome, besides its end.
struct Announcement {
    Vec2 velocity;
    uint16_t force = 0;
    uint16_t push_depth = 0;
    uint16_t round = 0;  ///< Of its latest try.
    uint8_t tries = 0;
    uint8_t touch_count : 4 = 0;
    uint8_t first_bend : 4 = 0;  ///< The touches before this one leave the track straight.
    union {
        std::array<Corner, touches_a_tick> corners;
        ShortStepNotes notes;  ///< A short step has no corners.
    };

    [[nodiscard]] bool is_short_step() const { return tries > 0 && tries <= tries_before_sweeps; }
    [[nodiscard]] std::span<const Corner> bends() const {
        return {corners.data() + first_bend, static_cast<size_t>(touch_count - first_bend)};
    }
};

/// The part of a touch that only the body itself reads.
struct Touched {
    Feature feature;
    Vec2 normal;
};

/// An outcome as it is kept.
struct MoveRecord {
    Announcement announcement;
    std::array<Touched, touches_a_tick> things;

    [[nodiscard]] std::span<const Touched> touched() const { return {things.data(), announcement.touch_count}; }
    [[nodiscard]] bool has_touched(int32_t slot) const {
        return std::ranges::any_of(
            touched(), [&](const Touched& thing) { return thing.feature == Feature(TargetKind::body, slot); });
    }
    void prefetch() const {
        fixstep::prefetch(&announcement);
        fixstep::prefetch(&things);
    }
    [[nodiscard]] Outcome read(Vec2 end) const;
    /// Returns how many there are.
    size_t read_touches(Vec2 end, std::span<Touch, touches_a_tick> touches) const;

    /// Keeps the body's own part of an outcome, and writes the rest to `told`: its announcement, or one that will be.
    void write(const Outcome& outcome, uint16_t round, Announcement& told);
};

/// A choice that the other bodies do not see yet.
struct PendingMove {
    int32_t rank = 0;
    Vec2 end;
    Announcement announcement;
};

}  // namespace fixstep
