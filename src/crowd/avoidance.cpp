#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/avoidance.cpp"
#include <hwy/foreach_target.h>

#include "base/parallel.hpp"
#include "crowd/avoidance.hpp"
#include "crowd/neighbours.hpp"
#include "crowd/wall_planes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {
namespace {

#ifndef KK
#define KK 6
#endif
constexpr size_t neighbour_count = KK;

struct Pair {
    Int x, y;
};
HWY_INLINE Int dot(Pair a, Pair b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Int cross(Pair a, Pair b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Int part(Int value, int32_t of_256) { return shift_right<8>(value * splat(of_256)); }

HWY_INLINE Int pack(Int x, Int y) {
    const Int exponent = max(bit_width(abs(x) | abs(y)) - splat(12), zeros());
    const auto mantissa = [&](Int value) HWY_ATTR { return with_sign(abs(value) >> exponent, value); };
    return shift_left<19>(mantissa(x)) | shift_left<6>(mantissa(y) & splat(0x1FFF)) | exponent;
}

struct Frame {
    Int speed;  // raw
    Int look;   // half raw
    Int length_shift;
    Int top;  // speed in the frame
    Int speed_shift;
    Int speed_scale;

    HWY_INLINE Frame(Int size, Int max_speed, Int left) {
        speed = max(max_speed, splat(1 << 11));
        look = clamp(multiply_shift<6>(size, splat(T[13])), shift_right<2>(speed), speed);
        look = min(look, shift_left<1>(min(left, splat(1 << 28))) + multiply_shift<8>(size, splat(T[32])));
        look = clamp(look, max(shift_right<1>(size), splat(64)), splat(1 << 26));
        length_shift = max(bit_width(look) - splat(11), zeros());
        top = look >> length_shift;
        speed_shift = bit_width(speed) - splat(12);
        speed_scale = quotient(shift_left<12>(top), speed >> speed_shift);
    }

    [[nodiscard]] HWY_INLINE Pair unpack(Int packed) const {
        const Int shift = clamp(speed_shift + splat(12) - (packed & splat(31)), splat(11), splat(31));
        return {(shift_right<19>(packed) * speed_scale) >> shift,
                (shift_right<19>(shift_left<13>(packed)) * speed_scale) >> shift};
    }
    [[nodiscard]] HWY_INLINE Int from_speed(Int raw) const {
        return shift_right<12>((raw >> speed_shift) * speed_scale);
    }
    [[nodiscard]] HWY_INLINE Int to_speed(Int local) const {
        return with_sign(multiply_shift<15>(quotient(shift_left<15>(abs(local)), top), speed), local);
    }
};

struct Constraint {
    Pair normal;
    Int least;
    Int force;
};

HWY_INLINE void relax(Constraint& line, Pair& velocity, Int most) {
    const Int along = shift_right<12>(dot(line.normal, {shift_right<12>(velocity.x), shift_right<12>(velocity.y)}));
    const Int force = clamp(line.force + line.least - along, zeros(), most);
    const Int change = force - line.force;
    line.force = force;
    velocity = {velocity.x + change * line.normal.x, velocity.y + change * line.normal.y};
}

void intent_kernel(const Crowd& crowd, int32_t* intent, int32_t begin, int32_t end) {
    for (int32_t first = begin; first < end; first += lane_count) {
        const Mask avoiding = mask_from_bits(crowd.avoiding.bits(first, lane_count));
        const auto blend = [&](const int32_t* velocity, const int32_t* desired) HWY_ATTR {
            const Int now = load(velocity + first);
            const Int want = load(desired + first);
            return select(avoiding, shift_right<8>(now) * splat(256 - T[2]) + shift_right<8>(want) * splat(T[2]), now);
        };
        {
            const Int dx = keep(avoiding, load(crowd.desired.x + first)),
                      dy = keep(avoiding, load(crowd.desired.y + first));
            const Int sh = max(bit_width(abs(dx) | abs(dy)) - splat(12), zeros());
            const Int ax = abs(dx) >> sh, ay = abs(dy) >> sh;
            const Int len = max(max(ax, ay) + shift_right<2>(min(ax, ay)), splat(1));
            const Int word = load(crowd.role + first);
            const Int flip = shift_left<24>(word);
            const Int ux = with_sign(quotient(ax * splat(7), len), dx ^ flip),
                      uy = with_sign(quotient(ay * splat(7), len), dy ^ flip);
            const Int vx = clamp(load(crowd.velocity.x + first) >> sh, splat(-8192), splat(8192)),
                      vy = clamp(load(crowd.velocity.y + first) >> sh, splat(-8192), splat(8192));
            const Int wanted = ax * ax + ay * ay;
            const Int lost = clamp(wanted - with_sign(ax, dx) * vx - with_sign(ay, dy) * vy, zeros(), wanted);
            const Int blocked = quotient(shift_left<4>(lost), max(shift_right<4>(wanted), splat(256)));
            Int f = load(crowd.frustration + first);
            f = f + shift_right<12>((shift_left<8>(blocked) - f) * splat(T[29] * 16 / crowd.rate));
            store(crowd.frustration + first, keep(avoiding, f));
            store(crowd.role + first, word | shift_left<8>(ux & splat(15)) | shift_left<12>(uy & splat(15)));
        }
        store(intent + first, pack(blend(crowd.velocity.x, crowd.desired.x), blend(crowd.velocity.y, crowd.desired.y)));
    }
}

HWY_INLINE void avoid_block(const Crowd& crowd, const Avoidance& scratch, int32_t first, Mask active) {
    const BodyGrid& grid = crowd.grid;
    const Int slot = load(grid.slot + first);
    const Int size = load(grid.size + first);
    const Int max_speed = keep(active, gather(crowd.max_speed, slot));
    const Frame frame(size, max_speed, gather(crowd.left, slot));
    const Int frustration = shift_right<8>(gather(crowd.frustration, slot));
    const Pair own = frame.unpack(load(scratch.intent + first));
    Pair desired{frame.from_speed(gather(crowd.desired.x, slot)), frame.from_speed(gather(crowd.desired.y, slot))};
    const Int own_role = load(scratch.role + first);
    const Mask is_settled = hn::TestBit(own_role, splat(role::settled));

    const NearestBodies<neighbour_count> nearest(
        grid, crowd.bodies,
        {first, active, part(own.x, T[5]) << frame.length_shift, part(own.y, T[5]) << frame.length_shift,
         multiply_shift<8>(frame.look, splat(T[7])) + shift_right<1>(size)});

    const Int x = shift_right<1>(load(grid.position.x + first));
    const Int y = shift_right<1>(load(grid.position.y + first));
    const bool same_size = grid.survey.mean_size == grid.survey.largest_size;
    std::array<Constraint, neighbour_count> lines;
    const auto way_of = [](Int word) HWY_ATTR {
        return Pair{shift_right<28>(shift_left<20>(word)), shift_right<28>(shift_left<16>(word))};
    };
    const Pair own_way{with_sign(way_of(own_role).x, shift_left<24>(own_role)),
                       with_sign(way_of(own_role).y, shift_left<24>(own_role))};
    Int heard = zeros();
    Pair away{zeros(), zeros()};
    Mask opposed = zeros() > zeros();
    for (size_t index = 0; index < neighbour_count; ++index) {
        const Int rank = nearest.rank(index);
        const Int their_role = gather(scratch.role, rank);
        const Pair theirs = frame.unpack(gather(scratch.intent, rank));
        Pair offset{(shift_right<1>(gather(grid.position.x, rank)) - x) >> frame.length_shift,
                    (shift_right<1>(gather(grid.position.y, rank)) - y) >> frame.length_shift};
        Int radius = shift_right<1>(size + (same_size ? size : gather(grid.size, rank))) >> frame.length_shift;
        radius =
            radius +
            hn::IfThenZeroElse(
                is_settled,
                shift_right<8>(radius * (splat(T[1]) + shift_right<16>(frustration * frustration * splat(T[31])))));
        const Pair closing{own.x - theirs.x, own.y - theirs.y};

        offset.x = select((offset.x | offset.y) == zeros(), with_sign(splat(1), rank - count_from(first)), offset.x);
        const Int distance_squared = dot(offset, offset);
        const Int clear = distance_squared - radius * radius;
        const Mask is_inside = clear < splat(1);
        const Pair from_cap{closing.x - offset.x, closing.y - offset.y};
        const Int cap_squared = dot(from_cap, from_cap);
        const Int cap_length = root(select(is_inside, distance_squared, cap_squared));
        const Int leg = root(max(clear, zeros()));
        const Int toward = dot(closing, offset);
        const Mask use_cap = either(
            is_inside, both(negate(dot(from_cap, offset)) > radius * cap_length, cap_length > part(radius, T[17])));

        const Int side = cross(offset, closing) + part(max(toward, zeros()), T[6]);
        const Int signed_leg = with_sign(leg, side);
        const Pair leg_normal{negate(offset.x * radius + offset.y * signed_leg),
                              offset.x * signed_leg - offset.y * radius};
        const Pair cap_normal{select(is_inside, negate(offset.x), from_cap.x),
                              select(is_inside, negate(offset.y), from_cap.y)};
        const Int shift = max(bit_width(distance_squared) - splat(18), zeros());
        const Int divisor = max(select(use_cap, cap_length, distance_squared >> shift), splat(1));
        const Pair normal{
            signed_quotient(shift_left<12>(select(use_cap, cap_normal.x, leg_normal.x >> shift)), divisor),
            signed_quotient(shift_left<12>(select(use_cap, cap_normal.y, leg_normal.y >> shift)), divisor)};
        const Int along = shift_right<12>(dot(normal, closing));
        const Int depth = select(is_inside, shift_right<4>((radius - cap_length) * splat(T[3])) - along,
                                 select(use_cap, radius - cap_length, negate(along)));

        Mask same_group = zeros() > zeros();
        if (any(hn::TestBit(own_role | their_role, splat(role::settled)))) {
            const Int other = gather(grid.slot, rank);
            same_group = both(gather(crowd.goal.x, other) == gather(crowd.goal.x, slot),
                              gather(crowd.goal.y, other) == gather(crowd.goal.y, slot));
        }
        {
            const Int near = radius + part(radius, T[23]);
            const Mask close = both(nearest.has(index), distance_squared < near * near);
            const Pair way = way_of(their_role);
            const Pair want{with_sign(way.x, shift_left<24>(their_role)), with_sign(way.y, shift_left<24>(their_role))};
            opposed =
                either(opposed, both(close, both(dot(want, own_way) < splat(-T[24]), dot(offset, own_way) > zeros())));
            const Mask louder = both(close, their_role > heard);
            heard = select(louder, their_role, heard);
            away = {select(louder, normal.x, away.x), select(louder, normal.y, away.y)};
        }
        const Mask stands_firm = either(hn::Not(hn::TestBit(their_role, splat(role::gives_way))),
                                        both(same_group, hn::TestBit(their_role, splat(role::settled))));
        const Int lead = ((their_role & splat(role::priority)) - (own_role & splat(role::priority))) * splat(T[14]);
        Int share = select(stands_firm, splat(256), clamp(splat(T[0]) + lead, zeros(), splat(256)));
        share = select(depth < zeros(), max(share, splat(T[8])), share);
        const Mask counts = but_not(but_not(nearest.has(index), hn::TestBit(their_role, splat(role::ghost))),
                                    both(same_group, is_settled));
        lines[index] = {{keep(counts, normal.x), keep(counts, normal.y)},
                        keep(counts, shift_right<12>(dot(normal, own)) + shift_right<8>(depth * share)),
                        zeros()};
    }

    Mask yields = zeros() > zeros();
    {
        const Int old = shift_right<16>(own_role);
        const Int told = keep(frustration > splat(T[28]), shift_right<16>(heard));
        const Int claim =
            keep(both(opposed, either(frustration > splat(T[15]), both((old & splat(63)) == splat(63), old > zeros()))),
                 (shift_right_unsigned((slot + splat(crowd.epoch)) * splat(0x9E3779B1), splat(17)) | splat(127)));
        const auto fade = [](Int value) HWY_ATTR { return keep((value & splat(63)) > splat(T[25]), value - splat(1)); };
        const Int signal = max(claim, max(fade(old), fade(told)));
        yields =
            both(signal > claim, either(both(fade(told) > fade(old), dot(way_of(heard), own_way) < splat(-T[26])),
                                        but_not(hn::TestBit(own_role, splat(role::yielding)), fade(told) > fade(old))));
        const Int state = shift_left<16>(signal) | keep(yields, splat(role::yielding));
        int32_t out[lane_count];
        store(out, state);
        for (uint32_t rest = bits_of(both(active, (signal | old) > zeros())); rest != 0; rest &= rest - 1) {
            crowd.signal[grid.slot[first + std::countr_zero(rest)]] = out[std::countr_zero(rest)];
        }
        const Mask hears = both(yields, told > zeros());
        const Int push = part(frame.top, T[21]);
        desired = {select(hears, shift_right<12>(away.x * push) - part(desired.x, T[20]) - part(desired.y, T[22]),
                          select(yields, part(desired.x, T[27]), desired.x)),
                   select(hears, shift_right<12>(away.y * push) - part(desired.y, T[20]) + part(desired.x, T[22]),
                          select(yields, part(desired.y, T[27]), desired.y))};
    }
    Pair velocity{shift_left<12>(desired.x), shift_left<12>(desired.y)};
    const Int most = part(frame.top, T[11]);
    const auto sweep = [&]() HWY_ATTR {
        for (size_t index = neighbour_count; index-- > 0;) relax(lines[index], velocity, most);
    };
    sweep();
    Int any_force = zeros();
    for (const Constraint& line : lines) any_force = any_force | line.force;
    const uint32_t hindered = bits_of(both(active, either(yields, any_force > zeros())));
    if (hindered == 0) return;

    std::array<Constraint, 2> walls{{{{zeros(), zeros()}, zeros(), zeros()}, {{zeros(), zeros()}, zeros(), zeros()}}};
    const bool has_walls = !crowd.level.empty();
    if (has_walls) {
        int32_t planes[2][3][lane_count] = {};
        int32_t looks[lane_count];
        store(looks, frame.look);
        for (uint32_t rest = hindered; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            const int32_t body = grid.slot[first + lane];
            const auto found = nearest_walls(crowd.level, crowd.bodies.hull(body), grid.position.offset(first + lane),
                                             crowd.bodies.collides_with(body), int64_t{looks[lane]} * 32 / T[12]);
            for (int k = 0; k < 2; ++k) {
                planes[k][0][lane] = found[k].normal_x;
                planes[k][1][lane] = found[k].normal_y;
                planes[k][2][lane] = found[k].gap;
            }
        }
        for (int k = 0; k < 2; ++k) {
            walls[k] = {
                {load(planes[k][0]), load(planes[k][1])},
                negate(shift_right<4>((shift_right<1>(load(planes[k][2])) >> frame.length_shift) * splat(T[12]))),
                zeros()};
        }
    }
    const auto sweep_all = [&]() HWY_ATTR {
        sweep();
        if (!has_walls) return;
        relax(walls[1], velocity, splat(1 << 14));
        relax(walls[0], velocity, splat(1 << 14));
    };
    sweep_all();

    // Keep right, the more so the more the way is blocked.
    const Int wanted = max(dot(desired, desired), splat(256));
    const Int lost =
        clamp(wanted - dot(desired, {shift_right<12>(velocity.x), shift_right<12>(velocity.y)}), zeros(), wanted);
    const Int blocked = quotient(shift_left<8>(lost), wanted);
    const Int turn =
        shift_right<4>(blocked * (splat(T[4]) + part(blocked, T[9])) + frustration * part(frustration, T[30]));
    const Int press = negate(shift_right<4>(blocked * part(blocked, T[18])));
    const Int t2 = keep(hn::Not(yields), turn), p2 = keep(hn::Not(yields), press);
    velocity = {velocity.x - desired.y * t2 + desired.x * p2, velocity.y + desired.x * t2 + desired.y * p2};
    for (int pass = 0; pass < 2; ++pass) sweep_all();

    Pair result{clamp(shift_right<12>(velocity.x), splat(-16000), splat(16000)),
                clamp(shift_right<12>(velocity.y), splat(-16000), splat(16000))};
    const Int allowed = max(frame.from_speed(max_speed) - splat(1), zeros());
    const Int length = max(root(dot(result, result)) + splat(1), allowed);
    result = {frame.to_speed(signed_quotient(result.x * allowed, length)),
              frame.to_speed(signed_quotient(result.y * allowed, length))};
    int32_t out[2][lane_count];
    store(out[0], result.x);
    store(out[1], result.y);
    for (uint32_t rest = hindered; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        crowd.desired.x[grid.slot[first + lane]] = out[0][lane];
        crowd.desired.y[grid.slot[first + lane]] = out[1][lane];
    }
}

void avoid_kernel(const Crowd& crowd, const Avoidance& scratch, int32_t begin, int32_t end) {
    for (int32_t first = begin; first < end; first += lane_count) {
        const uint32_t active = scratch.active.bits(first, lane_count);
        if (active != 0) avoid_block(crowd, scratch, first, mask_from_bits(active));
    }
}

}  // namespace
}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep {

void Avoidance::allocate(Arena& arena, int32_t capacity) {
    for (int32_t** column : {&intent_by_slot, &intent, &role}) *column = arena.column(capacity);
    active.allocate(arena, capacity);
    stirring.allocate(arena, capacity);
}

void Avoidance::run(const Crowd& crowd, Simd simd, Executor* executor) {
    const BodyGrid& grid = crowd.grid;
    parallel_for(executor, crowd.bodies.end, 2048, [&](int32_t begin, int32_t end) {
        FIXSTEP_KERNEL(intent_kernel, simd)(crowd, intent_by_slot, begin, end);
    });
    parallel_for(executor, grid.count, 2048, [&](int32_t begin, int32_t end) {
        for (int32_t first = begin; first < end; first += 32) {
            uint32_t bits = 0;
            for (int32_t rank = first; rank < std::min(first + 32, end); ++rank) {
                const int32_t slot = grid.slot[rank];
                intent[rank] = intent_by_slot[slot];
                role[rank] = crowd.role[slot];
                bits |= static_cast<uint32_t>((role[rank] & (role::gives_way | role::ghost)) == role::gives_way)
                        << (rank - first);
            }
            active.words[first / 32] = bits;
        }
    });
    parallel_for(executor, grid.count, 256,
                 [&](int32_t begin, int32_t end) { FIXSTEP_KERNEL(avoid_kernel, simd)(crowd, *this, begin, end); });
}

}  // namespace fixstep
#endif
