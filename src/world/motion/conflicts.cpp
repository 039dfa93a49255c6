// Conflicts in which either body takes a long step, or responds in some other way than by sliding.

#include "world/motion/pairs.hpp"
#include "world/motion/rounds.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// A body that gave way to one that then turned out not to come gets this many fresh tries.
constexpr uint8_t most_retries = 3;

class Sweeps final : public Rounds<Sweeps> {
public:
    explicit Sweeps(Engine& world) : Rounds(world) {}

    void run() {
        check_close_pairs();
        for_each_in_parallel(grid.ranks_in_tree(), [&](int32_t rank) { check_track(rank); });
        run_rounds();
    }

    void check_pair(int32_t first_rank, int32_t second_rank) {
        int32_t first = grid.slot[first_rank];
        int32_t second = grid.slot[second_rank];
        if (first > second) {
            std::swap(first, second);
            std::swap(first_rank, second_rank);
        }
        const std::optional<Meeting> meeting = find_conflict(bodies.hull(first) + bodies.hull(second),
                                                             motion.track(bodies, first), motion.track(bodies, second));
        if (!meeting || !are_solid_pair(engine, first, second)) return;

        // The lighter body answers first, and the heavier gives way only if that did not help.
        const auto must_make_way = [&](int32_t pushed, int32_t pusher) {
            return pushes(engine, pusher, pushed) && motion.round_of(pushed) <= motion.round_of(pusher);
        };
        if (meeting->second_approaches && must_make_way(first, second)) return wake(first_rank);
        if (meeting->first_approaches && must_make_way(second, first)) return wake(second_rank);

        const bool first_can = !has_given_up(motion, first);
        const bool second_can = !has_given_up(motion, second);
        const bool first_at_fault = first_can && meeting->first_approaches;
        const bool second_at_fault = second_can && meeting->second_approaches;
        if (first_at_fault || (first_can && !second_at_fault)) wake(first_rank);
        if (second_at_fault || (second_can && !first_at_fault)) wake(second_rank);
    }

    void choose_again(int32_t rank) {
        const int32_t slot = grid.slot[rank];
        Outcome& outcome = motion.outcome(slot);
        const int32_t tries = std::max<int32_t>(motion.tries(slot), tries_before_sweeps);
        if (tries < most_tries) {
            const bool may_slide = tries < most_slides;
            const bool is_mended = tries > tries_before_sweeps && mend_track(engine, slot, !may_slide, outcome);
            if (may_slide && !is_mended) slide_body(engine, slot, true, outcome);
        } else {
            outcome.end = bodies.position[slot];
            for (Touch& touch : outcome.touches) touch.corner = {outcome.end, 0};
        }
        outcome.tries = static_cast<uint8_t>(tries + 1);
    }

    void announced(int32_t rank) { update_track_index(engine, rank); }

    void check_around(int32_t rank) {
        check_track(rank);
        check_touches(rank);
    }

private:
    void check_track(int32_t rank) {
        const int32_t slot = grid.slot[rank];
        for_each_track_near(engine, bodies.hull(slot), motion.track(bodies, slot), [&](int32_t other) {
            if (other != rank) check_pair(rank, other);
        });
    }

    // Wakes a body that gave way to another which, by its new track, was never there.
    void check_touches(int32_t rank) {
        const int32_t slot = grid.slot[rank];
        if (motion.tries(slot) > tries_before_sweeps + most_retries) return;
        for (const Touch& touch : motion.outcome(slot).touched()) {
            if (touch.feature.kind() != TargetKind::body || touch.corner.time == 0) continue;
            const int32_t other = touch.feature.index();
            Hull sum = bodies.hull(slot) + bodies.hull(other);
            sum.radius += 2 * contact_tolerance;
            const Offset there = motion.track(bodies, other).at(touch.corner.time);
            if (!place(sum, there - to_offset(touch.corner.position)).covers_origin()) return wake(rank);
        }
    }
};

}  // namespace

void settle_sweeps(Engine& engine) { Sweeps(engine).run(); }

}  // namespace fixstep
