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

// Applies drive and gravity to one axis of the velocities.
HWY_INLINE void hasten(Bodies& bodies, int32_t first, int32_t* VectorColumns::* axis, Mask is_free, int32_t fall) {
    const Int before = load(bodies.velocity.*axis + first);
    const Int fastest = splat(INT32_MAX - static_cast<int32_t>(size_of(fall)));
    Int velocity = select(mask_from_bits(bodies.tuned.bits(first, lane_count)), before,
                          clamp(before, negate(fastest), fastest) + splat(fall));
    velocity =
        select(mask_from_bits(bodies.driven.bits(first, lane_count)), load(bodies.drive.*axis + first), velocity);
    store(bodies.velocity.*axis + first, select(is_free, velocity, before));
}

HWY_INLINE Stride plan_axis(Engine& engine, int32_t first, int32_t* VectorColumns::* axis, Mask is_free, Int radius) {
    const Bodies& bodies = engine.bodies;
    const Int step = keep(is_free, divide_rounded(load(bodies.velocity.*axis + first), engine.tick_rate));
    const Int start = load(bodies.position.*axis + first);
    store(engine.motion.step.*axis + first, step);
    return {start, start + step, load(bodies.half_size.*axis + first) + radius};
}

FIXSTEP_FAST StepSummary plan_kernel(Engine& engine, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    const LevelData& level = engine.level.data();
    Motion& motion = engine.motion;
    const Offset fall = engine.gravity_step();
    const TileGrid tiles = level.tiles;  // A copy, which no store below can be taken to change.
    const bool falls = !fall.is_zero();
    for (SlotSet* set : {&motion.is_short, &motion.clamped[0], &motion.clamped[1], &motion.near_level, &motion.wedged,
                         &motion.reporting, &motion.slid}) {
        std::fill(set->words + begin / 32, set->words + SlotSet::words_for(end), 0);
    }
    Int any_flags = zeros();
    Int every_flags = splat(-1);
    Int longest = zeros();
    bool has_long_steps = false;
    bool has_moves = false;
    for (int32_t first = begin; first < end; first += lane_count) {
        const auto add = [first](SlotSet& set, Mask members) HWY_ATTR {
            if (lane_count > 1 || any(members)) set.words[first >> 5] |= bits_of(members) << (first & 31);
        };
        const Mask alive = mask_from_bits(bodies.alive.bits(first, lane_count));
        Int flags = load(bodies.flags + first);
        if (lane_count > 1 || any(hn::TestBit(flags, splat(body_flag::wedged)))) {
            // Now and then each wedged body looks again, in case what held it left from further off than it watches.
            const Int unrest =
                load(bodies.velocity.x + first) | load(bodies.velocity.y + first) | splat(engine.clock.is_disturbed);
            const Mask looks_again =
                either(hn::Not(unrest == zeros()),
                       (count_from(first) & splat(31)) == splat(static_cast<int32_t>(engine.clock.tick & 31)));
            flags = hn::AndNot(keep(looks_again, splat(body_flag::wedged)), flags);
            store(bodies.flags + first, flags);
        }
        const Int filter = load(bodies.filter + first);
        any_flags = any_flags | keep(alive, flags);
        every_flags = select(alive, every_flags & flags, every_flags);

        const Mask is_free = but_not(alive, hn::TestBit(flags, splat(body_flag::frozen)));
        if (falls || bodies.driven.bits(first, lane_count) != 0) {
            hasten(engine.bodies, first, &VectorColumns::x, is_free, static_cast<int32_t>(fall.x));
            hasten(engine.bodies, first, &VectorColumns::y, is_free, static_cast<int32_t>(fall.y));
        }
        const Mask is_wedged = hn::TestBit(flags, splat(body_flag::wedged));
        const Mask is_plain =
            both(alive, ((flags & splat(body_flag::needs_sweeps)) | (filter & splat(motion.swept_layers))) == zeros());
        const auto sort_out = [&](Mask is_short) HWY_ATTR {
            add(motion.is_short, is_short);
            has_long_steps = has_long_steps || any(but_not(alive, is_short));
            if (!any((flags & splat(body_flag::wedged | body_flag::reports_contacts)) > zeros())) return;
            add(motion.wedged, both(is_short, is_wedged));
            add(motion.reporting, both(alive, hn::TestBit(flags, splat(body_flag::reports_contacts))));
        };
        if (lane_count > 1 && all((load(bodies.velocity.x + first) | load(bodies.velocity.y + first)) == zeros())) {
            sort_out(is_plain);
            longest = max(longest, keep(is_plain, splat(2)));
            for (int32_t* VectorColumns::* const axis : {&VectorColumns::x, &VectorColumns::y}) {
                store(motion.step.*axis + first, zeros());
                store(motion.end.*axis + first, load(bodies.position.*axis + first));
            }
            continue;
        }
        const Int radius = load(bodies.radius + first);
        Stride x = plan_axis(engine, first, &VectorColumns::x, is_free, radius);
        Stride y = plan_axis(engine, first, &VectorColumns::y, is_free, radius);
        const Int across = abs(x.end - x.start);
        const Int down = abs(y.end - y.start);
        const Int stride = max(across, down);
        const Mask moves = but_not(stride > zeros(), is_wedged);
        has_moves = has_moves || any(moves);
        // This near the limit, a deflected step might pass it and sums of coordinates might wrap.
        const Mask is_far = stride > shift_right<1>(splat(position_limit.raw()) - max(abs(x.start), abs(y.start)) -
                                                    max(x.extent, y.extent));

        const Mask is_short = but_not(is_plain, either(both(moves, is_far), stride > min(x.extent, y.extent)));
        sort_out(is_short);
        longest = max(longest, keep(is_short, stride + shift_right<1>(min(across, down)) + splat(2)));

        x.end = select(is_wedged, x.start, x.end);
        y.end = select(is_wedged, y.start, y.end);
        const Int layers = keep(moves, shift_right_logical<16>(filter));
        if (tiles.empty() || !any(moves) || (lane_count == 1 && is_in_the_open(tiles, x, y, layers))) {
            add(motion.near_level, both(moves, is_far));
        } else {
            const TileVerdict verdict = stop_at_tiles(tiles, x, y, layers, is_short);
            add(motion.clamped[0], verdict.stops_x);
            add(motion.clamped[1], verdict.stops_y);
            add(motion.near_level, both(moves, either(is_far, verdict.needs_sweep)));
        }
        store(motion.end.x + first, x.end);
        store(motion.end.y + first, y.end);
    }
    return {fold_lanes(any_flags, int32_t{0}, std::bit_or()), fold_lanes(every_flags, int32_t{-1}, std::bit_and()),
            greatest_lane(longest), has_long_steps, has_moves};
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

StepSummary plan_steps(Engine& engine, int32_t begin, int32_t end) {
    return FIXSTEP_KERNEL(plan_kernel, engine.simd)(engine, begin, end);
}

}  // namespace fixstep
#endif
