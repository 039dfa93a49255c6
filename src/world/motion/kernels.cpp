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

// Applies drive and gravity.
FIXSTEP_SHARED_PART void hasten(Bodies& bodies, int32_t first, Mask is_free, const Vec2& gain) {
    const Mask is_tuned = mask_from_bits(bodies.tuned.bits(first, lane_count));
    const Mask is_driven = mask_from_bits(bodies.driven.bits(first, lane_count));
    const auto along = [&](int32_t* velocities, const int32_t* drives, int32_t fall) HWY_ATTR {
        const Int before = load(velocities + first);
        const Int fastest = splat(INT32_MAX - std::abs(fall));
        const Int fallen = select(is_tuned, before, clamp(before, negate(fastest), fastest) + splat(fall));
        store(velocities + first, select(is_free, select(is_driven, load(drives + first), fallen), before));
    };
    along(bodies.velocity.x, bodies.drive.x, gain.x.raw());
    along(bodies.velocity.y, bodies.drive.y, gain.y.raw());
}

// Now and then each wedged body looks again, in case what held it left from further off than it watches.
FIXSTEP_RARE_PART Int loosen_wedged(Engine& engine, int32_t first, Int flags) {
    const Bodies& bodies = engine.bodies;
    const Int unrest =
        load(bodies.velocity.x + first) | load(bodies.velocity.y + first) | splat(engine.clock.is_disturbed);
    const Mask looks_again =
        either(hn::Not(unrest == zeros()),
               (count_from(first) & splat(31)) == splat(static_cast<int32_t>(engine.clock.tick & 31)));
    flags = hn::AndNot(keep(looks_again, splat(body_flag::wedged)), flags);
    store(bodies.flags + first, flags);
    return flags;
}

HWY_INLINE void add(SlotSet& set, int32_t first, Mask members) {
    if (lane_count > 1 || any(members)) set.words[first >> 5] |= bits_of(members) << (first & 31);
}

// A body counts as taking a short step, free and unreported, unless this says otherwise.
FIXSTEP_RARE_PART void note_unusual(Motion& motion, int32_t first, Int flags, Mask is_long) {
    motion.is_short.words[first >> 5] &= ~(bits_of(is_long) << (first & 31));
    add(motion.wedged, first, but_not(hn::TestBit(flags, splat(body_flag::wedged)), is_long));
    add(motion.reporting, first, hn::TestBit(flags, splat(body_flag::reports_contacts)));
}

HWY_INLINE Stride plan_axis(Engine& engine, int32_t first, int32_t* VectorColumns::* axis, Mask is_free, Int radius) {
    const Bodies& bodies = engine.bodies;
    const Int step = keep(is_free, divide_rounded(load(bodies.velocity.*axis + first), engine.tick_rate));
    const Int start = load(bodies.position.*axis + first);
    store(engine.motion.step.*axis + first, step);
    return {start, start + step, load(bodies.half_size.*axis + first) + radius};
}

FIXSTEP_FAST StepSummary plan_kernel(Engine& engine, const PlanSetting& setting, int32_t begin, int32_t end) {
    const Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    const TileGrid& tiles = setting.tiles;
    // Then the cache does not hold it, and each vector would wait for its tiles.
    const bool is_map_large = can_prefetch && tiles.y.count > 1 && tiles.x.count * tiles.y.count > 1 << 17;
    Int any_flags = zeros();
    Int every_flags = splat(-1);
    Int longest = zeros();
    bool has_long_steps = false;
    bool has_moves = false;
    for (int32_t first = begin; first < end; first += lane_count) {
        const Mask alive = mask_from_bits(bodies.alive.bits(first, lane_count));
        Int flags = load(bodies.flags + first);
        if (any(hn::TestBit(flags, splat(body_flag::wedged)))) flags = loosen_wedged(engine, first, flags);
        const Int filter = load(bodies.filter + first);
        any_flags = any_flags | keep(alive, flags);
        every_flags = select(alive, every_flags & flags, every_flags);

        const Mask is_free = but_not(alive, hn::TestBit(flags, splat(body_flag::frozen)));
        if (setting.hastens && (setting.fall != Vec2{} || bodies.driven.bits(first, lane_count) != 0))
            hasten(engine.bodies, first, is_free, setting.fall);
        const Mask is_wedged = hn::TestBit(flags, splat(body_flag::wedged));
        const Mask is_plain =
            both(alive, ((flags & splat(body_flag::needs_sweeps)) | (filter & splat(motion.swept_layers))) == zeros());
        const auto sort_out = [&](Mask is_short) HWY_ATTR {
            const Mask is_long = but_not(alive, is_short);
            if (!any(either(is_long, (flags & splat(body_flag::wedged | body_flag::reports_contacts)) > zeros())))
                return;
            note_unusual(motion, first, keep(alive, flags), is_long);
            has_long_steps = has_long_steps || any(is_long);
        };
        if (!any(is_free) ||
            (lane_count > 1 && all((load(bodies.velocity.x + first) | load(bodies.velocity.y + first)) == zeros()))) {
            sort_out(is_plain);
            longest = max(longest, keep(is_plain, splat(2)));
            store(motion.step.x + first, zeros());
            store(motion.step.y + first, zeros());
            store(motion.end.x + first, load(bodies.position.x + first));
            store(motion.end.y + first, load(bodies.position.y + first));
            continue;
        }
        if (const int32_t later = first + 2 * lane_count; is_map_large && later < end)
            prefetch_cells(tiles, load(bodies.position.x + later), load(bodies.position.y + later));
        const Int radius = load(bodies.radius + first);
        Stride x = plan_axis(engine, first, &VectorColumns::x, is_free, radius);
        Stride y = plan_axis(engine, first, &VectorColumns::y, is_free, radius);
        const Int across = abs(x.end - x.start);
        const Int down = abs(y.end - y.start);
        const Int stride = max(across, down);
        const Mask moves = but_not(stride > zeros(), is_wedged);
        has_moves = has_moves || any(moves);
        const Int bulk = max(x.extent, y.extent);
        const Mask is_thick_enough = but_not(is_plain, stride > min(x.extent, y.extent));
        const auto take_short = [&](Mask is_short) HWY_ATTR {
            sort_out(is_short);
            longest = max(longest, keep(is_short, stride + shift_right<1>(min(across, down)) + splat(2)));
        };
        const Int layers = keep(moves, shift_right_logical<16>(filter));
        // On the map, twice its step is within the limits too.
        if (lane_count == 1 && any(both(is_thick_enough, moves)) &&
            is_in_the_open(tiles, x.start, y.start, bulk + stride + stride, layers)) {
            take_short(is_thick_enough);
            store(motion.end.x + first, x.end);
            store(motion.end.y + first, y.end);
            continue;
        }
        // This near the limit, a deflected step might pass it and sums of coordinates might wrap.
        const Mask is_far =
            stride > shift_right<1>(splat(position_limit.raw()) - max(abs(x.start), abs(y.start)) - bulk);
        const Mask is_short = but_not(is_thick_enough, both(moves, is_far));
        take_short(is_short);

        x.end = select(is_wedged, x.start, x.end);
        y.end = select(is_wedged, y.start, y.end);
        if (tiles.empty() || !any(moves)) {
            add(motion.near_level, first, both(moves, is_far));
        } else {
            const TileVerdict verdict = stop_at_tiles(tiles, x, y, layers, is_short);
            add(motion.clamped[0], first, verdict.stops_x);
            add(motion.clamped[1], first, verdict.stops_y);
            add(motion.near_level, first, both(moves, either(is_far, verdict.needs_sweep)));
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
    const Bodies& bodies = engine.bodies;
    Motion& motion = engine.motion;
    uint32_t driven = 0;
    for (int32_t word = begin / 32; word < SlotSet::words_for(end); ++word) {
        motion.is_short.words[word] = bodies.alive.words[word];
        motion.clamped[0].words[word] = motion.clamped[1].words[word] = motion.near_level.words[word] = 0;
        motion.wedged.words[word] = motion.reporting.words[word] = motion.slid.words[word] = 0;
        driven |= bodies.driven.words[word];
    }
    const Vec2 fall = engine.gravity_step();
    const PlanSetting setting{engine.level.data().tiles, fall, driven != 0 || fall != Vec2{}};
    return FIXSTEP_KERNEL(plan_kernel, engine.simd)(engine, setting, begin, end);
}

}  // namespace fixstep
#endif
