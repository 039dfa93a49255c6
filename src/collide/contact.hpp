#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include <fixstep/collide/hit.hpp>

#include "collide/convex.hpp"

namespace fixstep {

/// Names one convex piece of anything that can be hit. Its order breaks ties.
struct Feature {
    uint32_t owner = 0;  ///< The kind of target in the top 4 bits, and its index below.
    int32_t piece = -1;  ///< The slot of a stored piece, if it is one.

    constexpr Feature() = default;
    constexpr Feature(TargetKind kind, int32_t index, int32_t stored_piece = -1)
        : owner((static_cast<uint32_t>(kind) << 28) | static_cast<uint32_t>(index)), piece(stored_piece) {}

    [[nodiscard]] constexpr TargetKind kind() const { return static_cast<TargetKind>(owner >> 28); }
    [[nodiscard]] constexpr int32_t index() const { return static_cast<int32_t>(owner & 0x0FFFFFFF); }

    friend constexpr auto operator<=>(Feature, Feature) = default;
};

struct Contact {
    Impact impact{whole_time};
    Feature feature;

    constexpr explicit operator bool() const { return feature.owner != 0; }
};

/// Raw units: how near two contacts are when they count as one spot, and how short of a curve a body may stop.
inline constexpr int64_t contact_tolerance = 16;

/// Picks the first of the contacts along one motion, in whatever order they come.
class FirstContact {
public:
    explicit FirstContact(In<Offset> motion) : distance_(span_of(motion)) {}

    void offer(const std::optional<Impact>& impact, Feature feature) {
        if (!impact) return;
        Contact& best = impact->at_corner ? corner_ : face_;
        if (impact->time < best.impact.time || (impact->time == best.impact.time && feature < best.feature)) {
            best = {*impact, feature};
            earliest_ = std::min(earliest_, impact->time);
        }
    }

    [[nodiscard]] bool leads(Feature feature, bool at_corner) const {
        return (at_corner ? corner_ : face_).feature == feature;
    }

    /// The earliest time so far. A search may skip whatever lies `contact_tolerance` beyond it.
    [[nodiscard]] const int64_t& earliest() const { return earliest_; }

    /// A corner's time is rounded early, so a face within a few raw units of it wins: that keeps seams smooth.
    [[nodiscard]] const Contact& result() const {
        if (!corner_) return face_;
        return face_ && product(face_.impact.time - corner_.impact.time, distance_) <= 4 * whole_time ? face_ : corner_;
    }

private:
    int64_t distance_;
    int64_t earliest_ = whole_time;
    Contact face_;
    Contact corner_;
};

/// How far a motion gets before an impact. Against a flat side it is flush.
constexpr Offset travel_to(const Impact& impact, In<Offset> motion) {
    Offset result = travel(motion, impact.time);
    if (!impact.at_corner && impact.normal.is_axial()) {
        // The time is rounded down by less than one raw unit of any motion, so rounding up undoes it.
        int64_t Offset::* const axis = impact.normal.x != 0 ? &Offset::x : &Offset::y;
        const auto distance =
            static_cast<int64_t>((product(size_of(motion.*axis), impact.time) + (whole_time - 1)) >> 32);
        result.*axis = sign_of(motion.*axis) * distance;
    }
    return result;
}

/// A point or else one of its eight neighbours for which `is_clear` holds. Rounding to whole raw units can land just
/// inside a curve or a slope: the one that is hit, whose normal is tried first, or one that the motion runs along.
template <class IsClear>
std::optional<Offset> clear_point_at(In<Offset> point, In<Offset> normal, const IsClear& is_clear) {
    if (point.is_zero() || is_clear(point)) return point;
    Offset step = signs(normal);
    for (int turn = 0; turn < 8; ++turn, step = signs(step + perpendicular(step))) {
        if (is_clear(point + step)) return point + step;
    }
    return {};
}

/// The part of a motion that brings a hull up to an impact, for which `is_clear(part)` holds.
template <class IsClear>
Offset approach(const Impact& impact, In<Offset> motion, const IsClear& is_clear) {
    if (const auto part = clear_point_at(travel_to(impact, motion), impact.normal, is_clear)) return *part;
    for (int64_t back = time_of(1, span_of(motion)) + 1; back < impact.time; back *= 2) {
        if (const auto part = clear_point_at(travel(motion, impact.time - back), impact.normal, is_clear)) return *part;
    }
    return {};
}

}  // namespace fixstep
