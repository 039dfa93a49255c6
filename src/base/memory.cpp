#include <fixstep/base/memory.hpp>

#include <cstring>

namespace fixstep {

Status Memory::acquire(size_t size, std::span<std::byte> block) {
    const auto needed = static_cast<int64_t>(size);
    if (block.empty()) {
        // Zeroed pages cost nothing until they are touched, so spare capacity is free.
        auto* const bytes = static_cast<std::byte*>(std::calloc(size, 1));
        if (bytes == nullptr) return {Error::out_of_memory, "the heap has no room for {} bytes", needed};
        owned_.reset(bytes);
        data_ = bytes;
        return {};
    }
    if (block.size() < size)
        return {Error::out_of_memory, "the memory block is too small: {} bytes are needed", needed};
    std::memset(block.data(), 0, size);
    owned_.reset();
    data_ = block.data();
    return {};
}

}  // namespace fixstep
