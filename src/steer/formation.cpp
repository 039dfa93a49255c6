#include <fixstep/steer/formation.hpp>

#include <utility>

#include <fixstep/math/vec2_geometry.hpp>

namespace fixstep {
namespace {

/// 0, 1, -1, 2, -2 and so on.
int32_t alternating(int32_t index) { return index % 2 == 1 ? (index + 1) / 2 : -(index / 2); }

/// The leader is place 0.
Vec2 slot_offset(FormationShape shape, Fixed spacing, int32_t place, int32_t members) {
    switch (shape) {
        case FormationShape::line:
            return {0_fx, spacing * alternating(place)};
        case FormationShape::column:
            return {-spacing * place, 0_fx};
        case FormationShape::wedge:
            return {-spacing * ((place + 1) / 2), spacing * alternating(place)};
        case FormationShape::circle: {
            const auto half_step = Angle::from_raw((uint32_t{1} << 31) / static_cast<uint32_t>(members));
            const Fixed radius = members <= 6 ? spacing : spacing / (sin(half_step) * 2);
            return rotate({-radius, 0_fx}, half_step * (2 * (place - 1)));
        }
        case FormationShape::box:
            break;
    }
    const auto files = static_cast<int32_t>(floor_root(static_cast<uint32_t>(members))) + 1;
    return {-spacing * (place / files), spacing * alternating(place % files)};
}

/// Whether two segments cross at a point inside both.
bool paths_cross(Vec2 a, Vec2 a_end, Vec2 b, Vec2 b_end) {
    const auto splits = [](Vec2 start, Vec2 end, Vec2 first, Vec2 second) {
        return sign(cross(end - start, first - start)) * sign(cross(end - start, second - start)) < 0;
    };
    return splits(a, a_end, b, b_end) && splits(b, b_end, a, a_end);
}

/// Swaps the slots of pairs until none should swap. The bound on rounds matters only where distances saturate.
template <class Test>
void swap_pairs(size_t members, std::span<Vec2> slots, size_t partners, const Test& should_swap) {
    bool swapped = true;
    for (size_t round = 0; swapped && round < 4 * slots.size(); ++round) {
        swapped = false;
        for (size_t first = 0; first < members; ++first) {
            for (size_t second = first + 1; second < partners; ++second) {
                if (!should_swap(first, second)) continue;
                std::swap(slots[first], slots[second]);
                swapped = true;
            }
        }
    }
}

}  // namespace

void lay_out_slots(FormationShape shape, Fixed spacing, std::span<Vec2> slots) {
    int32_t place = 0;
    for (Vec2& slot : slots) slot = slot_offset(shape, spacing, ++place, static_cast<int32_t>(slots.size()));
}

Status assign_slots(std::span<const Vec2> members, std::span<Vec2> slots) {
    if (slots.size() > most_formation_members) {
        return {Error::out_of_range, "the formation has {} slots, and may have 256",
                static_cast<int64_t>(slots.size())};
    }
    if (members.size() > slots.size()) {
        return {Error::full, "the formation has more members than its {} slots", static_cast<int64_t>(slots.size())};
    }
    // Least squares shares the walking evenly, and keeps members that set off together from meeting.
    swap_pairs(members.size(), slots, slots.size(), [&](size_t first, size_t second) {
        if (second < members.size())
            return dot(members[first] - members[second], slots[first] - slots[second]) < Wide();
        return distance_squared(members[first], slots[second]) < distance_squared(members[first], slots[first]);
    });
    // Each swap here shortens the total, so it ends.
    swap_pairs(members.size(), slots, members.size(), [&](size_t first, size_t second) {
        return paths_cross(members[first], slots[first], members[second], slots[second]);
    });
    return {};
}

Fixed leader_pace(Fixed lag, Fixed slack, Fixed slowest) {
    return lag <= slack ? 1_fx : clamp(2_fx - lag / slack, slowest, 1_fx);
}

}  // namespace fixstep
