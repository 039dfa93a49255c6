#pragma once

// A signed 128-bit integer for exact tests on far-apart things. 32-bit machines have none of their own.

#include <bit>
#include <compare>
#include <cstdint>

#include <fixstep/base/integer.hpp>

namespace fixstep {

/// Two's complement, wrapping.
class PortableInt128 {
public:
    constexpr PortableInt128() = default;
    constexpr PortableInt128(int64_t value)  // NOLINT(*-explicit-*): widens as a built-in integer does
        : high_(value < 0 ? UINT64_MAX : 0), low_(static_cast<uint64_t>(value)) {}

    constexpr explicit operator int64_t() const { return static_cast<int64_t>(low_); }
    constexpr explicit operator uint64_t() const { return low_; }

    friend constexpr bool operator==(PortableInt128, PortableInt128) = default;
    friend constexpr std::strong_ordering operator<=>(PortableInt128 a, PortableInt128 b) {
        return a.high_ != b.high_ ? static_cast<int64_t>(a.high_) <=> static_cast<int64_t>(b.high_) : a.low_ <=> b.low_;
    }

    friend constexpr PortableInt128 operator+(PortableInt128 a, PortableInt128 b) {
        return {a.high_ + b.high_ + (a.low_ + b.low_ < a.low_ ? 1 : 0), a.low_ + b.low_};
    }
    friend constexpr PortableInt128 operator-(PortableInt128 a, PortableInt128 b) {
        return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
    }
    constexpr PortableInt128 operator-() const { return PortableInt128() - *this; }

    friend constexpr PortableInt128 operator*(PortableInt128 a, PortableInt128 b) {
        constexpr uint64_t half = UINT32_MAX;
        const uint64_t lowest = (a.low_ & half) * (b.low_ & half);
        const uint64_t middle = (a.low_ >> 32) * (b.low_ & half) + (lowest >> 32);
        const uint64_t other_middle = (a.low_ & half) * (b.low_ >> 32) + (middle & half);
        const uint64_t carried = (a.low_ >> 32) * (b.low_ >> 32) + (middle >> 32) + (other_middle >> 32);
        return {carried + a.high_ * b.low_ + a.low_ * b.high_, (other_middle << 32) | (lowest & half)};
    }

    /// For a numerator of 0 or more and a positive divisor.
    friend constexpr PortableInt128 operator/(PortableInt128 rest, PortableInt128 divisor) {
        PortableInt128 result;
        for (int bit = rest.width() - divisor.width(); bit >= 0; --bit) {
            const bool fits = (divisor << bit) <= rest;
            if (fits) rest = rest - (divisor << bit);
            result = (result << 1) + (fits ? 1 : 0);
        }
        return result;
    }

    constexpr PortableInt128 operator<<(int bits) const {
        if (bits >= 64) return {low_ << (bits - 64), 0};
        return {(high_ << bits) | (low_ >> 1 >> (63 - bits)), low_ << bits};
    }
    constexpr PortableInt128 operator>>(int bits) const {
        const auto top = static_cast<int64_t>(high_);
        if (bits >= 64) return top >> (bits - 64);
        return {static_cast<uint64_t>(top >> bits), (low_ >> bits) | (high_ << 1 << (63 - bits))};
    }

private:
    constexpr PortableInt128(uint64_t high, uint64_t low) : high_(high), low_(low) {}

    [[nodiscard]] constexpr int width() const {
        return high_ != 0 ? 128 - std::countl_zero(high_) : 64 - std::countl_zero(low_);
    }

    uint64_t high_ = 0;
    uint64_t low_ = 0;
};

#ifdef __SIZEOF_INT128__
__extension__ using Int128 = __int128;
#else
using Int128 = PortableInt128;
#endif

constexpr Int128 product(int64_t a, int64_t b) { return Int128(a) * Int128(b); }

/// Rounds down. The numerator is 0 or more, the divisor positive, and the quotient below 2^63.
constexpr int64_t floor_quotient(Int128 numerator, Int128 divisor) {
    if (static_cast<uint64_t>((numerator + divisor) >> 64) == 0) {
        return static_cast<int64_t>(static_cast<uint64_t>(numerator) / static_cast<uint64_t>(divisor));
    }
    return static_cast<int64_t>(numerator / divisor);
}

/// Rounds to nearest, ties away from zero. The divisor is positive.
constexpr int64_t rounded_quotient(Int128 numerator, Int128 divisor) {
    const bool negative = numerator < 0;
    const int64_t size = floor_quotient((negative ? -numerator : numerator) + (divisor >> 1), divisor);
    return negative ? -size : size;
}

/// The square root, rounded up, of a value from 0 to 2^124.
constexpr int64_t ceiling_root(Int128 value) {
    const int shift = (65 - std::countl_zero(static_cast<uint64_t>(value >> 64))) / 2;
    auto root = static_cast<int64_t>(floor_root(static_cast<uint64_t>(value >> (2 * shift)))) << shift;
    // One step of Newton's method doubles the 31 good bits, and never lands below the root rounded down.
    if (shift > 0) root = (root + floor_quotient(value, root)) / 2;
    while (product(root, root) > value) --root;
    return product(root, root) == value ? root : root + 1;
}

}  // namespace fixstep
