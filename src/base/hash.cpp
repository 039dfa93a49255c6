#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>

namespace fixstep {

void Hasher::add(const void* data, size_t size, size_t word_size) {
    // Chunks let a big-endian machine swap bytes on its stack.
    constexpr size_t chunk_size = 16384;
    for (size_t done = 0; done < size; done += chunk_size) {
        const auto* const chunk = static_cast<const uint8_t*>(data) + done;
        const size_t count = std::min(chunk_size, size - done);
        if constexpr (std::endian::native == std::endian::little) {
            hash_ = XXH3_64bits_withSeed(chunk, count, hash_);
        } else {
            std::array<uint8_t, chunk_size> swapped{};
            for (size_t index = 0; index < count; ++index) swapped[index] = chunk[index ^ (word_size - 1)];
            hash_ = XXH3_64bits_withSeed(swapped.data(), count, hash_);
        }
    }
}

}  // namespace fixstep
