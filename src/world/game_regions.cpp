#include <algorithm>
#include <bit>

#include "base/hash.hpp"
#include "world/engine.hpp"

namespace fixstep {

Status GameRegions::add(std::string_view name, void* data, size_t size, size_t word_size) {
    if (name.empty() || name.size() > longest_region_name) {
        return {Error::out_of_range, "the region's name has {} bytes, and must have 1 to 31",
                static_cast<int64_t>(name.size())};
    }
    if (std::ranges::any_of(name, [](char letter) { return static_cast<uint8_t>(letter) < ' '; }))
        return {Error::invalid_argument, "the region's name holds a control character"};
    if (std::ranges::find(all(), name, &GameRegion::name) != all().end())
        return {Error::invalid_argument, "the world has a region of that name already"};
    if (data == nullptr || size == 0) return {Error::invalid_argument, "the region is empty"};
    if (size > most_region_bytes - total_size_)
        return {Error::out_of_range, "all regions together may hold {} bytes", most_region_bytes};
    if (word_size > 8 || !std::has_single_bit(word_size) || size % word_size != 0) {
        return {Error::invalid_argument, "word_size is {}, and must be 1, 2, 4 or 8 and divide the region's size",
                static_cast<int64_t>(word_size)};
    }
    if (count_ == capacity_) return {Error::full, "there is one region too many: max_regions is {}", capacity_};

    GameRegion& region = regions_[count_++];
    region = {{}, static_cast<std::byte*>(data), static_cast<uint32_t>(size), static_cast<uint32_t>(word_size)};
    std::ranges::copy(name, region.letters.begin());
    total_size_ += size;
    Hasher hasher(shape_ + size);
    hasher.add(name.data(), name.size(), 1);
    shape_ = hasher.result();
    return {};
}

Status World::add_region(std::string_view name, void* data, size_t size, size_t word_size) {
    Engine& self = engine();
    if (!self.status) return self.status;
    if (self.journal != nullptr) return {Error::invalid_argument, "add regions before the recording starts"};
    return self.regions.add(name, data, size, word_size);
}

}  // namespace fixstep
