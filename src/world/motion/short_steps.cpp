// Conflicts between two bodies that both take short steps.

#include "move/short_step.hpp"
#include "world/motion/pairs.hpp"
#include "world/motion/rounds.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// After this many tries a body no longer counts on others drawing back, and after twice as many it stands still.
constexpr uint8_t most_trusting_tries = 6;

class ShortSteps final : public Rounds<ShortSteps> {
public:
    explicit ShortSteps(Engine& world)
        : Rounds(world),
          has_boxes_(grid.survey.has_boxes),
          has_wedged_((motion.summary.any_flags & body_flag::wedged) != 0) {}

    void run() {
        check_close_pairs();
        run_rounds();
    }

    void check_pair(int32_t first, int32_t second) {
        if (has_wedged_) {
            wake_if_wedged(first, second);
            wake_if_wedged(second, first);
        }
        if (!is_short_pair(first, second)) return;
        if (first > second) std::swap(first, second);
        const RoundedBox box = obstacle(first, second);
        const Offset first_step = motion.step_by_rank.offset(first);
        const Offset second_step = motion.step_by_rank.offset(second);
        if (!runs_into(box, first_step - second_step)) return;
        const Offset outward = box.outward();
        const Offset normal =
            box.radius > 0 && !outward.is_zero() ? outward : impact(box, first_step - second_step)->normal;
        if (dot(normal, first_step) < 0) wake(first);
        if (dot(normal, second_step) > 0) wake(second);
    }

    void choose_again(int32_t rank) {
        const int32_t slot = grid.slot[rank];
        Outcome& outcome = motion.outcome(slot);
        const int32_t tries = motion.tries(slot);
        if (tries == 0) list_neighbours(rank);
        Probe probe = motion.probe(bodies, slot);
        ShortStep chosen(tries < 2 * most_trusting_tries ? probe.motion : Offset{});

        const LevelData& level = engine.level.data();
        // The wanted step is known to be clear of the level unless it is near it.
        bool minds_level =
            motion.near_level.has(slot) || motion.is_clamped(slot) || bodies.has(slot, body_flag::wedged);
        for (; !chosen.step().is_zero(); minds_level = !level.empty()) {
            probe.motion = chosen.step();
            std::optional<Crossing> first = minds_level ? line_against(level, probe) : std::nullopt;
            for_each_neighbour(rank, [&](int32_t other) {
                const std::optional<Crossing> found =
                    line_from(rank, other, chosen.step(), tries < most_trusting_tries);
                if (found && (!first || found->comes_before(*first))) first = found;
            });
            if (!first) break;
            chosen.obey(first->line);
        }

        outcome.end = to_vec2(probe.from + chosen.step());
        outcome.velocity = tries < 2 * most_trusting_tries
                               ? to_vec2(chosen.remaining(bodies.velocity.offset(slot), engine.tick_rate.value))
                               : Vec2{};
        outcome.touch_count = 0;
        for (const Line* line : chosen.binding())
            outcome.touches[outcome.touch_count++] = {{outcome.end, 0}, line->feature, to_vec2(line->normal)};
        outcome.force = bodies.weight(slot);
        outcome.push_depth = 0;
        outcome.tries = static_cast<uint8_t>(tries + 1);
    }

    void announced(int32_t rank) {
        const Offset step = motion.end.offset(grid.slot[rank]) - grid.position.offset(rank);
        motion.step_by_rank.set(rank, to_vec2(step));
        if (motion.summary.has_long_steps) update_track_index(engine, rank);
    }

    void check_around(int32_t rank) {
        for_each_neighbour(rank, [&](int32_t other) { check_pair(rank, other); });
    }

private:
    // A body that was wedged last tick is taken to be so still, until something beside it moves.
    void wake_if_wedged(int32_t rank, int32_t beside) {
        const int32_t slot = grid.slot[rank];
        if (bodies.has(slot, body_flag::wedged) && motion.is_short.has(slot) && motion.tries(slot) == 0 &&
            !motion.step_by_rank.offset(beside).is_zero())
            wake(rank);
    }

    [[nodiscard]] RoundedBox obstacle(int32_t rank, int32_t other) const {
        const Hull sum = has_boxes_ ? bodies.hull(grid.slot[rank]) + bodies.hull(grid.slot[other])
                                    : Hull{{}, int64_t{grid.size[rank]} + grid.size[other]};
        return place(sum, grid.position.offset(other) - grid.position.offset(rank));
    }

    [[nodiscard]] bool is_short_pair(int32_t rank, int32_t other) const {
        if (!motion.summary.has_long_steps && motion.is_uniform) return true;
        const int32_t first = grid.slot[rank];
        const int32_t second = grid.slot[other];
        return motion.is_short.has(first) && motion.is_short.has(second) &&
               engine.rules.interact(bodies, first, second);
    }

    // The line that a neighbour draws, if this step would run into it. The lower rank's view decides, so that both
    // agree.
    [[nodiscard]] std::optional<Crossing> line_from(int32_t rank, int32_t other, Offset step,
                                                    bool trusts_retreat) const {
        const Offset theirs = motion.step_by_rank.offset(other);
        std::optional<Crossing> found = rank < other ? line_against(obstacle(rank, other), step - theirs)
                                                     : line_against(obstacle(other, rank), theirs - step);
        if (!found) return {};
        Line& line = found->line;
        if (rank > other) line.normal = -line.normal;
        line.feature = {TargetKind::body, grid.slot[other]};
        line = share_of(line, motion.step_by_rank.offset(rank), theirs, motion.is_waiting[other] != 0, trusts_retreat);
        if (line.excess(step) <= 0) return {};
        return found;
    }

    // Calls `visit(other, is_within_reach)` on at least the bodies that this one could meet, whichever way the two
    // turn.
    template <class Visitor>
    void look_around(int32_t rank, const Visitor& visit) const {
        const Offset from = grid.position.offset(rank);
        const Offset wanted = motion.step.offset(grid.slot[rank]);
        const int64_t reach = grid.size[rank] + span_of(wanted) + std::min(size_of(wanted.x), size_of(wanted.y)) / 2 +
                              2 + motion.summary.longest_short_step;
        const int64_t margin = reach + std::min<int64_t>(grid.margin, grid.survey.largest_size);
        grid.for_each_run_along(from, {}, {margin, margin}, [&](int32_t begin, int32_t end) {
            for (int32_t other = begin; other < end; ++other) {
                // One comparison, since a branch here is mispredicted.
                visit(other, (span_of(grid.position.offset(other) - from) | (other == rank ? reach + margin : 0)) <
                                 reach + grid.size[other]);
            }
        });
    }

    void list_neighbours(int32_t rank) {
        NeighbourList& list = motion.announcement(grid.slot[rank]).neighbours;
        uint32_t count = 0;
        look_around(rank, [&](int32_t other, bool is_within_reach) {
            list.ranks[std::min<size_t>(count, list.ranks.size() - 1)] = other;
            count += is_within_reach ? 1 : 0;
        });
        list.count = count;
    }

    template <class Visitor>
    void for_each_neighbour(int32_t rank, const Visitor& visit) const {
        const NeighbourList& list = motion.announcement(grid.slot[rank]).neighbours;
        const auto visit_if = [&](int32_t other, bool is_within_reach) {
            if (is_within_reach && is_short_pair(rank, other)) visit(other);
        };
        if (list.count >= list.ranks.size()) return look_around(rank, visit_if);
        for (uint32_t index = 0; index < list.count; ++index) visit_if(list.ranks[index], true);
    }

    bool has_boxes_;
    bool has_wedged_;
};

}  // namespace

void settle_short_steps(Engine& engine) { ShortSteps(engine).run(); }

}  // namespace fixstep
