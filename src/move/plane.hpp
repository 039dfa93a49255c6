#pragma once

#include <optional>

#include "collide/contact.hpp"

namespace fixstep {

/// What a contact allows a motion or a velocity to be: along the normal, no less than the surface's own.
struct Plane {
    Offset normal;
    Offset surface{};

    [[nodiscard]] constexpr bool allows(In<Offset> motion) const { return dot(normal, motion - surface) >= 0; }

    /// The nearest motion that it allows. Rounding goes outward, so the result is allowed exactly.
    [[nodiscard]] constexpr Offset project(In<Offset> motion) const {
        if (allows(motion)) return motion;
        if (normal.y == 0) return {surface.x, motion.y};
        if (normal.x == 0) return {motion.x, surface.y};
        const Offset tangent = perpendicular(normal);
        Offset result = surface + scaled(tangent, dot(tangent, motion - surface), dot(tangent, tangent));
        if (!allows(result)) {
            const bool mostly_x = size_of(normal.x) > size_of(normal.y);
            result = result + (mostly_x ? Offset{sign_of(normal.x), 0} : Offset{0, sign_of(normal.y)});
        }
        return result;
    }

    /// The same by adding the least multiple of `unit`, a step along an axis that leads out of the surface.
    [[nodiscard]] constexpr Offset shift(In<Offset> motion, In<Offset> unit) const {
        if (allows(motion)) return motion;
        const Int128 gain = dot(normal, unit);
        const int64_t steps = floor_quotient(gain - 1 - dot(normal, motion - surface), gain);
        return motion + Offset{unit.x * steps, unit.y * steps};
    }

    /// The motion with its closing part turned round and scaled by `restitution`, which has 16 fraction bits.
    [[nodiscard]] constexpr Offset reflect(In<Offset> motion, int64_t restitution) const {
        const Offset along = project(motion);
        return project(along + travel(along - motion, restitution << 16));
    }

    /// The same plane, for a surface that may draw back but does not press forward.
    [[nodiscard]] constexpr Plane without_push() const { return dot(normal, surface) < 0 ? *this : Plane{normal}; }
};

/// What is left of a motion caught between two planes that do not push. Between fixed ones that is nothing.
constexpr Offset wedge(In<Offset> motion, const Plane& first, const Plane& second) {
    if (first.surface.is_zero() && second.surface.is_zero()) return {};
    const Plane& guide = first.surface.is_zero() ? first : second;
    const Plane& brake = first.surface.is_zero() ? second : first;
    const Offset along = guide.project(motion);
    if (brake.allows(along)) return along;
    // Standing still satisfies both, so a little less than what the brake allows leaves room for rounding.
    const int64_t share = time_of(-dot(brake.normal, brake.surface), -dot(brake.normal, along));
    const Offset result = guide.project(travel(along, std::max<int64_t>(share - time_of(3, span_of(along)), 0)));
    return brake.allows(result) ? result : Offset{};
}

/// The motion along `guide` that just keeps ahead of `pusher`, unless the two are so nearly opposed that it would be
/// squirted out at over four times the pusher's speed.
constexpr std::optional<Offset> escape(const Plane& pusher, const Plane& guide) {
    Offset tangent = perpendicular(guide.normal);
    if (dot(tangent, pusher.normal) < 0) tangent = -tangent;
    const Int128 gain = dot(tangent, pusher.normal);
    const Int128 needed = dot(pusher.normal, pusher.surface - guide.surface);
    if (gain == 0 || needed <= 0 || needed * span_of(tangent) > gain * (4 * span_of(pusher.surface))) return {};
    const Offset exact = guide.surface + scaled(tangent, needed, gain);
    for (int64_t extra = 0; extra <= contact_tolerance; extra = 2 * extra + 1) {
        const Offset result = guide.project(exact + scaled(tangent, extra, span_of(tangent)));
        if (pusher.allows(result) && span_of(result) < whole_time) return result;
    }
    return {};
}

/// A motion along a normal of at least a length, however it rounds.
constexpr Offset way_out(In<Offset> normal, int64_t length) {
    if (normal.is_axial()) return {sign_of(normal.x) * length, sign_of(normal.y) * length};
    return scaled(normal, Int128(length + 1) << 16, ceiling_root(dot(normal, normal) << 32));
}

}  // namespace fixstep
