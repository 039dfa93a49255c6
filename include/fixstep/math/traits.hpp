#pragma once

// `std::numeric_limits` and `std::hash`.

#include <cstddef>
#include <limits>
#include <string_view>  // The lightest header that declares std::hash.

#include <fixstep/math/vec2.hpp>

namespace fixstep::detail {

/// As for an integer of the same size, but for what follows. `min` is the lowest value, as it is for integers.
template <class Number>
struct NumberLimits : std::numeric_limits<decltype(Number().raw())> {
    static constexpr bool is_integer = false;
    static constexpr bool is_modulo = false;
    static constexpr bool traps = false;
    static constexpr std::float_round_style round_style = std::round_to_nearest;
    /// The digits before the point and after it that always survive being read and written.
    static constexpr int digits10 = (Number::fraction_bits - 1) * 3 / 10 + Number::fraction_bits * 3 / 10;
    static constexpr int max_digits10 = 2 * (Number::fraction_bits * 3 / 10 + 1);

    static constexpr Number min() noexcept { return Number::lowest(); }
    static constexpr Number lowest() noexcept { return Number::lowest(); }
    static constexpr Number max() noexcept { return Number::max(); }
    static constexpr Number epsilon() noexcept { return Number::epsilon(); }
    static constexpr Number round_error() noexcept { return 0.5_fx; }
    static constexpr Number infinity() noexcept { return {}; }
    static constexpr Number quiet_NaN() noexcept { return {}; }      // NOLINT(*-identifier-naming)
    static constexpr Number signaling_NaN() noexcept { return {}; }  // NOLINT(*-identifier-naming)
    static constexpr Number denorm_min() noexcept { return {}; }
};

/// Mixes well, since whole numbers all end in 16 zero bits and many tables use only the low ones.
struct RawHash {
    constexpr size_t operator()(uint64_t bits) const noexcept {
        const Unsigned128 product = full_product(bits, 0x9e3779b97f4a7c15);
        const uint64_t folded = product.high ^ product.low;
        return static_cast<size_t>(folded ^ (folded >> 32));
    }
    constexpr size_t operator()(Wide value) const noexcept { return (*this)(static_cast<uint64_t>(value.raw())); }
    constexpr size_t operator()(Angle angle) const noexcept { return (*this)(angle.raw()); }
    constexpr size_t operator()(Vec2 vector) const noexcept {
        return (*this)(static_cast<uint64_t>(vector.x.raw()) << 32 | static_cast<uint32_t>(vector.y.raw()));
    }
};

}  // namespace fixstep::detail

template <>
class std::numeric_limits<fixstep::Fixed> : public fixstep::detail::NumberLimits<fixstep::Fixed> {};
template <>
class std::numeric_limits<fixstep::Wide> : public fixstep::detail::NumberLimits<fixstep::Wide> {};

template <>
struct std::hash<fixstep::Fixed> : fixstep::detail::RawHash {};
template <>
struct std::hash<fixstep::Wide> : fixstep::detail::RawHash {};
template <>
struct std::hash<fixstep::Angle> : fixstep::detail::RawHash {};
template <>
struct std::hash<fixstep::Vec2> : fixstep::detail::RawHash {};
