#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

#include <fixstep/base/status.hpp>

namespace fixstep {

/// One block of memory, from the heap or lent by the caller.
class Memory {
public:
    /// Takes `size` zeroed bytes: from `block`, or from the heap if `block` is empty. Failure changes nothing.
    Status acquire(size_t size, std::span<std::byte> block);

    [[nodiscard]] std::byte* data() const { return data_; }

private:
    struct Release {
        void operator()(std::byte* bytes) const { std::free(bytes); }
    };
    std::unique_ptr<std::byte, Release> owned_;
    std::byte* data_ = nullptr;
};

}  // namespace fixstep
