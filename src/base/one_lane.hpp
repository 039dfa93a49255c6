#pragma once

// What `lanes.hpp` is made of where a vector has one lane. Highway's own copies memory as bytes and keeps masks as
// words, but a small processor needs words and conditions.

#include <hwy/highway.h>

#include <cstdint>

#include <fixstep/base/integer.hpp>

namespace fixstep::N_SCALAR {

using Int = hwy::N_SCALAR::Vec1<int32_t>;
using Mask = bool;

namespace hn {

using namespace hwy::N_SCALAR;

// NOLINTBEGIN(*-identifier-naming): these stand in for Highway's
HWY_INLINE Mask Not(Mask mask) { return !mask; }
HWY_INLINE Mask Xor(Mask a, Mask b) { return a != b; }
HWY_INLINE Mask TestBit(Int word, Int bit) { return (word.raw & bit.raw) != 0; }
HWY_INLINE Int IfThenElseZero(Mask mask, Int yes) { return Int(mask ? +yes.raw : 0); }
HWY_INLINE Int IfThenZeroElse(Mask mask, Int no) { return Int(mask ? 0 : +no.raw); }
// NOLINTEND(*-identifier-naming)

}  // namespace hn

HWY_INLINE Mask operator==(Int a, Int b) { return a.raw == b.raw; }
HWY_INLINE Mask operator<(Int a, Int b) { return a.raw < b.raw; }
HWY_INLINE Mask operator>(Int a, Int b) { return a.raw > b.raw; }

HWY_INLINE Int load(const int32_t* from) { return Int(*from); }
HWY_INLINE void store(int32_t* to, Int value) { *to = value.raw; }
HWY_INLINE Int gather(const int32_t* from, Int index) { return Int(from[index.raw]); }

HWY_INLINE bool any(Mask mask) { return mask; }
HWY_INLINE bool all(Mask mask) { return mask; }
HWY_INLINE Mask both(Mask a, Mask b) { return a && b; }
HWY_INLINE Mask either(Mask a, Mask b) { return a || b; }
HWY_INLINE Mask but_not(Mask a, Mask b) { return a && !b; }
HWY_INLINE Mask mask_from_bits(uint32_t bits) { return (bits & 1) != 0; }
HWY_INLINE uint32_t bits_of(Mask mask) { return mask ? 1 : 0; }
HWY_INLINE Int select(Mask mask, Int yes, Int no) { return Int(mask ? +yes.raw : +no.raw); }
HWY_INLINE Int abs(Int value) { return Int(static_cast<int32_t>(magnitude(value.raw))); }

}  // namespace fixstep::N_SCALAR
