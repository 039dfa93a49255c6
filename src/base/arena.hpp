#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "base/dispatch.hpp"

namespace fixstep {

/// Hands out arrays from one zeroed block. Without a block it only measures, and every array is null, so the code
/// that lays memory out runs twice and must not touch what it takes.
class Arena {
public:
    Arena() = default;
    explicit Arena(std::byte* block) : start_(block + (0 - reinterpret_cast<uintptr_t>(block)) % alignment) {}

    template <class Item>
    Item* take(uint64_t count) {
        static_assert(std::is_trivially_destructible_v<Item> && alignof(Item) <= alignment);
        return static_cast<Item*>(take_bytes(sizeof(Item), count));
    }

    /// One value for each of `count` rows, padded so that whole vectors can be loaded and stored from any row.
    int32_t* column(int32_t count);

    /// The size of block needed so far, at any address. One too large for this machine reads as the largest size.
    [[nodiscard]] size_t size() const {
        return static_cast<size_t>(std::min<uint64_t>(used_ + alignment, PTRDIFF_MAX));
    }

    /// Mixes in a setting that two worlds must share for one's snapshots to fit the other.
    void note(int64_t setting);

    /// A digest of the counts taken and the settings noted so far.
    [[nodiscard]] uint64_t shape() const { return shape_; }

private:
    static constexpr size_t alignment = std::max<size_t>(widest_lanes * sizeof(int32_t), 8);

    void* take_bytes(size_t item_size, uint64_t count);

    std::byte* start_ = nullptr;
    uint64_t used_ = 0;
    uint64_t shape_ = 0;
};

}  // namespace fixstep
