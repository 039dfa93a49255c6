#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstring>

namespace fixstep {

/// Copies integers of 1, 2, 4 or 8 bytes each from this machine's byte order to little-endian, or back.
inline void copy_little_endian(void* to, const void* from, size_t size, [[maybe_unused]] size_t word_size) {
    if constexpr (std::endian::native == std::endian::little) {
        if (size > 0) std::memcpy(to, from, size);
    } else {
        for (size_t index = 0; index < size; ++index)
            static_cast<std::byte*>(to)[index] = static_cast<const std::byte*>(from)[index ^ (word_size - 1)];
    }
}

template <std::integral Word>
Word read_little_endian(const void* from) {
    Word word = 0;
    copy_little_endian(&word, from, sizeof(word), sizeof(word));
    return word;
}

void write_little_endian(void* to, std::integral auto word) {
    copy_little_endian(to, &word, sizeof(word), sizeof(word));
}

}  // namespace fixstep
