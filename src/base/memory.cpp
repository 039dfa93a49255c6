#include <fixstep/base/memory.hpp>

#include <cstring>

namespace fixstep {

Status Memory::acquire(size_t size, std::span<std::byte> block) {
    const auto needed = static_cast<int64_t>(size);
    if (block.empty()) {
        auto* const bytes = static_cast<std::byte*>(std::malloc(size));
        if (bytes == nullptr) return {Error::out_of_memory, "the heap has no room for {} bytes", needed};
        owned_.reset(bytes);
        data_ = bytes;
    } else if (block.size() < size) {
        return {Error::out_of_memory, "the memory block is too small: {} bytes are needed", needed};
    } else {
        owned_.reset();
        data_ = block.data();
    }
    // Writing every page now keeps page faults, and masked loads from unmapped pages, out of the ticks.
    std::memset(data_, 0, size);
    return {};
}

}  // namespace fixstep
