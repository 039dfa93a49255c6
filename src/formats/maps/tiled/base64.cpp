#include "formats/maps/tiled/base64.hpp"

#include <array>

#include "base/byte_order.hpp"
#include "formats/text.hpp"

namespace fixstep::formats {
namespace {

constexpr uint32_t no_digit = 1U << 31;

/// For each place in a group of four, what a letter there adds to the group's three bytes, the first of them lowest.
constexpr auto base64_shares = [] {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::array<uint32_t, 256>, 4> shares{};
    for (size_t place = 0; place < 4; ++place) {
        shares[place].fill(no_digit);
        for (uint32_t digit = 0; digit < letters.size(); ++digit) {
            const uint32_t bits = digit << (18 - 6 * place);
            shares[place][static_cast<uint8_t>(letters[digit])] = bits >> 16 | (bits & 0xFF00) | (bits & 0xFF) << 16;
        }
    }
    return shares;
}();

uint32_t share_of(char letter, size_t place) { return base64_shares[place][static_cast<uint8_t>(letter)]; }

uint32_t group_at(const char* at) {
    return share_of(at[0], 0) | share_of(at[1], 1) | share_of(at[2], 2) | share_of(at[3], 3);
}

}  // namespace

Base64Read read_base64(std::string_view text, uint8_t* bytes) {
    text = trimmed(text);
    while (text.ends_with('=')) text.remove_suffix(1);
    const char* at = text.data();
    const char* const end = at + text.size();
    uint8_t* out = bytes;
    while (at != end) {
        for (; end - at >= 8; at += 8, out += 6) {
            const uint32_t first = group_at(at);
            const uint32_t second = group_at(at + 4);
            if (((first | second) & no_digit) != 0) break;
            write_little_endian(out, first);
            write_little_endian(out + 3, second);
        }
        // Near a blank or the end, one group goes letter by letter.
        uint32_t group = 0;
        size_t letters = 0;
        for (; at != end && letters < 4; ++at) {
            if (is_blank(*at)) continue;
            group |= share_of(*at, letters++);
            if ((group & no_digit) != 0) return {0, {at, static_cast<size_t>(end - at)}};
        }
        write_little_endian(out, group);
        out += letters * 3 / 4;
    }
    return {static_cast<size_t>(out - bytes)};
}

}  // namespace fixstep::formats
