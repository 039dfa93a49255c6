#include "formats/text.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include <fixstep/math/text.hpp>

namespace fixstep::formats {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

// Letters added, dropped, changed, or swapped with a neighbour.
size_t count_slips(std::string_view from, std::string_view to) {
    std::vector<size_t> older(to.size() + 1), last(to.size() + 1), row(to.size() + 1);
    std::iota(last.begin(), last.end(), size_t{0});
    for (size_t i = 1; i <= from.size(); ++i) {
        row[0] = i;
        for (size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        older.swap(last);
        last.swap(row);
    }
    return last.back();
}

}  // namespace

std::string Problem::message() const {
    std::string text = file;
    if (place.line != 0) text += ":" + std::to_string(place.line);
    if (place.column != 0) text += ":" + std::to_string(place.column);
    text += (text.empty() ? "" : ": ") + cause;
    // What a file holds must not break the line or command a terminal.
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return text;
}

Loaded<std::string> fetch_text(const std::string& path, const Resolver& resolver) {
    Loaded<std::string> text = resolver(path);
    if (!text) return text;
    if (text->size() > max_file_bytes) {
        return Problem{path, {}, "the file is larger than " + std::to_string(max_file_bytes >> 20) + " MiB"};
    }
    if (text->starts_with("\xFF\xFE") || text->starts_with("\xFE\xFF")) {
        return Problem{path, {}, "the file is in UTF-16; save it as UTF-8"};
    }
    text->erase(0, text->size() - without_byte_order_mark(*text).size());
    return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<Wide> number_in(std::string_view text) {
    text = trimmed(text);
    Wide value;
    const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string_view take_line(std::string_view& rest) {
    const std::string_view line(
        rest.begin(), std::ranges::find_if(rest, [](char letter) { return letter == '\r' || letter == '\n'; }));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<size_t>(rest.size(), 1));
    return line;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view first_character(std::string_view text) {
    size_t size = 1;
    while (size < text.size() && continues_character(text[size])) ++size;
    return text.substr(0, size);
}

std::string in_quotes(std::string_view text) {
    size_t size = std::min<size_t>(text.size(), 60);
    while (size > 0 && size < text.size() && continues_character(text[size])) --size;
    return '"' + std::string(text.substr(0, size)) + (size < text.size() ? "...\"" : "\"");
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
    const std::string typed = lower_case(word.substr(0, 64));
    // "speed" is nearer to "max_speed" than its four missing letters say.
    const auto distance = [&](std::string_view candidate) {
        const size_t slips = count_slips(typed, candidate);
        const bool is_part = typed.size() > 2 && candidate.find(typed) != candidate.npos;
        return is_part ? slips : 3 * slips;
    };
    return known.empty() ? std::string_view() : *std::ranges::min_element(known, {}, distance);
}

std::string extension_of(std::string_view path) {
    const size_t dot = path.find_last_of("./\\");
    return dot == path.npos || path[dot] != '.' ? std::string() : lower_case(path.substr(dot));
}

std::string path_beside(std::string_view file, std::string path) {
    std::ranges::replace(path, '\\', '/');
    const bool is_absolute = path.starts_with('/') || path.find(":/") == 1;
    return is_absolute ? path : std::string(file.substr(0, file.find_last_of("/\\") + 1)) + path;
}

}  // namespace fixstep::formats
