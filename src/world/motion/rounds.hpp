#pragma once

#include <utility>

#include "base/parallel.hpp"
#include "base/shared_value.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {

/// Every body first announces the track that it would take alone. Where two tracks conflict, the bodies at fault choose
/// again against what the others have announced, and then all announce at once. That repeats until none conflicts, so
/// no result depends on threads.
///
/// A round goes through its bodies by rank, so that neighbours share what is in the cache.
class Rounds {
protected:
    explicit Rounds(Engine& world);
    ~Rounds() = default;

    /// Those that were woken become `choosing`. Returns whether there are any.
    bool begin_round();

    /// Has a body choose again in the next round.
    void wake(int32_t rank) {
        add_to(woken_, rank);
        if (!is_shared_) woken_ranks_ = {std::min(woken_ranks_.begin, rank), std::max(woken_ranks_.end, rank + 1)};
    }

    [[nodiscard]] bool is_woken(int32_t rank) const { return woken_.has(rank); }

    /// Adds to a set that other tasks may be adding to.
    void add_to(SlotSet& set, int32_t member) const {
        is_shared_ ? set_bits_shared(set.words[member / 32], uint32_t{1} << (member % 32)) : set.add(member);
    }

    /// Calls `work(begin, end)` on ranges of ranks that hold all of `choosing`. Each begins at a multiple of 32.
    template <class Work>
    void for_each_range_choosing(const Work& work) {
        const int32_t first = choosing_ranks.begin;
        share(choosing_count_ >= fewest_to_share, choosing_ranks.end - first, ranks_a_task,
              [&](int32_t begin, int32_t end) { work(first + begin, first + end); });
    }

    /// As `parallel_for`, for work that may wake bodies.
    template <class Work>
    void share(bool is_worth_it, int32_t count, int32_t grain, const Work& work) {
        is_shared_ = is_worth_it && count > grain && engine.def.executor != nullptr;
        if (is_shared_) woken_ranks_ = {0, grid.count};
        parallel_for(is_shared_ ? engine.def.executor : nullptr, count, grain, work);
        is_shared_ = false;
    }
    [[nodiscard]] bool is_shared() const { return is_shared_; }

    /// Bodies. Waking another thread takes about as long as a few dozen take to choose.
    static constexpr int32_t fewest_to_share = 96;
    static constexpr int32_t ranks_a_task = 256;

    struct Ranks {
        int32_t begin = INT32_MAX;
        int32_t end = 0;
    };

    Engine& engine;
    const Bodies& bodies;
    const BodyGrid& grid;
    Motion& motion;
    SlotSet choosing;      ///< By rank.
    Ranks choosing_ranks;  ///< None chooses outside these.

private:
    SlotSet woken_;
    Ranks woken_ranks_;
    int32_t choosing_count_ = 0;
    bool is_shared_ = false;
};

}  // namespace fixstep
