#pragma once

// Decimal text. Reading is exact however many digits there are, writing gives the fewest digits that read back to the
// same bits, and no locale applies. An `Angle` is in degrees, and is written in (-180, 180].

#include <charconv>
#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>

#include <fixstep/base/status.hpp>
#include <fixstep/math/vec2.hpp>

namespace fixstep {

/// The longest text of a `Fixed`, a `Wide` or an `Angle`.
inline constexpr size_t max_text_length = 22;

namespace detail {

/// Writes the shortest decimal that is nearer to the number than `margin`, in the units of its fraction.
constexpr std::to_chars_result write_decimal(char* first, char* last, Decimal number, uint64_t margin) {
    constexpr uint64_t one = uint64_t{1} << Decimal::fraction_bits;
    uint64_t digits = 0;
    int places = 0;
    for (; number.fraction >= margin && one - number.fraction >= margin; ++places) {
        margin *= 10;
        digits = digits * 10 + number.fraction * 10 / one;
        number.fraction = number.fraction * 10 % one;
    }
    // This never carries out of the last place, or the loop would have stopped a place sooner.
    (places == 0 ? number.whole : digits) += number.fraction >= one / 2 ? 1 : 0;

    char reversed[max_text_length] = {};
    int size = 0;
    for (; size < places; digits /= 10) reversed[size++] = static_cast<char>('0' + digits % 10);
    if (places > 0) reversed[size++] = '.';
    for (const int units = size; size == units || number.whole != 0; number.whole /= 10) {
        reversed[size++] = static_cast<char>('0' + number.whole % 10);
    }
    if (number.negative) reversed[size++] = '-';
    if (last - first < size) return {last, std::errc::value_too_large};
    while (size > 0) *first++ = reversed[--size];
    return {first, std::errc()};
}

constexpr Decimal to_decimal(Wide value) {
    const uint64_t size = magnitude(value.raw());
    return {.negative = value.raw() < 0, .whole = size >> 32, .fraction = (size & UINT32_MAX) * 2};
}

template <class Number>
constexpr std::from_chars_result read_number(const char* first, const char* last, Number& value) {
    const Decimal number = read_decimal(first, last);
    if (number.end == nullptr) return {first, std::errc::invalid_argument};
    const uint64_t size = number.scaled(Number::fraction_bits);
    if (size > magnitude((number.negative ? Number::lowest() : Number::max()).raw())) {
        return {number.end, std::errc::result_out_of_range};
    }
    value = Number::from_raw(static_cast<decltype(value.raw())>(number.negative ? 0 - size : size));
    return {number.end, std::errc()};
}

template <class Number>
concept HasText = std::same_as<Number, Fixed> || std::same_as<Number, Wide> || std::same_as<Number, Angle>;

}  // namespace detail

/// As `std::to_chars`: no final zero is written, and a buffer that is too short gives `value_too_large`.
constexpr std::to_chars_result to_chars(char* first, char* last, Fixed value) {
    return detail::write_decimal(first, last, detail::to_decimal(value), Fixed::raw_one);
}

constexpr std::to_chars_result to_chars(char* first, char* last, Wide value) {
    return detail::write_decimal(first, last, detail::to_decimal(value), 1);
}

constexpr std::to_chars_result to_chars(char* first, char* last, Angle angle) {
    return detail::write_decimal(first, last, detail::to_decimal(Wide::from_raw(angle.signed_raw() * 360)), 360);
}

/// As `std::from_chars`, but a leading plus is allowed: "2", "-.5", "+1.25e2". A failure leaves `value` as it was.
constexpr std::from_chars_result from_chars(const char* first, const char* last, Fixed& value) {
    return detail::read_number(first, last, value);
}

constexpr std::from_chars_result from_chars(const char* first, const char* last, Wide& value) {
    return detail::read_number(first, last, value);
}

/// Degrees beyond a turn wrap, up to 2^32 in size.
constexpr std::from_chars_result from_chars(const char* first, const char* last, Angle& angle) {
    const detail::Decimal degrees = detail::read_decimal(first, last);
    if (degrees.end == nullptr) return {first, std::errc::invalid_argument};
    if (degrees.whole == detail::Decimal::too_large) return {degrees.end, std::errc::result_out_of_range};
    angle = detail::degrees_to_angle(degrees);
    return {degrees.end, std::errc()};
}

/// Reads a whole text as one `Fixed`, `Wide` or `Angle`: `parse<Fixed>("1.5")`. Blanks around it are ignored.
template <detail::HasText Number>
[[nodiscard]] constexpr Result<Number> parse(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const size_t start = text.find_first_not_of(blanks);
    if (start == std::string_view::npos) return Status(Error::invalid_argument, "expected a number, but found nothing");
    const char* last = text.data() + text.find_last_not_of(blanks) + 1;
    Number value;
    const auto [end, error] = from_chars(text.data() + start, last, value);
    if (end != last) {
        return Status(Error::invalid_argument, "character {} is no part of a decimal number", end - text.data() + 1);
    }
    if (error == std::errc()) return value;
    if (std::same_as<Number, Angle>) return Status(Error::out_of_range, "the degrees are not within ±4294967295");
    if (std::same_as<Number, Wide>) return Status(Error::out_of_range, "the number is not within ±2147483648");
    return Status(Error::out_of_range, "the number is not from -32768 to 32767.99998");
}

template <detail::HasText Number>
[[nodiscard]] std::string to_string(Number value) {
    char text[max_text_length];
    return {text, to_chars(text, text + max_text_length, value).ptr};
}

/// "(x, y)".
[[nodiscard]] inline std::string to_string(Vec2 vector) {
    std::string text = "(";
    return text.append(to_string(vector.x)).append(", ").append(to_string(vector.y)).append(")");
}

template <class Traits, class Value>
    requires detail::HasText<Value> || std::same_as<Value, Vec2>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, Value value) {
    return stream << to_string(value);
}

}  // namespace fixstep
