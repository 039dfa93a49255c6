#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

namespace fixstep::capi {

/// Holds converted arrays: in the caller's bytes while they last, and then on the heap.
class Scratch {
public:
    /// `local` is aligned for any type.
    explicit Scratch(std::span<std::byte> local = {}) : local_(local) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    /// Most arguments have no arrays, and then nothing is left of it.
    [[gnu::always_inline]] ~Scratch() {
        if (blocks_ != nullptr) free_all(blocks_);
    }

    /// Not yet constructed. Null if there is no room.
    template <class Item>
    Item* take(size_t count) {
        if (count <= local_.size() / sizeof(Item)) return reinterpret_cast<Item*>(std::exchange(local_, {}).data());
        const bool fits = count <= (SIZE_MAX - sizeof(Block)) / sizeof(Item);
        auto* const block = fits ? static_cast<Block*>(std::malloc(sizeof(Block) + count * sizeof(Item))) : nullptr;
        has_failed_ = has_failed_ || block == nullptr;
        if (block == nullptr) return nullptr;
        block->next = std::exchange(blocks_, block);
        return reinterpret_cast<Item*>(block + 1);
    }

    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    struct alignas(std::max_align_t) Block {
        Block* next;
    };

    static void free_all(Block* block) {
        while (block != nullptr) std::free(std::exchange(block, block->next));
    }

    std::span<std::byte> local_;
    Block* blocks_ = nullptr;
    bool has_failed_ = false;
};

}  // namespace fixstep::capi
