#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include <fixstep/formats/loaded.hpp>

namespace fixstep::formats {

/// Finds the bytes at a line and column, where columns count characters. Its cost does not grow with a line's length.
class SourceIndex {
public:
    explicit SourceIndex(std::string_view text) : text_(text) {
        uint32_t characters = 0;
        for (const char byte : text) {
            if ((static_cast<unsigned char>(byte) & 0xC0U) == 0x80) {
                extra_bytes_.push_back(characters);
                continue;
            }
            ++characters;
            if (byte == '\n') line_starts_.push_back(characters);
        }
    }

    /// The text from there to the end.
    [[nodiscard]] std::string_view from(Place place) const {
        const uint32_t characters = line_starts_[place.line - 1] + place.column - 1;
        const auto extra = std::ranges::upper_bound(extra_bytes_, characters) - extra_bytes_.begin();
        return text_.substr(characters + static_cast<size_t>(extra));
    }

private:
    std::string_view text_;
    std::vector<uint32_t> line_starts_{0};  ///< In characters.
    std::vector<uint32_t> extra_bytes_;     ///< For each byte that continues a character, how many had begun.
};

}  // namespace fixstep::formats
