#pragma once

// Copies the rows of a set's members to bytes with no gaps, and back.

#include <cstddef>
#include <cstdint>

#include "base/slot_set.hpp"

namespace fixstep {

struct MemberRows {
    void* data;
    size_t row_size;
    const SlotSet& members;
    int32_t end;
};

/// Both return where the packed bytes end.
std::byte* pack_rows(const MemberRows& rows, std::byte* packed);
const std::byte* unpack_rows(const MemberRows& rows, const std::byte* packed);

}  // namespace fixstep
