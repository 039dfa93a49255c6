// GCC leaves it to an x86 processor to interleave chains of work, and these are too long for it to look past.
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/batch.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>
#include <utility>

#include <fixstep/math/batch.hpp>

#include "math/lane_functions.hpp"
#include "math/sine_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {
namespace {

// Each step computes one full set of lanes. A `Fixed` or an `Angle` is one word, and a `Vec2` two.

HWY_INLINE const int32_t* words_of(const void* items) { return static_cast<const int32_t*>(items); }
HWY_INLINE Int read(const void* from) { return load(words_of(from)); }
HWY_INLINE void write(void* to, Int value) { store(static_cast<int32_t*>(to), value); }

HWY_INLINE Pair read_pair(const void* from) {
    Pair pair{zeros(), zeros()};
    hn::LoadInterleaved2(IntTag(), words_of(from), pair.x, pair.y);
    return pair;
}

HWY_INLINE void write_pair(void* to, Pair pair) {
    hn::StoreInterleaved2(pair.x, pair.y, IntTag(), static_cast<int32_t*>(to));
}

/// From two sets of vectors to a set of x and a set of y, and back.
HWY_INLINE Pair swap_sides(Pair pair) {
#if HWY_TARGET == HWY_SCALAR
    return pair;
#else
    return {hn::OddEven(hn::DupEven(pair.y), pair.x), hn::OddEven(pair.y, hn::DupOdd(pair.x))};
#endif
}

HWY_INLINE void multiply_step(void* out, const Fixed* a, const Fixed* b) { write(out, multiply(read(a), read(b))); }
HWY_INLINE void sqrt_step(void* out, const Fixed* values) { write(out, sqrt(read(values))); }
HWY_INLINE void sin_step(void* out, const Angle* angles) { write(out, sin_at<0>(words_of(angles))); }
HWY_INLINE void cos_step(void* out, const Angle* angles) { write(out, sin_at<1>(words_of(angles))); }
HWY_INLINE void atan2_step(void* out, const Fixed* y, const Fixed* x) { write(out, atan2(read(y), read(x))); }

HWY_INLINE void direction_step(void* out, const Angle* angles) {
    write_pair(out, {sin_at<1>(words_of(angles)), sin_at<0>(words_of(angles))});
}

HWY_INLINE void heading_step(void* out, const Vec2* vectors) {
    const Pair pair = read_pair(vectors);
    write(out, atan2(pair.y, pair.x));
}

HWY_INLINE void length_step(void* out, const Vec2* vectors) {
    const Pair pair = read_pair(vectors);
    write(out, hypot(pair.x, pair.y));
}

HWY_INLINE void normalize_step(void* out, const Vec2* vectors) {
    // Each result goes back where its vector was, so the lanes need not be in order.
    Pair pair = swap_sides({read(vectors), read(words_of(vectors) + lane_count)});
    normalize(pair.x, pair.y);
    pair = swap_sides(pair);
    write(out, pair.x);
    write(static_cast<int32_t*>(out) + lane_count, pair.y);
}

/// The last few items of an input, filled up to a full set of lanes.
template <class Item>
struct Padded {
    Item items[lane_count];

    Padded(const Item* from, size_t count) { std::copy_n(from, count, items); }
};

template <auto Step, class... In>
HWY_INLINE void step_at(size_t at, void* out, const In*... in) {
    Step(out, (in + at)...);
}

/// Several sets at once. A formula is one long chain, and the processor needs other work while each link finishes.
template <auto Step, size_t... Set, class Out, class... In>
HWY_INLINE void side_by_side(std::index_sequence<Set...> /*sets*/, Out* out, const In*... in) {
    // The results wait here, since `out` may be an input and no load could pass a store to it.
    constexpr size_t words = sizeof...(Set) * sizeof(Out) / sizeof(int32_t);
    int32_t results[words * lane_count];
    (step_at<Step>(Set * lane_count, results + Set * lane_count * sizeof(Out) / sizeof(int32_t), in...), ...);
    for (size_t at = 0; at < words * lane_count; at += lane_count) {
        store(reinterpret_cast<int32_t*>(out) + at, load(results + at));
    }
}

template <auto Step, class Out, class... In>
HWY_INLINE void for_each_set(size_t count, Out* out, const In*... in) {
    constexpr size_t sets = lane_count == 1 ? 1 : 4;
    const size_t rest = count % lane_count;
    const size_t full = count - rest;
    size_t at = 0;
    for (; at + sets * lane_count <= full; at += sets * lane_count) {
        side_by_side<Step>(std::make_index_sequence<sets>(), out + at, (in + at)...);
    }
    for (; at < full; at += lane_count) Step(out + at, (in + at)...);
    if (rest == 0) return;
    Out last[lane_count];
    Step(last, Padded<In>(in + full, rest).items...);
    std::copy_n(last, rest, out + full);
}

}  // namespace

// NOLINTBEGIN(*-macro-parentheses): the arguments are types
#define FIXSTEP_BATCH_KERNEL(name, Out, In) \
    void name##_batch(size_t count, Out* out, const In* in) { for_each_set<name##_step>(count, out, in); }
// NOLINTEND(*-macro-parentheses)
FIXSTEP_BATCH_KERNEL(sqrt, Fixed, Fixed)
FIXSTEP_BATCH_KERNEL(sin, Fixed, Angle)
FIXSTEP_BATCH_KERNEL(cos, Fixed, Angle)
FIXSTEP_BATCH_KERNEL(direction, Vec2, Angle)
FIXSTEP_BATCH_KERNEL(heading, Angle, Vec2)
FIXSTEP_BATCH_KERNEL(length, Fixed, Vec2)
FIXSTEP_BATCH_KERNEL(normalize, Vec2, Vec2)
#undef FIXSTEP_BATCH_KERNEL

void multiply_batch(size_t count, Fixed* out, const Fixed* a, const Fixed* b) {
    for_each_set<multiply_step>(count, out, a, b);
}

void atan2_batch(size_t count, Angle* out, const Fixed* y, const Fixed* x) {
    for_each_set<atan2_step>(count, out, y, x);
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fixstep::batch {
namespace {

template <class Out, class In>
Status check(std::span<Out> out, std::span<const In> in) {
    if (in.size() != out.size()) {
        return {Error::invalid_argument, "an input has {} values, which is not the size of the output",
                static_cast<int64_t>(in.size())};
    }
    const auto from = reinterpret_cast<uintptr_t>(in.data());
    const auto to = reinterpret_cast<uintptr_t>(out.data());
    const bool same = from == to && sizeof(In) == sizeof(Out);
    if (!same && from < to + out.size_bytes() && to < from + in.size_bytes()) {
        return {Error::invalid_argument, "the output overlaps an input without being the same span"};
    }
    return {};
}

template <class Kernel, class Out, class... In>
Status run(Kernel kernel, std::span<Out> out, std::span<const In>... in) {
    for (const Status& status : {check(out, in)...}) {
        if (!status) return status;
    }
    kernel(out.size(), out.data(), in.data()...);
    return {};
}

}  // namespace

Status multiply(std::span<const Fixed> a, std::span<const Fixed> b, std::span<Fixed> out, Simd simd) {
    return run(FIXSTEP_KERNEL(multiply_batch, resolve(simd)), out, a, b);
}

Status sqrt(std::span<const Fixed> values, std::span<Fixed> out, Simd simd) {
    return run(FIXSTEP_KERNEL(sqrt_batch, resolve(simd)), out, values);
}

Status sin(std::span<const Angle> angles, std::span<Fixed> out, Simd simd) {
    return run(FIXSTEP_KERNEL(sin_batch, resolve(simd)), out, angles);
}

Status cos(std::span<const Angle> angles, std::span<Fixed> out, Simd simd) {
    return run(FIXSTEP_KERNEL(cos_batch, resolve(simd)), out, angles);
}

Status direction(std::span<const Angle> angles, std::span<Vec2> out, Simd simd) {
    return run(FIXSTEP_KERNEL(direction_batch, resolve(simd)), out, angles);
}

Status atan2(std::span<const Fixed> y, std::span<const Fixed> x, std::span<Angle> out, Simd simd) {
    return run(FIXSTEP_KERNEL(atan2_batch, resolve(simd)), out, y, x);
}

Status heading(std::span<const Vec2> vectors, std::span<Angle> out, Simd simd) {
    return run(FIXSTEP_KERNEL(heading_batch, resolve(simd)), out, vectors);
}

Status length(std::span<const Vec2> vectors, std::span<Fixed> out, Simd simd) {
    return run(FIXSTEP_KERNEL(length_batch, resolve(simd)), out, vectors);
}

Status normalize(std::span<const Vec2> vectors, std::span<Vec2> out, Simd simd) {
    return run(FIXSTEP_KERNEL(normalize_batch, resolve(simd)), out, vectors);
}

}  // namespace fixstep::batch
#endif
