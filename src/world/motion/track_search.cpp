#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/motion/track_search.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"
#include "world/motion/track_index.hpp"

#ifndef FIXSTEP_TRACK_SEARCH_SHARED
#define FIXSTEP_TRACK_SEARCH_SHARED
namespace fixstep {
namespace {

// Whether a hull on its track may meet an area that meets its bounds.
bool passes(const Hull& hull, const Track& track, const Area& area) {
    Probe leg{hull, track.start};
    for (size_t index = 0; index <= track.corners.size(); ++index) {
        const Offset to = index < track.corners.size() ? to_offset(track.corners[index].position) : track.end;
        leg.motion = to - leg.from;
        if (LevelData::lies_along(area, leg, whole_time)) return true;
        leg.from = to;
    }
    return false;
}

Area indexed_bounds(const Motion& motion, int32_t rank) {
    const Offset low = motion.low.offset(rank);
    const Offset high = motion.high.offset(rank);
    return {{4 * low.x, 4 * low.y}, {4 * high.x + 3, 4 * high.y + 3}};
}

// Bounds much wider and higher than the body hold more than its track does.
bool is_loose(const Area& bounds, int64_t size) {
    return std::min(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) > 4 * size;
}

bool passes(const Engine& engine, int32_t rank, const Area& area) {
    const int32_t slot = engine.grid.slot[rank];
    return passes(engine.bodies.hull(slot), engine.motion.track(engine.bodies, slot), area);
}

// One search, whose kernel hands it the bodies whose bounds meet its own.
struct TrackFinder {
    const Engine& engine;
    const TrackSearch& search;
    Area area;
    bool is_area_loose;

    void offer(int32_t rank) const {
        const Area bounds = indexed_bounds(engine.motion, rank);
        if ((!search.filter || accept_each_other(*search.filter, engine.grid.filter[rank])) &&
            (!is_area_loose || passes(search.hull, search.track, bounds)) &&
            (!is_loose(bounds, engine.grid.size[rank]) || passes(engine, rank, area)))
            search.visit(search.context, rank, bounds);
    }
};

}  // namespace
}  // namespace fixstep
#endif

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

// The bounds of a body in the tree meet nothing.
void search_kernel(const TrackFinder& finder, int32_t begin, int32_t end) {
    const Motion& motion = finder.engine.motion;
    const auto coarse = [](int64_t raw) HWY_ATTR { return splat(static_cast<int32_t>(raw >> 2)); };
    const Area& area = finder.area;
    for (int32_t first = begin; first < end; first += lane_count) {
        const Int apart =
            (load(motion.high.x + first) - coarse(area.low.x)) | (coarse(area.high.x) - load(motion.low.x + first)) |
            (load(motion.high.y + first) - coarse(area.low.y)) | (coarse(area.high.y) - load(motion.low.y + first));
        for (uint32_t lanes = bits_of(but_not(count_from(first) < splat(end), apart < zeros())); lanes != 0;
             lanes &= lanes - 1)
            finder.offer(first + std::countr_zero(lanes));
    }
}

// Works in 14 bits, and errs toward a threat.
int32_t threat_kernel(const Engine& engine, const Threatened& body, int32_t begin, int32_t end) {
    const BodyGrid& grid = engine.grid;
    const VectorColumns steps = engine.motion.step_by_rank;
    const auto spare_bits = [](int64_t most) {
        return std::max(static_cast<int>(std::bit_width(static_cast<uint64_t>(most))) - 14, 0);
    };
    const int place_shift = spare_bits(2 * std::min<int64_t>(grid.margin, grid.survey.largest_size) + 4 * body.longest);
    const int step_shift = spare_bits(2 * body.longest);
    const auto coarse = [](Pair value, int shift) HWY_ATTR {
        return Pair{hn::ShiftRightSame(value.x, shift), hn::ShiftRightSame(value.y, shift)};
    };
    const auto leads_to = [slack = splat(step_shift > 0 ? 1 << 15 : 0)](Pair way, Pair place) HWY_ATTR {
        return place.x * way.x + place.y * way.y + (abs(way.x) + abs(way.y) + slack) > zeros();
    };
    const Pair from{splat(grid.position.x[body.rank]), splat(grid.position.y[body.rank])};
    const Pair step{splat(body.step.x.raw()), splat(body.step.y.raw())};
    const Pair way = coarse(step, step_shift);
    const bool seeks_hem = body.kind == Threatened::Kind::overlapped;
    const bool has_discs = !grid.survey.has_boxes;
    const bool looks_ahead = seeks_hem || (body.kind == Threatened::Kind::ahead && has_discs);
    for (int32_t first = begin; first < end; first += lane_count) {
        const Pair apart{load(grid.position.x + first) - from.x, load(grid.position.y + first) - from.y};
        const Pair to = coarse(apart, place_shift);
        const Mask is_ahead = looks_ahead ? leads_to(way, to) : zeros() == zeros();
        if (!any(is_ahead)) continue;

        const Pair motion = seeks_hem ? step : Pair{step.x - load(steps.x + first), step.y - load(steps.y + first)};
        const Int sizes = load(grid.size + first) + splat(grid.size[body.rank]);
        const Int reach =
            splat(3) + hn::ShiftRightSame(seeks_hem ? sizes : sizes + abs(motion.x) + abs(motion.y), place_shift);
        Mask threatens = but_not(both(is_ahead, max(abs(to.x), abs(to.y)) < reach), (motion.x | motion.y) == zeros());
        if (has_discs) {
            threatens = both(both(threatens, leads_to(coarse(motion, step_shift), to)),
                             to.x * to.x + to.y * to.y < reach * reach);
            threatens = but_not(threatens, (apart.x | apart.y) == zeros());
        }
        if (any(threatens)) return std::min<int32_t>(first + std::countr_zero(bits_of(threatens)), end);
    }
    return end;
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

int32_t find_threat(const Engine& engine, const Threatened& body, int32_t begin, int32_t end) {
    return FIXSTEP_KERNEL(threat_kernel, engine.simd)(engine, body, begin, end);
}

void search_tracks(const Engine& engine, const TrackSearch& search) {
    const BodyGrid& grid = engine.grid;
    const Track& track = search.track;
    const Area centres = track.bounds();
    const Offset extent = search.hull.extent();
    // No bounds lie further out, and differences from these fit a lane.
    constexpr Offset furthest{int64_t{3} << 30, int64_t{3} << 30};
    const Area area{upper(centres.low - extent, -furthest), lower(centres.high + extent, furthest)};
    const TrackFinder finder{engine, search, area, is_loose(area, span_of(extent))};

    // A bent track is taken as the box round it.
    const bool is_bent = !track.corners.empty();
    const Offset half =
        is_bent ? Offset{(centres.high.x - centres.low.x + 1) / 2, (centres.high.y - centres.low.y + 1) / 2} : Offset{};
    const bool may_meet_far = !search.filter || ((*search.filter >> 16) & engine.motion.far_layers) != 0;
    const int64_t margin = may_meet_far ? grid.margin : engine.motion.near_margin;
    const auto kernel = FIXSTEP_KERNEL(search_kernel, engine.simd);
    grid.for_each_run_along(is_bent ? centres.low + half : track.start, is_bent ? Offset{} : track.end - track.start,
                            half + extent + Offset{margin, margin},
                            [&](int32_t begin, int32_t end) { kernel(finder, begin, end); });
    grid.search_tree(
        [&](const Area& bounds) { return bounds.meets(area) && passes(search.hull, track, bounds); },
        [&](int32_t rank) {
            if ((!search.filter || accept_each_other(*search.filter, grid.filter[rank])) && passes(engine, rank, area))
                search.visit(search.context, rank, track_bounds(engine, grid.slot[rank]));
        });
}

}  // namespace fixstep
#endif
