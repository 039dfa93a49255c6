#include "move/short_step.hpp"

namespace fixstep {
namespace {

constexpr int64_t narrow_dot(Offset a, Offset b) { return a.x * b.x + a.y * b.y; }

// Rounds outward, so the result is allowed.
Offset onto(const Line& line, Offset step) {
    const int64_t excess = line.excess(step);
    if (excess <= 0) return step;
    const Offset normal = line.normal;
    if (span_of(normal) == 1 && normal.is_axial()) return step + Offset{normal.x * excess, normal.y * excess};
    const int64_t length_squared = narrow_dot(normal, normal);
    const auto along = [&](int64_t part) {
        return sign_of(part) * floor_quotient(product(size_of(part), excess) + (length_squared - 1), length_squared);
    };
    return step + Offset{along(normal.x), along(normal.y)};
}

// Where two lines meet, each slanted one drawn in by as much as rounding can add.
Offset corner_of(const Line& first, const Line& second, Offset wanted) {
    const auto room_of = [](const Line& line) {
        return line.normal.is_axial() ? line.room
                                      : line.room - (size_of(line.normal.x) + size_of(line.normal.y) + 1) / 2;
    };
    const int64_t first_room = room_of(first);
    const int64_t second_room = room_of(second);
    const int64_t area = first.normal.x * second.normal.y - first.normal.y * second.normal.x;
    if (area == 0 || (first_room <= 0 && second_room <= 0)) return {};
    const Int128 x = (product(second_room, first.normal.y) - product(first_room, second.normal.y)) * sign_of(area);
    const Int128 y = (product(first_room, second.normal.x) - product(second_room, first.normal.x)) * sign_of(area);
    const Int128 bound = product(size_of(area), 2 * span_of(wanted));
    if (x > bound || x < -bound || y > bound || y < -bound) return {};
    const Offset corner{rounded_quotient(x, size_of(area)), rounded_quotient(y, size_of(area))};
    return narrow_dot(corner, wanted) > 0 && narrow_dot(corner, corner) <= narrow_dot(wanted, wanted) ? corner
                                                                                                      : Offset{};
}

}  // namespace

bool runs_into(const RoundedBox& box, Offset step) {
    if (!(box.core.low == box.core.high)) return impact(box, step).has_value();
    // Two circles, which is most pairs, need no time to tell.
    const Offset centre = box.core.low;
    const int64_t closing = narrow_dot(centre, step);
    const int64_t clear = narrow_dot(centre, centre) - box.radius * box.radius;
    const int64_t length_squared = narrow_dot(step, step);
    if (closing <= 0) return false;
    return closing >= length_squared ? clear + length_squared < 2 * closing
                                     : product(clear, length_squared) < product(closing, closing);
}

std::optional<Crossing> line_against(const RoundedBox& box, Offset step) {
    if (!runs_into(box, step)) return {};
    const auto crossing = [&](Offset normal, int64_t room, bool at_corner) {
        return Crossing{
            {normal, std::max<int64_t>(room, 0)}, std::max<int64_t>(room, 0), -narrow_dot(normal, step), at_corner};
    };
    const Offset outward = box.outward();
    if (box.radius > 0 && !outward.is_axial()) {
        const int64_t length_squared = narrow_dot(outward, outward);
        return crossing(outward, length_squared - ceiling_root(product(length_squared, box.radius * box.radius)), true);
    }
    const Impact hit = box.radius > 0 && !outward.is_zero() ? Impact{0, signs(outward)} : *impact(box, step);
    const Area outer = box.bounds();
    return crossing(hit.normal, -std::max(narrow_dot(hit.normal, outer.low), narrow_dot(hit.normal, outer.high)),
                    hit.at_corner);
}

std::optional<Crossing> line_against(const LevelData& level, const Probe& probe) {
    const Contact contact = level.cast(probe);
    if (!contact) return {};
    const Impact& hit = contact.impact;
    const Offset step = probe.motion;
    Line line{hit.normal.is_axial() ? signs(hit.normal) : hit.normal, 0, contact.feature};
    // The normal of a long slope is too long for 64 bits. Shortening turns it a little, and so does a curve's rounding.
    const bool is_exact = !hit.at_corner && span_of(line.normal) < (1 << 30);
    while (span_of(line.normal) >= (1 << 30)) line.normal = {line.normal.x / 2, line.normal.y / 2};
    const int64_t closing = line.excess(step);
    if (line.normal.is_axial()) {
        line.room = line.excess(travel_to(hit, step));
    } else {
        const auto room = static_cast<int64_t>(product(closing, hit.time) >> 32);
        line.room = std::max<int64_t>(room - (is_exact ? 0 : span_of(line.normal)), 0);
    }
    // A graze so slight that rounding hides it bars the step altogether.
    if (line.excess(step) <= 0) return Crossing{{-step, 0, contact.feature}, 0, 1, true};
    return Crossing{line, line.room, closing, hit.at_corner};
}

Line share_of(Line line, Offset own, Offset other, bool other_chooses, bool trusts_retreat) {
    const int64_t own_need = std::max<int64_t>(-narrow_dot(line.normal, own), 0);
    const int64_t other_need = narrow_dot(line.normal, other);
    if (other_need < 0) {
        if (!trusts_retreat) return line;
        line.room -= other_need;
        line.retreat = other;
    } else if (other_need == 0) {
        return line;
    } else if (own_need + other_need > line.room) {
        line.room = line.room == 0 ? 0 : floor_quotient(product(line.room, own_need), own_need + other_need);
    } else {
        line.room = other_chooses ? (line.room + own_need - other_need) / 2 : line.room - other_need;
    }
    return line;
}

const Line* ShortStep::first_crossed(Offset step) const {
    for (size_t index = 0; index < line_count_; ++index) {
        if (lines_[index].excess(step) > 0) return &lines_[index];
    }
    return nullptr;
}

// The nearest allowed step lies on the new line: beside the wanted one, or where an earlier line cuts it.
void ShortStep::obey(const Line& line) {
    if (line_count_ == most_lines) {
        step_ = {};
        return;
    }
    const Line& added = lines_[line_count_++] = line;
    step_ = onto(added, wanted_);
    binding_ = {&added};
    binding_count_ = 1;
    for (size_t attempt = 0; const Line* const crossed = first_crossed(step_); ++attempt) {
        step_ = attempt + 1 < line_count_ && crossed != &added ? corner_of(added, *crossed, wanted_) : Offset{};
        if (crossed == &added) break;
        binding_[1] = crossed;
        binding_count_ = 2;
    }
}

Offset ShortStep::remaining(Offset velocity, int32_t tick_rate) const {
    const auto plane_of = [&](const Line* line) {
        return Plane{line->normal, {line->retreat.x * tick_rate, line->retreat.y * tick_rate}};
    };
    if (binding_count_ == 0) return velocity;
    if (binding_count_ == 1) return plane_of(binding_[0]).project(velocity);
    if (binding_[0]->retreat.is_zero() && binding_[1]->retreat.is_zero()) return {};
    return {step_.x * tick_rate, step_.y * tick_rate};
}

}  // namespace fixstep
