#include "navigate/lattice.hpp"

#include <bit>

namespace fixstep {
namespace {

constexpr int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}
constexpr int64_t ceiling_divide(int64_t value, int64_t divisor) { return -floor_divide(-value, divisor); }

/// One axis of a lattice.
struct Axis {
    int64_t span;  ///< Of the footprint, in cells.
    int64_t corner;
    int64_t count;

    /// Covers `low` to `high` with cells in line with `anchor`, and if asked, room for the footprint to pass outside.
    Axis(int64_t extent, int64_t step, int64_t anchor, int64_t low, int64_t high, bool has_margin)
        : span(ceiling_divide(2 * extent, step)) {
        const int64_t margin = has_margin ? span / 2 + 2 : 0;
        const int64_t first = floor_divide(low - anchor, step) - margin;
        count = std::max<int64_t>(ceiling_divide(high - anchor, step) + margin - first, 1);
        // An even footprint is centred where cells would meet.
        corner = anchor + first * step - (span % 2 == 0 ? step / 2 : 0);
    }
};

Hull footprint_of(const Hull& hull, Offset extent, Offset step) {
    const int64_t unit = std::max<int64_t>(std::min(step.x, step.y) / 2, 1);
    int64_t radius = std::min(extent.x - hull.half.x, extent.y - hull.half.y) / unit * unit;
    // Tighter curves would leave notches between neighbouring footprints.
    if (radius < std::max(step.x, step.y)) radius = 0;
    return {extent - Offset{radius, radius}, radius};
}

}  // namespace

LevelSurvey LevelSurvey::of(const LevelData& level) {
    const TileGrid& tiles = level.tiles;
    LevelSurvey survey{tiles.area(), tiles.edge_layer};
    for (int32_t kind = 0; kind < tiles.kind_count && !tiles.empty(); ++kind) survey.layers |= tiles.kinds[kind].layer;
    if (level.walls.tree.empty()) return survey;
    level.walls.standing.for_each(level.walls.end, [&](int32_t slot) {
        const StoredPiece& stored = level.walls.pieces[slot];
        if (stored.form() == PieceForm::none) return;
        const Area bounds = stored.piece().bounds();
        survey.bounds = survey.has_walls || !tiles.empty() ? survey.bounds.joined(bounds) : bounds;
        survey.layers |= stored.layer();
        survey.has_walls = true;
    });
    return survey;
}

Lattice Lattice::choose(const LevelData& level, const LevelSurvey& survey, const Traveller& traveller,
                        const GridCapacity& capacity, bool is_fine) {
    const TileGrid& tiles = level.tiles;
    const int64_t finest = std::max<int64_t>(traveller.size() / 3, 2);
    Offset step{tiles.x.cell_size, tiles.y.cell_size};
    if (tiles.empty()) step.x = step.y = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(finest)));
    while (is_fine && span_of(step) > finest && (step.x | step.y) % 2 == 0) step = {step.x / 2, step.y / 2};

    const bool has_outside = !is_fenced(tiles, traveller.layers, traveller.terrain);
    const Area area = has_outside ? survey.bounds : tiles.area();
    const Offset extent = traveller.hull.extent();
    for (bool has_margin = has_outside;;) {
        const Axis x(extent.x, step.x, tiles.x.origin, area.low.x, area.high.x, has_margin);
        const Axis y(extent.y, step.y, tiles.y.origin, area.low.y, area.high.y, has_margin);
        if (const Cell size{saturated(x.count), saturated(y.count)}; capacity.holds(size)) {
            return {{x.corner, y.corner},
                    step,
                    size,
                    footprint_of(traveller.hull, {x.span * step.x / 2, y.span * step.y / 2}, step)};
        }
        // The way round the outside is given up before the gaps between tiles are.
        if (has_margin && !tiles.empty() && step.x == tiles.x.cell_size) {
            has_margin = false;
        } else {
            step = step + step;
            has_margin = has_outside;
        }
    }
}

Cell Lattice::nearest_cell(Offset position) const {
    return {static_cast<int32_t>(std::clamp<int64_t>((position.x - corner.x) / step.x, 0, size.x - 1)),
            static_cast<int32_t>(std::clamp<int64_t>((position.y - corner.y) / step.y, 0, size.y - 1))};
}

CellBox Lattice::cells_inside(const Area& area) const {
    const Offset low = area.low - centre({});
    const Offset high = area.high - centre({});
    const auto first = [](int64_t from, int64_t stride, int32_t count) {
        return static_cast<int32_t>(std::clamp<int64_t>(floor_divide(from, stride) + 1, 0, count));
    };
    const auto last = [](int64_t to, int64_t stride, int32_t count) {
        return static_cast<int32_t>(std::clamp<int64_t>(ceiling_divide(to, stride) - 1, -1, count - 1));
    };
    return {{first(low.x, step.x, size.x), first(low.y, step.y, size.y)},
            {last(high.x, step.x, size.x), last(high.y, step.y, size.y)}};
}

}  // namespace fixstep
