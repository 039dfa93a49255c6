#pragma once

// Chooses the instruction sets that kernels are compiled for, and picks among them at run time.
// Include this before any Highway header. A kernel file looks like this:
//
//     #include "base/dispatch.hpp"
//     #undef HWY_TARGET_INCLUDE
//     #define HWY_TARGET_INCLUDE "layer/this_file.cpp"
//     #include <hwy/foreach_target.h>
//     #include "base/lanes.hpp"
//
//     HWY_BEFORE_NAMESPACE();
//     namespace fixstep::HWY_NAMESPACE { void work_kernel(...) {...} }
//     HWY_AFTER_NAMESPACE();
//
//     #if HWY_ONCE
//     void fixstep::work(Simd simd, ...) { FIXSTEP_KERNEL(work_kernel, simd)(...); }
//     #endif

#include <fixstep/base/simd.hpp>

// The one-lane target is always built: it is `Simd::scalar`, the GBA's path, and what single calls run on.
#define HWY_BROKEN_EMU128 1
#ifndef HWY_COMPILE_ONLY_SCALAR
#define HWY_COMPILE_ALL_ATTAINABLE
#endif
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_NEON | HWY_WASM))
// Every 64-bit Arm has NEON. This turns off Highway's dispatch there, whose attributes GCC leaves off implicit
// constructors and then cannot inline into.
#if defined(__aarch64__) && !defined(TOOLCHAIN_MISS_SYS_AUXV_H)
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif

#include <hwy/detect_targets.h>

namespace fixstep {

/// The most lanes of any kernel. Columns are padded to a multiple, so that a kernel needs no tail loop.
#ifdef HWY_COMPILE_ONLY_SCALAR
inline constexpr int widest_lanes = 1;
#else
inline constexpr int widest_lanes = 16;
#endif

template <class Function>
struct KernelTable {
    Function scalar, sse4, avx2, avx512, neon, wasm;

    /// `simd` comes from `resolve`.
    constexpr Function operator[](Simd simd) const {
        const Function by_set[] = {scalar, scalar, sse4, avx2, avx512, neon, wasm};
        return by_set[static_cast<int>(simd)];
    }
};

}  // namespace fixstep

#ifdef HWY_COMPILE_ONLY_SCALAR
#define FIXSTEP_KERNEL(name, simd) (static_cast<void>(simd), N_SCALAR::name)
#elif HWY_ARCH_WASM
// A module has its vectors or does not load, so its one-lane kernels would be dead weight.
#define FIXSTEP_KERNEL(name, simd) (static_cast<void>(simd), N_WASM::name)
#else
#define FIXSTEP_KERNEL(name, simd)                                                                                    \
    (::fixstep::KernelTable<decltype(&N_SCALAR::name)>{&N_SCALAR::name, HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), \
                                                       HWY_CHOOSE_AVX3(name), HWY_CHOOSE_NEON(name),                  \
                                                       HWY_CHOOSE_WASM(name)}[simd])
#endif
