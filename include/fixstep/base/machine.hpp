#pragma once

// What the processor can do, and where code is placed. Neither changes a result.

#include <cstdint>

// A processor like the GBA's, with no instruction that divides and little room for tables. It gets the same bits by
// other means.
#ifndef FIXSTEP_SMALL_MACHINE
#if defined(__arm__) && !defined(__ARM_FEATURE_IDIV) && !defined(__ARM_FP)
#define FIXSTEP_SMALL_MACHINE 1
#else
#define FIXSTEP_SMALL_MACHINE 0
#endif
#endif

// A square-root instruction gives an estimate. Where there is none, no float code may be linked.
#if FIXSTEP_SMALL_MACHINE || (defined(__arm__) && !defined(__ARM_FP))
#define FIXSTEP_HARDWARE_FLOAT 0
#else
#define FIXSTEP_HARDWARE_FLOAT 1
#endif

// Placement on the GBA, where all else is Thumb code in ROM. Without FIXSTEP_IWRAM, the marks stand for nothing.
#ifndef FIXSTEP_IWRAM
#ifdef __GBA__
#define FIXSTEP_IWRAM 1
#else
#define FIXSTEP_IWRAM 0
#endif
#endif

// FIXSTEP_FAST marks a function to run from IWRAM as ARM code, with all that it calls inlined unless that has a mark.
// FIXSTEP_WIDE does the same in ROM, for a function full of the long multiplies that Thumb code lacks.
// GCC cannot place a template. FIXSTEP_APART marks a function that is never inlined, so that it stays in ROM, once.
#if FIXSTEP_IWRAM
#define FIXSTEP_TEXT_OF(number) #number
// A section for each function lets the linker drop those that a program never calls.
#define FIXSTEP_IWRAM_SECTION(number) section(".iwram.fixstep." FIXSTEP_TEXT_OF(number))
#define FIXSTEP_FAST __attribute__((FIXSTEP_IWRAM_SECTION(__COUNTER__), target("arm"), noinline, noclone, flatten))
#define FIXSTEP_WIDE __attribute__((target("arm"), noinline, flatten))
#define FIXSTEP_APART __attribute__((noinline))
#else
#define FIXSTEP_WIDE
#define FIXSTEP_FAST
#define FIXSTEP_APART
#endif

// Marks a small function that must be inlined for its constant arguments to decide what is linked.
#ifdef __GNUC__
#define FIXSTEP_FOLDED __attribute__((always_inline))
#else
#define FIXSTEP_FOLDED
#endif

namespace fixstep {

/// A parameter of a few words. A processor with wide registers takes it in those, and a small one by its address.
#if FIXSTEP_SMALL_MACHINE
template <class Value>
using In = const Value&;
#else
template <class Value>
using In = const Value;
#endif

}  // namespace fixstep

namespace fixstep::detail {

// For members of structures that are often copied. In Thumb code, GCC calls `memcpy` for any that is aligned to 8.
#ifdef __ARM_ARCH_4T__
using Member64 [[gnu::aligned(4)]] = int64_t;
using UnsignedMember64 [[gnu::aligned(4)]] = uint64_t;
#else
using Member64 = int64_t;
using UnsignedMember64 = uint64_t;
#endif

}  // namespace fixstep::detail
