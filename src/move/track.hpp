#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "collide/contact.hpp"

namespace fixstep {

/// Where a track bends, and when: above 0 and below `whole_time`.
struct Corner {
    Vec2 position;
    uint32_t time = 0;
};

/// The way that a body takes during one tick: straight, at an even speed, from each point to the next.
struct Track {
    Offset start;
    Offset end;
    std::span<const Corner> corners{};

    [[nodiscard]] Offset at(int64_t time) const;

    [[nodiscard]] int64_t next_bend(int64_t after) const;
    /// How far it would go in the rest of the tick if it never bent again.
    [[nodiscard]] Offset motion_from(int64_t time) const;

    [[nodiscard]] Area bounds() const {
        Area area = area_between(start, end);
        for (const Corner& corner : corners)
            area = area.joined({to_offset(corner.position), to_offset(corner.position)});
        return area;
    }
};

/// The first moment at which two bodies on their tracks would overlap.
struct Meeting {
    Impact impact;  ///< Its time is within the tick, and its normal points to the first body.
    bool first_approaches = false;
    bool second_approaches = false;
};

/// `sum` is the two hulls added. Nothing before `from_time` counts.
std::optional<Meeting> first_meeting(const Hull& sum, const Track& first, const Track& second, int64_t from_time = 0);

/// Whether two finished tracks cannot both stand: one passes through the other, or they end overlapping, or more so.
std::optional<Meeting> find_conflict(const Hull& sum, const Track& first, const Track& second);

}  // namespace fixstep
