// Every body first announces the track that it would take alone. Where two tracks conflict, the bodies at fault slide
// again, against what the others have announced, and then all announce at once. That repeats until none conflicts.

#include "base/parallel.hpp"
#include "base/shared_value.hpp"
#include "world/motion/pairs.hpp"
#include "world/motion/stages.hpp"
#include "world/motion/track_index.hpp"

namespace fixstep {
namespace {

// A body that gave way to one that then turned out not to come gets this many fresh tries.
constexpr uint8_t most_retries = 3;

class Settler final : CloseRankSink {
public:
    explicit Settler(Engine& engine)
        : engine_(engine),
          bodies_(engine.bodies),
          grid_(engine.grid),
          motion_(engine.motion),
          executor_(engine.def.executor) {}

    void run() {
        parallel_for(executor_, grid_.count, 512,
                     [&](int32_t begin, int32_t end) { find_close_ranks(engine_, begin, end, *this); });
        parallel_for(executor_, grid_.tree_size(), 64, [&](int32_t begin, int32_t end) {
            for (int32_t item = begin; item < end; ++item) check_track(grid_.rank_in_tree(item));
        });
        for (int32_t round = 1; waiting_count_ > 0; ++round) {
            std::swap(motion_.waiting[0], motion_.waiting[1]);
            const std::span<const int32_t> ranks(motion_.waiting[0],
                                                 static_cast<size_t>(std::exchange(waiting_count_, 0)));
            for_each_in_parallel(ranks, [&](int32_t rank) { slide_again(rank); });
            for (const int32_t rank : ranks) announce(rank, round);
            for_each_in_parallel(ranks, [&](int32_t rank) {
                check_track(rank);
                check_touches(rank);
            });
        }
    }

private:
    template <class Work>
    void for_each_in_parallel(std::span<const int32_t> ranks, const Work& work) {
        parallel_for(executor_, static_cast<int>(ranks.size()), 128, [&](int begin, int end) {
            for (int index = begin; index < end; ++index) work(ranks[index]);
        });
    }

    void take(std::span<const CloseRanks> found) override {
        for (const CloseRanks& close : found) {
            const uint32_t moving = motion_.moving.words[close.first / 32] >> (close.first % 32);
            uint32_t lanes = motion_.moving.has(close.other) ? close.lanes : close.lanes & moving;
            for (; lanes != 0; lanes &= lanes - 1) check_pair(close.first + std::countr_zero(lanes), close.other);
        }
    }

    [[nodiscard]] int32_t slides_of(int32_t slot) const {
        return motion_.slid.has(slot) ? motion_.announcements[slot].slides : 0;
    }
    [[nodiscard]] int32_t round_of(int32_t slot) const {
        return motion_.slid.has(slot) ? motion_.announcements[slot].round : 0;
    }

    void wake(int32_t rank) {
        const bool is_shared = executor_ != nullptr;
        if (exchange_shared<int32_t>(is_shared, motion_.is_waiting[rank], 1) == 0) {
            motion_.waiting[1][increment_shared(is_shared, waiting_count_)] = rank;
        }
    }

    void check_pair(int32_t first_rank, int32_t second_rank) {
        int32_t first = grid_.slot[first_rank];
        int32_t second = grid_.slot[second_rank];
        if (first > second) {
            std::swap(first, second);
            std::swap(first_rank, second_rank);
        }
        const std::optional<Meeting> meeting = find_conflict(
            bodies_.hull(first) + bodies_.hull(second), motion_.track(bodies_, first), motion_.track(bodies_, second));
        if (!meeting || !are_solid_pair(engine_, first, second)) return;

        // The lighter body answers first, and the heavier gives way only if that did not help.
        const auto must_make_way = [&](int32_t pushed, int32_t pusher) {
            return pushes(engine_, pusher, pushed) && round_of(pushed) <= round_of(pusher);
        };
        if (meeting->second_approaches && must_make_way(first, second)) return wake(first_rank);
        if (meeting->first_approaches && must_make_way(second, first)) return wake(second_rank);

        const bool first_can = !has_given_up(motion_, first);
        const bool second_can = !has_given_up(motion_, second);
        const bool first_at_fault = first_can && meeting->first_approaches;
        const bool second_at_fault = second_can && meeting->second_approaches;
        if (first_at_fault || (first_can && !second_at_fault)) wake(first_rank);
        if (second_at_fault || (second_can && !first_at_fault)) wake(second_rank);
    }

    void check_track(int32_t rank) {
        const int32_t slot = grid_.slot[rank];
        for_each_track_near(engine_, bodies_.hull(slot), motion_.track(bodies_, slot), [&](int32_t other) {
            if (other != rank) check_pair(rank, other);
        });
    }

    // Wakes a body that gave way to another which, by its new track, was never there.
    void check_touches(int32_t rank) {
        const int32_t slot = grid_.slot[rank];
        if (slides_of(slot) > most_retries) return;
        for (const Touch& touch : motion_.outcomes[slot].touched()) {
            if (touch.feature.kind() != TargetKind::body || touch.corner.time == 0) continue;
            const int32_t other = touch.feature.index();
            Hull sum = bodies_.hull(slot) + bodies_.hull(other);
            sum.radius += 2 * contact_tolerance;
            const Offset there = motion_.track(bodies_, other).at(touch.corner.time);
            if (!place(sum, there - to_offset(touch.corner.position)).covers_origin()) return wake(rank);
        }
    }

    void slide_again(int32_t rank) {
        const int32_t slot = grid_.slot[rank];
        if (slides_of(slot) < most_slides) return slide_body(engine_, slot, rank);
        Outcome& outcome = motion_.outcomes[slot];
        outcome.end = bodies_.position[slot];
        for (Touch& touch : outcome.touches) touch.corner = {outcome.end, 0};
    }

    void announce(int32_t rank, int32_t round) {
        const int32_t slot = grid_.slot[rank];
        const int32_t slides = slides_of(slot);
        motion_.announce(slot);
        motion_.announcements[slot].slides = static_cast<uint8_t>(slides + 1);
        motion_.announcements[slot].round = round;
        motion_.is_waiting[rank] = 0;
        update_track_index(engine_, rank);
    }

    Engine& engine_;
    const Bodies& bodies_;
    const BodyGrid& grid_;
    Motion& motion_;
    Executor* executor_;
    int32_t waiting_count_ = 0;
};

}  // namespace

void settle_conflicts(Engine& engine) { Settler(engine).run(); }

}  // namespace fixstep
