// Exact 32-bit integer arithmetic on Highway lanes: what every kernel is written in. Addition, subtraction and
// multiplication wrap. Floats appear only as estimates that an integer step corrects, and never on one lane.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_BASE_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_BASE_LANES_HPP
#undef FIXSTEP_BASE_LANES_HPP
#else
#define FIXSTEP_BASE_LANES_HPP
#endif

#include "base/dispatch.hpp"

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <numeric>

#include <fixstep/base/integer.hpp>

#if HWY_TARGET == HWY_WASM
#include "base/wasm_lanes.hpp"
#elif HWY_TARGET == HWY_SCALAR
#include "base/one_lane.hpp"
#endif

// Both are `HWY_INLINE`, but the GBA's fast memory is small. It keeps one copy of a shared part, and none of a rare
// one.
#ifndef FIXSTEP_SHARED_PART
#if FIXSTEP_IWRAM
#define FIXSTEP_SHARED_PART FIXSTEP_FAST inline
#define FIXSTEP_RARE_PART __attribute__((cold)) FIXSTEP_APART inline
#else
#define FIXSTEP_SHARED_PART HWY_INLINE
#define FIXSTEP_RARE_PART HWY_INLINE
#endif
#endif

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
namespace hn = hwy::HWY_NAMESPACE;
using Int = hn::Vec<hn::ScalableTag<int32_t>>;
using Mask = hn::Mask<hn::ScalableTag<int32_t>>;
#endif

using IntTag = hn::ScalableTag<int32_t>;
using UnsignedTag = hn::RebindToUnsigned<IntTag>;

/// A vector in each lane.
struct Pair {
    Int x;
    Int y;
};

inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(IntTag()));

HWY_INLINE Int splat(int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Int zeros() { return hn::Zero(IntTag()); }
/// `first`, `first + 1` and so on.
HWY_INLINE Int count_from(int32_t first) { return hn::Iota(IntTag(), 0) + splat(first); }
HWY_INLINE auto as_unsigned(Int value) { return hn::BitCast(UnsignedTag(), value); }

#if HWY_TARGET != HWY_SCALAR

HWY_INLINE Int load(const int32_t* from) { return hn::LoadU(IntTag(), from); }
HWY_INLINE void store(int32_t* to, Int value) { hn::StoreU(value, IntTag(), to); }
HWY_INLINE Int gather(const int32_t* from, Int index) { return hn::GatherIndex(IntTag(), from, index); }

HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask but_not(Mask a, Mask b) { return hn::AndNot(b, a); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(IntTag(), mask); }
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(IntTag(), mask); }

/// Lane i is true if bit i is set.
HWY_INLINE Mask mask_from_bits(uint32_t bits) {
    return hn::TestBit(splat(static_cast<int32_t>(bits)), splat(1) << hn::Iota(IntTag(), 0));
}

/// Bit i is set if lane i is true.
HWY_INLINE uint32_t bits_of(Mask mask) {
    uint8_t bytes[8] = {};
    hn::StoreMaskBits(IntTag(), mask, bytes);
    return lane_count > 8 ? bytes[0] | (uint32_t{bytes[1]} << 8) : bytes[0];
}

HWY_INLINE Int abs(Int value) { return hn::Abs(value); }
HWY_INLINE Int select(Mask mask, Int yes, Int no) { return hn::IfThenElse(mask, yes, no); }

#endif

/// Four values in each lane. In memory they are a row of four words.
using Quartet = std::array<Int, 4>;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void store_rows(int32_t* to, const Quartet& row) {
    store(to, row[0]);
    store(to + 1, row[1]);
    store(to + 2, row[2]);
    store(to + 3, row[3]);
}
HWY_INLINE Quartet gather_rows(const int32_t* rows, const int32_t* order, Int index) {
    const int32_t* const row = rows + 4 * order[index.raw];
    return {load(row), load(row + 1), load(row + 2), load(row + 3)};
}

#else

HWY_INLINE void store_rows(int32_t* to, const Quartet& row) {
    hn::StoreInterleaved4(row[0], row[1], row[2], row[3], IntTag(), to);
}

/// The rows that every fourth index names, side by side.
template <class Tag>
HWY_INLINE hn::Vec<Tag> join_rows(Tag tag, const int32_t* rows, const int32_t* order, const int32_t* index) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, rows + 4 * static_cast<size_t>(order[*index]));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, join_rows(half, rows, order, index + hn::MaxLanes(half)),
                           join_rows(half, rows, order, index));
    }
}

/// Row `order[index]` for each lane. It takes about as long as one `gather`.
HWY_INLINE Quartet gather_rows(const int32_t* rows, const int32_t* order, Int index) {
    const IntTag tag;
    std::array<int32_t, lane_count> each;  // NOLINT(*-member-init)
    store(each.data(), index);
    const auto zip = [&](const Quartet& from) HWY_ATTR {
        return Quartet{hn::InterleaveLower(tag, from[0], from[2]), hn::InterleaveUpper(tag, from[0], from[2]),
                       hn::InterleaveLower(tag, from[1], from[3]), hn::InterleaveUpper(tag, from[1], from[3])};
    };
    const auto lanes = [&](size_t first) HWY_ATTR { return join_rows(tag, rows, order, each.data() + first); };
    return zip(zip({lanes(0), lanes(1), lanes(2), lanes(3)}));
}

#endif

HWY_INLINE Int keep(Mask mask, Int yes) { return hn::IfThenElseZero(mask, yes); }
HWY_INLINE Int min(Int a, Int b) { return hn::Min(a, b); }
HWY_INLINE Int max(Int a, Int b) { return hn::Max(a, b); }
HWY_INLINE Int unsigned_min(Int a, Int b) { return hn::BitCast(IntTag(), hn::Min(as_unsigned(a), as_unsigned(b))); }
HWY_INLINE Int unsigned_max(Int a, Int b) { return hn::BitCast(IntTag(), hn::Max(as_unsigned(a), as_unsigned(b))); }
HWY_INLINE Int negate(Int value) { return zeros() - value; }
HWY_INLINE Int clamp(Int value, Int low, Int high) { return min(max(value, low), high); }

HWY_INLINE int32_t least_lane(Int value) { return hn::GetLane(hn::MinOfLanes(IntTag(), value)); }
HWY_INLINE int32_t greatest_lane(Int value) { return hn::GetLane(hn::MaxOfLanes(IntTag(), value)); }

template <class Total, class Combine>
Total fold_lanes(Int value, Total start, const Combine& combine) {
    std::array<int32_t, lane_count> lanes{};
    store(lanes.data(), value);
    return std::accumulate(lanes.begin(), lanes.end(), start, combine);
}

/// Calls `visit(first, bits)` for each vector of a word's 32 slots that has any of its `members`.
template <class Visitor>
HWY_INLINE void for_each_vector_of(int32_t word, uint32_t members, const Visitor& visit) {
    constexpr uint32_t lanes = (uint32_t{1} << lane_count) - 1;
    for (int32_t first = word * 32; members != 0; members >>= lane_count, first += lane_count) {
        if ((members & lanes) != 0) visit(first, members & lanes);
    }
}

/// `size`, negated where `sign` is negative.
HWY_INLINE Int with_sign(Int size, Int sign) {
    const Int all_ones = hn::BroadcastSignBit(sign);
    return (size ^ all_ones) - all_ones;
}

template <int Bits>
HWY_INLINE Int shift_left(Int value) {
    return hn::ShiftLeft<Bits>(value);
}

/// Rounds down.
template <int Bits>
HWY_INLINE Int shift_right(Int value) {
    return hn::ShiftRight<Bits>(value);
}

/// Reads the lanes as unsigned.
template <int Bits>
HWY_INLINE Int shift_right_logical(Int value) {
    return hn::BitCast(IntTag(), hn::ShiftRight<Bits>(as_unsigned(value)));
}

/// The same by a number for each lane. `bits` is 0 to 31.
HWY_INLINE Int shift_right_unsigned(Int value, Int bits) {
    return hn::BitCast(IntTag(), as_unsigned(value) >> as_unsigned(bits));
}

/// `value >> bits` where `bits` is 0 to 16, which is quicker where there is no shift for each lane.
HWY_INLINE Int shift_right_short(Int value, Int bits) {
#if HWY_TARGET == HWY_WASM
    return hn::ShiftRightShort(value, bits);
#else
    return value >> bits;
#endif
}

/// The bits needed to write a value of 0 or more.
HWY_INLINE Int bit_width(Int value) {
#if HWY_TARGET == HWY_SCALAR
    return splat(value.raw == 0 ? 0 : 32 - detail::leading_zeros(static_cast<uint32_t>(value.raw)));
#else
    // With the second-highest bit clear, no rounding mode can carry into the exponent.
    const Int sparse = hn::AndNot(shift_right<1>(value), value);
    const Int exponent = shift_right<23>(hn::BitCast(IntTag(), hn::ConvertTo(hn::RebindToFloat<IntTag>(), sparse)));
    return max(exponent - splat(126), zeros());
#endif
}

/// Of an unsigned value. At most 31.
HWY_INLINE Int leading_zeros(Int value) {
#if HWY_TARGET == HWY_SCALAR
    return splat(detail::leading_zeros(static_cast<uint32_t>(value.raw) | 1));
#else
    return splat(31) - bit_width(shift_right_logical<1>(value));
#endif
}

#if HWY_TARGET != HWY_SCALAR
/// A whole number within one of an estimate from 0 to 2^22.
HWY_INLINE Int guess_from(hn::Vec<hn::RebindToFloat<IntTag>> estimate) {
#if HWY_TARGET == HWY_WASM
    // Its conversion saturates, which takes several instructions. Adding 2^23 leaves the number in the low bits.
    return hn::BitCast(IntTag(), estimate + hn::Set(hn::RebindToFloat<IntTag>(), 8388608.0F)) - splat(0x4B000000);
#else
    return hn::ConvertTo(IntTag(), estimate);
#endif
}
#endif

/// The square root of a value of 0 or more, rounded down.
HWY_INLINE Int root(Int value) {
#if HWY_TARGET == HWY_SCALAR
    return splat(static_cast<int32_t>(floor_root(static_cast<uint32_t>(value.raw))));
#else
    const Int guess = guess_from(hn::Sqrt(hn::ConvertTo(hn::RebindToFloat<IntTag>(), value)));
    const Int rest = value - guess * guess;
    return guess + hn::BroadcastSignBit(rest) - hn::BroadcastSignBit(guess + guess - rest);
#endif
}

/// The quotient, rounded down, of a numerator of 0 or more by a divisor from 1 to 2^30. It must be below 2^20.
HWY_INLINE Int quotient(Int numerator, Int divisor) {
#if HWY_TARGET == HWY_SCALAR
    return splat(
        static_cast<int32_t>(word_quotient(static_cast<uint32_t>(numerator.raw), static_cast<uint32_t>(divisor.raw))));
#else
    const hn::RebindToFloat<IntTag> floats;
    const Int guess = guess_from(hn::ConvertTo(floats, numerator) / hn::ConvertTo(floats, divisor));
    const Int rest = numerator - guess * divisor;
    return guess + hn::BroadcastSignBit(rest) - hn::BroadcastSignBit(divisor - splat(1) - rest);
#endif
}

/// The same for a numerator of either sign, rounded toward zero.
HWY_INLINE Int signed_quotient(Int numerator, Int divisor) {
    return with_sign(quotient(abs(numerator), divisor), numerator);
}

/// Bits `Shift` to `Shift + 31` of the 64-bit product of two unsigned values. `Shift` is 1 to 32.
template <int Shift>
HWY_INLINE Int multiply_shift(Int a, Int b) {
#if HWY_TARGET == HWY_SCALAR
    return splat(
        static_cast<int32_t>((uint64_t{static_cast<uint32_t>(a.raw)} * static_cast<uint32_t>(b.raw)) >> Shift));
#elif HWY_TARGET == HWY_WASM
    return {hn::ProductBits<Shift>(a.raw, b.raw)};
#else
    const UnsignedTag narrow;
    const hn::Repartition<uint64_t, IntTag> wide;
    const auto odd_lanes = [&](Int value)
                               HWY_ATTR { return hn::BitCast(narrow, hn::ShiftRight<32>(hn::BitCast(wide, value))); };
    const auto even = hn::ShiftRight<Shift>(hn::MulEven(hn::BitCast(narrow, a), hn::BitCast(narrow, b)));
    const auto odd = hn::ShiftLeft<32 - Shift>(hn::MulEven(odd_lanes(a), odd_lanes(b)));
    return hn::OddEven(hn::BitCast(IntTag(), odd), hn::BitCast(IntTag(), even));
#endif
}

/// `value / divisor`, rounded to nearest with ties away from zero.
HWY_INLINE Int divide_rounded(Int value, const Divisor& divisor) {
#if HWY_TARGET == HWY_SCALAR
    return splat(divisor.divide_rounded(value.raw));
#else
    const Int size = abs(value);
    const Int whole = splat(divisor.value);
    const Int guess = multiply_shift<32>(size, splat(static_cast<int32_t>(divisor.reciprocal)));
    const Int twice_rest = shift_left<1>(size - guess * whole);
    const Int below = splat(1) - whole;
    return with_sign(guess - hn::BroadcastSignBit(negate(twice_rest + below)) -
                         hn::BroadcastSignBit(whole + whole - twice_rest - below),
                     value);
#endif
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
