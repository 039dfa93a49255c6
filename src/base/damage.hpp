#pragma once

#include <concepts>
#include <cstdint>

#include <fixstep/base/status.hpp>

namespace fixstep {

/// The refusal of stored bytes that no release would have written.
template <std::integral Value = int>
constexpr Status damage(const char* cause, Value value = 0) {
    return {Error::damaged, cause, static_cast<int64_t>(value)};
}

}  // namespace fixstep
