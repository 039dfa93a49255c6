#pragma once

// What every reader does with text and paths. Nothing here depends on the locale.

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <fixstep/formats/loaded.hpp>
#include <fixstep/math/wide.hpp>

namespace fixstep::formats {

/// The text of a file, without a byte order mark.
Loaded<std::string> fetch_text(const std::string& path, const Resolver& resolver);

constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; }

std::string_view without_byte_order_mark(std::string_view text);
std::string_view trimmed(std::string_view text);
/// As `parse<Wide>`, but quicker for not saying what is wrong.
std::optional<Wide> number_in(std::string_view text);
/// Takes a line from `rest`, with its ending of any kind, and gives it without that.
std::string_view take_line(std::string_view& rest);
std::string lower_case(std::string_view text);

/// Whether the text is just a whole number that fits `out`.
template <class Whole>
bool parse_whole(std::string_view text, Whole& out) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), out);
    return error == std::errc() && end == text.data() + text.size();
}

/// The first character, with all of its bytes.
std::string_view first_character(std::string_view text);

/// In quotes for a message, and shortened if it is long.
std::string in_quotes(std::string_view text);

/// The known word that the fewest slips of typing turn into `word`. Empty if none is known.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);

/// In lower case, with its dot.
std::string extension_of(std::string_view path);

/// Where `path` leads when `file` gives it.
std::string path_beside(std::string_view file, std::string path);

}  // namespace fixstep::formats
