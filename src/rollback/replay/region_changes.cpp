#include "rollback/replay/region_changes.hpp"

#include <cstring>

namespace fixstep::replay {

void RegionShadow::copy(const GameRegions& regions) {
    bytes_.clear();
    for (const GameRegion& region : regions.all()) append(bytes_, Bytes(region.data, region.size));
}

void RegionShadow::append_changes(const GameRegions& regions, std::vector<std::byte>& out) {
    constexpr size_t block = 8;  // A multiple of every word size.
    std::byte* old = bytes_.data();
    for (uint64_t number = 0; const GameRegion& region : regions.all()) {
        const auto next = [&](size_t place, bool is_changed) -> size_t {
            while (place + block <= region.size &&
                   (std::memcmp(old + place, region.data + place, block) != 0) != is_changed)
                place += block;
            const bool is_in_tail = place < region.size && place + block > region.size;
            if (!is_in_tail) return place;
            return (std::memcmp(old + place, region.data + place, region.size - place) != 0) == is_changed
                       ? place
                       : region.size;
        };
        for (size_t first = next(0, true); first < region.size;) {
            const size_t size = next(first, false) - first;
            for (const uint64_t count : {number, uint64_t{first}, uint64_t{size}}) append_count(out, count);
            out.resize(out.size() + size);
            copy_little_endian(&out[out.size() - size], region.data + first, size, region.word_size);
            std::memcpy(old + first, region.data + first, size);
            first = next(first + size, true);
        }
        old += region.size;
        ++number;
    }
}

bool apply_region_changes(Bytes changes, const GameRegions& regions) {
    for (ByteReader in(changes); !in.rest().empty();) {
        const uint32_t number = in.take_count();
        const uint32_t first = in.take_count();
        const Bytes bytes = in.take_counted();
        if (in.has_failed() || number >= regions.all().size()) return false;
        const GameRegion& region = regions.all()[number];
        if (uint64_t{first} + bytes.size() > region.size || (first | bytes.size()) % region.word_size != 0)
            return false;
        copy_little_endian(region.data + first, bytes.data(), bytes.size(), region.word_size);
    }
    return true;
}

}  // namespace fixstep::replay
