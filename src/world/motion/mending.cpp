// Small repairs to a track. A slide takes its neighbours to go straight on, and rounds where it meets them, so sliding
// again may bring back the very conflict that woke it. A repair is judged by the test that finds conflicts instead.

#include <array>

#include "world/motion/company.hpp"
#include "world/motion/stages.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

constexpr int most_repairs = 8;

class Mender {
public:
    Mender(const Engine& engine, int32_t slot, Outcome& outcome)
        : engine_(engine),
          slot_(slot),
          outcome_(outcome),
          probe_(engine.motion.probe(engine.bodies, slot)),
          company_(engine, slot, WorldCompany::View::none) {
        read_track();
    }

    bool run(bool may_cut) {
        for (int repairs = 0; repairs < most_repairs; ++repairs) {
            const std::optional<Fault> fault = first_fault();
            if (!fault) return repairs > 0;
            if (fault->is_at_end() && repairs < most_repairs / 2 && nudge(*fault)) continue;
            if (!may_cut) return false;
            cut(*fault, int64_t{2} << repairs);
        }
        return may_cut;
    }

private:
    struct Fault {
        Impact impact;
        int32_t other;

        [[nodiscard]] bool is_at_end() const { return impact.time == whole_time - 1; }
    };

    void read_track() {
        track_ = {
            probe_.from, to_offset(outcome_.end), {corners_.data(), copy_corners(outcome_.touched(), corners_.data())}};
    }

    // The earliest conflict that is this body's to settle.
    [[nodiscard]] std::optional<Fault> first_fault() const {
        std::optional<Fault> first;
        for_each_track_near(
            engine_, probe_.hull, track_, engine_.bodies.filter[slot_], [&](int32_t rank, const Area& /*bounds*/) {
                const int32_t other = engine_.grid.slot[rank];
                if (other == slot_) return;
                const std::optional<Meeting> meeting = find_conflict(probe_.hull + engine_.bodies.hull(other), track_,
                                                                     engine_.motion.track(engine_.bodies, other));
                if (!meeting || !are_solid_pair(engine_, slot_, other)) return;
                const Fault fault{meeting->impact, other};
                if (!meeting->first_approaches && meeting->second_approaches && !fault.is_at_end()) return;
                if (!first || std::pair(fault.impact.time, other) < std::pair(first->impact.time, first->other))
                    first = fault;
            });
        return first;
    }

    // Whether the level lets the track go straight to a point, after so many of its touches.
    [[nodiscard]] bool is_open(size_t touches, Offset to) const {
        Probe leg = probe_;
        if (touches > 0 && outcome_.touches[touches - 1].corner.time > 0)
            leg.from = to_offset(outcome_.touches[touches - 1].corner.position);
        leg.motion = to - leg.from;
        if (leg.motion.is_zero()) return true;
        FirstContact first(leg.motion);
        engine_.level.data().cast(leg, first, &company_);
        cast_limits(leg, first);
        return !first.result();
    }

    // Moves the end out of an overlap that rounding made: straight out, or else along one axis.
    bool nudge(const Fault& fault) {
        const Hull sum = probe_.hull + engine_.bodies.hull(fault.other);
        const Offset there = engine_.motion.end.offset(fault.other);
        const Separation overlap = separation(place(sum, there - track_.end));
        if (overlap.depth > contact_tolerance) return false;
        const Offset out = way_out(overlap.normal, overlap.depth);
        for (const Offset shift : {out, Offset{3 * out.x, 0}, Offset{0, 3 * out.y}}) {
            const Offset end = track_.end + shift;
            if (place(sum, there - end).covers_origin() || !is_open(outcome_.touch_count, end)) continue;
            outcome_.end = to_vec2(track_.end = end);
            return true;
        }
        return false;
    }

    // Has the body stand still from `margin` raw units before the contact.
    void cut(const Fault& fault, int64_t margin) {
        const std::optional<Meeting> exact = first_meeting(probe_.hull + engine_.bodies.hull(fault.other), track_,
                                                           engine_.motion.track(engine_.bodies, fault.other));
        int64_t time = std::min(fault.impact.time, exact ? exact->impact.time : whole_time);
        // From its last corner on it may be standing already, and then it has to stop before that.
        if (!track_.corners.empty() && track_.corners.back().position == outcome_.end)
            time = std::min<int64_t>(time, track_.corners.back().time);
        const Area bounds = track_.bounds();
        size_t kept = std::min<size_t>(outcome_.touch_count, touches_a_tick - 1);
        if (kept < outcome_.touch_count) time = std::min<int64_t>(time, outcome_.touches[kept].corner.time);
        Offset place;
        for (int64_t back = time_of(margin, span_of(bounds.high - bounds.low) + 1) + 1;; back *= 2) {
            time = std::max<int64_t>(time - back, 0);
            while (kept > 0 && outcome_.touches[kept - 1].corner.time > time) --kept;
            place = track_.at(time);
            if (time == 0 || is_open(kept, place)) break;
        }
        outcome_.end = to_vec2(place);
        outcome_.touches[kept] = {{outcome_.end, static_cast<uint32_t>(time)},
                                  {TargetKind::body, fault.other},
                                  direction_of(fault.impact.normal)};
        outcome_.touch_count = static_cast<uint8_t>(kept + 1);
        if (!engine_.bodies.has(slot_, body_flag::character)) outcome_.velocity = to_vec2(velocity_after_touches());
        read_track();
    }

    [[nodiscard]] Offset velocity_after_touches() const {
        const SlideRequest request = request_for(engine_, slot_, probe_);
        Offset velocity = request.velocity;
        for (const Touch& touch : outcome_.touched()) {
            const Plane plane{to_offset(touch.normal)};
            const Response response =
                touch.feature.kind() == TargetKind::limit ? Response::slide : company_.response_to(touch.feature);
            if (response == Response::stop) return {};
            velocity = plane.reflect(velocity, response == Response::bounce ? request.restitution : 0);
        }
        return velocity;
    }

    const Engine& engine_;
    int32_t slot_;
    Outcome& outcome_;
    Probe probe_;
    WorldCompany company_;
    std::array<Corner, touches_a_tick> corners_;
    Track track_;
};

}  // namespace

bool mend_track(const Engine& engine, int32_t slot, bool may_cut, Outcome& outcome) {
    return Mender(engine, slot, outcome).run(may_cut);
}

}  // namespace fixstep
