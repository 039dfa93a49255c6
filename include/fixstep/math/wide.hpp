#pragma once

#include <fixstep/base/unsigned128.hpp>
#include <fixstep/math/fixed.hpp>

namespace fixstep {

namespace detail {

/// `a * b / divisor`, rounded to nearest with ties up.
constexpr uint64_t scaled_size(uint64_t a, uint64_t b, uint64_t divisor) {
    return narrowed(full_product(a, b) + Unsigned128{0, divisor / 2}, divisor);
}

constexpr int64_t saturate_wide(uint64_t size, bool negative) {
    if (size > INT64_MAX) return negative ? INT64_MIN : INT64_MAX;
    return negate_if(negative, size);
}

/// `a * b / divisor` by the rules of `/`.
constexpr int64_t scaled(int64_t a, int64_t b, int64_t divisor) {
    return saturate_wide(scaled_size(magnitude(a), magnitude(b), magnitude(divisor)), (a ^ b ^ divisor) < 0);
}

}  // namespace detail

/// A Q32.32 number, which holds any product of two `Fixed` exactly: squared lengths, dot products, large totals.
/// It rounds and saturates as `Fixed` does.
class Wide {
public:
    static constexpr int fraction_bits = 32;
    static constexpr int64_t raw_one = int64_t{1} << fraction_bits;

    constexpr Wide() = default;
    // NOLINTNEXTLINE(*-explicit-*): widening loses nothing
    constexpr Wide(Fixed value) : raw_(int64_t{value.raw()} * Fixed::raw_one) {}

    [[nodiscard]] static constexpr Wide from_raw(int64_t raw) {
        Wide value;
        value.raw_ = raw;
        return value;
    }

    template <std::integral Integer>
    [[nodiscard]] static constexpr Wide from_int(Integer whole) {
        const int64_t limited = detail::limited_whole(whole);
        return limited > INT32_MAX ? max() : from_raw(saturate(limited) * raw_one);
    }

    /// NaN gives 0.
    [[nodiscard]] static constexpr Wide from_double(double value) {
        return from_raw(detail::scale_double(value, fraction_bits));
    }

    [[nodiscard]] static constexpr Wide max() { return from_raw(INT64_MAX); }
    [[nodiscard]] static constexpr Wide lowest() { return from_raw(INT64_MIN); }
    [[nodiscard]] static constexpr Wide epsilon() { return from_raw(1); }

    [[nodiscard]] constexpr int64_t raw() const { return raw_; }

    friend constexpr bool operator==(Wide, Wide) = default;
    friend constexpr auto operator<=>(Wide, Wide) = default;

    friend constexpr Wide operator+(Wide value) { return value; }
    friend constexpr Wide operator-(Wide value) { return value == lowest() ? max() : from_raw(-value.raw_); }
    friend constexpr Wide operator+(Wide a, Wide b) {
        const auto sum = static_cast<int64_t>(static_cast<uint64_t>(a.raw_) + static_cast<uint64_t>(b.raw_));
        return ((a.raw_ ^ sum) & (b.raw_ ^ sum)) < 0 ? a.end_of_range() : from_raw(sum);
    }
    friend constexpr Wide operator-(Wide a, Wide b) {
        const auto rest = static_cast<int64_t>(static_cast<uint64_t>(a.raw_) - static_cast<uint64_t>(b.raw_));
        return ((a.raw_ ^ b.raw_) & (a.raw_ ^ rest)) < 0 ? a.end_of_range() : from_raw(rest);
    }
    friend constexpr Wide operator*(Wide a, Wide b) {
        const auto [high, low] =
            detail::full_product(magnitude(a.raw_), magnitude(b.raw_)) + detail::Unsigned128{0, raw_one / 2};
        const uint64_t size = high >> 32 != 0 ? UINT64_MAX : high << 32 | low >> 32;
        return from_raw(detail::saturate_wide(size, (a.raw_ ^ b.raw_) < 0));
    }
    friend constexpr Wide operator/(Wide a, Wide b) { return from_raw(detail::scaled(a.raw_, raw_one, b.raw_)); }
    /// With the sign of `a`. `a % 0` is `a`.
    friend constexpr Wide operator%(Wide a, Wide b) {
        return b.raw_ == 0 ? a : from_raw(b.raw_ == -1 ? 0 : a.raw_ % b.raw_);
    }

    template <std::integral Integer>
    friend constexpr Wide operator*(Wide a, Integer b) {
        return from_raw(detail::saturate_wide(detail::scaled_size(magnitude(a.raw_), size_of(b), 1),
                                              (a.raw_ ^ detail::limited_whole(b)) < 0));
    }
    template <std::integral Integer>
    friend constexpr Wide operator*(Integer a, Wide b) {
        return b * a;
    }
    template <std::integral Integer>
    friend constexpr Wide operator/(Wide a, Integer b) {
        return from_raw(detail::saturate_wide(detail::scaled_size(magnitude(a.raw_), 1, size_of(b)),
                                              (a.raw_ ^ detail::limited_whole(b)) < 0));
    }

    constexpr Wide& operator+=(Wide other) { return *this = *this + other; }
    constexpr Wide& operator-=(Wide other) { return *this = *this - other; }
    constexpr Wide& operator*=(Wide other) { return *this = *this * other; }
    constexpr Wide& operator/=(Wide other) { return *this = *this / other; }
    constexpr Wide& operator%=(Wide other) { return *this = *this % other; }
    constexpr Wide& operator*=(std::integral auto other) { return *this = *this * other; }
    constexpr Wide& operator/=(std::integral auto other) { return *this = *this / other; }

private:
    [[nodiscard]] constexpr Wide end_of_range() const { return raw_ < 0 ? lowest() : max(); }

    static constexpr uint64_t size_of(std::integral auto whole) {
        return detail::limited_whole(whole) < 0 ? magnitude(static_cast<int64_t>(whole)) : static_cast<uint64_t>(whole);
    }

    int64_t raw_ = 0;
};

inline namespace literals {

/// `250000_wide`: the nearest value to the digits as written. One out of range does not compile.
template <char... Letters>
consteval Wide operator""_wide() {
    constexpr int bits = Wide::fraction_bits;
    return Wide::from_raw(static_cast<int64_t>(detail::read_literal<Letters...>(bits, INT64_MAX).scaled(bits)));
}

}  // namespace literals

/// Exact.
[[nodiscard]] constexpr Wide wide_product(Fixed a, Fixed b) { return Wide::from_raw(int64_t{a.raw()} * b.raw()); }
/// Exact.
[[nodiscard]] constexpr Wide square(Fixed value) { return wide_product(value, value); }

/// The nearest `Fixed`.
[[nodiscard]] constexpr Fixed to_fixed(Wide value) {
    const uint64_t size = (magnitude(value.raw()) + Fixed::raw_one / 2) >> Fixed::fraction_bits;
    return Fixed::from_raw(saturate(size, value.raw() < 0));
}

/// The nearest double, with ties away from zero.
[[nodiscard]] constexpr double to_double(Wide value) {
    // Converted as a signed number: some compilers turn an unsigned 0 into -0.0 when rounding downward.
    const uint64_t size = detail::keep_digits(value.raw(), std::numeric_limits<double>::digits);
    if (size > INT64_MAX) return value.raw() < 0 ? -0x1p31 : 0x1p31;
    return static_cast<double>(detail::negate_if(value.raw() < 0, size)) * 0x1p-32;
}

[[nodiscard]] constexpr int64_t floor_to_int(Wide value) { return value.raw() >> Wide::fraction_bits; }
/// Ties go away from zero.
[[nodiscard]] constexpr int64_t round_to_int(Wide value) { return (value / Wide::raw_one).raw(); }

[[nodiscard]] constexpr Wide abs(Wide value) { return value.raw() < 0 ? -value : value; }
[[nodiscard]] constexpr int sign(Wide value) { return (value.raw() > 0 ? 1 : 0) - (value.raw() < 0 ? 1 : 0); }
[[nodiscard]] constexpr Wide min(Wide a, Wide b) { return b < a ? b : a; }
[[nodiscard]] constexpr Wide max(Wide a, Wide b) { return b > a ? b : a; }
[[nodiscard]] constexpr Wide clamp(Wide value, Wide low, Wide high) { return min(max(value, low), high); }

/// The root as a `Fixed`, so that `sqrt(square(x))` is `abs(x)`. A negative value gives 0.
[[nodiscard]] constexpr Fixed sqrt(Wide value) {
    return Fixed::from_raw(saturate(rounded_root(static_cast<uint64_t>(max(value, Wide()).raw())), false));
}

}  // namespace fixstep
