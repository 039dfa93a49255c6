#include "navigate/sight.hpp"

#include <cstdlib>

namespace fixstep {
namespace {

// Takes the lines of the plane in turn, from the start, and tests the stretch of each that the box sweeps.
bool is_shallow_line_open(const BitPlane& plane, GridPoint from, GridPoint to, GridPoint margin) {
    const int32_t half_width = margin.x - sight_slack;
    const int32_t half_height = margin.y - sight_slack;
    const int32_t step = to.y >= from.y ? 1 : -1;
    const int64_t rise = std::abs(to.y - from.y);
    const int64_t slope = rise == 0 ? 0 : (int64_t{to.x - from.x} << 30) / rise;
    const auto x_after = [&](int64_t risen) {
        const auto x = static_cast<int32_t>(from.x + ((slope * std::clamp<int64_t>(risen, 0, rise)) >> 30));
        return risen >= rise && risen > 0 ? to.x : x;
    };

    int32_t y = (from.y - step * half_height) >> 16;
    const int32_t last_y = (to.y + step * half_height) >> 16;
    // How far the centre has risen when it is level with the middle of the line.
    int64_t middle = (int64_t{y} * 65536 + half_cell - from.y) * step;
    const int32_t reach = half_cell + half_height;
    for (;; y += step, middle += 65536) {
        const int32_t enters = x_after(middle - reach);
        const int32_t leaves = x_after(middle + reach + 1);
        if (!plane.has_all(y, (std::min(enters, leaves) - half_width) >> 16,
                           static_cast<int32_t>((int64_t{std::max(enters, leaves)} + half_width) >> 16))) {
            return false;
        }
        if (y == last_y) return true;
    }
}

}  // namespace

bool is_line_open(const Ground& ground, GridPoint from, GridPoint to, GridPoint margin) {
    if (std::abs(to.x - from.x) >= std::abs(to.y - from.y))
        return is_shallow_line_open(ground.by_row, from, to, margin);
    return is_shallow_line_open(ground.by_column, {from.y, from.x}, {to.y, to.x}, {margin.y, margin.x});
}

int64_t line_cost(const Ground& ground, Cell from, Cell to) {
    const Cell way = to - from;
    // Two samples for each cell of the longer side: one in each half of a step.
    const int32_t samples = 2 * std::max(sizes(way).x, sizes(way).y);
    if (samples == 0) return 0;
    const GridPoint stride{static_cast<int32_t>(int64_t{way.x} * 65536 / samples),
                           static_cast<int32_t>(int64_t{way.y} * 65536 / samples)};
    GridPoint point{centre_of(from).x + stride.x / 2, centre_of(from).y + stride.y / 2};
    int64_t total = ground.weight(ground.index_of(point.cell()));
    for (int32_t sample = 1; sample < samples; ++sample) {
        point = {point.x + stride.x, point.y + stride.y};
        total += ground.weight(ground.index_of(point.cell()));
    }
    return total * length_of(way) / samples;
}

}  // namespace fixstep
