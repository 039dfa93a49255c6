#pragma once

// A signed 128-bit integer for exact tests on far-apart things. 32-bit machines have none of their own.

#include <bit>
#include <compare>
#include <cstdint>

#include <fixstep/base/unsigned128.hpp>

namespace fixstep {

/// Two's complement, wrapping.
class PortableInt128 {
public:
    constexpr PortableInt128() = default;
    constexpr PortableInt128(int64_t value)  // NOLINT(*-explicit-*): widens as a built-in integer does
        : bits_{static_cast<uint64_t>(value >> 63), static_cast<uint64_t>(value)} {}

    constexpr explicit operator int64_t() const { return static_cast<int64_t>(bits_.low); }
    constexpr explicit operator uint64_t() const { return bits_.low; }

    friend constexpr bool operator==(const PortableInt128&, const PortableInt128&) = default;
    friend constexpr std::strong_ordering operator<=>(In<PortableInt128> a, In<PortableInt128> b) {
        return a.top() != b.top() ? a.top() <=> b.top() : a.bits_.low <=> b.bits_.low;
    }

    friend FIXSTEP_APART constexpr PortableInt128 operator+(In<PortableInt128> a, In<PortableInt128> b) {
        return of(a.bits_ + b.bits_);
    }
    friend FIXSTEP_APART constexpr PortableInt128 operator-(In<PortableInt128> a, In<PortableInt128> b) {
        return of(a.bits_ - b.bits_);
    }
    friend constexpr PortableInt128 operator*(In<PortableInt128> a, In<PortableInt128> b) {
        return of(a.bits_ * b.bits_);
    }
    FIXSTEP_APART constexpr PortableInt128 operator-() const { return PortableInt128() - *this; }

    /// For a numerator of 0 or more, a positive divisor and a quotient that fits 64 bits.
    friend constexpr PortableInt128 operator/(In<PortableInt128> a, In<PortableInt128> b) {
        return of({0, detail::long_quotient(a.bits_, b.bits_)});
    }

    constexpr PortableInt128 operator<<(int bits) const { return of(bits_ << bits); }
    constexpr PortableInt128 operator>>(int bits) const {
        if (bits >= 64) return top() >> (bits - 64);
        return of({static_cast<uint64_t>(top() >> bits), (bits_ >> bits).low});
    }

private:
    static constexpr PortableInt128 of(detail::Unsigned128 bits) {
        PortableInt128 value;
        value.bits_ = bits;
        return value;
    }

    [[nodiscard]] constexpr int64_t top() const { return static_cast<int64_t>(bits_.high); }

    detail::Unsigned128 bits_;
};

#ifdef __SIZEOF_INT128__
__extension__ using Int128 = __int128;
#else
using Int128 = PortableInt128;
#endif

FIXSTEP_FAST constexpr Int128 product(int64_t a, int64_t b) {
#if FIXSTEP_SMALL_MACHINE || defined(__wasm__)
    const auto narrow_a = static_cast<int32_t>(a);
    const auto narrow_b = static_cast<int32_t>(b);
    if (a == narrow_a && b == narrow_b) return int64_t{narrow_a} * narrow_b;
#endif
    return Int128(a) * Int128(b);
}

/// Rounds down. The numerator is 0 or more, the divisor positive, and the quotient below 2^63.
constexpr int64_t floor_quotient(In<Int128> numerator, In<Int128> divisor) {
    if (static_cast<uint64_t>((numerator + divisor) >> 64) == 0) {
        return static_cast<int64_t>(
            detail::wide_quotient(static_cast<uint64_t>(numerator), static_cast<uint64_t>(divisor)));
    }
    return static_cast<int64_t>(numerator / divisor);
}

/// Rounds to nearest, ties away from zero. The divisor is positive.
constexpr int64_t rounded_quotient(In<Int128> numerator, In<Int128> divisor) {
    const bool negative = numerator < 0;
    const int64_t size = floor_quotient((negative ? -numerator : numerator) + (divisor >> 1), divisor);
    return negative ? -size : size;
}

/// The square root, rounded up, of a value from 0 to 2^124.
constexpr int64_t ceiling_root(In<Int128> value) {
    const int shift = (65 - std::countl_zero(static_cast<uint64_t>(value >> 64))) / 2;
    auto root = static_cast<int64_t>(floor_root(static_cast<uint64_t>(value >> (2 * shift)))) << shift;
    // One step of Newton's method doubles the 31 good bits, and never lands below the root rounded down.
    if (shift > 0) root = (root + floor_quotient(value, root)) / 2;
    while (product(root, root) > value) --root;
    return product(root, root) == value ? root : root + 1;
}

}  // namespace fixstep
