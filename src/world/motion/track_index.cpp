#include "world/motion/track_index.hpp"

#include "base/parallel.hpp"
#include "world/motion/stages.hpp"

namespace fixstep {
namespace {

// Beyond any real bound, yet small enough that differences of two do not overflow.
constexpr int32_t nowhere = 1 << 30;

Area track_bounds(const Engine& engine, int32_t slot) {
    return engine.motion.track(engine.bodies, slot).bounds().grown(engine.bodies.hull(slot).extent());
}

void set_bounds(Motion& motion, int32_t rank, const Area& area) {
    motion.low.x[rank] = static_cast<int32_t>(area.low.x >> 2);
    motion.low.y[rank] = static_cast<int32_t>(area.low.y >> 2);
    motion.high.x[rank] = static_cast<int32_t>(area.high.x >> 2);
    motion.high.y[rank] = static_cast<int32_t>(area.high.y >> 2);
}

// How far a track's bounds reach from its start, in units of 4 raw.
int32_t reach_of(const Motion& motion, const BodyGrid& grid, int32_t rank) {
    const int32_t x = grid.position.x[rank] >> 2;
    const int32_t y = grid.position.y[rank] >> 2;
    return 1 + std::max(std::max(motion.high.x[rank] - x, x - motion.low.x[rank]),
                        std::max(motion.high.y[rank] - y, y - motion.low.y[rank]));
}

void fill_bounds(Engine& engine, int32_t begin, int32_t end) {
    Motion& motion = engine.motion;
    const BodyGrid& grid = engine.grid;
    const bool may_bend = motion.summary.has_long_steps;
    for (int32_t first = begin; first < end; first += 32) {
        uint32_t moving = 0;
        uint32_t slid = 0;
        for (int32_t rank = first; rank < std::min(first + 32, end); ++rank) {
            const int32_t slot = grid.slot[rank];
            const Offset from = grid.position.offset(rank);
            const Offset to = motion.end.offset(slot);
            set_bounds(motion, rank, area_between(from, to).grown({grid.size[rank], grid.size[rank]}));
            motion.step_by_rank.x[rank] = static_cast<int32_t>(to.x - from.x);
            motion.step_by_rank.y[rank] = static_cast<int32_t>(to.y - from.y);
            moving |= static_cast<uint32_t>(!(to - from).is_zero()) << (rank - first);
            if (may_bend) slid |= static_cast<uint32_t>(motion.slid.has(slot)) << (rank - first);
        }
        for (; slid != 0; slid &= slid - 1) {
            const int lane = std::countr_zero(slid);
            const int32_t slot = grid.slot[first + lane];
            if (motion.announcement(slot).corner_count == 0) continue;
            set_bounds(motion, first + lane, track_bounds(engine, slot));
            moving |= uint32_t{1} << lane;
        }
        motion.unsettled.words[first / 32] = moving;
    }
}

}  // namespace

void index_tracks(Engine& engine) {
    Motion& motion = engine.motion;
    BodyGrid& grid = engine.grid;
    parallel_for(engine.def.executor, grid.count, 1024,
                 [&](int32_t begin, int32_t end) { fill_bounds(engine, begin, end); });

    int64_t total = 0;
    int32_t furthest = 0;
    for (int32_t rank = 0, count = grid.count; rank < count; ++rank) {
        const int32_t reach = reach_of(motion, grid, rank);
        total += reach;
        furthest = std::max(furthest, reach);
    }
    grid.clear_tree();
    if (const int64_t far = outlier_factor * (total / grid.count + 1); furthest > far) {
        furthest = 0;
        for (int32_t rank = 0; rank < grid.count; ++rank) {
            const int32_t reach = reach_of(motion, grid, rank);
            if (reach <= far) {
                furthest = std::max(furthest, reach);
                continue;
            }
            motion.step_by_rank.x[rank] = grid.add_to_tree(rank, track_bounds(engine, grid.slot[rank]));
            motion.is_short.remove(grid.slot[rank]);
            motion.summary.has_long_steps = true;
            motion.low.x[rank] = nowhere;
            motion.high.x[rank] = -nowhere;
        }
    }
    grid.margin = 4 * int64_t{furthest};
    motion.is_indexed = true;
}

void update_track_index(Engine& engine, int32_t rank) {
    Motion& motion = engine.motion;
    BodyGrid& grid = engine.grid;
    const Area bounds = track_bounds(engine, grid.slot[rank]);
    if (is_in_tree(motion, rank)) return grid.move_in_tree(motion.step_by_rank.x[rank], bounds);
    set_bounds(motion, rank, bounds);
    grid.margin = std::max(grid.margin, 4 * int64_t{reach_of(motion, grid, rank)});
}

}  // namespace fixstep
