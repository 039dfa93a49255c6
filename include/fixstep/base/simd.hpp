#pragma once

#include <cstdint>

namespace fixstep {

/// An instruction set for the vector kernels. All of them compute the same bits.
enum class Simd : uint8_t { best, scalar, sse4, avx2, avx512, neon, wasm };

/// Whether this build has kernels for the set and this processor can run them.
[[nodiscard]] bool is_supported(Simd simd);

/// The set that would run: `simd` itself if it is supported, and otherwise the widest that is.
[[nodiscard]] Simd resolve(Simd simd);

/// "scalar", "SSE4", "AVX2", "AVX-512", "NEON", "WASM" or "best".
[[nodiscard]] const char* to_string(Simd simd);

}  // namespace fixstep
