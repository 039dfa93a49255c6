#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>

#include <fixstep/math.hpp>

namespace fixstep::testing {

/// Folds results into one number, which is the same on any machine that computed the same results.
struct Digest {
    uint64_t value = 0;

    constexpr void add(std::integral auto bits) {
        value = (std::rotl(value, 23) ^ static_cast<uint64_t>(bits)) * 0x9e3779b97f4a7c15;
    }
    constexpr void add(detail::HasText auto number) { add(number.raw()); }
    constexpr void add(Vec2 vector) { add_all(vector.x, vector.y); }
    constexpr void add(double number) { add(std::bit_cast<uint64_t>(number)); }
    constexpr void add(float number) { add(std::bit_cast<uint32_t>(number)); }
    template <class Number>
    constexpr void add(std::optional<Number> number) {
        add_all(number.has_value(), number.value_or(Number()));
    }
    constexpr void add_all(auto... items) { (add(items), ...); }
};

}  // namespace fixstep::testing
