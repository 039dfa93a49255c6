#pragma once

#include <cstdint>

#include <fixstep/math.hpp>

namespace fixstep::testing {

/// Seeded values of every size, among them the ends of the range and the neighbours of powers of two.
class Samples {
public:
    constexpr explicit Samples(uint64_t seed) : state_(seed) {}

    /// SplitMix64, which has nothing in common with the generator under test.
    constexpr uint64_t bits() {
        uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    constexpr Fixed fixed() { return Fixed::from_raw(static_cast<int32_t>(raw(32))); }
    constexpr Fixed positive() { return max(abs(fixed()), Fixed::epsilon()); }
    constexpr Wide wide() { return Wide::from_raw(raw(64)); }
    constexpr Vec2 vector() { return {fixed(), fixed()}; }

    /// Often near an eighth of a turn.
    constexpr Angle angle() {
        const auto eighths = static_cast<uint32_t>(bits()) << 29;
        return Angle::from_raw(eighths + static_cast<uint32_t>(raw(32)));
    }

    /// Evenly spread.
    constexpr Fixed between(Fixed low, Fixed high) {
        const auto count = static_cast<uint64_t>(int64_t{high.raw()} - low.raw() + 1);
        return Fixed::from_raw(static_cast<int32_t>(low.raw() + static_cast<int64_t>(bits() % count)));
    }

private:
    constexpr int64_t raw(unsigned width) {
        const uint64_t choice = bits();
        const auto shift = static_cast<unsigned>((choice >> 8) % width);
        if (choice % 4 != 0) return static_cast<int64_t>(bits()) >> (64 - width + (choice % 4 == 1 ? 0 : shift));
        const uint64_t near_power = (uint64_t{1} << (choice % 32 == 0 ? width - 1 : shift)) + (choice >> 32) % 3 - 1;
        return static_cast<int64_t>(choice >> 63 == 0 ? near_power : 0 - near_power);
    }

    uint64_t state_;
};

}  // namespace fixstep::testing
