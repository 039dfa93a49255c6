// Finding a clear place for a hull that overlaps something.

#include <array>

#include "move/scenery.hpp"

namespace fixstep {
namespace {

constexpr int most_shoves = 8;

Separation deepest_overlap(const Scenery& scenery, Offset position) {
    Separation deepest;
    Feature deepest_feature;
    scenery.for_each_solid_near(position, [&](Feature feature, const Piece& piece) {
        const Separation found = scenery.separation(feature, piece, position);
        if (!found.overlapping) return;
        if (!deepest.overlapping || found.depth > deepest.depth ||
            (found.depth == deepest.depth && feature < deepest_feature)) {
            deepest = found;
            deepest_feature = feature;
        }
    });
    return deepest;
}

// Leaves the deepest overlap again and again, by slides, which enter nothing new.
std::optional<Offset> shove(const Scenery& scenery, Offset position) {
    for (int shoves = 0; shoves <= most_shoves; ++shoves) {
        const Separation deepest = deepest_overlap(scenery, position);
        if (!deepest.overlapping) return position;
        const Offset motion = way_out(deepest.normal, deepest.depth);
        if (span_of(motion) >= whole_time) break;
        std::array<Touch, 4> touches;
        position = slide(scenery.level(), &scenery.company(), {scenery.probe(position, motion)}, touches).end;
    }
    return {};
}

// The first clear place along a line.
std::optional<Offset> march(const Scenery& scenery, Offset start, Offset unit, int64_t reach) {
    const auto at = [&](int64_t steps) { return start + Offset{unit.x * steps, unit.y * steps}; };
    for (int64_t steps = 0; steps <= reach && span_of(at(steps)) <= position_limit.raw();) {
        int64_t next = steps;
        scenery.for_each_solid_near(at(steps), [&](Feature feature, const Piece& piece) {
            const auto overlaps = [&](int64_t tried) {
                return scenery.separation(feature, piece, at(tried)).overlapping;
            };
            if (!overlaps(steps)) return;
            int64_t inside = steps;
            int64_t outside = reach + 1;
            while (outside - inside > 1) {
                const int64_t middle = (inside + outside) / 2;
                (overlaps(middle) ? inside : outside) = middle;
            }
            next = std::max(next, outside);
        });
        if (next == steps) return at(steps);
        steps = next;
    }
    return {};
}

// Whether the centre would pass through the level on its way, which only a buried one may.
bool is_walled_off(const Scenery& scenery, Offset from, Offset to) {
    Probe ray = scenery.probe(from, to - from);
    ray.hull = {};
    ray.up = {};
    FirstContact first(ray.motion);
    scenery.level().cast(ray, first, &scenery.company());
    return first.result() && !scenery.level().overlaps({}, from, ray.layers);
}

}  // namespace

std::optional<Offset> find_clear_place(const Scenery& scenery, Offset position, int64_t reach) {
    std::optional<Offset> best;
    const auto offer = [&](std::optional<Offset> place) {
        if (!place) return;
        const int64_t distance = ceiling_root(dot(*place - position, *place - position));
        if (distance > reach) return;
        best = place;
        reach = distance - 1;
    };
    offer(shove(scenery, position));
    // A tile's own way out may lead into the next tile, so straight lines are tried as well.
    constexpr std::array<Offset, 8> lines{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    for (const Offset unit : lines) {
        const std::optional<Offset> place = march(scenery, position, unit, reach);
        if (place && !is_walled_off(scenery, position, *place)) offer(place);
    }
    return best;
}

Result<int64_t> push_out_reach(const Hull& hull, std::optional<Fixed> reach) {
    if (!reach) return 4 * span_of(hull.extent());
    if (*reach < Fixed{}) return Status::with_fixed(Error::invalid_argument, "reach is negative: {}", reach->raw());
    return int64_t{reach->raw()};
}

}  // namespace fixstep
