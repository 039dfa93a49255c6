#pragma once

// A step no longer than the body is thick cannot jump over anything, so it needs no sweep through time: each thing in
// its way is a line, and the body takes the nearest straight step that crosses none of them. Standing still always
// satisfies every line but that of a push.

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "base/unset.hpp"
#include "collide/level_data.hpp"
#include "move/plane.hpp"

namespace fixstep {

/// Allows the steps whose dot product with `normal` is at least `-room`. Only a push has less than no room.
struct Line {
    Offset normal;
    int64_t room = 0;
    Feature feature;
    Offset retreat{};  ///< The step of a body that draws back, if the room counts on that.

    /// Short steps and the normals of near things keep this within 64 bits.
    [[nodiscard]] constexpr int64_t excess(In<Offset> step) const {
        return -(normal.x * step.x + normal.y * step.y) - room;
    }
};

/// At least the length of any step that lines leave of this one.
constexpr int64_t length_bound(In<Offset> step) {
    return span_of(step) + std::min(size_of(step.x), size_of(step.y)) / 2 + 2;
}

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

/// The line of the first piece of the level, or the limit, that a probe's short step runs into.
std::optional<Crossing> line_against(const LevelData& level, const Probe& probe);

/// A quick test that rules out most of the short steps that do not run into another body.
class Approach {
public:
    Approach() = default;

    /// From the offset to the nearest point of the pair's core, their radii added, and the other's step. Where
    /// sharp boxes touch, one raw unit toward the other will do as that offset.
    constexpr Approach(Vec2 nearest, int32_t radius, Vec2 their_step) : x_(nearest.x.raw()), y_(nearest.y.raw()) {
        // What a step must close is the distance times the gap: this with no radius, and otherwise at least half of it.
        const int64_t clear = int64_t{x_} * x_ + int64_t{y_} * y_ - int64_t{radius} * radius;
        const bool is_sharp = radius == 0 || (x_ | y_) == 0;
        least_closing_ = (is_sharp ? clear - 1 : std::max<int64_t>(clear, 0) / 2) + closing(their_step);
    }

    [[nodiscard]] constexpr bool may_run_into(Vec2 step) const { return closing(step) > least_closing_; }

private:
    [[nodiscard]] constexpr int64_t closing(Vec2 step) const {
        return int64_t{x_} * step.x.raw() + int64_t{y_} * step.y.raw();
    }

    int32_t x_;
    int32_t y_;
    int64_t least_closing_;
};

/// Two bodies that take short steps, as the first sees the second.
struct ShortPair {
    RoundedBox obstacle;
    Offset own_step;  ///< These two are as announced.
    Offset their_step;
    /// Whether the second's view settles ties. It does for just one of the two, so that both agree.
    bool defers = false;

    struct Faults {
        bool own = false;
        bool theirs = false;
    };

    /// Which of the two close in, if their steps would take them inside each other or deeper.
    [[nodiscard]] Faults faults() const;

    /// How the two split the room between them.
    struct Terms {
        bool other_chooses = false;   ///< Then the two shares together never exceed the room.
        bool trusts_retreat = false;  ///< Whether the first counts on the second's drawing back.
        bool gives_way = false;       ///< The second takes all that it needs, even if that is more than there is.
    };

    /// The first's share of the line between them, if another step of its would run into the second and cross that.
    [[nodiscard]] std::optional<Crossing> line(In<Offset> step, const Terms& terms) const;

    /// Whether every step that runs into the second gives one line.
    [[nodiscard]] bool has_one_line() const { return obstacle.radius > 0 && !obstacle.outward().is_zero(); }
};

class ShortStep {
public:
    ShortStep(In<Offset> wanted, bool may_be_pushed) : wanted_(wanted), step_(wanted), may_be_pushed_(may_be_pushed) {}

    /// How far a push may take a body, given the longer of its wanted step and the pusher's.
    static constexpr int64_t most_pushed(int64_t length) { return length * 7 / 4; }

    [[nodiscard]] Offset step() const { return step_; }
    [[nodiscard]] bool may_be_pushed() const { return may_be_pushed_; }

    /// Keeps to one more line, which the present step crosses. After too many, the body stands still. If no step keeps
    /// ahead of a push, it forgets all lines and returns false: the body then wants to go where the push would take it,
    /// and may be pushed no more.
    bool obey(const Line& line);

    /// Comes before obeying a push. `reach` bounds the step from now on.
    void take_push(const Line& line, int64_t reach);
    /// The first push, if it is not among the binding lines.
    [[nodiscard]] const Line* loose_push() const;

    /// The one or two lines that the step ends on.
    [[nodiscard]] std::span<const Line* const> binding() const { return {binding_.data(), binding_count_}; }

    /// Whether it is caught between two lines, not both of flat sides, and gets no nearer than it may stop from a
    /// curve.
    [[nodiscard]] bool only_creeps() const {
        return span_of(step_) <= contact_tolerance / 2 && binding_count_ == 2 && push_reach_ == 0 &&
               !(binding_[0]->normal.is_axial() && binding_[1]->normal.is_axial());
    }

    /// What the binding lines leave of a velocity.
    [[nodiscard]] Offset remaining(Offset velocity, int32_t tick_rate) const;

private:
    static constexpr size_t most_lines = 8;

    [[nodiscard]] const Line* first_crossed(In<Offset> step) const;
    void step_onto(const Line& added);

    Offset wanted_;
    Offset step_;
    bool may_be_pushed_;
    int64_t push_reach_ = 0;  ///< Above 0 once it is pushed.
    Unset<Line> push_;
    union {
        // Left unset: clearing it would cost more than most steps.
        std::array<Line, most_lines> lines_;  // NOLINT(*-identifier-naming): as private as the rest
    };
    size_t line_count_ = 0;
    std::array<const Line*, 2> binding_{};
    size_t binding_count_ = 0;
};

}  // namespace fixstep
