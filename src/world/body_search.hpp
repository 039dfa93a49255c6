#pragma once

#include "world/engine.hpp"

namespace fixstep {

/// Calls `visit(slot)` once, in no fixed order, for at least the bodies that a probe comes near between ticks.
/// `Engine::prepare_search` comes first.
template <class Visitor>
void for_each_body_along(const Engine& engine, const Probe& probe, const Visitor& visit) {
    const BodyGrid& grid = engine.grid;
    const Area area = probe.bounds();
    const Offset drift{engine.strays.drift(), engine.strays.drift()};
    const Area wider = area.grown(drift);
    const auto offer = [&](int32_t slot) {
        if (engine.bodies.alive.has(slot) && engine.bodies.bounds(slot).meets(area)) visit(slot);
    };
    const auto offer_rank = [&](int32_t rank) {
        if (!engine.strays.has(grid.slot[rank])) offer(grid.slot[rank]);
    };
    const auto offer_run = [&](int32_t begin, int32_t end) {
        for (int32_t rank = begin; rank < end; ++rank) {
            // One comparison, since a branch here is mispredicted.
            const Offset centre = grid.position.offset(rank);
            const Offset outside = upper(wider.low - centre, centre - wider.high);
            const int64_t size = grid.size[rank];
            if (((size - outside.x) | (size - outside.y) | (grid.margin - size)) >= 0) offer_rank(rank);
        }
    };
    grid.for_each_run_along(probe.from, probe.motion, probe.hull.extent() + drift + Offset{grid.margin, grid.margin},
                            offer_run);
    grid.search_tree([&](const Area& bounds) { return bounds.meets(wider); }, offer_rank);
    engine.strays.for_each_near(area, offer);
}

}  // namespace fixstep
