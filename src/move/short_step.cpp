#include "move/short_step.hpp"

#include "move/slide.hpp"

namespace fixstep {
namespace {

constexpr int64_t narrow_dot(In<Offset> a, In<Offset> b) { return a.x * b.x + a.y * b.y; }

// Rounds outward, so the result is allowed.
Offset onto(const Line& line, In<Offset> step) {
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

// Where two lines meet, each slanted one drawn in by as much as rounding can add. Only a body that is pushed, by up to
// `push_reach`, takes a corner that is longer than its wanted step or leads away from it.
Offset corner_of(const Line& first, const Line& second, In<Offset> wanted, int64_t push_reach) {
    const auto room_of = [](const Line& line) {
        return line.normal.is_axial() ? line.room
                                      : line.room - (size_of(line.normal.x) + size_of(line.normal.y) + 1) / 2;
    };
    const int64_t first_room = room_of(first);
    const int64_t second_room = room_of(second);
    const int64_t area = first.normal.x * second.normal.y - first.normal.y * second.normal.x;
    if (area == 0 || (first_room <= 0 && second_room <= 0 && push_reach == 0)) return {};
    const Int128 x = (product(second_room, first.normal.y) - product(first_room, second.normal.y)) * sign_of(area);
    const Int128 y = (product(first_room, second.normal.x) - product(second_room, first.normal.x)) * sign_of(area);
    const Int128 bound = product(size_of(area), std::max(2 * span_of(wanted), push_reach));
    if (x > bound || x < -bound || y > bound || y < -bound) return {};
    const Offset corner{rounded_quotient(x, size_of(area)), rounded_quotient(y, size_of(area))};
    if (push_reach > 0) return corner;
    return narrow_dot(corner, wanted) > 0 && narrow_dot(corner, corner) <= narrow_dot(wanted, wanted) ? corner
                                                                                                      : Offset{};
}

// Two circles, which is most pairs, need no time to tell.
bool runs_into_disc(In<Offset> centre, int64_t radius, In<Offset> step) {
    const int64_t closing = narrow_dot(centre, step);
    const int64_t clear = narrow_dot(centre, centre) - radius * radius;
    const int64_t length_squared = narrow_dot(step, step);
    const int64_t nearest = std::min(closing, length_squared);
    // At the nearest moment of the step, times its length squared.
    return closing > 0 && product(clear, length_squared) < product(nearest, 2 * closing - nearest);
}

// The way out of the obstacle where the first body runs into it, with no time.
std::optional<Impact> find_impact(const ShortPair& pair, In<Offset> step) {
    const RoundedBox& box = pair.obstacle;
    const Offset motion = step - pair.their_step;
    if (box.core.low == box.core.high && !box.core.low.is_zero()) {
        if (!runs_into_disc(box.core.low, box.radius, motion)) return {};
        return Impact{0, -box.core.low, !box.core.low.is_axial()};
    }
    if (box.core.low == box.core.high) return {};
    // Nor does a step that stays across from one flat side.
    const Area& core = box.core;
    const bool within_x = core.low.x < std::min<int64_t>(motion.x, 0) && core.high.x > std::max<int64_t>(motion.x, 0);
    const bool within_y = core.low.y < std::min<int64_t>(motion.y, 0) && core.high.y > std::max<int64_t>(motion.y, 0);
    const int64_t low = within_x ? core.low.y : core.low.x;
    const int64_t high = within_x ? core.high.y : core.high.x;
    if (within_x != within_y && low < high && (low >= 0 || high <= 0)) {
        const int64_t toward = low >= 0 ? 1 : -1;
        const int64_t gap = std::max(low, -high) - box.radius;
        if (toward * (within_x ? motion.y : motion.x) <= std::max<int64_t>(gap, 0)) return {};
        return Impact{0, within_x ? Offset{0, -toward} : Offset{-toward, 0}};
    }
    std::optional<Impact> hit =
        pair.defers ? impact(RoundedBox{{-box.core.high, -box.core.low}, box.radius}, -motion) : impact(box, motion);
    if (!hit) return {};
    if (pair.has_one_line()) return Impact{0, box.outward(), !box.outward().is_axial()};
    if (pair.defers) hit->normal = -hit->normal;
    return hit;
}

// The line that keeps a point at the origin out of a box.
Line line_round(const RoundedBox& box, Offset normal) {
    if (normal.is_axial()) {
        const Area outer = box.bounds();
        normal = signs(normal);
        return {normal, std::max<int64_t>(-std::max(narrow_dot(normal, outer.low), narrow_dot(normal, outer.high)), 0)};
    }
    const int64_t length_squared = narrow_dot(normal, normal);
    if (length_squared <= box.radius * box.radius) return {normal};
    const int64_t reach = ceiling_root(product(length_squared, box.radius * box.radius));
    return {normal, std::max<int64_t>(length_squared - reach, 0)};
}

Line share_of(Line line, In<Offset> own, In<Offset> other, const ShortPair::Terms& terms) {
    const int64_t own_need = std::max<int64_t>(-narrow_dot(line.normal, own), 0);
    const int64_t other_need = narrow_dot(line.normal, other);
    if (other_need < 0) {
        if (!terms.trusts_retreat) return line;
        line.room -= other_need;
        line.retreat = other;
    } else if (other_need == 0) {
        return line;
    } else if (terms.gives_way) {
        line.room -= other_need;
    } else if (own_need + other_need > line.room) {
        line.room = line.room == 0 ? 0 : floor_quotient(product(line.room, own_need), own_need + other_need);
    } else {
        line.room = terms.other_chooses ? (line.room + own_need - other_need) / 2 : line.room - other_need;
    }
    return line;
}

}  // namespace

ShortPair::Faults ShortPair::faults() const {
    const std::optional<Impact> hit = find_impact(*this, own_step);
    if (!hit) return {};
    return {narrow_dot(hit->normal, own_step) < 0, narrow_dot(hit->normal, their_step) > 0};
}

std::optional<Crossing> ShortPair::line(In<Offset> step, const Terms& terms) const {
    const std::optional<Impact> hit = find_impact(*this, step);
    if (!hit) return {};
    const Line whole = line_round(obstacle, hit->normal);
    const Line share = share_of(whole, own_step, their_step, terms);
    if (share.excess(step) <= 0) return {};
    return Crossing{share, whole.room, -narrow_dot(whole.normal, step - their_step), hit->at_corner};
}

std::optional<Crossing> line_against(const LevelData& level, const Probe& probe) {
    FirstContact first(probe.motion);
    level.cast(probe, first);
    cast_limits(probe, first);
    const Contact& contact = first.result();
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

const Line* ShortStep::first_crossed(In<Offset> step) const {
    for (size_t index = 0; index < line_count_; ++index) {
        if (lines_[index].excess(step) > 0) return &lines_[index];
    }
    return nullptr;
}

void ShortStep::take_push(const Line& line, int64_t reach) {
    if (push_reach_ == 0) push_.value = line;
    push_reach_ = std::max(push_reach_, reach);
}

const Line* ShortStep::loose_push() const {
    const auto is_push = [&](const Line* line) { return line->feature == push_.value.feature; };
    return push_reach_ == 0 || std::ranges::any_of(binding(), is_push) ? nullptr : &push_.value;
}

// The nearest allowed step lies on the new line: beside the wanted one, or where an earlier line cuts it.
void ShortStep::step_onto(const Line& added) {
    step_ = onto(added, wanted_);
    binding_ = {&added};
    binding_count_ = 1;
    for (size_t attempt = 0; const Line* const crossed = first_crossed(step_); ++attempt) {
        step_ = attempt + 1 < line_count_ && crossed != &added
                    ? corner_of(added, *crossed, wanted_, may_be_pushed_ ? push_reach_ : 0)
                    : Offset{};
        if (crossed == &added) break;
        binding_[1] = crossed;
        binding_count_ = 2;
        if (step_.is_zero()) break;
    }
}

bool ShortStep::obey(const Line& line) {
    const bool is_full = line_count_ == most_lines;
    step_ = {};
    if (!is_full) step_onto(lines_[line_count_++] = line);
    if (!may_be_pushed_) return true;
    may_be_pushed_ = !is_full;
    if (push_reach_ == 0 || (!is_full && span_of(step_) <= push_reach_ && first_crossed(step_) == nullptr)) return true;

    may_be_pushed_ = false;
    wanted_ = onto(push_.value, wanted_);
    if (length_bound(wanted_) > push_reach_) wanted_ = {};
    step_ = wanted_;
    line_count_ = binding_count_ = 0;
    return false;
}

Offset ShortStep::remaining(Offset velocity, int32_t tick_rate) const {
    const auto plane_of = [&](const Line* line) {
        return Plane{line->normal, {line->retreat.x * tick_rate, line->retreat.y * tick_rate}};
    };
    if (push_reach_ > 0) {
        // A push moves the body without giving it speed.
        velocity = plane_of(&push_.value).project(velocity);
        for (const Line* line : binding()) velocity = plane_of(line).project(velocity);
        const auto allows = [&](const Line* line) { return plane_of(line).allows(velocity); };
        return allows(&push_.value) && std::ranges::all_of(binding(), allows) ? velocity : Offset{};
    }
    if (binding_count_ == 0) return velocity;
    if (binding_count_ == 1) return plane_of(binding_[0]).project(velocity);
    if (binding_[0]->retreat.is_zero() && binding_[1]->retreat.is_zero()) return {};
    return {step_.x * tick_rate, step_.y * tick_rate};
}

}  // namespace fixstep
