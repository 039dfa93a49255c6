#pragma once

// The one reader of decimal text, which literals and `from_chars` share.

#include <cstdint>

namespace fixstep::detail {

/// A number as read, exact to the bit below the last that any type keeps, which is all that rounding needs.
struct Decimal {
    static constexpr int fraction_bits = 33;
    static constexpr uint64_t too_large = uint64_t{1} << 32;

    const char* end = nullptr;  ///< Just past the number. Null if the text starts with none.
    bool negative = false;
    uint64_t whole = 0;     ///< Stops at `too_large`.
    uint64_t fraction = 0;  ///< Rounded down.

    /// The size with `bits` fraction bits (0 to 32), rounded to nearest with ties up. Saturates.
    [[nodiscard]] constexpr uint64_t scaled(int bits) const {
        if (whole > too_large / 2) return UINT64_MAX;
        return (whole << bits) + ((fraction >> (fraction_bits - 1 - bits)) + 1) / 2;
    }
};

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Steps over a sign, and tells whether it was a minus.
constexpr bool read_sign(const char*& at, const char* last) {
    if (at == last || (*at != '-' && *at != '+')) return false;
    return *at++ == '-';
}

/// Steps over an exponent such as "e-3", if there is one.
constexpr int64_t read_exponent(const char*& at, const char* last) {
    if (at == last || (*at != 'e' && *at != 'E')) return 0;
    const char* next = at + 1;
    const bool negative = read_sign(next, last);
    int64_t size = 0;
    for (; next != last && is_digit(*next); at = ++next) {
        if (size >> 56 == 0) size = size * 10 + (*next - '0');
    }
    return negative ? -size : size;
}

/// Reads a sign, any number of digits with at most one point among them, and an exponent.
constexpr Decimal read_decimal(const char* first, const char* last) {
    Decimal number;
    number.negative = read_sign(first, last);
    const char* digits_end = first;
    while (digits_end != last && is_digit(*digits_end)) ++digits_end;
    const int64_t before_point = digits_end - first;
    const int64_t points = digits_end != last && *digits_end == '.' ? 1 : 0;
    digits_end += points;
    while (digits_end != last && is_digit(*digits_end)) ++digits_end;
    const int64_t count = digits_end - first - points;
    if (count == 0) return {};

    number.end = digits_end;
    const int64_t point = before_point + read_exponent(number.end, last);
    const auto digit = [&](int64_t index) -> uint64_t {
        if (index < 0 || index >= count) return 0;
        return static_cast<uint64_t>(first[index < before_point ? index : index + 1] - '0');
    };
    // Both loops stop once the zeros that an exponent adds can change nothing more.
    for (int64_t index = 0; index < point && index < count + 10; ++index) {
        number.whole = number.whole * 10 + digit(index);
        if (number.whole > Decimal::too_large) number.whole = Decimal::too_large;
    }
    for (int64_t index = count - 1; index >= point && index >= -10; --index) {
        number.fraction = ((digit(index) << Decimal::fraction_bits) + number.fraction) / 10;
    }
    return number;
}

/// Not constexpr, so that reaching it stops the compiler with this name in the message.
void literal_must_be_a_decimal_in_range();

/// The characters of a C++ literal as a number, which with `bits` fraction bits must be at most `most`.
template <char... Letters>
consteval Decimal read_literal(int bits, uint64_t most) {
    const char letters[] = {Letters...};
    char text[sizeof...(Letters)] = {};
    char* last = text;
    for (const char letter : letters) {
        if (letter != '\'') *last++ = letter;
    }
    Decimal number = read_decimal(text, last);
    if (number.end != last || number.scaled(bits) > most) literal_must_be_a_decimal_in_range();
    number.end = nullptr;
    return number;
}

}  // namespace fixstep::detail
