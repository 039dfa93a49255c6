#include "navigate/taut_line.hpp"

#include <algorithm>
#include <optional>

#include "navigate/corners.hpp"
#include "navigate/sight.hpp"

namespace fixstep {
namespace {

/// A bend in a line whose two legs are open.
struct Bend {
    Cell from;
    Cell apex;
    Cell to;
    int64_t turn = cross(apex - from, to - apex) > 0 ? 1 : -1;

    /// Positive on the side of a leg where the triangle lies.
    [[nodiscard]] int64_t inside(Cell start, Cell end, Cell cell) const {
        return turn * cross(end - start, cell - start);
    }

    /// Whether a corner belongs to an obstacle that reaches into the triangle.
    [[nodiscard]] bool catches(const Ground& ground, Cell cell) const {
        const int64_t first = inside(from, apex, cell);
        const int64_t second = inside(apex, to, cell);
        if (first < 0 || second < 0 || inside(to, from, cell) <= 0) return false;
        if (first > 0 && second > 0) return true;
        // On a leg, the obstacle may lie to either side.
        const Neighbourhood around = ground.by_row.around(cell);
        return std::any_of(unit_steps.begin() + 4, unit_steps.end(), [&](Cell diagonal) {
            return is_corner_toward(around, diagonal) && (first > 0 || inside(from, apex, cell + diagonal) > 0) &&
                   (second > 0 || inside(apex, to, cell + diagonal) > 0);
        });
    }

    /// The first corner that the line catches on as the apex is pulled in.
    [[nodiscard]] std::optional<Cell> first_catch(const Ground& ground) const {
        std::optional<Cell> best;
        const CellBox box = CellBox{from, from}.joined({apex, apex}).joined({to, to});
        for_each_corner(ground, box, [&](Cell cell) {
            if (!catches(ground, cell)) return;
            const int64_t side = best ? inside(from, *best, cell) : -1;
            if (side < 0 || (side == 0 && dot(cell - *best, *best - from) > 0)) best = cell;
        });
        return best;
    }
};

}  // namespace

void TautLine::add(Cell point) {
    waiting_[0] = point;
    waiting_count_ = 1;
    while (waiting_count_ > 0) {
        if (count_ >= 2 && replace_last()) {
            --count_;
        } else if (const Cell next = waiting_[--waiting_count_]; next != points_[count_ - 1]) {
            points_[count_++] = next;
        }
    }
}

bool TautLine::replace_last() {
    Bend bend{points_[count_ - 2], points_[count_ - 1], waiting_[waiting_count_ - 1]};
    if (cross(bend.apex - bend.from, bend.to - bend.apex) == 0) return true;
    if (!ground_.is_plain()) {
        return is_line_open(ground_, bend.from, bend.to) &&
               line_cost(ground_, bend.from, bend.to) <=
                   line_cost(ground_, bend.from, bend.apex) + line_cost(ground_, bend.apex, bend.to);
    }
    if (bend.catches(ground_, bend.apex)) return false;

    size_t end = waiting_count_;
    while (const std::optional<Cell> corner = bend.first_catch(ground_)) {
        // With no room for them all, the bend stays: slack, but open.
        if (end == most_waiting || count_ + end == points_.size()) return false;
        waiting_[end++] = bend.from = *corner;
    }
    std::reverse(waiting_.begin() + waiting_count_, waiting_.begin() + end);
    waiting_count_ = end;
    return true;
}

void TautLine::drop_front(size_t count) {
    std::copy(points_.begin() + count, points_.begin() + count_, points_.begin());
    count_ -= count;
}

}  // namespace fixstep
