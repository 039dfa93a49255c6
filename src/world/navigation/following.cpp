// Following a route in a crowd. An agent never has to touch a bend: it moves on when it sees the next one.

#include "crowd/temperament.hpp"
#include "world/navigation/agent.hpp"

namespace fixstep {
namespace {

/// The direction, with length 65,536.
Offset course(Offset way) { return to_offset(direction_of(way)); }

class Follower {
public:
    Follower(RoutedAgent& agent, const Guide& guide)
        : agent_(agent), itinerary_(agent.itinerary), guide_(guide), size_(guide.traveller().size()) {}

    /// Passes the bends that it no longer needs, and returns whether there were any.
    bool pass_bends() {
        const int32_t before = itinerary_.count();
        while (itinerary_.count() > 0 && can_pass_bend()) itinerary_.pass_bend();
        if (itinerary_.count() < 2 && !itinerary_.has(Itinerary::is_whole)) agent_.navigation.due.add(agent_.slot);
        return itinerary_.count() < before;
    }

    void aim() {
        if (itinerary_.count() == 0) return agent_.head_for_goal();
        const std::optional<Offset> next = after_bend();
        if (!next) return agent_.head_for(bend(0), length_past(bend(0)), size_ / 4);
        Offset point = lane_point(*next);
        // The bend after this one may be a tight one.
        int64_t run_on = span_of(*next - point) + size_ / 4;
        if (const std::optional<int64_t> tight = tight_run_on(point, *next)) {
            run_on = std::min(run_on, *tight);
            point = bend(0);
        }
        agent_.head_for(point, length_past(point), run_on);
    }

    void check_target() {
        const Offset target = agent_.target();
        if (itinerary_.count() == 0) {
            if (!reaches_goal()) get_lost();
        } else if (const std::optional<Offset> point = point_round_bend()) {
            agent_.head_for(*point, length_past(*point), size_);
        } else if (is_at(target)) {
            // From the very centre of a bend's cell the next one is always in sight, however tight the fit.
            agent_.head_for(bend(0), length_past(bend(0)), is_at(bend(0)) ? 0 : size_ / 8);
        } else if (!guide_.sees(agent_.position, target)) {
            target != bend(0) && guide_.sees(agent_.position, bend(0)) ? aim() : get_lost();
        }
    }

    /// Returns whether the pressure on it changed.
    bool feel_pressure() {
        const Offset way = agent_.target() - agent_.position;
        const Offset velocity = agent_.engine.bodies.velocity.offset(agent_.slot);
        const int64_t usual_speed = int64_t{agent_.engine.steering.max_speed[agent_.slot]} * 3 / 4;
        const bool is_held_up = dot(way, velocity) < product(usual_speed, length_of(way));
        const int32_t before = itinerary_.pressure();
        itinerary_.set_pressure(before + (is_held_up ? 1 : -1));
        return itinerary_.pressure() / 2 > before / 2;
    }

private:
    [[nodiscard]] Offset bend(int32_t index) const { return guide_.centre(itinerary_.bend(index)); }

    [[nodiscard]] std::optional<Offset> after_bend() const {
        if (itinerary_.count() > 1) return bend(1);
        return itinerary_.has(Itinerary::is_whole) ? std::optional(agent_.goal()) : std::nullopt;
    }

    [[nodiscard]] bool is_at(Offset point) const {
        const int64_t stride = agent_.engine.tick_rate.divide_rounded(agent_.engine.steering.max_speed[agent_.slot]);
        return span_of(point - agent_.position) <= std::max(stride, size_ / 4);
    }

    [[nodiscard]] bool reaches_goal() const {
        if (guide_.sees(agent_.position, agent_.goal())) return true;
        const bool is_free = guide_.traveller().terrain.impassable_count == 0 ||
                             span_of(agent_.goal() - agent_.position) <= span_of(guide_.lattice().step);
        return is_free && guide_.is_clear(agent_.position, agent_.goal());
    }

    [[nodiscard]] bool can_pass_bend() const {
        const std::optional<Offset> next = after_bend();
        if (!next) return false;
        const Offset away = agent_.position - bend(0);
        const int64_t cell = span_of(guide_.lattice().step);
        if (!guide_.grid().is_plain()) {
            // A short cut might leave the road, so the bend must be near or behind.
            const bool is_near = span_of(away) <= std::max(cell, size_) + size_ * itinerary_.pressure();
            if (!is_near && dot(away, *next - bend(0)) <= 0) return false;
        }
        return itinerary_.count() == 1 && span_of(away) <= cell ? reaches_goal() : guide_.sees(agent_.position, *next);
    }

    /// A point beside the bend, on the outside of the turn, a little off the wall. Lanes further out drain a door more
    /// slowly: avoidance spreads a crowd better.
    [[nodiscard]] Offset lane_point(Offset next) const {
        const Offset corner = bend(0);
        if (!guide_.grid().is_plain() || (itinerary_.count() == 1 && itinerary_.pressure() < 2)) return corner;
        const Offset in = course(corner - agent_.position);
        const Offset out = course(next - corner);
        const int64_t turn = sign_of(in.x * out.y - in.y * out.x);
        // Across the next leg, and not back along it, which would lead against the stream.
        const Offset outward = perpendicular(out);

        const int64_t offset = size_ * temperament::lane_offset / 256;
        const Offset point = corner - Offset{outward.x * turn * offset / 65536, outward.y * turn * offset / 65536};
        return guide_.fits_at(point) && guide_.sees(agent_.position, point) && guide_.sees(point, next) ? point
                                                                                                        : corner;
    }

    /// A point a little way along the next leg, for one that has been pushed past the bend with the next out of sight.
    /// To turn back to the bend would be to turn on those who follow.
    [[nodiscard]] std::optional<Offset> point_round_bend() const {
        const std::optional<Offset> next = after_bend();
        if (!next || itinerary_.pressure() < 2 ||
            span_of(agent_.position - bend(0)) > size_ * temperament::bend_round / 256)
            return {};
        const Offset out = course(*next - bend(0));
        const int64_t reach = std::min(2 * size_, span_of(*next - bend(0)));
        const Offset point = bend(0) + Offset{out.x * reach / 65536, out.y * reach / 65536};
        // From outside the turn, the corner that it meets slides it into the way.
        const bool is_beside_leg = dot(agent_.position - bend(0), out) >= 0 && guide_.sees(agent_.position, bend(0));
        return !is_at(point) && (is_beside_leg || guide_.sees(agent_.position, point)) ? std::optional(point)
                                                                                       : std::nullopt;
    }

    [[nodiscard]] std::optional<int64_t> tight_run_on(Offset point, Offset next) const {
        const int64_t speed = agent_.engine.steering.max_speed[agent_.slot];
        const int64_t acceleration = std::max<int32_t>(agent_.engine.steering.max_acceleration[agent_.slot], 1);
        const Offset in = course(point - agent_.position);
        const Offset out = course(next - point);
        const int64_t sine = in.x * out.x + in.y * out.y < 0 ? 65536 : size_of(in.x * out.y - in.y * out.x) >> 16;
        const int64_t overrun = std::min<int64_t>(speed * speed / 2 / acceleration, INT32_MAX) * sine >> 16;
        if (overrun * sine >> 16 <= size_ / 8) return {};
        const Offset wide = point + Offset{in.x * overrun / 65536, in.y * overrun / 65536};
        if (guide_.fits_at(wide) && guide_.sees(wide, next)) return {};
        return (size_ << 29) / (sine * sine);
    }

    [[nodiscard]] int64_t length_past(Offset point) const {
        int64_t length = itinerary_.unknown_length() * span_of(guide_.lattice().step);
        const auto add = [&](Offset next) {
            length += length_of(next - point);
            point = next;
        };
        for (int32_t index = 1; index < itinerary_.count(); ++index) add(bend(index));
        if (itinerary_.has(Itinerary::has_landmark)) add(guide_.centre(itinerary_.landmark()));
        if (itinerary_.has(Itinerary::is_whole)) add(agent_.goal());
        return std::max<int64_t>(length, 1);
    }

    void get_lost() {
        itinerary_.set(Itinerary::is_lost, true);
        agent_.navigation.urgent.add(agent_.slot);
    }

    RoutedAgent& agent_;
    Itinerary& itinerary_;
    const Guide& guide_;
    int64_t size_;
};

}  // namespace

void follow_route(RoutedAgent& agent, const Guide& guide, bool is_routine) {
    Follower follower(agent, guide);
    const bool wants_room = is_routine && agent.itinerary.count() > 0 && follower.feel_pressure();
    if (follower.pass_bends()) return follower.aim();
    if (wants_room) follower.aim();
    follower.check_target();
}

void take_up_route(RoutedAgent& agent, const Guide& guide) {
    Follower follower(agent, guide);
    follower.pass_bends();
    follower.aim();
}

}  // namespace fixstep
