#include "base/arena.hpp"

namespace fixstep {

void* Arena::take_bytes(size_t item_size, uint64_t count) {
    std::byte* const items = start_ == nullptr ? nullptr : start_ + used_;
    used_ += (count * item_size + alignment - 1) / alignment * alignment;
    note(static_cast<int64_t>(count));
    return items;
}

int32_t* Arena::column(int32_t count) { return take<int32_t>(static_cast<uint64_t>(count) + widest_lanes); }

void Arena::note(int64_t setting) { shape_ = (shape_ + static_cast<uint64_t>(setting)) * 0x9E3779B97F4A7C15; }

}  // namespace fixstep
