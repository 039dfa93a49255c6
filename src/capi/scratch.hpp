#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

namespace fixstep::capi {

/// Holds converted arrays for the length of one call: in the caller's bytes while they last, and then on the heap.
class Scratch {
public:
    /// `local` is aligned for any type.
    explicit Scratch(std::span<std::byte> local = {}) : local_(local) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        while (blocks_ != nullptr) std::free(std::exchange(blocks_, blocks_->next));
    }

    /// Not yet constructed. Null if there is no room.
    template <class Item>
    Item* take(size_t count) {
        if (count <= local_.size() / sizeof(Item)) return reinterpret_cast<Item*>(std::exchange(local_, {}).data());
        if (count > (SIZE_MAX - sizeof(Block)) / sizeof(Item)) return nullptr;
        auto* const block = static_cast<Block*>(std::malloc(sizeof(Block) + count * sizeof(Item)));
        if (block == nullptr) return nullptr;
        block->next = std::exchange(blocks_, block);
        return reinterpret_cast<Item*>(block + 1);
    }

private:
    struct alignas(std::max_align_t) Block {
        Block* next;
    };

    std::span<std::byte> local_;
    Block* blocks_ = nullptr;
};

}  // namespace fixstep::capi
