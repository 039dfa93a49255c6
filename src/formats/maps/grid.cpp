#include "formats/maps/grid.hpp"

#include <map>

#include "formats/maps/figure.hpp"
#include "formats/wall_bounds.hpp"

namespace fixstep::formats {
namespace {

/// Sums and differences of pixels up to this do not saturate, at any scale.
constexpr Wide furthest_pixel = Wide::from_int(1 << 28);

int64_t cells_below(Wide distance, Wide cell) {
    return distance.raw() / cell.raw() - (distance % cell < Wide{} ? 1 : 0);
}

/// Two sheets have the same if their cells coincide: the size of a cell, and the corner of the one at the origin.
std::pair<Pixels, Pixels> lattice_of(const Sheet& sheet) {
    const Pixels cells =
        whole_pixels(cells_below(sheet.corner.x, sheet.cell.x), cells_below(sheet.corner.y, sheet.cell.y));
    return {sheet.cell, sheet.corner - cells * sheet.cell};
}

bool coincide(const Sheet& first, const Sheet& second) {
    return first.corner == second.corner && first.cell == second.cell && first.columns == second.columns &&
           first.rows == second.rows;
}

bool check_size(int64_t columns, int64_t rows, const Node& where) {
    if (std::max(columns, rows) <= max_map_side && columns * rows <= max_map_cells) return true;
    return where.fail("the map is " + std::to_string(columns) + " by " + std::to_string(rows) +
                      " cells; the most is 32768 along a side and 67108864 in all");
}

}  // namespace

bool check_reach(const Bounds& area, const Node& where) {
    return (check_position(area.low) && check_position(area.high)) ||
           where.fail(
               "this reaches past the limit of positions, ±32000; make the level smaller with --scale, or a "
               "scene's scale");
}

bool Grid::cover(Pixels low, Pixels high, const Node& where) {
    if (max(max(abs(low.x), abs(low.y)), max(abs(high.x), abs(high.y))) > furthest_pixel)
        return where.fail("this lies more than 268435456 pixels from the origin");
    low_ = {min(low_.x, low.x), min(low_.y, low.y)};
    high_ = {max(high_.x, high.x), max(high_.y, high.y)};
    return check_size(cells_below(high_.x - low_.x, cell_.x), cells_below(high_.y - low_.y, cell_.y), where) &&
           check_reach({units_(low), units_(high)}, where);
}

bool Grid::add(const Sheet& area, int64_t first, std::span<const Stamp> stamps, const Node& where) {
    if (bits_among(stamps) == LevelDescription::empty) return false;
    if (sheets_.empty() || !coincide(sheets_.back(), area)) {
        if (!cover(area.corner, area.end(), where)) return false;
        sheets_.emplace_back(area).stamps.reserve(static_cast<size_t>(area.cell_count()));
    }
    std::vector<Stamp>& cells = sheets_.back().stamps;
    const auto start = static_cast<size_t>(first);
    cells.resize(std::max(cells.size(), start));
    const size_t shared = std::min(stamps.size(), cells.size() - start);
    stamps_.overlay(stamps.first(shared), cells.data() + start);
    cells.insert(cells.end(), stamps.begin() + static_cast<ptrdiff_t>(shared), stamps.end());
    return true;
}

void Grid::overlay(const Sheet& sheet, Sheet& whole) {
    const Pixels offset = sheet.corner - whole.corner;
    const int64_t first = cells_below(offset.y, sheet.cell.y) * whole.columns + cells_below(offset.x, sheet.cell.x);
    for (int64_t row = 0; row < sheet.rows; ++row) {
        stamps_.overlay({sheet.stamps.data() + row * sheet.columns, static_cast<size_t>(sheet.columns)},
                        whole.stamps.data() + first + row * whole.columns);
    }
}

Sheet Grid::choose_lattice() const {
    std::map<std::pair<Pixels, Pixels>, int64_t> cell_counts;
    Sheet whole{.cell = cell_};
    int64_t most = 0;
    for (const Sheet& sheet : sheets_) {
        const int64_t count = cell_counts[lattice_of(sheet)] += sheet.cell_count();
        if (count > most) whole = {sheet.corner, sheet.cell};
        most = std::max(most, count);
    }
    if (low_.x > high_.x) return whole;
    const auto [x, y] = whole.cell;
    whole.corner = whole.corner_of(cells_below(low_.x - whole.corner.x, x), cells_below(low_.y - whole.corner.y, y));
    whole.columns = static_cast<int32_t>(-cells_below(whole.corner.x - high_.x, x));
    whole.rows = static_cast<int32_t>(-cells_below(whole.corner.y - high_.y, y));
    return whole;
}

void Grid::add_walls(std::vector<WallDescription> walls, Vec2 offset, LevelDescription& level) {
    for (WallDescription& wall : walls) {
        wall.def.position += offset;
        if (root_.spend(root_.reading().pieces, 1 + std::ssize(wall.points)) && check_reach(bounds_of(wall), root_))
            level.walls.push_back(std::move(wall));
    }
}

void Grid::add_spills(const Sheet& whole, LevelDescription& level) {
    std::vector<std::vector<WallDescription>> spills(level.kinds.size());
    for (size_t stamp = 0; stamp < level.kinds.size(); ++stamp)
        spills[stamp] = stamps_.shapes(static_cast<Stamp>(stamp), true);
    for (int32_t cell = 0; cell < whole.cell_count() && root_.reading().ok(); ++cell) {
        const Stamp stamp = whole.stamps[static_cast<size_t>(cell)];
        if (spills[stamp].empty()) continue;
        add_walls(spills[stamp], units_(whole.corner_of(cell % whole.columns, cell / whole.columns)), level);
        level.survey.cells_as_walls += level.kinds[stamp].kind.form == TileForm::empty ? 1 : 0;
    }
}

void Grid::add_as_walls(const Sheet& sheet, LevelDescription& level) {
    for (int32_t row = 0; row < sheet.rows; ++row) {
        const Stamp* const stamps = sheet.stamps.data() + int64_t{row} * sheet.columns;
        for (int32_t column = 0, start = 0; column < sheet.columns && root_.reading().ok(); ++column) {
            const Stamp stamp = stamps[column];
            const TileForm form = stamps_.filling(stamp);
            if (column + 1 == sheet.columns || stamps_.filling(stamps[column + 1]) != form) {
                if (form != TileForm::empty) {
                    const Bounds run{units_(sheet.corner_of(start, row)), units_(sheet.corner_of(column + 1, row + 1))};
                    add_walls({box_wall(run, form == TileForm::one_way)}, {}, level);
                }
                start = column + 1;
            }
            level.survey.cells_as_walls += stamp != LevelDescription::empty ? 1 : 0;
            if (stamp < standard_tile_kinds.size()) continue;
            for (const bool spilling : {false, true})
                add_walls(stamps_.shapes(stamp, spilling), units_(sheet.corner_of(column, row)), level);
        }
    }
}

void Grid::finish(LevelDescription& level) {
    Sheet whole = choose_lattice();
    if (!check_size(whole.columns, whole.rows, root_) ||
        !check_reach({units_(whole.corner), units_(whole.end())}, root_))
        return;
    for (Sheet& sheet : sheets_) {
        sheet.stamps.resize(static_cast<size_t>(sheet.cell_count()));
        if (lattice_of(sheet) != lattice_of(whole)) {
            add_as_walls(sheet, level);
        } else if (whole.stamps.empty() && coincide(sheet, whole)) {
            whole.stamps = std::move(sheet.stamps);
        } else {
            whole.stamps.resize(static_cast<size_t>(whole.cell_count()));
            overlay(sheet, whole);
        }
    }
    whole.stamps.resize(static_cast<size_t>(whole.cell_count()));
    level.kinds = stamps_.kinds();
    if (stamps_.any_spills()) add_spills(whole, level);
    level.columns = whole.columns;
    level.rows = whole.rows;
    level.cells = std::move(whole.stamps);
    level.cell_size = units_(whole.cell);
    level.origin = units_(whole.corner);
}

}  // namespace fixstep::formats
