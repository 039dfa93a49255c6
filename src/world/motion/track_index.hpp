#pragma once

#include "world/engine.hpp"

namespace fixstep {

/// Records new bounds for a body's track.
void update_track_index(Engine& engine, int32_t rank);

/// The same for a body outside the tree whose track is its `step_by_rank`.
inline void index_short_step(Engine& engine, int32_t rank) {
    Motion& motion = engine.motion;
    const int32_t size = (engine.grid.size[rank] >> 2) + 1;
    for (int32_t* VectorColumns::* const axis : {&VectorColumns::x, &VectorColumns::y}) {
        const int32_t from = (engine.grid.position.*axis)[rank];
        const int32_t to = from + (motion.step_by_rank.*axis)[rank];
        const int32_t low = (motion.low.*axis)[rank] = (std::min(from, to) >> 2) - size;
        const int32_t high = (motion.high.*axis)[rank] = (std::max(from, to) >> 2) + size;
        engine.grid.margin = std::max(engine.grid.margin, 4 * int64_t{high - low - size + 1});
    }
}

inline bool is_in_tree(const Motion& motion, int32_t rank) { return motion.low.x[rank] > motion.high.x[rank]; }

/// Calls `visit(rank)`, in no fixed order, for the bodies whose tracks' bounds come near a probe.
template <class Visitor>
void for_each_track_near(const Engine& engine, const Probe& probe, const Visitor& visit) {
    const Motion& motion = engine.motion;
    const BodyGrid& grid = engine.grid;
    const Offset extent = probe.hull.extent();
    const Area area = area_between(probe.from, probe.from + probe.motion).grown(extent);
    const Area coarse{{area.low.x >> 2, area.low.y >> 2}, {area.high.x >> 2, area.high.y >> 2}};
    grid.for_each_run_along(
        probe.from, probe.motion, extent + Offset{grid.margin, grid.margin}, [&](int32_t begin, int32_t end) {
            for (int32_t rank = begin; rank < end; ++rank) {
                const int64_t apart = (motion.high.x[rank] - coarse.low.x) | (coarse.high.x - motion.low.x[rank]) |
                                      (motion.high.y[rank] - coarse.low.y) | (coarse.high.y - motion.low.y[rank]);
                if (apart >= 0 && !is_in_tree(motion, rank)) visit(rank);
            }
        });
    grid.search_tree(
        [&](const Area& bounds) { return bounds.meets(area) && LevelData::lies_along(bounds, probe, whole_time); },
        visit);
}

/// The same for a whole track. A bent one is taken as the box round it.
template <class Visitor>
void for_each_track_near(const Engine& engine, const Hull& hull, const Track& track, const Visitor& visit) {
    if (track.corners.empty()) return for_each_track_near(engine, {hull, track.start, track.end - track.start}, visit);
    const Area area = track.bounds();
    const Offset half{(area.high.x - area.low.x + 1) / 2, (area.high.y - area.low.y + 1) / 2};
    for_each_track_near(engine, {{hull.half + half, hull.radius}, area.low + half}, visit);
}

}  // namespace fixstep
