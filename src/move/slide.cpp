#include "move/slide.hpp"

#include <array>

#include "base/unset.hpp"
#include "move/plane.hpp"

namespace fixstep {
namespace {

// A neighbour that has been met, and how it is taken to go on from there.
struct Yielded {
    int32_t index;
    Corner corner;
    Offset end;
    int64_t next_bend;  // If it keeps to its own track, which then counts again from this time.
};

// A contact once the body has been brought up to it.
struct Surface {
    Feature feature;
    Plane for_motion;
    Plane for_velocity;
    bool pushes = false;
    bool is_ground = false;  // To a character.
};

Vec2 shortened(Offset normal) {
    while (span_of(normal) > INT32_MAX) normal = {normal.x / 2, normal.y / 2};
    return to_vec2(normal);
}

class Slide final : Company::Visitor {
public:
    Slide(const LevelData& level, const Company* company, const SlideRequest& request, std::span<Touch> touches)
        : level_(level),
          company_(company),
          request_(request),
          touches_(touches),
          leg_(request.probe),
          rest_(leg_.motion),
          wanted_velocity_(request.velocity),
          velocity_(request.velocity) {}

    SlideResult run() {
        for (size_t round = 0; round < std::min(2 * touches_.size(), most_touches) && touch_count_ < touches_.size();
             ++round) {
            const Contact contact = find_contact();
            if (!contact) return result(leg_.from + leg_.motion);
            const bool is_body = contact.feature.kind() == TargetKind::body;
            const Offset before = leg_.from;
            Surface surface = is_body ? reach_neighbour(contact) : reach_level(contact);
            if (const Footing* const footing = request_.footing) {
                surface.is_ground = footing->is_ground(surface.for_motion.normal, contact.impact.at_corner);
                surface.for_velocity.normal = footing->squared(surface.for_motion.normal, surface.is_ground);
            }
            if (was_pushed_) push_.surface = push_.surface - travel(push_.surface, contact.impact.time);
            rest_ = rest_ - travel(rest_, contact.impact.time);
            const bool same_spot = touch_count_ > 0 && span_of(leg_.from - before) <= contact_tolerance;
            const bool goes_on = respond(surface, same_spot, leg_.from == before);
            touches_[touch_count_++] = {{to_vec2(leg_.from), static_cast<uint32_t>(time_)},
                                        surface.feature,
                                        shortened(surface.for_motion.normal)};
            if (!goes_on) break;
        }
        return result(leg_.from);
    }

private:
    [[nodiscard]] SlideResult result(Offset end) const {
        return {end, velocity_, static_cast<int32_t>(touch_count_), was_pushed_};
    }

    [[nodiscard]] Response response_to(Feature feature) const {
        if (feature.kind() == TargetKind::limit) return Response::slide;
        return company_ == nullptr ? request_.response : company_->response_to(feature);
    }

    // The moment at which a share of the present leg has passed.
    [[nodiscard]] int64_t time_after(int64_t share) const {
        return time_ + static_cast<int64_t>(product(share, whole_time - time_) >> 32);
    }

    void cast_surroundings(const Probe& probe, FirstContact& first) const {
        if (company_ != nullptr) {
            level_.cast(probe, first, company_);
        } else if (request_.response != Response::cross) {
            level_.cast(probe, first);
        }
        cast_limits(probe, first);
    }

    [[nodiscard]] bool is_clear_of_level(Offset motion) const {
        if (motion.is_zero()) return true;
        Probe probe = leg_;
        probe.motion = motion;
        FirstContact first(motion);
        cast_surroundings(probe, first);
        return !first.result();
    }

    Contact find_contact() {
        FirstContact first(leg_.motion);
        if (!leg_.motion.is_zero()) cast_surroundings(leg_, first);
        if (company_ != nullptr) {
            first_ = &first;
            company_->for_each_neighbour(leg_, *this);
        }
        return first.result();
    }

    void meet(const Neighbour& given) override {
        Neighbour other = given;
        int64_t from_time = time_;
        for (size_t index = 0; index < yielded_count_; ++index) {
            const Yielded& met = yielded_[index].value;
            if (met.index != other.index) continue;
            const bool keeps_track = met.next_bend < whole_time;
            const Track straight{to_offset(met.corner.position), met.end, {&met.corner, met.corner.time > 0 ? 1U : 0U}};
            other.track = keeps_track ? given.track : straight;
            other.pushes = keeps_track && given.pushes;
            from_time = keeps_track ? std::max(time_, met.next_bend) : time_;
        }
        const Corner here{to_vec2(leg_.from), static_cast<uint32_t>(time_)};
        const Track own{leg_.from, leg_.from + leg_.motion, {&here, time_ > 0 ? 1U : 0U}};
        const std::optional<Meeting> meeting = first_meeting(leg_.hull + other.hull, own, other.track, from_time);
        if (!meeting || !(meeting->first_approaches || other.pushes)) return;
        const Feature feature(TargetKind::body, other.index);
        if (response_to(feature) == Response::cross) return;

        Impact hit = meeting->impact;
        if (time_ > 0) hit.time = time_of(hit.time - time_, whole_time - time_);
        first_->offer(hit, feature);
        // Whichever of the face and the corner wins in the end, its neighbour is at hand.
        if (first_->leads(feature, hit.at_corner)) nearest_[hit.at_corner ? 1 : 0].value = {other, *meeting};
    }

    Surface reach_level(const Contact& contact) {
        const Impact& hit = contact.impact;
        const Offset part = approach(hit, leg_.motion, [&](Offset motion) { return is_clear_of_level(motion); });
        Offset normal = hit.normal;
        if (hit.at_corner && part != travel(leg_.motion, hit.time) && contact.feature.kind() != TargetKind::limit) {
            normal = level_.separation_from(contact.feature, level_.piece(contact.feature), leg_.hull, leg_.from + part)
                         .normal;
        }
        leg_.from = leg_.from + part;
        time_ = time_after(hit.time);
        return {contact.feature, {normal}, {normal}};
    }

    // Both bodies work this out alike, so each knows where the other stops.
    Surface reach_neighbour(const Contact& contact) {
        const auto& [other, meeting] = nearest_[contact.impact.at_corner ? 1 : 0].value;
        const Hull sum = leg_.hull + other.hull;
        const bool is_flat = !contact.impact.at_corner;
        const bool stops_too = meeting.second_approaches && !other.pushes;
        Offset normal = is_flat ? signs(contact.impact.normal) : contact.impact.normal;
        Offset part;
        Offset there = other.track.at(time_);
        int64_t share = contact.impact.time;

        for (int64_t back = 0; share > 0; share = std::max<int64_t>(share - back, 0)) {
            Offset trial = travel(leg_.motion, share);
            const Offset trial_there = other.track.at(time_after(share));
            const bool is_flush = is_flat && back == 0;
            if (is_flush && (!stops_too || other.leaves_slack)) {
                const Offset extent = sum.extent();
                const Offset gap = leg_.from + trial - trial_there - Offset{normal.x * extent.x, normal.y * extent.y};
                const Offset error{gap.x * size_of(normal.x), gap.y * size_of(normal.y)};
                // More than rounding can make is an overlap that the two began with.
                if (span_of(error) <= contact_tolerance) trial = trial - error;
            }
            const auto is_clear = [&](Offset tried) {
                return ((is_flush && tried == trial) || !place(sum, trial_there - leg_.from - tried).covers_origin()) &&
                       is_clear_of_level(tried);
            };
            // Moving aside is for the level's sake alone, since the neighbour counts on the pair backing off alike.
            const std::optional<Offset> clear = is_clear(trial)            ? std::optional(trial)
                                                : is_clear_of_level(trial) ? std::nullopt
                                                                           : clear_point_at(trial, normal, is_clear);
            if (clear) {
                part = *clear;
                there = trial_there;
                break;
            }
            back = back == 0 ? time_of(1, span_of(leg_.motion) + span_of(other.track.end - there) + 1) + 1 : 2 * back;
        }
        leg_.from = leg_.from + part;
        time_ = time_after(share);
        if (!is_flat && sum.radius > 0) normal = separation(place(sum, there - leg_.from), normal).normal;

        // One that runs into this body will choose again. Any other goes on as it goes now, until its track bends.
        const int64_t bend = stops_too ? whole_time : other.track.next_bend(std::max(time_, meeting.impact.time));
        const Offset onward = bend == whole_time ? other.track.end - there
                                                 : other.track.motion_from(std::max(time_, meeting.impact.time));
        const Offset yielded = other.pushes && dot(normal, onward) >= 0 ? Offset{} : Plane{-normal}.project(onward);
        yielded_[yielded_count_++].value = {
            other.index, {to_vec2(there), static_cast<uint32_t>(time_)}, there + yielded, bend};
        if (stops_too) return {contact.feature, {normal}, {normal}};
        const Surface surface{contact.feature, {normal, onward}, {normal, other.velocity}, other.pushes};
        return other.pushes ? surface : without_push(surface);
    }

    static Surface without_push(const Surface& surface) {
        return {surface.feature, surface.for_motion.without_push(), surface.for_velocity.without_push(), false,
                surface.is_ground};
    }

    [[nodiscard]] bool is_settling(const Plane& plane) const {
        return request_.restitution < 65536 &&
               span_of(plane.project(wanted_velocity_) - wanted_velocity_) <= request_.settling_speed;
    }

    // Sets the next leg, and returns whether there is one.
    bool respond(const Surface& surface, bool same_spot, bool same_position) {
        const Response response = response_to(surface.feature);
        const Surface passive = without_push(surface);
        if (response == Response::stop) {
            rest_ = {};
            wanted_velocity_ = {};
        } else if (response == Response::bounce && !is_settling(surface.for_velocity)) {
            rest_ = surface.for_motion.reflect(rest_, request_.restitution);
            wanted_velocity_ = surface.for_velocity.reflect(wanted_velocity_, request_.restitution);
            same_spot = false;
        }
        if (surface.pushes) {
            // A push moves the body without giving it speed.
            rest_ = deflect(surface, rest_);
            push_ = surface.for_motion;
            was_pushed_ = true;
        }
        leg_.motion = deflect(passive, rest_);
        velocity_ = passive.for_velocity.project(wanted_velocity_);

        const bool is_cornered = same_spot && !previous_.for_motion.allows(leg_.motion);
        if (is_cornered && !is_still_in_the_way(previous_.feature)) {
            if (same_position) --touch_count_;  // It was the hidden side of a seam.
        } else if (is_cornered) {
            leg_.motion = between(previous_, passive);
            velocity_ = wedge(wanted_velocity_, previous_.for_velocity, passive.for_velocity);
            rest_ = leg_.motion;
            wanted_velocity_ = velocity_;
        }
        if (was_pushed_ && !push_.allows(leg_.motion)) {
            const Plane& guide = (surface.pushes ? previous_ : passive).for_motion;
            if (const std::optional<Offset> way = escape(push_, guide)) rest_ = leg_.motion = *way;
        }
        previous_ = passive;
        return !leg_.motion.is_zero() || (company_ != nullptr && company_->may_push());
    }

    [[nodiscard]] Offset deflect(const Surface& surface, Offset motion) const {
        if (request_.footing == nullptr) return surface.for_motion.project(motion);
        return request_.footing->deflect(surface.for_motion, surface.is_ground, motion);
    }

    // What is left to a body that touches two surfaces. A push may have opened the way along the earlier one.
    [[nodiscard]] Offset between(const Surface& earlier, const Surface& later) const {
        const Offset along = deflect(earlier, rest_);
        if (was_pushed_ && later.for_motion.allows(along)) return along;
        return wedge(rest_, earlier.for_motion, later.for_motion);
    }

    [[nodiscard]] bool is_still_in_the_way(Feature feature) const {
        if (feature.kind() == TargetKind::body || feature.kind() == TargetKind::limit) return true;
        return level_.impact_on(feature, level_.piece(feature), leg_).has_value();
    }

    struct Nearest {
        Neighbour neighbour;
        Meeting meeting;
    };

    const LevelData& level_;
    const Company* company_;
    const SlideRequest& request_;
    std::span<Touch> touches_;
    size_t touch_count_ = 0;

    Probe leg_;         // From where the body is now, and what it will try next.
    int64_t time_ = 0;  // When it got there.
    Offset rest_;       // What is left of the motion that it wanted.
    Offset wanted_velocity_;
    Offset velocity_;
    Surface previous_;
    bool was_pushed_ = false;
    Plane push_;  // Of the latest pusher, over the time that is left.

    FirstContact* first_ = nullptr;
    std::array<Unset<Nearest>, 2> nearest_;
    std::array<Unset<Yielded>, most_touches> yielded_;
    size_t yielded_count_ = 0;
};

}  // namespace

void cast_limits(const Probe& probe, FirstContact& first) {
    const int64_t limit = position_limit.raw();
    const Offset end = probe.from + probe.motion;
    if (span_of(end) <= limit) return;
    const auto offer = [&](int64_t Offset::* axis, int32_t index) {
        if (size_of(end.*axis) <= limit) return;
        Impact hit{time_of(limit - probe.from.*axis * sign_of(end.*axis), size_of(probe.motion.*axis))};
        hit.normal.*axis = -sign_of(end.*axis);
        first.offer(hit, {TargetKind::limit, index});
    };
    offer(&Offset::x, 0);
    offer(&Offset::y, 1);
}

SlideResult slide(const LevelData& level, const Company* company, const SlideRequest& request,
                  std::span<Touch> touches) {
    return Slide(level, company, request, touches).run();
}

}  // namespace fixstep
