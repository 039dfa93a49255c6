#include "navigate/chart.hpp"

namespace fixstep {
namespace {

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
        if (tiles.empty()) return;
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

    /// For a box at least a cell wide and high, which is nearest to the line between two centres at one of its ends.
    void close_box(const Area& box) {
        const Hull& hull = lattice_.footprint;
        if (hull.radius == 0) return close(lattice_.cells_inside(box.grown(hull.half)));
        const Area core = box.grown(hull.half);
        const CellBox cells = lattice_.cells_inside(box.grown(extent())).within(window_);
        for (int32_t y = cells.low.y; y <= cells.high.y; ++y) {
            const int64_t level = lattice_.centre({0, y}).y;
            const int64_t past = std::max<int64_t>({core.low.y - level, level - core.high.y, 0});
            const int64_t width = floor_root(static_cast<uint64_t>(hull.radius * hull.radius - past * past - 1)) + 1;
            close(lattice_.cells_inside({{core.low.x - width, level - 1}, {core.high.x + width, level + 1}}));
        }
    }

    /// The inside of a polygon needs no closing: its edges cut it off.
    void close(const Piece& piece) {
        if (piece.form == PieceForm::none || piece.form == PieceForm::inside) return;
        const Offset size = piece.bounds().high - piece.bounds().low;
        const bool is_plain_box = !piece.is_slanted() && piece.radius == 0;
        Hull hull = lattice_.footprint;
        if (is_plain_box && (hull.radius == 0 || (size.x >= lattice_.step.x && size.y >= lattice_.step.y))) {
            return close_box(piece.bounds());
        }
        // A point could reach this far into the notch between two round footprints.
        const int64_t step = span_of(lattice_.step);
        if (hull.radius != 0) hull.radius += step * step / (8 * hull.radius) + 1;
        close_covered(piece, hull, lattice_.cells_inside(piece.bounds().grown(hull.extent())).within(window_));
    }

    // Halves the cells until a half is out of the piece's reach, so that a long slanted wall costs only its length.
    void close_covered(const Piece& piece, const Hull& hull, const CellBox& cells) {
        if (cells.empty()) return;
        const Offset low = lattice_.centre(cells.low);
        const Offset span = lattice_.centre(cells.high) - low;
        const Offset half{(span.x + 1) / 2, (span.y + 1) / 2};
        if (!covers(piece, {hull.half + half, hull.radius}, low + half)) return;
        if (cells.low == cells.high) return close(cells);
        const bool is_wide = span.x > span.y;
        const Cell middle{(cells.low.x + cells.high.x) / 2, (cells.low.y + cells.high.y) / 2};
        close_covered(piece, hull, {cells.low, is_wide ? Cell{middle.x, cells.high.y} : Cell{cells.high.x, middle.y}});
        close_covered(piece, hull,
                      {is_wide ? Cell{middle.x + 1, cells.low.y} : Cell{cells.low.x, middle.y + 1}, cells.high});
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
