#pragma once

#include <hwy/cache_control.h>

#include <atomic>

#include <fixstep/base/machine.hpp>

namespace fixstep {

#if defined(__wasm__) || FIXSTEP_SMALL_MACHINE
inline constexpr bool can_prefetch = false;
#else
inline constexpr bool can_prefetch = true;
#endif

/// Starts to bring an address into the cache.
inline void prefetch(const void* address) {
    if (!can_prefetch) return;
    hwy::Prefetch(static_cast<const char*>(address));
    // Or GCC takes a function that only prefetches to do nothing, and drops the calls to it.
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace fixstep
