#include "formats/maps/palette.hpp"

#include <algorithm>
#include <bit>

namespace fixstep::formats {

Palette::Palette(int64_t cells, std::function<Stamp(uint32_t)> stamp_of)
    : slots_(std::bit_ceil(static_cast<size_t>(std::clamp<int64_t>(cells / 16, 64, 32768)))),
      stamp_of_(std::move(stamp_of)) {}

std::span<const Stamp> Palette::translate(std::span<const uint32_t> numbers) {
    stamps_.resize(std::max(stamps_.size(), numbers.size()));
    Stamp* const out = stamps_.data();
    Slot* const slots = slots_.data();
    const auto mask = static_cast<uint32_t>(slots_.size() - 1);
    const auto look_up = [&](uint32_t number) {
        // The top three bits are Tiled's flips. Tiles in a range, flipped or not, then share no slot.
        Slot& slot = slots[std::rotl(number, 3) & mask];
        if (slot.number != number) [[unlikely]]
            slot = {number, number == 0 ? Stamp{} : stamp_of_(number)};
        return slot.stamp;
    };

    constexpr size_t run = 32;
    size_t first = 0;
    for (; first + run <= numbers.size(); first += run) {
        const uint32_t* const in = numbers.data() + first;
        if (in[0] == in[run - 1] && std::equal(in, in + run - 1, in + 1)) {
            std::fill_n(out + first, run, look_up(in[0]));
            continue;
        }
        for (size_t cell = 0; cell < run; cell += 4) {
            for (size_t next = cell; next < cell + 4; ++next) out[first + next] = look_up(in[next]);
        }
    }
    for (; first < numbers.size(); ++first) out[first] = look_up(numbers[first]);
    return {out, numbers.size()};
}

}  // namespace fixstep::formats
