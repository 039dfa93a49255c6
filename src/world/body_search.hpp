#pragma once

#include "world/engine.hpp"

namespace fixstep {

/// Calls `visit(slot)` once, in no fixed order, for at least the bodies that a probe comes near between ticks.
/// `Engine::prepare_search` comes first.
template <class Visitor>
void for_each_body_along(const Engine& engine, const Probe& probe, const Visitor& visit) {
    const BodyGrid& grid = engine.grid;
    const Area area = area_between(probe.from, probe.from + probe.motion).grown(probe.hull.extent());
    const auto offer = [&](int32_t slot) {
        if (engine.bodies.alive.has(slot) && engine.bodies.bounds(slot).meets(area)) visit(slot);
    };
    const auto offer_rank = [&](int32_t rank) {
        if (!engine.strays.has(grid.slot[rank])) offer(grid.slot[rank]);
    };
    grid.for_each_run_along(probe.from, probe.motion, probe.hull.extent() + Offset{grid.margin, grid.margin},
                            [&](int32_t begin, int32_t end) {
                                for (int32_t rank = begin; rank < end; ++rank) {
                                    if (grid.size[rank] <= grid.margin) offer_rank(rank);
                                }
                            });
    grid.search_tree([&](const Area& bounds) { return bounds.meets(area); }, offer_rank);
    engine.strays.for_each_near(area, offer);
}

}  // namespace fixstep
