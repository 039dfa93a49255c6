#pragma once

#include <cstddef>
#include <cstdint>

#include "base/state_walker.hpp"

namespace fixstep {

/// A 64-bit hash of state, the same whatever the machine's byte order.
class Hasher final : public StateWalker {
public:
    /// Adds `size` bytes that hold integers of `word_size` bytes each.
    void add(const void* data, size_t size, size_t word_size);

    [[nodiscard]] uint64_t result() const { return hash_; }

private:
    void visit(const Run& run) override { add(run.data, run.size(), sizeof(uint32_t)); }

    uint64_t hash_ = 0;
};

}  // namespace fixstep
