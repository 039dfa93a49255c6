#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace fixstep {

/// The two steps that tasks running side by side take on shared words. `is_shared` is false with no executor, and a
/// machine without atomic instructions has no threads either.
inline constexpr bool has_atomics = std::atomic_ref<int32_t>::is_always_lock_free;

template <class Word>
Word exchange_shared(bool is_shared, Word& word, Word value) {
    if constexpr (has_atomics) {
        if (is_shared) return std::atomic_ref(word).exchange(value, std::memory_order_relaxed);
    }
    return std::exchange(word, value);
}

/// Returns the old value.
template <class Word>
Word increment_shared(bool is_shared, Word& word) {
    if constexpr (has_atomics) {
        if (is_shared) return std::atomic_ref(word).fetch_add(1, std::memory_order_relaxed);
    }
    return word++;
}

}  // namespace fixstep
