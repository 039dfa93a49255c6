#include <fixstep/navigate/path_grid.hpp>

#include <new>
#include <utility>

#include <fixstep/collide/level_def.hpp>

#include "navigate/path_grid_data.hpp"
#include "navigate/sight.hpp"
#include "navigate/taut_line.hpp"

namespace fixstep {
namespace {

Status check_def(const PathGridDef& def) {
    for (const int32_t side : {def.columns, def.rows}) {
        if (side < 1 || side > max_map_side) {
            return {Error::out_of_range, "a side of the grid has {} cells, and must have 1 to 32768", side};
        }
    }
    const int64_t cells = int64_t{def.columns} * def.rows;
    if (cells > max_map_cells) return {Error::out_of_range, "the grid has {} cells, and may have 67108864", cells};
    if (!def.costs.empty() && std::cmp_not_equal(def.costs.size(), cells)) {
        return {Error::invalid_argument, "the grid needs {} costs, one for each cell", cells};
    }
    for (const Fixed cost : def.costs) {
        if (const Status status = check_cost(cost); !status) return status;
    }
    return {};
}

PathGridData* lay_out(Arena& arena, const PathGridDef& def, PathGridData& data) {
    auto* const place = arena.take<PathGridData>(1);
    const GridCapacity capacity = GridCapacity::of({def.columns, def.rows});
    // Jump lists get what is left of 32 bytes a cell.
    data.grid.allocate(arena, capacity, true, capacity.cells * 3);
    data.search.allocate(arena, capacity);
    return place;
}

/// Writes points while there is room, and counts them all.
struct PathWriter {
    std::span<Cell> points;
    size_t count = 0;
    Cell last{};

    /// Returns the leg that ends there.
    Cell add(Cell cell) {
        if (count < points.size()) points[count] = cell;
        ++count;
        return cell - std::exchange(last, cell);
    }
};

}  // namespace

PathGrid::PathGrid(PathGrid&& other) noexcept { *this = std::move(other); }

PathGrid& PathGrid::operator=(PathGrid&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    return *this;
}

Result<size_t> PathGrid::memory_needed(const PathGridDef& def) {
    if (const Status status = check_def(def); !status) return status;
    Arena measure;
    PathGridData data;
    lay_out(measure, def, data);
    return measure.size();
}

Status PathGrid::load(const PathGridDef& def, std::span<std::byte> block) {
    const Result<size_t> size = memory_needed(def);
    if (!size.ok()) return size.status();
    if (const Status status = memory_.acquire(size, block); !status) return status;
    Arena arena(memory_.data());
    PathGridData data;
    PathGridData* const place = lay_out(arena, def, data);
    data_ = new (place) PathGridData(data);

    PreparedGrid& grid = data_->grid;
    grid.reset({def.columns, def.rows});
    if (def.costs.empty()) grid.by_row.fill(grid.box(), true);
    const Fixed* cost = def.costs.data();
    for (int32_t y = 0; y < def.rows && !def.costs.empty(); ++y) {
        uint32_t* const line = grid.by_row.line(y);
        for (int32_t x = 0; x < def.columns; ++x, ++cost) {
            const bool is_open = *cost != impassable;
            line[x >> 5] |= static_cast<uint32_t>(is_open) << (x & 31);
            if ((is_open ? *cost : 1_fx) != 1_fx) grid.set_weight({x, y}, to_weight(*cost));
        }
    }
    grid.commit(grid.box());
    prepare();
    return {};
}

int32_t PathGrid::columns() const { return data_ == nullptr ? 0 : data_->grid.size.x; }
int32_t PathGrid::rows() const { return data_ == nullptr ? 0 : data_->grid.size.y; }

Status PathGrid::check(Cell cell) const {
    if (cell.x < 0 || cell.x >= columns()) return {Error::out_of_range, "column {} is outside the grid", cell.x};
    if (cell.y < 0 || cell.y >= rows()) return {Error::out_of_range, "row {} is outside the grid", cell.y};
    return {};
}

Status PathGrid::check(Cell first, Cell second) const {
    const Status status = check(first);
    return status ? check(second) : status;
}

Result<Fixed> PathGrid::cost(Cell cell) const {
    if (const Status status = check(cell); !status) return status;
    const PreparedGrid& grid = data_->grid;
    return grid.is_open(cell) ? to_cost(grid.weight(grid.index_of(cell))) : impassable;
}

Status PathGrid::set_cost(Cell cell, Fixed cost) {
    if (const Status status = check(cell); !status) return status;
    if (const Status status = check_cost(cost); !status) return status;
    PreparedGrid& grid = data_->grid;
    grid.set_weight(cell, cost == impassable ? plain_weight : to_weight(cost));
    grid.by_row.fill({cell, cell}, cost != impassable);
    grid.commit({cell, cell});
    return {};
}

void PathGrid::prepare() {
    if (data_ == nullptr) return;
    PreparedGrid& grid = data_->grid;
    grid.prepare();
    if (grid.is_plain()) grid.jump_lists.prepare(grid);
}

Result<bool> PathGrid::connects(Cell from, Cell to) {
    if (const Status status = check(from, to); !status) return status;
    PreparedGrid& grid = data_->grid;
    grid.prepare();
    return grid.is_open(from) && grid.is_open(to) && grid.connects(from, to);
}

Result<Cell> PathGrid::nearest_reachable(Cell from, Cell goal) {
    if (const Status status = check(from, goal); !status) return status;
    PreparedGrid& grid = data_->grid;
    if (!grid.is_open(from)) return Status(Error::invalid_argument, "the start, in row {}, is impassable", from.y);
    grid.prepare();
    return grid.regions.nearest_connected(grid, from, goal);
}

Result<GridPath> PathGrid::find_path(Cell from, Cell to, std::span<Cell> points) {
    const Result<bool> exists = connects(from, to);
    if (!exists.ok()) return exists.status();
    if (!exists.value()) return GridPath{};
    data_->search.run(data_->grid, from, {&to, 1});

    constexpr int64_t diagonal_length = 1.41421356237309505_wide .raw();
    PathWriter writer{points};
    writer.add(from);
    int64_t total = 0;
    PathSearch::Trail trail(data_->search, data_->grid, from);
    while (const std::optional<Cell> cell = trail.next()) {
        const Cell leg = sizes(writer.add(*cell));
        total += std::max(leg.x, leg.y) * (leg.x == leg.y ? diagonal_length : Wide::raw_one);
    }
    return GridPath{writer.count, Wide::from_raw(total)};
}

Result<GridPath> PathGrid::find_taut_path(Cell from, Cell to, std::span<Cell> points) {
    const Result<bool> exists = connects(from, to);
    if (!exists.ok()) return exists.status();
    if (!exists.value()) return GridPath{};
    data_->search.run(data_->grid, from, {&to, 1});

    PathWriter writer{points};
    writer.add(from);
    int64_t total = 0;
    PathSearch::Trail trail(data_->search, data_->grid, from);
    TautLine(data_->grid, from).follow(trail, [&](Cell cell) { total += length_of(writer.add(cell)); });
    return GridPath{writer.count, Wide::from_raw(total << 16)};
}

Result<bool> PathGrid::is_line_open(Cell from, Cell to) const {
    if (const Status status = check(from, to); !status) return status;
    return fixstep::is_line_open(data_->grid, from, to);
}

}  // namespace fixstep
