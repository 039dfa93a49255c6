// Flocking: bodies that lie together in the grid fill the lanes, and their neighbours are broadcast to them.

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/steering/flocks.cpp"
#include <hwy/foreach_target.h>

#include "base/parallel.hpp"
#include "steer/flock_lanes.hpp"
#include "world/steering/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {
namespace {

using Row = std::array<int32_t, lane_count>;

/// One `Flock` entry to a lane. An idle lane heeds no layer.
struct FlockBlock {
    Row range, space, layers, separation, cohesion, alignment, cruise, max_speed, course_x, course_y;
    int32_t longest_range = 0;

    void fill(const Engine& engine, const Row& entries) {
        longest_range = 0;
        for (int lane = 0; lane < lane_count; ++lane) {
            if (entries[lane] == no_entry) {
                range[lane] = 1;
                space[lane] = Fixed::raw_one;
                layers[lane] = 0;
                continue;
            }
            const BehaviourEntry& entry = engine.steering.behaviours[entries[lane]];
            const auto flock = entry.as<behaviour::Flock>();
            Vec2 course = engine.bodies.velocity[entry.owner];
            if (course == Vec2{}) course = direction(observe(engine.bodies, entry.owner).heading);
            range[lane] = flock.range.raw();
            space[lane] = flock.weights.space.raw();
            layers[lane] = static_cast<int32_t>(flock.layers);
            separation[lane] = flock.weights.separation.raw();
            cohesion[lane] = flock.weights.cohesion.raw();
            alignment[lane] = flock.weights.alignment.raw();
            cruise[lane] = flock.weights.cruise.raw();
            max_speed[lane] = engine.steering.max_speed[entry.owner];
            course_x[lane] = course.x.raw();
            course_y[lane] = course.y.raw();
            longest_range = std::max(longest_range, range[lane]);
        }
    }
};

HWY_INLINE void note_velocities(const Engine& engine, int32_t first, int32_t last, const Row& entries,
                                const FlockBlock& block) {
    const BodyGrid& grid = engine.grid;
    const VectorColumns velocity = engine.bodies.velocity;
    const Int layers = load(block.layers.data());
    const Int ranks = count_from(first);
    FlockTally tally({load(grid.position.x + first), load(grid.position.y + first)}, load(block.range.data()),
                     load(block.space.data()), load(block.max_speed.data()));
    grid.for_each_run_near(first, last, block.longest_range, [&](int32_t other, int32_t stop) HWY_ATTR {
        for (; other < stop; ++other) {
            const int32_t slot = grid.slot[other];
            const Int order = clamp(splat(other) - ranks, splat(-1), splat(1));
            tally.add({splat(grid.position.x[other]), splat(grid.position.y[other])},
                      {splat(velocity.x[slot]), splat(velocity.y[slot])}, {order, order & splat(-(other & 1))},
                      but_not(hn::Not(is_zero(layers & splat(grid.filter[other]))), is_zero(order)));
        }
    });

    const FlockWeights weights = {load(block.separation.data()), load(block.cohesion.data()),
                                  load(block.alignment.data()), load(block.cruise.data())};
    const Pair desired = tally.desired(weights, {load(block.course_x.data()), load(block.course_y.data())});
    Row x;  // NOLINT(*-member-init)
    Row y;  // NOLINT(*-member-init)
    store(x.data(), select(tally.has_opinion(weights), desired.x, splat(no_opinion.x.raw())));
    store(y.data(), select(tally.has_opinion(weights), desired.y, splat(no_opinion.y.raw())));
    for (int lane = 0; lane < lane_count; ++lane) {
        if (entries[lane] == no_entry) continue;
        engine.steering.behaviours.notes[entries[lane]] = {Fixed::from_raw(x[lane]), Fixed::from_raw(y[lane])};
    }
}

}  // namespace

void flock_kernel(const Engine& engine, int32_t begin, int32_t end) {
    const BehaviourPool& pool = engine.steering.behaviours;
    FlockBlock block{};
    for (int32_t first = begin; first < end; first += lane_count) {
        const int32_t last = std::min(first + lane_count, end) - 1;
        Row entries;  // NOLINT(*-member-init)
        for (int lane = 0; lane < lane_count; ++lane) {
            const int32_t slot = engine.grid.slot[first + lane];
            const bool flocks = first + lane <= last && pool.flocks.has(slot);
            entries[lane] = flocks ? pool.next_of_kind<behaviour::Flock>(pool.first_of(slot)) : no_entry;
        }
        // A body may carry several, each with its own range and layers.
        while (std::ranges::max(entries) != no_entry) {
            block.fill(engine, entries);
            note_velocities(engine, first, last, entries, block);
            for (int32_t& index : entries) {
                if (index != no_entry) index = pool.next_of_kind<behaviour::Flock>(pool[index].next);
            }
        }
    }
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void fixstep::gather_flocks(Engine& engine) {
    if (!engine.steering.behaviours.flocks.any(engine.bodies.end)) return;
    parallel_for(engine.def.executor, engine.sorted_grid().count, 512,
                 [&](int begin, int end) { FIXSTEP_KERNEL(flock_kernel, engine.simd)(engine, begin, end); });
}
#endif
