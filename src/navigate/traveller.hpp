#pragma once

#include <array>
#include <cstdint>

#include <fixstep/collide/hit.hpp>

#include "collide/offset.hpp"
#include "navigate/steps.hpp"

namespace fixstep {

/// The weight of each terrain for one class of movement. All zero is plain ground throughout.
struct TerrainWeights {
    std::array<uint32_t, 64> words{};  ///< A byte for each terrain, as its difference from plain.
    uint32_t special_count = 0;        ///< Terrains that are not plain.
    uint32_t impassable_count = 0;

    [[nodiscard]] constexpr Weight operator[](uint8_t terrain) const {
        return static_cast<Weight>(words[terrain >> 2] >> (terrain % 4 * 8)) ^ plain_weight;
    }

    constexpr void set(uint8_t terrain, Weight weight) {
        const Weight old = (*this)[terrain];
        special_count += (old == plain_weight ? 1U : 0U) - (weight == plain_weight ? 1U : 0U);
        impassable_count += (weight == 0 ? 1U : 0U) - (old == 0 ? 1U : 0U);
        words[terrain >> 2] ^= static_cast<uint32_t>(old ^ weight) << (terrain % 4 * 8);
    }

    friend constexpr bool operator==(const TerrainWeights& a, const TerrainWeights& b) {
        return a.special_count == b.special_count && (a.special_count == 0 || a.words == b.words);
    }
};

/// All that a route depends on, of the body that takes it.
struct Traveller {
    Hull hull;
    Layers layers = all_layers;
    const TerrainWeights& terrain;

    /// The lesser of its two extents.
    [[nodiscard]] constexpr int64_t size() const { return std::min(hull.half.x, hull.half.y) + hull.radius; }
};

}  // namespace fixstep
