// Conflicts in which either body takes a long step, or responds in some other way than by sliding.

#include "world/motion/pairs.hpp"
#include "world/motion/rounds.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// A body that gave way to one that then turned out not to come gets this many fresh tries.
constexpr uint8_t most_retries = 3;
constexpr int32_t sweeps_a_task = 32;

class Sweeps final : Rounds {
public:
    explicit Sweeps(Engine& world) : Rounds(world) {}

    void run() {
        share(true, grid.count, ranks_a_task, [&](int32_t begin, int32_t end) {
            for (int32_t rank = begin; rank < end; ++rank) {
                if (!is_swept(rank)) continue;
                // A character that met a slope in its short step.
                const int32_t slot = grid.slot[rank];
                if (bodies.has(slot, body_flag::character) && !motion.is_short.has(slot) && motion.tries(slot) > 0)
                    wake(rank);
                check_track(rank, [&](int32_t other) {
                    return (other > rank || !is_swept(other)) && !take_short_steps(engine, slot, grid.slot[other]);
                });
            }
        });
        while (begin_round()) {
            choose_in_batches();
            for_each_range_choosing([&](int32_t begin, int32_t end) {
                for_each_between(choosing, begin, end, [&](int32_t rank) {
                    check_track(rank, [](int32_t /*other*/) { return true; });
                    check_touches(rank);
                });
            });
        }
    }

private:
    // Whether short steps may have left some pair of its unsettled.
    [[nodiscard]] bool is_swept(int32_t rank) const {
        return !motion.is_short.has(grid.slot[rank]) ||
               engine.rules.has_responses_for(static_cast<Layers>(grid.filter[rank]));
    }

    // To keep a second track for every body would take a seventh of a world's memory. So a batch announces once the
    // next has chosen: bodies near each other are near in rank, and still choose unseen by each other.
    void choose_in_batches() {
        const int32_t batch_size = Motion::batch_size(grid.count);
        std::span<PendingMove> before;
        int32_t rank = choosing.find(true, choosing_ranks.begin, choosing_ranks.end);
        do {
            PendingMove* const batch = motion.pending + (before.data() == motion.pending ? before.size() : 0);
            int32_t count = 0;
            for (; rank < choosing_ranks.end && count < batch_size;
                 rank = choosing.find(true, rank + 1, choosing_ranks.end)) {
                batch[count++].rank = rank;
                motion.make_record(grid.slot[rank]);
            }
            share(true, count, sweeps_a_task, [&](int32_t begin, int32_t end) {
                for (int32_t index = begin; index < end; ++index) choose_again(batch[index]);
            });
            for (const PendingMove& move : before) announce(move);
            before = {batch, static_cast<size_t>(count)};
        } while (!before.empty());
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

    void choose_again(PendingMove& move) {
        const int32_t slot = grid.slot[move.rank];
        const int32_t tries = std::max<int32_t>(motion.tries(slot), tries_before_sweeps);
        Outcome outcome = tries > tries_before_sweeps ? motion.outcome(slot) : Outcome{};
        if (tries < most_tries) {
            const bool may_slide = tries < most_slides;
            const bool is_mended = tries > tries_before_sweeps && mend_track(engine, slot, !may_slide, outcome);
            const CharacterRow* const row =
                bodies.has(slot, body_flag::character) ? &engine.characters.of(slot) : nullptr;
            if (may_slide && !is_mended) slide_body(engine, slot, row, true, outcome);
        } else {
            outcome.end = bodies.position[slot];
            for (Touch& touch : outcome.touches) touch.corner = {outcome.end, 0};
        }
        outcome.tries = static_cast<uint8_t>(tries + 1);
        move.end = outcome.end;
        motion.record(slot).write(outcome, motion.round, move.announcement);
    }

    void announce(const PendingMove& move) {
        const int32_t slot = grid.slot[move.rank];
        motion.announcement(slot) = move.announcement;
        motion.end.set(slot, move.end);
        motion.slid.add(slot);
        update_track_index(engine, move.rank);
    }

    template <class Predicate>
    void check_track(int32_t rank, const Predicate& needs_check) {
        const int32_t slot = grid.slot[rank];
        const Track track = motion.track(bodies, slot);
        const bool stirs = (motion.summary.any_flags & body_flag::wedged) != 0 && track.end != track.start;
        for_each_track_near(engine, bodies.hull(slot), track, grid.filter[rank],
                            [&](int32_t other, const Area& /*bounds*/) {
                                if (other == rank) return;
                                if (stirs && motion.dormant.has(other)) add_to(motion.stirred, grid.slot[other]);
                                if (needs_check(other)) check_pair(rank, other);
                            });
    }

    // Wakes a body that gave way to another which, by its new track, was never there.
    void check_touches(int32_t rank) {
        const int32_t slot = grid.slot[rank];
        if (motion.tries(slot) > tries_before_sweeps + most_retries) return;
        const MoveRecord& record = motion.record(slot);
        for (size_t index = record.announcement.first_bend; index < record.announcement.touch_count; ++index) {
            if (record.things[index].feature.kind() != TargetKind::body) continue;
            const int32_t other = record.things[index].feature.index();
            const Corner& corner = record.announcement.corners[index];
            Hull sum = bodies.hull(slot) + bodies.hull(other);
            sum.radius += 2 * contact_tolerance;
            const Offset there = motion.track(bodies, other).at(corner.time);
            if (!place(sum, there - to_offset(corner.position)).covers_origin()) return wake(rank);
        }
    }
};

}  // namespace

void settle_sweeps(Engine& engine) { Sweeps(engine).run(); }

}  // namespace fixstep
