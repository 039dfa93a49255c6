#include "move/track.hpp"

namespace fixstep {
namespace {

Meeting describe(const Impact& impact, In<Offset> first_motion, In<Offset> second_motion) {
    return {impact, dot(impact.normal, first_motion) < 0, dot(impact.normal, second_motion) > 0};
}

// Positions between corners are rounded, so bent tracks that slide along each other graze by a few raw units.
Hull without_grazing(const Hull& hull) {
    const int64_t from_radius = std::min(hull.radius, contact_tolerance);
    const int64_t from_half = contact_tolerance - from_radius;
    return {hull.half - Offset{from_half, from_half}, hull.radius - from_radius};
}

// Of two overlaps of the same hull.
bool is_deeper(const RoundedBox& later, const RoundedBox& earlier) {
    const Offset now = later.outward();
    const Offset before = earlier.outward();
    if (!now.is_zero() || !before.is_zero()) return dot(now, now) < dot(before, before);
    return separation(later).depth > separation(earlier).depth;
}

}  // namespace

Offset Track::at(int64_t time) const {
    if (corners.empty()) return start + travel(end - start, time);
    Offset from = start;
    Offset to = end;
    int64_t from_time = 0;
    int64_t to_time = whole_time;
    for (const Corner& corner : corners) {
        if (corner.time > time) {
            to = to_offset(corner.position);
            to_time = corner.time;
            break;
        }
        from = to_offset(corner.position);
        from_time = corner.time;
    }
    return time == to_time ? to : from + travel(to - from, time_of(time - from_time, to_time - from_time));
}

int64_t Track::next_bend(int64_t after) const {
    for (const Corner& corner : corners) {
        if (corner.time > after) return corner.time;
    }
    return whole_time;
}

Offset Track::motion_from(int64_t time) const {
    int64_t from_time = 0;
    for (const Corner& corner : corners) from_time = corner.time <= time ? corner.time : from_time;
    const int64_t to_time = next_bend(time);
    const Offset leg = at(to_time) - at(from_time);
    // A leg of next to no time has no speed to speak of, and must not give one past the greatest.
    const int64_t duration = std::max(to_time - from_time, std::min(span_of(leg), whole_time));
    return scaled(leg, whole_time - time, duration);
}

std::optional<Meeting> first_meeting(const Hull& sum, const Track& first, const Track& second, int64_t from_time) {
    Offset first_from = from_time == 0 ? first.start : first.at(from_time);
    Offset second_from = from_time == 0 ? second.start : second.at(from_time);
    while (from_time < whole_time) {
        const int64_t to_time = std::min(first.next_bend(from_time), second.next_bend(from_time));
        const Offset first_motion = (to_time == whole_time ? first.end : first.at(to_time)) - first_from;
        const Offset second_motion = (to_time == whole_time ? second.end : second.at(to_time)) - second_from;
        if (std::optional<Impact> hit = impact(place(sum, second_from - first_from), first_motion - second_motion)) {
            hit->time = from_time + static_cast<int64_t>(product(hit->time, to_time - from_time) >> 32);
            return describe(*hit, first_motion, second_motion);
        }
        first_from = first_from + first_motion;
        second_from = second_from + second_motion;
        from_time = to_time;
    }
    return {};
}

std::optional<Meeting> find_conflict(const Hull& sum, const Track& first, const Track& second) {
    if (first.corners.empty() && second.corners.empty()) return first_meeting(sum, first, second);

    const Offset first_motion = first.end - first.start;
    const Offset second_motion = second.end - second.start;
    const RoundedBox before = place(sum, second.start - first.start);
    const RoundedBox after = place(sum, second.end - first.end);
    if (before.covers_origin()) {
        const Offset normal = separation(before, first_motion - second_motion).normal;
        if (dot(normal, first_motion - second_motion) >= 0) return {};
        const bool has_passed_through = dot(normal, first.end - second.end) < 0;
        if (!has_passed_through && !(after.covers_origin() && is_deeper(after, before))) return {};
        return describe({0, normal}, first_motion, second_motion);
    }
    if (const std::optional<Meeting> meeting = first_meeting(without_grazing(sum), first, second)) return meeting;
    if (!after.covers_origin()) return {};
    return describe({whole_time - 1, separation(after).normal}, first_motion, second_motion);
}

}  // namespace fixstep
