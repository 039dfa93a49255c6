#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "navigate/ground.hpp"

namespace fixstep {

/// Pulls a path taut as its points come. Every leg stays open for a whole cell. On plain ground the result bends only
/// round corners, and is the shortest line that passes each obstacle on the same side as the path did. With costs, a
/// bend goes only if the line across it costs no more.
class TautLine {
public:
    TautLine(const Ground& ground, Cell start) : ground_(ground) { points_[0] = start; }

    /// The line from the last point is open, and the line is not full.
    void add(Cell point);

    /// From the start.
    [[nodiscard]] std::span<const Cell> points() const { return {points_.data(), count_}; }
    [[nodiscard]] bool is_full() const { return count_ + most_waiting >= points_.size(); }

    /// Forgets the first points, which fixes the one that then comes first.
    void drop_front(size_t count);

    /// Reads a trail until `wanted` points after the start have settled. Returns whether it came to the end.
    template <class Trail>
    bool read(Trail& trail, size_t wanted) {
        // The last point is not yet a corner, and may still pull the one before it free.
        while (count_ < wanted + 3 && !is_full()) {
            const auto point = trail.next();
            if (!point) return true;
            add(*point);
        }
        return false;
    }

    /// Reads a whole trail, and calls `visit(cell)` for each point after the start.
    template <class Trail, class Visitor>
    void follow(Trail& trail, const Visitor& visit) {
        const auto pass_on = [&](size_t count) {
            for (const Cell cell : points().subspan(1, count)) visit(cell);
            drop_front(count);
        };
        while (const auto point = trail.next()) {
            add(*point);
            if (is_full()) pass_on(count_ / 2);
        }
        pass_on(count_ - 1);
    }

private:
    static constexpr size_t most_waiting = 24;

    /// Whether the last point goes, given the waiting point that follows it. Corners that replace it then wait.
    bool replace_last();

    const Ground& ground_;
    std::array<Cell, 64> points_;
    size_t count_ = 1;
    std::array<Cell, most_waiting> waiting_;  ///< The last one comes first.
    size_t waiting_count_ = 0;
};

}  // namespace fixstep
