#include "navigate/chart.hpp"

namespace fixstep {
namespace {

/// What a shape covers of a line of constant y.
struct Stretch {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;

    void include(const Stretch& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
};

/// Of a box grown by a radius above zero.
Stretch stretch_of(const Area& core, int64_t radius, int64_t level) {
    const int64_t past = std::max<int64_t>({core.low.y - level, level - core.high.y, 0});
    if (past >= radius) return {};
    const int64_t width = past == 0 ? radius : floor_root(static_cast<uint64_t>(radius * radius - past * past - 1)) + 1;
    return {core.low.x - width, core.high.x + width};
}

/// Closes the cells of a window where the footprint would overlap something. One-way surfaces count as solid.
class Painter {
public:
    Painter(Chart& chart, const CellBox& window) : chart_(chart), lattice_(chart.lattice), window_(window) {}

    void paint(const LevelData& level) {
        const Area seen = Area{lattice_.centre(window_.low), lattice_.centre(window_.high)}.grown(reach_of(lattice_));
        chart_.grid.by_row.fill(window_, true);
        if (!level.tiles.empty()) paint_tiles(level, seen);
        if (chart_.terrain.special_count != chart_.terrain.impassable_count) paint_weights(level.tiles);
        level.walls.tree.for_each_meeting(seen, [&](int32_t slot) {
            const StoredPiece& stored = level.walls.pieces[slot];
            if ((stored.layer() & chart_.layers) != 0) close(stored.piece());
        });
        if (is_fenced(level.tiles, chart_.layers, chart_.terrain)) {
            for (int32_t side = 0; side < 4; ++side) {
                close(lattice_.cells_inside(piece_outside(level.tiles.area(), side).bounds().grown(extent())));
            }
        }
        chart_.grid.commit(window_);
    }

    /// How far from a cell's centre something can bear on it.
    static Offset reach_of(const Lattice& lattice) { return lattice.footprint.extent() + lattice.step; }

private:
    [[nodiscard]] Offset extent() const { return lattice_.footprint.extent(); }

    void close(const CellBox& cells) { chart_.grid.by_row.fill(cells.within(window_), false); }

    void paint_tiles(const LevelData& level, const Area& seen) {
        const TileGrid& tiles = level.tiles;
        const bool has_bans = chart_.terrain.impassable_count != 0;
        const auto is_banned = [&](int32_t cell) {
            return has_bans && chart_.terrain[tiles.traits(cell).terrain] == 0;
        };
        const int32_t first = tiles.x.cell_at(seen.low.x);
        const int32_t last = tiles.x.cell_at(seen.high.x);
        for (int32_t row = tiles.y.cell_at(seen.low.y); row <= tiles.y.cell_at(seen.high.y); ++row) {
            // Whole tiles are taken in runs.
            int32_t run_start = first;
            const auto end_run = [&](int32_t column) {
                if (run_start < column)
                    close_box({tiles.cell_area(run_start, row).low, tiles.cell_area(column - 1, row).high});
                run_start = column + 1;
            };
            for (int32_t column = first; column <= last; ++column) {
                const int32_t cell = tiles.index_of(column, row);
                const bool stops = (tiles.cell_layers[cell] & chart_.layers) != 0;
                if ((stops && tiles.traits(cell).form != TileForm::shaped) || is_banned(cell)) continue;
                end_run(column);
                if (!stops) continue;
                const TileTraits& kind = tiles.traits(cell);
                for (int32_t slot = kind.first_piece; slot < kind.first_piece + kind.piece_count; ++slot) {
                    close(level.walls.pieces[slot].piece().shifted(tiles.cell_area(column, row).low));
                }
            }
            end_run(last + 1);
        }
    }

    void paint_weights(const TileGrid& tiles) {
        // Where there is but one terrain, its cost changes no route.
        if (tiles.empty() || chart_.grid.weights == nullptr) return;
        for (int32_t y = window_.low.y; y <= window_.high.y; ++y) {
            for (int32_t x = window_.low.x; x <= window_.high.x; ++x) {
                const Offset centre = lattice_.centre({x, y});
                const int32_t cell = tiles.index_of(tiles.x.cell_at(centre.x), tiles.y.cell_at(centre.y));
                const Weight weight =
                    tiles.area().contains({centre, centre}) ? chart_.terrain[tiles.traits(cell).terrain] : 0;
                chart_.grid.set_weight({x, y}, weight == 0 ? plain_weight : weight);
            }
        }
    }

    /// Closes the cells of each row that lie strictly inside `stretch_at(y)`, for a convex shape within `bounds`.
    template <class StretchAt>
    void close_rows(const Area& bounds, const StretchAt& stretch_at) {
        const CellBox cells = lattice_.cells_inside(bounds).within(window_);
        if (cells.empty()) return;
        for (int32_t y = cells.low.y; y <= cells.high.y; ++y) {
            const int64_t level = lattice_.centre({0, y}).y;
            const Stretch stretch = stretch_at(level);
            if (stretch.low < stretch.high)
                close(lattice_.cells_inside({{stretch.low, level - 1}, {stretch.high, level + 1}}));
        }
    }

    void close_box(const Area& box, int64_t added_radius = 0) {
        const Area core = box.grown(lattice_.footprint.half);
        const int64_t radius = lattice_.footprint.radius + added_radius;
        if (radius == 0) return close(lattice_.cells_inside(core));
        close_rows(core.grown({radius, radius}), [&](int64_t level) { return stretch_of(core, radius, level); });
    }

    /// The footprint swept along a segment: itself at each end, and a straight side between them on each hand.
    void close_slanted(const Piece& piece, int64_t added_radius) {
        // The extra units cover the rounding of the sides.
        const int64_t radius = lattice_.footprint.radius + added_radius + (lattice_.footprint.radius >> 14) + 3;
        const Offset half = lattice_.footprint.half;
        const Offset along = piece.end - piece.start;
        const Offset normal = to_offset(direction_of(perpendicular(along)));
        const Offset side{sign_of(-along.y) * half.x + normal.x * radius / 65536,
                          sign_of(along.x) * half.y + normal.y * radius / 65536};
        close_rows(piece.bounds().grown(half + Offset{radius, radius}), [&](int64_t level) {
            Stretch stretch;
            for (const Offset end : {piece.start, piece.end})
                stretch.include(stretch_of(Area{end, end}.grown(half), radius, level));
            for (const Offset start : {piece.start + side, piece.start - side}) {
                if (level < std::min(start.y, start.y + along.y) || level > std::max(start.y, start.y + along.y))
                    continue;
                const int64_t x =
                    start.x + sign_of(along.x) * rounded_quotient(product(size_of(along.x), size_of(level - start.y)),
                                                                  size_of(along.y));
                stretch.include({x, x});
            }
            return stretch;
        });
    }

    /// The inside of a polygon needs no closing: its edges cut it off.
    void close(const Piece& piece) {
        if (piece.form == PieceForm::none || piece.form == PieceForm::inside) return;
        // A point could reach this far into the notch between two round footprints. A box that is a cell wide and high
        // cannot: it is nearest to the line between two centres at one of its ends.
        const int64_t step = span_of(lattice_.step);
        const int64_t notch = lattice_.footprint.radius == 0 ? 0 : step * step / (8 * lattice_.footprint.radius) + 1;
        if (piece.is_slanted()) return close_slanted(piece, notch);
        const Area core = area_between(piece.start, piece.end);
        const bool is_broad =
            core.high.x - core.low.x >= lattice_.step.x && core.high.y - core.low.y >= lattice_.step.y;
        close_box(core, piece.radius + (is_broad ? 0 : notch));
    }

    Chart& chart_;
    const Lattice& lattice_;
    CellBox window_;
};

}  // namespace

void Chart::draw(const LevelData& level) {
    grid.reset(lattice.size);
    Painter(*this, grid.box()).paint(level);
}

void Chart::redraw(const LevelData& level, const Area& area) {
    const CellBox window = lattice.cells_inside(area.grown(Painter::reach_of(lattice)));
    if (!window.empty()) Painter(*this, window).paint(level);
}

}  // namespace fixstep
