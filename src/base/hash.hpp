#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/state_walker.hpp"

namespace fixstep {

/// XXH64 of all that is added, as little-endian bytes. How it is cut into pieces makes no difference.
class Hasher final : public StateWalker {
public:
    explicit Hasher(uint64_t seed = 0);

    /// Adds `size` bytes that hold integers of `word_size` bytes each.
    void add(const void* data, size_t size, size_t word_size);

    [[nodiscard]] uint64_t result() const;

private:
    void visit(const Array& array) override;

    std::array<uint64_t, 11> state_;
};

}  // namespace fixstep
