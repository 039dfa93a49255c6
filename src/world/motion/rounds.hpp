#pragma once

#include <span>
#include <utility>

#include "base/parallel.hpp"
#include "base/shared_value.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {

/// Every body first announces the track that it would take alone. Where two tracks conflict, the bodies at fault choose
/// again against what the others have announced, and then all announce at once. That repeats until none conflicts, so
/// no result depends on the order of bodies or on threads.
///
/// `Method` has `check_pair(rank, rank)`, `choose_again(rank)`, `announced(rank)` and `check_around(rank)`.
template <class Method>
class Rounds : CloseRankSink {
    friend Method;

    explicit Rounds(Engine& world)
        : engine(world), bodies(world.bodies), grid(world.grid), motion(world.motion), executor_(world.def.executor) {}

protected:
    ~Rounds() = default;

    void check_close_pairs() {
        parallel_for(executor_, grid.count, 512,
                     [&](int32_t begin, int32_t end) { find_close_ranks(engine, begin, end, *this); });
    }

    void run_rounds() {
        while (waiting_count_ > 0) {
            ++motion.round;
            std::swap(motion.waiting[0], motion.waiting[1]);
            const std::span<const int32_t> ranks(motion.waiting[0],
                                                 static_cast<size_t>(std::exchange(waiting_count_, 0)));
            for (const int32_t rank : ranks) motion.make_record(grid.slot[rank], false);
            for_each_in_parallel(ranks, [&](int32_t rank) { method().choose_again(rank); });
            for (const int32_t rank : ranks) announce(rank);
            for_each_in_parallel(ranks, [&](int32_t rank) { method().check_around(rank); });
        }
    }

    /// Has a body choose again in the next round.
    void wake(int32_t rank) {
        const bool is_shared = executor_ != nullptr;
        if (exchange_shared<int32_t>(is_shared, motion.is_waiting[rank], 1) == 0) {
            motion.waiting[1][increment_shared(is_shared, waiting_count_)] = rank;
        }
    }

    template <class Work>
    void for_each_in_parallel(std::span<const int32_t> ranks, const Work& work) {
        // What the other threads would touch is in this one's cache, so a short list is not worth sharing.
        parallel_for(ranks.size() < 4096 ? nullptr : executor_, static_cast<int>(ranks.size()), 512,
                     [&](int begin, int end) {
                         for (int index = begin; index < end; ++index) work(ranks[index]);
                     });
    }

    Engine& engine;
    const Bodies& bodies;
    const BodyGrid& grid;
    Motion& motion;

private:
    Method& method() { return static_cast<Method&>(*this); }

    void take(std::span<const CloseRanks> found) final {
        for (const CloseRanks& close : found) {
            const uint32_t unsettled = motion.unsettled.words[close.first / 32] >> (close.first % 32);
            uint32_t lanes = motion.unsettled.has(close.other) ? close.lanes : close.lanes & unsettled;
            for (; lanes != 0; lanes &= lanes - 1)
                method().check_pair(close.first + std::countr_zero(lanes), close.other);
        }
    }

    void announce(int32_t rank) {
        motion.announce(grid.slot[rank]);
        motion.is_waiting[rank] = 0;
        method().announced(rank);
    }

    Executor* executor_;
    int32_t waiting_count_ = 0;
};

}  // namespace fixstep
