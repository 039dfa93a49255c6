#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <fixstep/world.hpp>

#include "base/arena.hpp"

namespace fixstep {

/// A block of the game's own state.
struct GameRegion {
    std::array<char, longest_region_name + 1> letters;  ///< They end in a zero.
    std::byte* data;
    uint32_t size;
    uint32_t word_size;

    [[nodiscard]] std::string_view name() const { return letters.data(); }
};

class GameRegions {
public:
    void allocate(Arena& arena, int32_t capacity) { regions_ = arena.take<GameRegion>(capacity_ = capacity); }

    Status add(std::string_view name, void* data, size_t size, size_t word_size);

    [[nodiscard]] std::span<const GameRegion> all() const { return {regions_, static_cast<size_t>(count_)}; }
    [[nodiscard]] size_t total_size() const { return total_size_; }
    /// A digest of the names and sizes.
    [[nodiscard]] uint64_t shape() const { return shape_; }

private:
    GameRegion* regions_ = nullptr;
    int32_t count_ = 0;
    int32_t capacity_ = 0;
    size_t total_size_ = 0;
    uint64_t shape_ = 0;
};

}  // namespace fixstep
