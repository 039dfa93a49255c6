#pragma once

// A step no longer than the body is thick cannot jump over anything, so it needs no sweep through time: each thing in
// its way is a line, and the body takes the nearest straight step that crosses none of them. Standing still always
// satisfies every line.

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "collide/level_data.hpp"
#include "move/plane.hpp"

namespace fixstep {

/// Allows the steps whose dot product with `normal` is at least `-room`.
struct Line {
    Offset normal;
    int64_t room = 0;
    Feature feature;
    Offset retreat{};  ///< The step of a body that draws back, if the room counts on that.

    /// Short steps and the normals of near things keep this within 64 bits.
    [[nodiscard]] constexpr int64_t excess(Offset step) const {
        return -(normal.x * step.x + normal.y * step.y) - room;
    }
};

/// A line that a step crosses, and how soon.
struct Crossing {
    Line line;
    int64_t gap = 0;      ///< As first drawn, before any sharing.
    int64_t closing = 1;  ///< What the whole step takes of such a gap.
    bool at_corner = false;

    /// Flat sides come first, the nearest of them first, so that the hidden side of a seam is never obeyed.
    [[nodiscard]] constexpr bool comes_before(const Crossing& other) const {
        return at_corner != other.at_corner ? other.at_corner
                                            : product(gap, other.closing) < product(other.gap, closing);
    }
};

/// The line of the first piece of the level that a probe's short step runs into.
std::optional<Crossing> line_against(const LevelData& level, const Probe& probe);

/// The line that keeps a point at the origin out of a box, if a short step would take it inside or deeper.
std::optional<Crossing> line_against(const RoundedBox& box, Offset step);

/// The same without the line.
bool runs_into(const RoundedBox& box, Offset step);

/// The share of a pair's line that falls to one of them, from the steps that both have announced. If the other is also
/// choosing again, the two shares together never exceed the room.
Line share_of(Line line, Offset own, Offset other, bool other_chooses, bool trusts_retreat);

class ShortStep {
public:
    explicit ShortStep(Offset wanted) : wanted_(wanted), step_(wanted) {}

    [[nodiscard]] Offset step() const { return step_; }

    /// Keeps to one more line, which the present step crosses. After too many, the body stands still.
    void obey(const Line& line);

    /// The one or two lines that the step ends on.
    [[nodiscard]] std::span<const Line* const> binding() const { return {binding_.data(), binding_count_}; }

    /// What the binding lines leave of a velocity.
    [[nodiscard]] Offset remaining(Offset velocity, int32_t tick_rate) const;

private:
    static constexpr size_t most_lines = 8;

    [[nodiscard]] const Line* first_crossed(Offset step) const;

    Offset wanted_;
    Offset step_;
    union {
        // Left unset: clearing it would cost more than most steps.
        std::array<Line, most_lines> lines_;  // NOLINT(*-identifier-naming): as private as the rest
    };
    size_t line_count_ = 0;
    std::array<const Line*, 2> binding_{};
    size_t binding_count_ = 0;
};

}  // namespace fixstep
