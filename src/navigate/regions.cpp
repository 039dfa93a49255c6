#include "navigate/regions.hpp"

#include <bit>

namespace fixstep {
namespace {

/// Spreads from seeds through the open cells of one block, a row at a time.
class Flood {
public:
    Flood(const Ground& ground, Cell block)
        : open_(ground.by_row.line(block.y * 32) + block.x), stride_(ground.by_row.stride) {}

    void seed(Cell cell) {
        reached_[cell.y] |= uint32_t{1} << cell.x;
        pending_ |= uint32_t{1} << cell.y;
    }

    /// Runs until `stop(y, row)` says so, or everything is reached.
    template <class Stop>
    bool run_until(const Stop& stop) {
        while (pending_ != 0) {
            const int y = std::countr_zero(pending_);
            pending_ &= pending_ - 1;
            reached_[y] = spread(reached_[y], open(y));
            if (stop(y, reached_[y])) return true;
            if (y > 0) pass(y, y - 1);
            if (y < 31) pass(y, y + 1);
        }
        return false;
    }
    void run() {
        run_until([](int, uint32_t) { return false; });
    }

    [[nodiscard]] uint32_t open(int y) const { return open_[y * stride_]; }
    [[nodiscard]] uint32_t reached(int y) const { return reached_[y]; }

private:
    static uint32_t spread(uint32_t seeds, uint32_t open) {
        // A carry runs upward through open bits. Downward takes doubling steps.
        seeds |= ((open + seeds) ^ open) & open;
        for (int shift = 1; shift < 32; shift *= 2) {
            seeds |= (seeds >> shift) & open;
            open &= open >> shift;
        }
        return seeds;
    }

    void pass(int from, int to) {
        const uint32_t fresh = reached_[from] & open(to) & ~reached_[to];
        reached_[to] |= fresh;
        pending_ |= (fresh != 0 ? uint32_t{1} : 0) << to;
    }

    const uint32_t* open_;
    int32_t stride_;
    std::array<uint32_t, 32> reached_{};
    uint32_t pending_ = 0;
};

constexpr Cell block_of(Cell cell) { return {cell.x >> 5, cell.y >> 5}; }
constexpr Cell within_block(Cell cell) { return {cell.x & 31, cell.y & 31}; }
constexpr uint32_t enclosed = uint32_t{1} << 31;

template <class Rim, class Visitor>
void for_each_rim_cell(Rim& rim, const Visitor& visit) {
    for (int32_t along = 0; along < 32; ++along) {
        visit(Cell{along, 0}, rim.top[along]);
        visit(Cell{along, 31}, rim.bottom[along]);
        visit(Cell{0, along}, rim.left[along]);
        visit(Cell{31, along}, rim.right[along]);
    }
}

/// The nearest cell to a goal among those offered. Of equally near ones, the first in reading order.
struct Nearest {
    Cell goal;
    Cell cell;
    int64_t squared = INT64_MAX;

    void offer(Cell other) {
        const int64_t distance = dot(other - goal, other - goal);
        if (distance > squared || (distance == squared && pack(other) > pack(cell))) return;
        squared = distance;
        cell = other;
    }

    void offer(const Flood& flood, Cell corner) {
        const uint32_t upward = UINT32_MAX << std::clamp<int32_t>(goal.x - corner.x, 0, 31);
        for (int32_t y = 0; y < 32; ++y) {
            const uint32_t row = flood.reached(y);
            if ((row & upward) != 0) offer(corner + Cell{std::countr_zero(row & upward), y});
            if ((row & ~upward) != 0) offer(corner + Cell{31 - std::countl_zero(row & ~upward), y});
        }
    }
};

}  // namespace

void Regions::allocate(Arena& arena, const GridCapacity& capacity) {
    rims_ = arena.take<Rim>(capacity.blocks);
    roots_ = arena.take<uint32_t>(int64_t{capacity.blocks} * areas_per_block);
    changed_.allocate(arena, capacity.blocks);
}

void Regions::reset(const Ground& ground) {
    const int32_t count = ground.blocks().x * ground.blocks().y;
    changed_.clear(count);
    for (int32_t block = 0; block < count; ++block) block_changed(block);
    is_joined_ = false;
}

void Regions::block_changed(int32_t block) {
    changed_.add(block);
    any_changed_ = true;
}

void Regions::prepare(const Ground& ground) {
    if (!any_changed_) return;
    const Cell blocks = ground.blocks();
    changed_.for_each(blocks.x * blocks.y, [&](int32_t block) {
        const Rim rim = number_rim(ground, {block % blocks.x, block / blocks.x});
        is_joined_ = is_joined_ && rim == rims_[block];
        rims_[block] = rim;
        changed_.remove(block);
    });
    if (!is_joined_) join_blocks(ground);
    any_changed_ = false;
    is_joined_ = true;
}

Regions::Rim Regions::number_rim(const Ground& ground, Cell block) {
    Rim rim{};
    for_each_rim_cell(rim, [&](Cell start, const uint8_t& known) {
        if (known != 0 || !ground.is_open(block * 32 + start)) return;
        Flood flood(ground, block);
        flood.seed(start);
        flood.run();
        ++rim.area_count;
        for_each_rim_cell(rim, [&](Cell cell, uint8_t& area) {
            area |= static_cast<uint8_t>(((flood.reached(cell.y) >> cell.x) & 1) * rim.area_count);
        });
    });
    return rim;
}

uint32_t Regions::find_root(uint32_t area) {
    while (roots_[area] != area) area = roots_[area] = roots_[roots_[area]];
    return area;
}

void Regions::join_blocks(const Ground& ground) {
    const Cell blocks = ground.blocks();
    const auto for_each_area = [&](const auto& visit) {
        for (int32_t block = 0; block < blocks.x * blocks.y; ++block) {
            for (int32_t area = 1; area <= rims_[block].area_count; ++area) visit(block * areas_per_block + area);
        }
    };
    // One join for each run of cells that is open on both sides of a seam.
    const auto join = [&](uint32_t both, int32_t block, const auto& own, int32_t other, const auto& theirs) {
        for (uint32_t starts = both & ~(both << 1); starts != 0; starts &= starts - 1) {
            const int along = std::countr_zero(starts);
            const uint32_t root = find_root(other * areas_per_block + theirs[along]);
            roots_[find_root(block * areas_per_block + own[along])] = root;
        }
    };
    const auto seam = [](const BitPlane& plane, Cell block) {
        return plane.line(block.y * 32)[block.x] & plane.line(block.y * 32 - 1)[block.x];
    };

    for_each_area([&](int32_t area) { roots_[area] = area; });
    for (int32_t y = 0, block = 0; y < blocks.y; ++y) {
        for (int32_t x = 0; x < blocks.x; ++x, ++block) {
            const Rim& rim = rims_[block];
            const int32_t above = block - blocks.x;
            if (y > 0) join(seam(ground.by_row, {x, y}), block, rim.top, above, rims_[above].bottom);
            if (x > 0) join(seam(ground.by_column, {y, x}), block, rim.left, block - 1, rims_[block - 1].right);
        }
    }
    for_each_area([&](int32_t area) { roots_[area] = find_root(area); });
}

uint32_t Regions::region_of(const Ground& ground, Cell cell) const {
    const Cell block = block_of(cell);
    const int32_t index = block.y * ground.blocks().x + block.x;
    const Rim& rim = rims_[index];
    uint8_t area = rim.area_count;
    Flood flood(ground, block);
    flood.seed(within_block(cell));
    const bool meets_rim = flood.run_until([&](int y, uint32_t row) {
        area = (row & 1) != 0 ? rim.left[y] : (row >> 31 != 0 ? rim.right[y] : 0);
        if (y == 0 || y == 31) area = (y == 0 ? rim.top : rim.bottom)[std::countr_zero(row)];
        return area != 0;
    });
    if (meets_rim) return roots_[index * areas_per_block + area];

    int32_t y = 0;
    while (flood.reached(y) == 0) ++y;
    return enclosed | ground.index_of(block * 32 + Cell{std::countr_zero(flood.reached(y)), y});
}

Cell Regions::nearest_connected(const Ground& ground, Cell from, Cell goal) const {
    const uint32_t region = region_of(ground, from);
    Nearest nearest{goal, from};
    nearest.offer(from);
    const auto search_block = [&](Cell block) {
        const Cell corner = block * 32;
        const Cell gap = CellBox{corner, corner + Cell{31, 31}}.nearest_to(goal) - goal;
        if (dot(gap, gap) > nearest.squared) return;
        const int32_t index = block.y * ground.blocks().x + block.x;
        uint64_t areas = 0;
        for (int32_t area = 1; area <= rims_[index].area_count; ++area) {
            if (roots_[index * areas_per_block + area] == region) areas |= uint64_t{1} << area;
        }
        if (areas == 0 && block != block_of(from)) return;

        Flood flood(ground, block);
        if (block == block_of(from)) flood.seed(within_block(from));
        for_each_rim_cell(rims_[index], [&](Cell cell, uint8_t area) {
            if (((areas >> area) & 1) != 0) flood.seed(cell);
        });
        flood.run();
        nearest.offer(flood, corner);
    };

    const CellBox all{{0, 0}, ground.blocks() - Cell{1, 1}};
    const Cell centre = block_of(goal);
    search_block(centre);
    for (int64_t ring = 1; (ring - 1) * (ring - 1) * 32 * 32 <= nearest.squared; ++ring) {
        const CellBox square = CellBox{centre, centre}.grown(static_cast<int32_t>(ring));
        for (int32_t y = square.low.y; y <= square.high.y; ++y) {
            const bool is_whole_row = y == square.low.y || y == square.high.y;
            for (int32_t x = square.low.x; x <= square.high.x; x += is_whole_row ? 1 : static_cast<int32_t>(2 * ring)) {
                if (all.contains({x, y})) search_block({x, y});
            }
        }
    }
    return nearest.cell;
}

}  // namespace fixstep
