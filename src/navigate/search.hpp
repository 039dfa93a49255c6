#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "navigate/bucket_queue.hpp"
#include "navigate/grid.hpp"

namespace fixstep {

/// A* for the cheapest path from a cell to the nearest of some goals: over jump points on plain ground, and otherwise
/// cell by cell. It runs from the goals, so the path reads forward and a caller can stop after the part that it needs.
class PathSearch {
public:
    void allocate(Arena& arena, const GridCapacity& capacity);

    /// The grid is prepared, and each goal is connected to `from`.
    void run(PreparedGrid& grid, Cell from, std::span<const Cell> goals);

    /// What the last run took, in cells looked at. It depends on the ground and the arguments alone.
    [[nodiscard]] int64_t work() const { return work_; }

    /// A word for each cell that others may use between runs. Writing one spoils the last run's `Trail`.
    [[nodiscard]] uint32_t& spare_word(int32_t index) { return labels_[index].parent; }

    /// Reads the path of the last run: the cells where it turns, and its goal. Each leg is straight or diagonal.
    class Trail {
    public:
        Trail(const PathSearch& search, const Ground& ground, Cell from);
        std::optional<Cell> next();

    private:
        [[nodiscard]] Cell first_step() const;

        const PathSearch& search_;
        const Ground& ground_;
        Cell at_;
        Cell link_;  ///< The next cell that the search labelled.
    };

private:
    template <class Moves>
    friend class SearchRun;

    /// In two words, since a label then takes 12 bytes and not 16.
    struct Label {
        uint32_t low;
        uint32_t high;
        PackedCell parent;  ///< A goal is its own.

        [[nodiscard]] uint64_t key() const { return low | uint64_t{high} << 32; }
    };

    Label* labels_ = nullptr;
    int32_t label_count_ = 0;
    BucketQueue queue_;
    uint32_t run_number_ = 0;
    Cell last_link_;  ///< The labelled cell that `from` was reached from.
    int64_t work_ = 0;
};

}  // namespace fixstep
