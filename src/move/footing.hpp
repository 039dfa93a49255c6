#pragma once

#include "move/plane.hpp"

namespace fixstep {

/// What a character can stand on, and how ground and steep slopes turn its motion.
struct Footing {
    Offset up;  ///< One step along an axis.
    /// With 16 fraction bits: of the steepest face that is ground, and of the steepest contact with a corner.
    int64_t cosine = 0;
    int64_t corner_cosine = 0;

    [[nodiscard]] constexpr int64_t rise_of(In<Offset> motion) const { return motion.x * up.x + motion.y * up.y; }
    [[nodiscard]] constexpr Offset upward(int64_t rise) const { return {up.x * rise, up.y * rise}; }
    [[nodiscard]] constexpr Offset level_part(In<Offset> motion) const { return motion - upward(rise_of(motion)); }

    [[nodiscard]] constexpr bool is_ground(In<Offset> normal, bool at_corner = false) const {
        return rise_of(to_offset(direction_of(normal))) >= (at_corner ? corner_cosine : cosine);
    }

    /// Ground lifts a motion and keeps its sideways part, so nothing creeps. A steep slope never adds height.
    [[nodiscard]] constexpr Offset deflect(const Plane& plane, bool is_ground, In<Offset> motion) const {
        if (plane.allows(motion) || rise_of(plane.normal) <= 0) return plane.project(motion);
        const Offset away = signs(level_part(plane.normal));
        if (is_ground) {
            const Offset lifted = plane.shift(motion, up);
            return span_of(lifted) < whole_time ? lifted : plane.project(motion);
        }
        if (rise_of(motion - plane.surface) > 0) return plane.shift(motion, away);
        return plane.project(Plane{away, plane.surface}.project(motion));
    }

    /// To a velocity, ground is a level floor and a steep slope an upright wall.
    [[nodiscard]] constexpr Offset squared(In<Offset> normal, bool is_ground) const {
        if (rise_of(normal) <= 0) return normal;
        return is_ground ? up : signs(level_part(normal));
    }
};

}  // namespace fixstep
