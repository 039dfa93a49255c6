#include "navigate/guide.hpp"

#include <bit>

namespace fixstep {
namespace {

constexpr int64_t cast_work = 16;
constexpr int32_t widest_ring = 8;

}  // namespace

Guide::Guide(const Level& level, const Traveller& traveller, Chart& chart)
    : level_(level), traveller_(traveller), chart_(chart) {
    // A closed cell already stands for all of the footprint but its middle cell. A curve slides round a corner that the
    // square inside it would miss.
    const Lattice& lattice = chart.lattice;
    const int64_t brush = traveller.hull.radius * 19 / 64;
    const Offset half_step{lattice.step.x / 2, lattice.step.y / 2};
    const Offset rest = traveller.hull.extent() - Offset{brush, brush} - lattice.footprint.extent() + half_step;
    margin_ = lattice.in_cells(upper(rest, {}));
    margin_ = {std::clamp(margin_.x, sight_slack, half_cell), std::clamp(margin_.y, sight_slack, half_cell)};
}

bool Guide::is_clear(Offset from, Offset to) const {
    work_ += cast_work;
    const Probe probe{traveller_.hull, from, to - from, traveller_.layers, {}, from};
    int64_t latest = whole_time;
    level_.data().for_each_piece_along(probe, latest, [&](Feature feature, Piece piece) {
        piece.one_way = false;
        if (latest != 0 && level_.data().impact_on(feature, piece, probe)) latest = 0;
    });
    return latest != 0;
}

bool Guide::sees(Offset from, Offset to) const {
    const std::optional<GridPoint> start = lattice().point_at(from);
    const std::optional<GridPoint> end = lattice().point_at(to);
    if (start && end && is_line_open(grid(), *start, *end, margin_)) return true;

    // Cells are cautious, so a body can stand where they say that it cannot.
    if (start && end && is_box_open(grid(), *start, margin_) && is_box_open(grid(), *end, margin_)) return false;
    if (keeps_to_terrain()) {
        const std::optional<Cell> first = cell_beside(from);
        const std::optional<Cell> last = cell_beside(to);
        if (!first || !last || !is_line_open(grid(), *first, *last)) return false;
    }
    return is_clear(from, to);
}

bool Guide::fits_at(Offset position) const {
    const std::optional<GridPoint> point = lattice().point_at(position);
    return point && is_box_open(grid(), *point, margin_);
}

std::optional<Cell> Guide::cell_beside(Offset position) const {
    const Cell own = lattice().nearest_cell(position);
    if (grid().is_open(own)) return own;
    const Offset extent = lattice().footprint.extent();
    const int64_t rings = std::min<int64_t>(span_of(extent) / span_of(lattice().step) + 1, widest_ring);
    for (int32_t ring = 1; ring <= rings; ++ring) {
        std::optional<Cell> best;
        int64_t nearest = INT64_MAX;
        const CellBox square = CellBox{own, own}.grown(ring).within(grid().box());
        for (int32_t y = square.low.y; y <= square.high.y; ++y) {
            for (int32_t x = square.low.x; x <= square.high.x; ++x) {
                const Cell gap = sizes(Cell{x, y} - own);
                if (std::max(gap.x, gap.y) != ring || !grid().is_open({x, y})) continue;
                const int64_t distance = length_of(centre({x, y}) - position);
                if (distance >= nearest || !is_clear(position, centre({x, y}))) continue;
                nearest = distance;
                best = {x, y};
            }
        }
        if (best) return best;
    }
    return {};
}

std::optional<Cell> Guide::nearest_open(Cell cell) const {
    std::optional<Cell> best;
    int64_t nearest = INT64_MAX;
    const auto offer = [&](Cell other) {
        if (dot(other - cell, other - cell) >= nearest) return;
        nearest = dot(other - cell, other - cell);
        best = other;
    };
    // Rows by their distance: 0, -1, 1, -2 and so on.
    for (int32_t turn = 0; turn < 2 * grid().size.y && int64_t{turn / 2} * (turn / 2) < nearest; ++turn) {
        const int32_t y = cell.y + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
        if (y < 0 || y >= grid().size.y) continue;
        work_ += grid().blocks().x / 4;
        for (int32_t word = 0; word < grid().blocks().x; ++word) {
            const uint32_t bits = grid().by_row.line(y)[word];
            const uint32_t upward = UINT32_MAX << std::clamp<int32_t>(cell.x - word * 32, 0, 31);
            if ((bits & ~upward) != 0) offer({word * 32 + 31 - std::countl_zero(bits & ~upward), y});
            if ((bits & upward) != 0) offer({word * 32 + std::countr_zero(bits & upward), y});
        }
    }
    return best;
}

std::optional<Cell> Guide::start_cell(Offset position) const {
    const std::optional<Cell> beside = cell_beside(position);
    return beside ? beside : nearest_open(lattice().nearest_cell(position));
}

std::optional<Cell> Guide::goal_cell(Cell start, Offset goal) const {
    const std::optional<Cell> cell = cell_beside(goal);
    work_ += cast_work;
    if (!cell || !grid().connects(start, *cell)) return {};
    // From a closed cell, the way out may be clear only because the goal lies inside something.
    const bool is_own = *cell == lattice().nearest_cell(goal);
    return is_own || (!keeps_to_terrain() && is_clear(centre(*cell), goal)) ? cell : std::nullopt;
}

Cell Guide::nearest_cell(Cell start, Offset goal) const {
    work_ += 256 + grid().blocks().x * grid().blocks().y;
    return grid().regions.nearest_connected(grid(), start, lattice().nearest_cell(goal));
}

Offset Guide::resting_place(Cell last, Offset goal) const {
    constexpr int64_t limit = position_limit.raw();
    const Offset from = lower(upper(centre(last), {-limit, -limit}), {limit, limit});
    if (from == goal) return goal;
    const bool is_own = lattice().point_at(goal) && last == lattice().nearest_cell(goal);
    if (keeps_to_terrain() && !is_own) return from;
    if (is_clear(from, goal)) return goal;

    const Shape shape{to_vec2(traveller_.hull.half), Fixed::from_raw(saturated(traveller_.hull.radius))};
    const Offset near = lower(upper(goal, from - lattice().step), from + lattice().step);
    const Result<Hit> hit = level_.cast({shape, to_vec2(from), to_vec2(near)}, {.layers = traveller_.layers, .up = {}});
    // That cast passes through one-way surfaces.
    return is_clear(from, to_offset(hit->position)) ? to_offset(hit->position) : from;
}

bool Guide::falls_short(Offset place, Offset goal) const {
    const Offset beside =
        traveller_.hull.extent() + (keeps_to_terrain() ? Offset{lattice().step.x / 2, lattice().step.y / 2}
                                                       : Offset{contact_tolerance, contact_tolerance});
    return !Area{place, place}.grown(beside).contains({goal, goal});
}

}  // namespace fixstep
