#pragma once

#include <cstdint>
#include <string>

namespace fixstep {

/// The low `digits` of a number, after "0x".
inline std::string to_hex(uint64_t value, int digits = 16) {
    std::string text = "0x";
    while (digits-- > 0) text += "0123456789abcdef"[(value >> (4 * digits)) & 15];
    return text;
}

}  // namespace fixstep
