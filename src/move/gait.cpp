#include "move/gait.hpp"

#include <fixstep/math/trigonometry.hpp>

namespace fixstep {
namespace {

constexpr int64_t one = Fixed::raw_one;
// So that a slope exactly at the limit is ground, however its normal rounds.
constexpr int64_t cosine_slack = 8;
// Raw units: a character this near its ground stands on it.
constexpr int64_t standing_gap = 2 * contact_tolerance;

constexpr int64_t between_zero_and(int64_t bound, int64_t value) {
    return std::clamp(value, std::min<int64_t>(bound, 0), std::max<int64_t>(bound, 0));
}

// What is left along `wanted`, an axial motion, once `made` is done.
constexpr Offset remainder_of(Offset wanted, Offset made) {
    return {between_zero_and(wanted.x, wanted.x - made.x), between_zero_and(wanted.y, wanted.y - made.y)};
}

constexpr Offset within_range(Offset velocity) {
    return upper(lower(velocity, {INT32_MAX, INT32_MAX}), {-INT32_MAX, -INT32_MAX});
}

Status check_distance(const char* cause, std::optional<Fixed> distance) {
    if (!distance || (*distance >= Fixed{} && *distance <= largest_extent)) return {};
    return Status::with_fixed(Error::out_of_range, cause, distance->raw());
}

void leave_ground(const Footing& footing, CharacterState& state, Offset& velocity) {
    const Offset carried = to_offset(state.carried);
    velocity = within_range(velocity + footing.upward(footing.rise_of(carried)));
    state = {.carried = to_vec2(footing.level_part(carried))};
}

}  // namespace

Status check_character(const CharacterDef& def) {
    if (def.slope_limit.raw() > Angle::from_degrees(Fixed::from_int(85)).raw()) {
        return Status::with_fixed(Error::out_of_range, "slope_limit is {} degrees, and must be 0 to 85",
                                  shift_rounded(def.slope_limit.signed_raw() * 360, 16));
    }
    for (const Status& status : {check_distance("step_height is {}, and must be 0 to 2048", def.step_height),
                                 check_distance("snap_distance is {}, and must be 0 to 2048", def.snap_distance),
                                 check_distance("corner_nudge is {}, and must be 0 to 2048", def.corner_nudge)}) {
        if (!status) return status;
    }
    return {};
}

Offset fall(Offset velocity, Offset gravity, int64_t scale, int64_t max_fall_speed, int32_t tick_rate) {
    const Offset gain = scaled(gravity, scale, one * tick_rate);
    const Offset down = to_offset(direction_of(gain));
    const auto speed_down = [&](Offset of) { return static_cast<int64_t>(dot(of, down) >> 16); };
    const int64_t excess = speed_down(velocity + gain) - std::max(max_fall_speed, speed_down(velocity));
    return within_range(velocity + gain - scaled(down, std::max<int64_t>(excess, 0), one));
}

Gait::Gait(const CharacterDef& def, const Hull& hull, Offset up, const CharacterState& state)
    : footing_{up}, slope_limit_(def.slope_limit), is_top_down_(def.top_down) {
    const Offset extent = hull.extent();
    const auto distance = [](std::optional<Fixed> given, int64_t usual) -> int64_t {
        return given ? given->raw() : usual;
    };
    const int64_t half_height = size_of(footing_.rise_of(extent));
    step_height_ = distance(def.step_height, half_height / 2);
    snap_distance_ = distance(def.snap_distance, half_height / 2);
    corner_nudge_ = distance(def.corner_nudge, span_of(footing_.level_part(extent)) / 2);

    const int64_t cosine = cos(def.slope_limit).raw();
    footing_.cosine = footing_.corner_cosine = cosine - cosine_slack;
    if (state.grounded && hull.radius > step_height_) {
        // A round foot would roll up any low step. It may meet corners no higher than a step, or than its slope is.
        const int64_t at_step = one - step_height_ * one / hull.radius;
        const int64_t at_ground = footing_.rise_of(to_offset(state.ground_normal));
        footing_.corner_cosine = std::max(cosine, std::min(at_step, at_ground)) - cosine_slack;
    }
}

Offset Gait::begin(bool is_top_down, Offset up, CharacterState& state, Offset& velocity, Offset ground_motion,
                   bool drops, Divisor tick_rate) {
    const Footing footing{up};
    if (is_top_down) state = {};
    if (state.grounded) {
        state.carried = to_vec2(within_range({ground_motion.x * tick_rate.value, ground_motion.y * tick_rate.value}));
        if (footing.rise_of(velocity) > 0 || (drops && state.on_one_way)) {
            leave_ground(footing, state, velocity);
        } else {
            velocity = footing.level_part(velocity);
        }
    }
    return within_range(to_offset(step_at(to_vec2(velocity), tick_rate)) +
                        to_offset(step_at(state.carried, tick_rate)));
}

// Goes round a corner that stopped `onward`, an axial motion, by the shorter side that is not against `heading`.
std::optional<Offset> Gait::nudge(const Scenery& scenery, Feature corner, Offset from, Offset onward,
                                  Offset heading) const {
    if (onward.is_zero() || corner_nudge_ == 0) return {};
    const Area block = scenery.piece(corner).bounds().grown(scenery.hull().extent());
    const auto across = [&](Offset to) { return onward.x == 0 ? Offset{to.x - from.x, 0} : Offset{0, to.y - from.y}; };
    Offset nearer = across(block.low);
    Offset further = across(block.high);
    if (span_of(further) < span_of(nearer)) std::swap(nearer, further);
    for (const Offset aside : {nearer, further}) {
        if (span_of(aside) > corner_nudge_ || dot(aside, heading) < 0) continue;
        if (!scenery.cast(scenery.probe(from, aside)) && !scenery.cast(scenery.probe(from + aside, onward)))
            return from + aside + onward;
    }
    return {};
}

std::optional<Gait::Ground> Gait::find_ground(const Scenery& scenery, Offset from, int64_t depth) const {
    const auto [position, contact] = scenery.reach(from, footing_.upward(-depth));
    if (!contact) return {};
    const Offset normal = contact.impact.normal;
    const bool is_on_rim = contact.impact.at_corner && scenery.hull().radius > 0 && !normal.is_axial();
    if (is_on_rim) {
        // A round foot on the rim of a step stands on the step, whatever the angle at which the two touch.
        const Offset point = contact_point(scenery.piece(contact.feature), scenery.hull(), position, normal);
        const int64_t height = footing_.rise_of(point - position) + size_of(footing_.rise_of(scenery.hull().extent()));
        const Offset inward = -signs(footing_.level_part(normal));
        Probe ray = scenery.probe(point + Offset{inward.x * 4, inward.y * 4} + footing_.upward(2 * standing_gap),
                                  footing_.upward(-4 * standing_gap));
        ray.hull = {};
        ray.origin = ray.from;
        const Contact top = height <= step_height_ + standing_gap ? scenery.cast(ray) : Contact{};
        if (top && top.impact.time > 0 && footing_.is_ground(top.impact.normal))
            return Ground{position, contact.feature, top.impact.normal};
    }
    if (footing_.is_ground(normal)) return Ground{position, contact.feature, normal};

    // Caught between two steep slopes, it can fall no further, so it may jump.
    const Offset downhill = footing_.deflect({normal}, false, footing_.upward(-8 * standing_gap));
    const Contact other = scenery.cast(scenery.probe(position, downhill));
    if (other && dot(footing_.level_part(other.impact.normal), footing_.level_part(normal)) < 0 &&
        !footing_.is_ground(other.impact.normal))
        return Ground{position, contact.feature, footing_.up};
    return {};
}

std::optional<Offset> Gait::step_up(const Scenery& scenery, Feature wall, Offset from, Offset onward) const {
    if (onward.is_zero() || step_height_ == 0) return {};
    // Most walls still touch it at the top of its step.
    if (const Piece piece = scenery.piece(wall); piece.form == PieceForm::box) {
        const std::optional<Impact> hit = impact(piece, scenery.probe(from + footing_.upward(step_height_), onward));
        if (hit && hit->time == 0 && !hit->at_corner && wall.kind() != TargetKind::limit) return {};
    }
    const Offset raised = scenery.reach(from, footing_.upward(step_height_)).position;
    const Offset ahead = scenery.reach(raised, onward).position;
    if (ahead == raised) return {};
    const int64_t lift = footing_.rise_of(raised - from);
    const std::optional<Ground> ground = find_ground(scenery, ahead, lift + standing_gap);
    if (!ground) {
        // It cleared a low thing in one stride.
        const Scenery::Reach beyond = scenery.reach(ahead, footing_.upward(-lift));
        return beyond.contact ? std::nullopt : std::optional(beyond.position);
    }
    // Under a round foot the step is higher than the foot has risen.
    const Scenery::Reach rest = scenery.reach(ground->position, footing_.upward(-standing_gap));
    const Offset normal = rest.contact.impact.normal;
    if (rest.contact && rest.contact.impact.at_corner && !normal.is_axial()) {
        const int64_t rim = scenery.hull().radius * (one - footing_.rise_of(to_offset(direction_of(normal)))) / one;
        if (footing_.rise_of(ground->position - from) + rim > step_height_ + standing_gap) return {};
    }
    return ground->position;
}

// One that was on the ground keeps to it down a step, and down any slope within its limit at any speed.
std::optional<Gait::Ground> Gait::settle(const Scenery& scenery, const Pace& pace, const CharacterState& state,
                                         Offset from) const {
    int64_t depth = standing_gap;
    int64_t slope_depth = 0;
    if (state.grounded) depth += size_of(footing_.rise_of(pace.late_carry));
    if (state.grounded && snap_distance_ > 0) {
        depth += snap_distance_;
        const int64_t tangent = (sin(slope_limit_).raw() + cosine_slack) * one / (footing_.cosine + cosine_slack);
        slope_depth = span_of(footing_.level_part(pace.step)) * tangent / one + standing_gap;
        slope_depth += std::max<int64_t>(footing_.rise_of(from - pace.start - pace.step), 0);
    }
    const std::optional<Ground> ground =
        find_ground(scenery, from, std::min(std::max(depth, slope_depth), whole_time / 2));
    if (!ground) return {};
    const bool is_level = ground->normal.is_axial() && to_offset(state.ground_normal).is_axial();
    return is_level && footing_.rise_of(from - ground->position) > depth ? std::nullopt : ground;
}

void Gait::finish(const Scenery& scenery, const Pace& pace, std::span<const Touch> touches, CharacterState& state,
                  Offset& end, Offset& velocity) const {
    // Contacts only take from its own velocity.
    velocity = velocity - to_offset(state.carried);
    velocity = {between_zero_and(pace.velocity.x, velocity.x), between_zero_and(pace.velocity.y, velocity.y)};

    const Touch* wall = nullptr;
    const Touch* ceiling = nullptr;
    bool has_landed = false;
    bool was_caught = false;  // By a body that rose into its feet.
    for (const Touch& touch : touches) {
        const Offset normal = to_offset(touch.normal);
        const bool is_ground = !is_top_down_ && footing_.is_ground(normal, true);
        has_landed = has_landed || is_ground;
        was_caught = was_caught || (is_ground && touch.feature.kind() == TargetKind::body);
        if (is_ground) continue;
        const bool is_overhead = -footing_.rise_of(normal) >= span_of(footing_.level_part(normal));
        (is_overhead && !is_top_down_ ? ceiling : wall) = &touch;
    }

    const Offset sideways = footing_.level_part(pace.step);
    if (is_top_down_) {
        const Offset onward =
            wall != nullptr && pace.step.is_axial() ? remainder_of(pace.step, end - pace.start) : Offset{};
        if (const auto past = onward.is_zero() ? std::nullopt : nudge(scenery, wall->feature, end, onward, {})) {
            end = *past;
            velocity = pace.velocity;
            wall = nullptr;
        }
        state = {.on_wall = wall != nullptr,
                 .wall_normal = wall != nullptr ? direction_of(to_offset(wall->normal)) : Vec2{}};
        return;
    }

    if (ceiling != nullptr && footing_.rise_of(pace.velocity) > 0) {
        const Offset onward = remainder_of(pace.step - sideways, end - pace.start);
        if (const std::optional<Offset> past = nudge(scenery, ceiling->feature, end, onward, sideways)) {
            end = *past;
            velocity = footing_.level_part(velocity) + footing_.upward(footing_.rise_of(pace.velocity));
            ceiling = nullptr;
        }
    }
    const bool is_rising = footing_.rise_of(velocity) > 0 && !was_caught;
    if (wall != nullptr && !is_rising && (state.grounded || has_landed) && dot(to_offset(wall->normal), sideways) < 0) {
        if (const std::optional<Offset> over =
                step_up(scenery, wall->feature, end, remainder_of(sideways, end - pace.start))) {
            end = *over;
            velocity = footing_.level_part(pace.velocity);
            wall = nullptr;
        }
    }
    if (state.grounded) end = scenery.reach(end, footing_.level_part(pace.late_carry)).position;

    const auto is_upright = [&](const Touch& touch) { return footing_.rise_of(to_offset(touch.normal)) == 0; };
    const bool flies =
        is_rising || (is_in_flight(footing_.up, velocity, state) && std::ranges::all_of(touches, is_upright));
    if (const std::optional<Ground> ground = flies ? std::nullopt : settle(scenery, pace, state, end)) {
        end = ground->position;
        velocity = footing_.level_part(velocity);
        const Target target = scenery.target(ground->feature);
        state = {.grounded = true,
                 .on_one_way = scenery.piece(ground->feature).one_way,
                 .ground = target,
                 .ground_normal = direction_of(ground->normal),
                 .carried = target == state.ground ? state.carried : Vec2{}};
    } else {
        if (state.grounded) leave_ground(footing_, state, velocity);
        if (wall != nullptr && dot(to_offset(wall->normal), to_offset(state.carried)) < 0) state.carried = {};
        count_air_time(state);
    }
    state.on_wall = wall != nullptr;
    state.on_ceiling = ceiling != nullptr;
    state.wall_normal = wall != nullptr ? direction_of(to_offset(wall->normal)) : Vec2{};
}

}  // namespace fixstep
