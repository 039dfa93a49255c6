#include "base/hash.hpp"

// XXH64 rather than XXH3, which is large and slow on 32-bit Arm.
#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "base/byte_order.hpp"

namespace fixstep {

Hasher::Hasher(uint64_t seed) {  // NOLINT(*-member-init): the state is made in place
    static_assert(sizeof(XXH64_state_t) <= sizeof(state_));
    XXH64_reset(new (state_.data()) XXH64_state_t, seed);
}

[[gnu::noinline]] void Hasher::add(const void* data, size_t size, size_t word_size) {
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
    if (array.members == nullptr) return array.end > 0 ? add(array.data, array.size(), sizeof(uint32_t)) : void();
    // A call costs as much as hashing 50 bytes, so short runs are gathered first.
    std::array<std::byte, 256> gathered{};
    size_t count = 0;
    array.for_each_run([&](const std::byte* bytes, size_t size) {
        if (size > gathered.size() - count) add(gathered.data(), std::exchange(count, 0), sizeof(uint32_t));
        if (size > gathered.size()) return add(bytes, size, sizeof(uint32_t));
        size == 4 ? std::memcpy(&gathered[count], bytes, 4) : std::memcpy(&gathered[count], bytes, size);
        count += size;
    });
    add(gathered.data(), count, sizeof(uint32_t));
}

}  // namespace fixstep
