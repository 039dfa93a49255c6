#pragma once

// Forms that give nothing where the plain ones would saturate, and for a divisor of 0.

#include <optional>

#include <fixstep/math/wide.hpp>

namespace fixstep {

namespace detail {

constexpr std::optional<Fixed> if_it_fits(int64_t raw) {
    if (raw != saturate(raw)) return std::nullopt;
    return Fixed::from_raw(static_cast<int32_t>(raw));
}

}  // namespace detail

[[nodiscard]] constexpr std::optional<Fixed> checked_from_int(std::integral auto whole) {
    return detail::if_it_fits(detail::limited_whole(whole) * Fixed::raw_one);
}

/// NaN gives nothing too.
[[nodiscard]] constexpr std::optional<Fixed> checked_from_double(double value) {
    if (detail::is_nan(value)) return std::nullopt;
    return detail::if_it_fits(detail::scale_double(value, Fixed::fraction_bits));
}

[[nodiscard]] constexpr std::optional<Fixed> checked_to_fixed(Wide value) {
    return detail::if_it_fits((value / Fixed::raw_one).raw());
}

[[nodiscard]] constexpr std::optional<Fixed> checked_add(Fixed a, Fixed b) {
    return detail::if_it_fits(int64_t{a.raw()} + b.raw());
}

[[nodiscard]] constexpr std::optional<Fixed> checked_subtract(Fixed a, Fixed b) {
    return detail::if_it_fits(int64_t{a.raw()} - b.raw());
}

[[nodiscard]] constexpr std::optional<Fixed> checked_multiply(Fixed a, Fixed b) {
    return detail::if_it_fits(shift_rounded(wide_product(a, b).raw(), Fixed::fraction_bits));
}

[[nodiscard]] constexpr std::optional<Fixed> checked_multiply_divide(Fixed a, Fixed b, Fixed divisor) {
    if (divisor == 0_fx) return std::nullopt;
    return detail::if_it_fits(detail::scaled(a.raw(), b.raw(), divisor.raw()));
}

[[nodiscard]] constexpr std::optional<Fixed> checked_divide(Fixed a, Fixed b) {
    return checked_multiply_divide(a, 1_fx, b);
}

/// A sum that saturated cannot be undone.
[[nodiscard]] constexpr std::optional<Wide> checked_add(Wide a, Wide b) {
    return (a + b) - b == a ? std::optional(a + b) : std::nullopt;
}

[[nodiscard]] constexpr std::optional<Wide> checked_subtract(Wide a, Wide b) {
    return (a - b) + b == a ? std::optional(a - b) : std::nullopt;
}

}  // namespace fixstep
