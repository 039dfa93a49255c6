#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "navigate/bucket_queue.hpp"
#include "navigate/ground.hpp"

namespace fixstep {

/// The cost from every cell to the nearest of some goals. It can be built a part at a time, on ground that stays the
/// same meanwhile.
class CostField {
public:
    /// Also of a cell that is over 1.9 million plain cells away.
    static constexpr uint32_t unreached = UINT32_MAX >> 1;

    void allocate(Arena& arena, const GridCapacity& capacity);

    /// Closed goals are passed over.
    void begin(const Ground& ground, std::span<const Cell> goals);
    /// Goes on until at least `cells` have been settled since the beginning, or all of them.
    void advance(const Ground& ground, int64_t cells = INT64_MAX);

    /// In units of `step_cost`.
    [[nodiscard]] uint32_t cost(const Ground& ground, Cell cell) const { return marks_[ground.index_of(cell)] >> 1; }

    /// Reads a cheapest path from a reached cell of a whole field: the cells where it turns, and its goal.
    class Trail {
    public:
        Trail(const CostField& field, const Ground& ground, Cell from) : field_(field), ground_(ground), at_(from) {}
        std::optional<Cell> next();

    private:
        [[nodiscard]] bool leads_down(int step, uint32_t legal) const;

        const CostField& field_;
        const Ground& ground_;
        Cell at_;
    };

private:
    template <bool IsPlain>
    void settle(const Ground& ground, int64_t cells);
    void gather_waiting(const Ground& ground);

    uint32_t* marks_ = nullptr;  ///< Each cell's cost, then a bit for whether it has been passed on.
    BucketQueue queue_;
    int64_t settled_ = 0;
    bool has_gathered_ = false;
};

}  // namespace fixstep
