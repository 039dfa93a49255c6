#pragma once

// Random numbers that are the same on every standard library, which those of <random>'s distributions are not.

#include <concepts>
#include <cstdint>
#include <utility>

#include <fixstep/math/vec2.hpp>

namespace fixstep {

/// The random numbers of one slot in one tick. They depend on nothing else, so there is no state to save or to roll
/// back, and the order in which slots are visited does not matter.
class CounterRandom {
public:
    using result_type = uint32_t;  // NOLINT(*-identifier-naming): the standard's name

    constexpr CounterRandom(uint64_t seed, uint32_t tick, uint32_t slot) : key_(seed), tick_(tick), slot_(slot) {}

    static constexpr uint32_t min() { return 0; }
    static constexpr uint32_t max() { return UINT32_MAX; }

    /// The next 32 bits.
    constexpr uint32_t operator()() {
        has_spare_ = !has_spare_;
        if (!has_spare_) return spare_;
        uint32_t first = tick_;
        spare_ = slot_;
        detail::single::scramble(key_, first, spare_);
        key_ += key_step;
        return first;
    }

    /// Skips so many numbers at once.
    constexpr void discard(uint64_t count) {
        if (count == 0) return;
        count -= std::exchange(has_spare_, false) ? 1 : 0;
        key_ += count / 2 * key_step;
        if (count % 2 != 0) (*this)();
    }

private:
    // Odd, and far from the difference of any two seeds that people choose.
    static constexpr uint64_t key_step = 0x9e3779b97f4a7c15;

    uint64_t key_;
    uint32_t tick_;
    uint32_t slot_;
    uint32_t spare_ = 0;
    bool has_spare_ = false;
};

/// A source of 32 random bits a call, such as `CounterRandom` or `std::mt19937`.
template <class Generator>
concept RandomBits = requires(Generator generator) {
    { generator() } -> std::unsigned_integral;
} && Generator::min() == 0 && Generator::max() == UINT32_MAX;

/// 0 to `count - 1`, each equally likely. A count of 0 gives 0.
[[nodiscard]] constexpr uint32_t random_below(RandomBits auto& generator, uint32_t count) {
    // Lemire's method: scale, and draw again in the few cases that would favour some results.
    while (true) {
        const uint64_t scaled = uint64_t{count} * static_cast<uint32_t>(generator());
        const auto rest = static_cast<uint32_t>(scaled);
        if (rest >= count || rest >= (0 - count) % count) return static_cast<uint32_t>(scaled >> 32);
    }
}

/// Between two bounds in either order, both included.
[[nodiscard]] constexpr int32_t random_int(RandomBits auto& generator, int32_t low, int32_t high) {
    if (high < low) std::swap(low, high);
    const uint32_t count = static_cast<uint32_t>(high) - static_cast<uint32_t>(low) + 1;
    const uint32_t offset = count == 0 ? static_cast<uint32_t>(generator()) : random_below(generator, count);
    return static_cast<int32_t>(static_cast<uint32_t>(low) + offset);
}

/// Between two bounds in either order, both included.
[[nodiscard]] constexpr Fixed random_fixed(RandomBits auto& generator, Fixed low, Fixed high) {
    return Fixed::from_raw(random_int(generator, low.raw(), high.raw()));
}

/// From 0 to just under 1.
[[nodiscard]] constexpr Fixed random_fraction(RandomBits auto& generator) {
    return Fixed::from_raw(static_cast<int32_t>(generator() >> 16));
}

/// True with this probability: never at 0 and always at 1.
[[nodiscard]] constexpr bool random_chance(RandomBits auto& generator, Fixed probability) {
    return random_fraction(generator) < probability;
}

[[nodiscard]] constexpr Angle random_angle(RandomBits auto& generator) {
    return Angle::from_raw(static_cast<uint32_t>(generator()));
}

/// Each point within `radius` of the origin is equally likely.
[[nodiscard]] constexpr Vec2 random_in_disc(RandomBits auto& generator, Fixed radius) {
    const Fixed reach = abs(radius);
    while (true) {
        const Vec2 point{random_fixed(generator, -reach, reach), random_fixed(generator, -reach, reach)};
        if (length_squared(point) <= square(reach)) return point;
    }
}

/// Puts an array, vector or span of fewer than 2^32 items in an order of which each is equally likely.
template <class Items>
constexpr void shuffle(RandomBits auto& generator, Items&& items) {  // NOLINT(*-missing-std-forward)
    uint32_t count = 0;
    for (auto&& item : items) {
        using std::swap;
        const uint32_t other = random_below(generator, ++count);
        if (other + 1 != count) swap(item, items[other]);
    }
}

}  // namespace fixstep
