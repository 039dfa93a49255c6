#include "base/dispatch.hpp"

#include <array>
#include <cstddef>
#include <initializer_list>

#if HWY_ARCH_X86 && !defined(HWY_COMPILE_ONLY_SCALAR)
#include <hwy/targets.h>
#endif

namespace fixstep {
namespace {

int64_t usable_targets() {
#if HWY_ARCH_X86 && !defined(HWY_COMPILE_ONLY_SCALAR)
    // Asking the processor takes microseconds, and its answer never changes.
    static const int64_t targets = (hwy::SupportedTargets() & HWY_TARGETS) | HWY_SCALAR;
    return targets;
#elif HWY_ARCH_WASM
    return HWY_STATIC_TARGET;
#else
    return HWY_STATIC_TARGET | HWY_SCALAR;
#endif
}

}  // namespace

bool is_supported(Simd simd) {
    constexpr std::array<int64_t, 7> targets{HWY_SCALAR, HWY_SCALAR, HWY_SSE4, HWY_AVX2, HWY_AVX3, HWY_NEON, HWY_WASM};
    const auto index = static_cast<size_t>(simd);
    if (simd == Simd::best) return true;
    return index < targets.size() && (usable_targets() & targets[index]) != 0;
}

Simd resolve(Simd simd) {
    if (simd != Simd::best && is_supported(simd)) return simd;
    for (const Simd wide : {Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::wasm}) {
        if (is_supported(wide)) return wide;
    }
    return Simd::scalar;
}

const char* to_string(Simd simd) {
    constexpr std::array names{"best", "scalar", "SSE4", "AVX2", "AVX-512", "NEON", "WASM"};
    const auto index = static_cast<size_t>(simd);
    return index < names.size() ? names[index] : "unknown";
}

}  // namespace fixstep
