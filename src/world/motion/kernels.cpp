// The stages of the move pass that look at every body.

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/motion/kernels.cpp"
#include <hwy/foreach_target.h>

#include <functional>

#include "base/lanes.hpp"
#include "collide/tile_lanes.hpp"
#include "world/motion/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

// One axis of a block of bodies.
struct Stride {
    Int low;  // Of the swept bounds.
    Int high;
    Mask moves;
    Mask is_far;  // So fast or so near the limit that the sums above may have wrapped.
};

HWY_INLINE Stride plan_axis(Engine& engine, int32_t first, int32_t* VectorColumns::* axis, Mask falls, int32_t fall) {
    Bodies& bodies = engine.bodies;
    const Mask driven = mask_from_bits(bodies.driven.bits(first, lane_count));
    const Int fastest = splat(INT32_MAX - static_cast<int32_t>(size_of(fall)));
    Int velocity = load(bodies.velocity.*axis + first);
    velocity = select(falls, clamp(velocity, negate(fastest), fastest) + splat(fall), velocity);
    velocity = select(driven, load(bodies.drive.*axis + first), velocity);
    const Mask is_free = but_not(mask_from_bits(bodies.alive.bits(first, lane_count)),
                                 hn::TestBit(load(bodies.flags + first), splat(body_flag::frozen)));
    store(bodies.velocity.*axis + first, select(is_free, velocity, load(bodies.velocity.*axis + first)));

    const Int step = keep(is_free, divide_rounded(velocity, engine.tick_rate));
    const Int start = load(bodies.position.*axis + first);
    const Int extent = load(bodies.half_size.*axis + first) + load(bodies.radius + first);
    store(engine.motion.step.*axis + first, step);
    store(engine.motion.end.*axis + first, start + step);
    const Mask is_far = abs(step) > splat(position_limit.raw()) - abs(start) - extent;
    return {min(start, start + step) - extent, max(start, start + step) + extent, hn::Not(step == zeros()), is_far};
}

std::array<int32_t, 2> plan_kernel(Engine& engine, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    const LevelData& level = engine.level.data();
    const Offset fall = engine.gravity_step();
    Int any_flags = zeros();
    Int every_flags = splat(-1);
    std::fill(engine.motion.near_level.words + begin / 32, engine.motion.near_level.words + SlotSet::words_for(end), 0);
    for (int32_t first = begin; first < end; first += lane_count) {
        const Mask alive = mask_from_bits(bodies.alive.bits(first, lane_count));
        const Int flags = load(bodies.flags + first);
        any_flags = any_flags | keep(alive, flags);
        every_flags = select(alive, every_flags & flags, every_flags);

        const Mask falls = mask_from_bits(~bodies.tuned.bits(first, lane_count));
        const Stride x = plan_axis(engine, first, &VectorColumns::x, falls, static_cast<int32_t>(fall.x));
        const Stride y = plan_axis(engine, first, &VectorColumns::y, falls, static_cast<int32_t>(fall.y));
        const Mask moves = either(x.moves, y.moves);
        if (!any(moves)) continue;
        Mask near = either(x.is_far, y.is_far);
        if (!level.walls.tree.empty()) {
            near = moves;
        } else if (!level.tiles.empty()) {
            const Int layers = shift_right_unsigned(load(bodies.filter + first), splat(16));
            near = either(near, may_overlap_tiles(level.tiles, x.low, y.low, x.high, y.high, layers));
        }
        engine.motion.near_level.words[first / 32] |= bits_of(both(moves, near)) << (first % 32);
    }
    return {fold_lanes(any_flags, int32_t{0}, std::bit_or()), fold_lanes(every_flags, int32_t{-1}, std::bit_and())};
}

void close_ranks_kernel(const Engine& engine, int32_t begin, int32_t end, CloseRankSink& sink) {
    const Motion& motion = engine.motion;
    const BodyGrid& grid = engine.grid;
    std::array<CloseRanks, lane_count == 1 ? 16 : 256> found;  // NOLINT(*-member-init)
    size_t count = 0;
    for (int32_t first = begin; first < end; first += lane_count) {
        const int32_t last = std::min(first + lane_count, end) - 1;
        const uint32_t present = (uint32_t{2} << (last - first)) - 1;
        const uint32_t moving = motion.moving.bits(first, lane_count);
        const Int low_x = load(motion.low.x + first);
        const Int low_y = load(motion.low.y + first);
        const Int high_x = load(motion.high.x + first);
        const Int high_y = load(motion.high.y + first);
        const auto test_run = [&](int32_t other, int32_t stop) HWY_ATTR {
            other = std::max(other, first + 1);
            if (moving == 0) other = motion.moving.find(true, other, stop);
            for (; other < stop; ++other) {
                const Int apart = (splat(motion.high.x[other]) - low_x) | (high_x - splat(motion.low.x[other])) |
                                  (splat(motion.high.y[other]) - low_y) | (high_y - splat(motion.low.y[other]));
                const uint32_t lower_ranks = other > last ? present : (uint32_t{1} << (other - first)) - 1;
                const uint32_t lanes = ~bits_of(apart < zeros()) & lower_ranks;
                found[count] = {first, other, lanes};
                count += lanes != 0 ? 1 : 0;
                if (count == found.size()) sink.take({found.data(), std::exchange(count, 0)});
            }
        };
        grid.for_each_run_near(first, last, 2 * grid.margin, test_run);
    }
    sink.take({found.data(), count});
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

std::array<int32_t, 2> plan_steps(Engine& engine, int32_t begin, int32_t end) {
    return FIXSTEP_KERNEL(plan_kernel, engine.simd)(engine, begin, end);
}

void find_close_ranks(const Engine& engine, int32_t begin, int32_t end, CloseRankSink& sink) {
    FIXSTEP_KERNEL(close_ranks_kernel, engine.simd)(engine, begin, end, sink);
}

}  // namespace fixstep
#endif
