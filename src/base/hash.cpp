#include "base/hash.hpp"

// XXH64 rather than XXH3, which is large and slow on 32-bit Arm.
#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <new>

#include "base/byte_order.hpp"

namespace fixstep {

Hasher::Hasher(uint64_t seed) {  // NOLINT(*-member-init): the state is made in place
    static_assert(sizeof(XXH64_state_t) <= sizeof(state_));
    XXH64_reset(new (state_.data()) XXH64_state_t, seed);
}

void Hasher::add(const void* data, size_t size, size_t word_size) {
    auto* const state = std::launder(reinterpret_cast<XXH64_state_t*>(state_.data()));
    if constexpr (std::endian::native == std::endian::little) {
        XXH64_update(state, data, size);
    } else {
        std::array<std::byte, 256> swapped{};
        for (size_t done = 0; done < size; done += swapped.size()) {
            const size_t count = std::min(swapped.size(), size - done);
            copy_little_endian(swapped.data(), static_cast<const std::byte*>(data) + done, count, word_size);
            XXH64_update(state, swapped.data(), count);
        }
    }
}

uint64_t Hasher::result() const {
    return XXH64_digest(std::launder(reinterpret_cast<const XXH64_state_t*>(state_.data())));
}

void Hasher::visit(const Array& array) {
    array.for_each_run([&](const std::byte* bytes, size_t size) { add(bytes, size, sizeof(uint32_t)); });
}

}  // namespace fixstep
