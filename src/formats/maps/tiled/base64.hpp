#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace fixstep::formats {

struct Base64Read {
    size_t size = 0;          ///< In bytes.
    std::string_view rest{};  ///< From the first letter that does not belong. Empty if all do.
};

/// How many bytes `read_base64` may write to.
constexpr size_t room_for_base64(std::string_view text) { return text.size() / 4 * 3 + 4; }

/// Blanks may come anywhere, and the final = signs may be left out.
Base64Read read_base64(std::string_view text, uint8_t* bytes);

}  // namespace fixstep::formats
