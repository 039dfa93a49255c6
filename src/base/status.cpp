#include <fixstep/base/status.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

namespace fixstep {
namespace {

// Five decimals tell any two raw values apart.
char* write_fixed(char* out, char* end, int64_t raw) {
    constexpr uint64_t decimals = 100000;
    const uint64_t size = raw < 0 ? 0 - static_cast<uint64_t>(raw) : static_cast<uint64_t>(raw);
    if (raw < 0) *out++ = '-';
    out = std::to_chars(out, end, size >> 16).ptr;
    uint64_t fraction = ((size & 0xFFFF) * decimals + 0x8000) >> 16;
    if (fraction != 0) *out++ = '.';
    for (uint64_t place = decimals / 10; fraction != 0; fraction %= place, place /= 10) {
        *out++ = static_cast<char>('0' + fraction / place);
    }
    return out;
}

}  // namespace

size_t Status::write_message(std::span<char> out) const {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    char* const end = first + digits.size();
    const char* const last = is_fixed_ ? write_fixed(first, end, value_) : std::to_chars(first, end, value_).ptr;

    size_t length = 0;
    const auto append = [&](char letter) {
        if (length < out.size()) out[length] = letter;
        ++length;
    };
    for (const char* letter = cause_; *letter != 0; ++letter) {
        if (std::string_view(letter).starts_with("{}")) {
            std::for_each<const char*>(first, last, append);
            ++letter;
        } else {
            append(*letter);
        }
    }
    if (!out.empty()) out[std::min(length, out.size() - 1)] = 0;
    return length;
}

std::string Status::message() const {
    std::string text(write_message({}), 0);
    write_message({text.data(), text.size() + 1});
    return text;
}

}  // namespace fixstep
