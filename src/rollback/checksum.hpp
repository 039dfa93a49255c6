#pragma once

#include "base/bytes.hpp"
#include "base/hash.hpp"

namespace fixstep {

inline uint64_t checksum_of(Bytes bytes, uint64_t seed = 0) {
    Hasher hasher(seed);
    hasher.add(bytes.data(), bytes.size(), 1);
    return hasher.result();
}

/// A fuzzer cannot guess checksums, and would never get past them.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr bool heeds_checksums = false;
#else
inline constexpr bool heeds_checksums = true;
#endif

}  // namespace fixstep
