#pragma once

// Arithmetic for a processor like the GBA's: quotients and roots come from multiplications and two small tables. They
// are exact, so they give any machine's bits.

#include <cstdint>

#include <fixstep/base/machine.hpp>

namespace fixstep::detail::small_machine {

/// Of a value that is not 0. It shifts the value left by as many bits.
constexpr int normalize(uint32_t& value) {
    int count = 0;
    if (value < 1U << 16) value <<= 16, count += 16;
    if (value < 1U << 24) value <<= 8, count += 8;
    if (value < 1U << 28) value <<= 4, count += 4;
    if (value < 1U << 30) value <<= 2, count += 2;
    if (value < 1U << 31) value <<= 1, count += 1;
    return count;
}

/// `a * b / 2^16`, rounded to nearest with ties away from zero, and saturated. It takes no branch.
constexpr int32_t fixed_product(int32_t a, int32_t b) {
    const int64_t sum = int64_t{a} * b + static_cast<uint32_t>(0x8000 + ((a ^ b) >> 31));
    const auto high = static_cast<int32_t>(sum >> 32);
    auto result = static_cast<int32_t>(sum >> 16);
    if (static_cast<uint32_t>(high + 0x8000) > UINT16_MAX) result = INT32_MAX ^ (high >> 31);
    return result;
}

/// 2^31 over 1, 1 + 1/128 and so on up to 2, rounded down.
inline constexpr auto reciprocals = [] {
    struct {
        uint32_t at[129] = {};
    } table;
    for (uint32_t index = 0; index <= 128; ++index) {
        table.at[index] = static_cast<uint32_t>((uint64_t{1} << 38) / (128 + index));
    }
    return table;
}();

/// 2^62 over a value whose top bit is set, to within 2^-16 of the result, with no product past 32 bits.
constexpr uint32_t table_reciprocal(uint32_t value) {
    const uint32_t* entry = &reciprocals.at[(value >> 24) - 128];
    return entry[0] - (((entry[0] - entry[1]) >> 8) * ((value >> 8) & UINT16_MAX) >> 8);
}

/// The same, and never too high.
constexpr uint32_t low_reciprocal(uint32_t value) { return table_reciprocal(value) - (uint32_t{1} << 15) - 1024; }

/// Rounds down. The divisor is from 1 to the numerator.
FIXSTEP_FAST constexpr uint32_t large_quotient(uint32_t rest, uint32_t divisor) {
    if (divisor == 1) return rest;
    uint32_t top = divisor;
    const int shift = 30 - normalize(top);
    const uint32_t reciprocal = low_reciprocal(top);
    // Each round gains 14 bits.
    uint32_t result = 0;
    do {
        const uint32_t part = static_cast<uint32_t>(uint64_t{reciprocal} * rest >> 32) >> shift;
        result += part;
        rest -= divisor * part;
        if (rest < divisor) break;
        ++result;
        rest -= divisor;
    } while (rest >= divisor);
    return result;
}

/// Rounds down. The divisor is not 0.
FIXSTEP_FAST constexpr uint32_t quotient(uint32_t rest, uint32_t divisor) {
    // At three cycles a bit, long division is the quicker way to 13 bits.
    uint32_t result = 0;
    const auto take = [&](auto... bits) {
        ((rest >> bits >= divisor ? void((rest -= divisor << bits, result += 1U << bits)) : void()), ...);
    };
    if (rest >> 3 >= divisor) {
        if (rest >> 13 >= divisor) return large_quotient(rest, divisor);
        take(12, 11, 10, 9, 8, 7, 6, 5, 4, 3);
    }
    take(2, 1, 0);
    return result;
}

/// Rounds down, where that is known to fit 32 bits.
FIXSTEP_FAST constexpr uint32_t narrow_quotient(uint64_t numerator, uint32_t divisor) {
    // One step of Newton's method, and the last few units by subtraction.
    uint32_t top = divisor;
    const int spare = normalize(top);
    const uint32_t rough = low_reciprocal(top);
    const auto shortfall = static_cast<uint32_t>(((uint64_t{1} << 62) - uint64_t{rough} * top) >> 16);
    const uint32_t reciprocal = 2 * rough + static_cast<uint32_t>(uint64_t{rough} * shortfall >> 45);
    const uint32_t leading =
        static_cast<uint32_t>(numerator >> 32) << spare | static_cast<uint32_t>(numerator) >> 1 >> (31 - spare);
    auto result = static_cast<uint32_t>(uint64_t{leading} * reciprocal >> 31);
    for (uint64_t rest = numerator - uint64_t{result} * divisor; rest >= divisor; rest -= divisor) ++result;
    return result;
}

/// For each 2^25 from 2^30 on: the root there, rounded down, above 16 bits that hold its rise to the next.
inline constexpr auto root_lines = [] {
    struct {
        uint32_t at[96] = {};
    } table;
    uint64_t root = 1 << 15;
    for (uint64_t index = 0; index < 96; ++index) {
        const uint64_t start = root;
        while ((root + 1) * (root + 1) <= (index + 33) << 25) ++root;
        table.at[index] = static_cast<uint32_t>(start << 16 | (root - start));
    }
    return table;
}();

/// Rounds down.
FIXSTEP_FAST constexpr uint32_t root(uint32_t value) {
    if (value == 0) return 0;
    uint32_t top = value;
    int shift = 0;
    if (top < 1U << 16) top <<= 16, shift += 8;
    if (top < 1U << 24) top <<= 8, shift += 4;
    if (top < 1U << 28) top <<= 4, shift += 2;
    if (top < 1U << 30) top <<= 2, shift += 1;
    // A chord lies below the curve, by 3 at most.
    const uint32_t line = root_lines.at[(top >> 25) - 32];
    uint32_t result = ((line >> 16) + ((top << 7 >> 16) * (line & UINT16_MAX) >> 16)) >> shift;
    for (uint32_t rest = value - result * result; rest > 2 * result; ++result) rest -= 2 * result + 1;
    return result;
}

/// Rounds down.
FIXSTEP_FAST constexpr uint32_t wide_root(uint64_t value) {
    auto high = static_cast<uint32_t>(value >> 32);
    const auto low = static_cast<uint32_t>(value);
    if (high == 0) return root(low);
    // The root of the leading 32 bits gives 16, and one step of Newton's method the others, or one too many.
    const int others = 16 - normalize(high) / 2;
    const uint32_t top = static_cast<uint32_t>(value >> 32) << (32 - 2 * others) | low >> 1 >> (2 * others - 1);
    const uint32_t leading = root(top);
    const uint32_t mask = (uint32_t{1} << others) - 1;
    const uint32_t step = quotient((top - leading * leading) << (others - 1) | (low >> others & mask) >> 1, leading);
    const uint32_t result = (leading << others) + (step < mask ? step : mask);
    return uint64_t{result} * result > value ? result - 1 : result;
}

}  // namespace fixstep::detail::small_machine
