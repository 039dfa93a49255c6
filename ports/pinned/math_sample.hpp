#pragma once

// A dense sample of every math function, one at a time and in batches.

#include <array>

#include <fixstep/math/batch.hpp>

#include "math/every_function.hpp"

namespace fixstep::pinned {

inline constexpr std::array all_sets{Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm};
inline constexpr uint32_t math_sample_parts = 64;

inline uint64_t sample_math(uint32_t part, Simd simd) {
    constexpr int count = 67;  // No whole number of vectors.
    testing::Digest digest{testing::digest_of(part, count)};
    testing::Samples samples(~uint64_t{part});
    std::array<Fixed, count> first, second, numbers;
    std::array<Angle, count> angles;
    std::array<Vec2, count> vectors;
    for (size_t index = 0; index < count; ++index) {
        vectors[index] = samples.vector();
        first[index] = vectors[index].x;
        second[index] = vectors[index].y;
        angles[index] = samples.angle();
    }
    const auto add = [&](Status status, const auto& results) {
        digest.add(status.ok());
        for (const auto& result : results) digest.add(result);
    };
    add(batch::multiply(first, second, numbers, simd), numbers);
    add(batch::sqrt(first, numbers, simd), numbers);
    add(batch::sin(angles, numbers, simd), numbers);
    add(batch::cos(angles, numbers, simd), numbers);
    add(batch::length(vectors, numbers, simd), numbers);
    add(batch::atan2(first, second, angles, simd), angles);
    add(batch::normalize(vectors, vectors, simd), vectors);
    add(batch::heading(vectors, angles, simd), angles);
    add(batch::direction(angles, vectors, simd), vectors);
    return digest.value;
}

}  // namespace fixstep::pinned
