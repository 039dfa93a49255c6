#pragma once

#include "move/short_step.hpp"
#include "world/motion/pairs.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {

/// How the bodies that take short steps lie to each other, by rank.
class ShortPairs {
public:
    explicit ShortPairs(const Engine& engine)
        : engine_(engine),
          grid_(engine.grid),
          motion_(engine.motion),
          steps_(motion_.step_by_rank),
          longest_(motion_.has_pushers ? ShortStep::most_pushed(motion_.summary.longest_short_step)
                                       : motion_.summary.longest_short_step),
          has_boxes_(grid_.survey.has_boxes),
          all_pair_(motion_.is_uniform && !motion_.summary.has_long_steps && !motion_.has_odd_pairs) {}

    /// No short step goes further along an axis.
    [[nodiscard]] int64_t longest() const { return longest_; }

    [[nodiscard]] bool are_pair(int32_t rank, int32_t other) const {
        if (all_pair_) return true;
        if (!accept_each_other(grid_.filter[rank], grid_.filter[other])) return false;
        const int32_t first = grid_.slot[rank];
        const int32_t second = grid_.slot[other];
        return take_short_steps(engine_, first, second) &&
               ((motion_.summary.any_flags & body_flag::may_be_ignored) == 0 ||
                engine_.rules.interact(engine_.bodies, first, second));
    }

    [[nodiscard]] Probe probe(int32_t rank, Offset step) const {
        const Offset from = grid_.position.offset(rank);
        const bool drops = (motion_.summary.any_flags & body_flag::dropping) != 0 &&
                           engine_.bodies.has(grid_.slot[rank], body_flag::dropping);
        return {hull_of(rank), from, step, static_cast<Layers>(grid_.filter[rank] >> 16), drops ? Offset{} : motion_.up,
                from};
    }

    [[nodiscard]] Approach approach(int32_t rank, int32_t other, Vec2 their_step) const {
        if (has_boxes_) {
            const RoundedBox box = obstacle(rank, other);
            Offset nearest = -box.outward();
            if (box.radius == 0 && nearest.is_zero()) {
                const auto side = [](int64_t low, int64_t high) { return (low == 0 ? 1 : 0) - (high == 0 ? 1 : 0); };
                nearest = {side(box.core.low.x, box.core.high.x), side(box.core.low.y, box.core.high.y)};
            }
            return {to_vec2(nearest), static_cast<int32_t>(box.radius), their_step};
        }
        const Vec2 apart{Fixed::from_raw(grid_.position.x[other] - grid_.position.x[rank]),
                         Fixed::from_raw(grid_.position.y[other] - grid_.position.y[rank])};
        return {apart, grid_.size[rank] + grid_.size[other], their_step};
    }

    [[nodiscard]] ShortPair pair(int32_t rank, Vec2 step, int32_t other, Vec2 their_step) const {
        return {obstacle(rank, other), to_offset(step), to_offset(their_step), rank > other};
    }

    /// Whether two overlap in a throng. Those neither push each other nor count on the other's drawing back, since each
    /// has hundreds like the other.
    [[nodiscard]] bool is_buried(const ShortPair& pair) const {
        return grid_.is_thronged && pair.obstacle.covers_origin();
    }

    void list_neighbours(int32_t rank, ShortStepNotes& notes) const {
        constexpr uint32_t room = ShortStepNotes::room;
        uint32_t count = 0;
        if (grid_.is_thronged) {
            count = room;
        } else {
            const Reach reach = reach_of(rank, notes.wanted_step);
            grid_.for_each_run_along(reach.from, {}, {reach.margin, reach.margin}, [&](int32_t other, int32_t end) {
                for (; other < end && count < room; ++other) {
                    const auto apart = static_cast<int16_t>(other - rank);
                    notes.neighbours[count] = apart;
                    count += (is_within(reach, rank, other) && are_pair(rank, other) ? 1 : 0) +
                             (apart == other - rank ? 0 : room);
                }
            });
        }
        notes.neighbour_count = static_cast<uint8_t>(std::min(count, room));
    }

    /// Calls `visit(other)`, until it returns true, on at least the bodies that one with this wanted step could meet.
    /// In a throng it visits only those that `step` may run into, and some of them twice. If it `looks_ahead`, it
    /// may there pass over those that only run into it.
    template <class Visitor>
    void for_each_unlisted(int32_t rank, Vec2 wanted, Vec2 step, bool looks_ahead, const Visitor& visit) const {
        search(reach_of(rank, wanted),
               {rank, step, longest_, looks_ahead ? Threatened::Kind::ahead : Threatened::Kind::any}, visit);
    }

    /// Looks for a body on each side of a step that this one overlaps, and would sink into if they stood still. Between
    /// them they leave it nothing of the step.
    bool find_hem(int32_t rank, Vec2 step, std::span<Touched> found) const {
        const Reach reach = reach_of(rank, step);
        const Offset wanted = to_offset(step);
        Offset way = wanted;
        const auto blocks = [&](int32_t other) {
            const RoundedBox box = obstacle(rank, other);
            if (!box.covers_origin()) return false;
            const Offset out = box.outward().is_zero() ? separation(box, way).normal : box.outward();
            found[1] = {{TargetKind::body, grid_.slot[other]}, to_vec2(out)};
            return dot(out, way) < 0;
        };
        // It slides along each that it finds. The next lies nearer to the line of its step, or on the other side.
        for (int64_t side = 0, tries = 0; tries < 12 && !way.is_zero(); ++tries) {
            if (!search(reach, {rank, to_vec2(way), span_of(way), Threatened::Kind::overlapped}, blocks)) return false;
            const Offset out = to_offset(found[1].normal);
            const int64_t new_side = sign_of(static_cast<int64_t>(cross(out, wanted)));
            if (side * new_side < 0) return true;
            found[0] = found[1];
            if (new_side == 0) return true;
            side = new_side;
            way = side > 0 ? perpendicular(out) : -perpendicular(out);
        }
        return false;
    }

    /// In a throng, this follows each change of an announced step, so that a run of bodies that move as one is passed
    /// over.
    void note_step(int32_t rank) const {
        for (int32_t later = std::max<int32_t>(rank, 1); later < std::min(rank + 2, grid_.count); ++later)
            changes().set(later, steps_[later] != steps_[later - 1]);
    }

private:
    // How far from a body the edge of another may be, and its centre, for the two to meet whichever way they turn.
    struct Reach {
        Offset from;
        int64_t edge;
        int64_t margin;
    };

    [[nodiscard]] Reach reach_of(int32_t rank, Vec2 wanted) const {
        const int64_t own = motion_.has_pushers ? longest_ : length_bound(to_offset(wanted));
        const int64_t edge = grid_.size[rank] + own + longest_;
        return {grid_.position.offset(rank), edge, edge + std::min<int64_t>(grid_.margin, grid_.survey.largest_size)};
    }

    // One comparison, since a branch here is mispredicted.
    [[nodiscard]] bool is_within(const Reach& reach, int32_t rank, int32_t other) const {
        const int64_t apart =
            span_of(grid_.position.offset(other) - reach.from) | (other == rank ? reach.edge + reach.margin : 0);
        return apart < reach.edge + grid_.size[other];
    }

    // Returns whether `visit` did.
    template <class Visitor>
    bool search(const Reach& reach, const Threatened& body, const Visitor& visit) const {
        bool is_done = false;
        const auto scan = [&](int32_t other, int32_t end) {
            for (; !is_done && other < end; ++other) {
                if (grid_.is_thronged) {
                    if (body.kind != Threatened::Kind::overlapped && steps_[other] == body.step)
                        other = changes().find(true, other + 1, end);
                    other = find_threat(engine_, body, other, end);
                    if (other == end) return;
                }
                is_done = is_within(reach, body.rank, other) && are_pair(body.rank, other) && visit(other);
            }
        };
        // In a throng, what it looks for is likeliest in its own cell.
        if (grid_.is_thronged) scan(body.rank + 1, std::min(body.rank + 512, grid_.count));
        if (!is_done) grid_.for_each_run_along(reach.from, {}, {reach.margin, reach.margin}, scan);
        return is_done;
    }

    [[nodiscard]] SlotSet changes() const { return motion_.unsettled; }

    [[nodiscard]] Hull hull_of(int32_t rank) const {
        return has_boxes_ ? engine_.bodies.hull(grid_.slot[rank]) : Hull{{}, grid_.size[rank]};
    }

    [[nodiscard]] RoundedBox obstacle(int32_t rank, int32_t other) const {
        return place(hull_of(rank) + hull_of(other), grid_.position.offset(other) - grid_.position.offset(rank));
    }

    const Engine& engine_;
    const BodyGrid& grid_;
    const Motion& motion_;
    VectorColumns steps_;
    int64_t longest_;
    bool has_boxes_;
    bool all_pair_;  // Whether every two bodies are a short pair.
};

}  // namespace fixstep
