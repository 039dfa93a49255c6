#include "base/hash.hpp"

// XXH64 rather than XXH3, which is large and slow on 32-bit Arm.
#define XXH_INLINE_ALL
#define XXH_NO_XXH3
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
            hash_ = XXH64(chunk, count, hash_);
        } else {
            std::array<uint8_t, chunk_size> swapped{};
            for (size_t index = 0; index < count; ++index) swapped[index] = chunk[index ^ (word_size - 1)];
            hash_ = XXH64(swapped.data(), count, hash_);
        }
    }
}

}  // namespace fixstep
