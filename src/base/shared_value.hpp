#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace fixstep {

/// The steps that tasks running side by side take on shared words. `is_shared` is false with no executor, and a
/// machine without atomic instructions has no threads either.
inline constexpr bool has_atomics = std::atomic_ref<int32_t>::is_always_lock_free;

inline void set_bits_shared(uint32_t& word, uint32_t bits) {
    if constexpr (has_atomics) {
        std::atomic_ref(word).fetch_or(bits, std::memory_order_relaxed);
    } else {
        word |= bits;
    }
}

/// Returns the old value.
inline int32_t add_shared(bool is_shared, int32_t& word, int32_t amount) {
    if constexpr (has_atomics) {
        if (is_shared) return std::atomic_ref(word).fetch_add(amount, std::memory_order_relaxed);
    }
    return std::exchange(word, word + amount);
}

}  // namespace fixstep
