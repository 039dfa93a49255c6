#pragma once

#include <array>
#include <cstdint>

#include <fixstep/math/formulas.hpp>

namespace fixstep {

/// The lines of `sin` by an angle's top 11 bits, for a turn and a quarter: 20 KB. Each is a height above a slope, both
/// signed. With 30 fraction bits, the sine is the height and the top half of `slope * (angle << 2)`.
inline constexpr auto sine_table = [] {
    std::array<uint64_t, 2560> table{};
    const auto set = [&](uint32_t line, uint32_t start, uint32_t rise) {
        const uint32_t steps = detail::single::shift_right<23>(line << 23);
        table[line] = uint64_t{start - rise * steps} << 32 | rise << 9;
    };
    for (uint32_t line = 0, start = 0, rise = 0; line < 512; ++line) {
        detail::single::sine_line(line / 64, line % 64, start, rise);
        set(line, start, rise);
        set(1023 - line, start + rise, 0 - rise);
        // Below zero it rounds up. Where the product is whole this is 2^-30 too high, which changes no result.
        set(1024 + line, (1 << 14) - start, 0 - rise);
        set(2047 - line, (1 << 14) - start - rise, rise);
        set(2048 + line, start, rise);
    }
    return table;
}();

}  // namespace fixstep
