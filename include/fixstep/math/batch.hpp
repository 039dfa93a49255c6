#pragma once

// Many values at once, on the vector path. Each result has the same bits as the single function of that name.
// The spans of a call must have one size. An output may be the very same span as an input, but not overlap one
// otherwise. A refused call writes nothing.

#include <span>

#include <fixstep/base/simd.hpp>
#include <fixstep/base/status.hpp>
#include <fixstep/math/vec2.hpp>

namespace fixstep::batch {

Status multiply(std::span<const Fixed> a, std::span<const Fixed> b, std::span<Fixed> out, Simd simd = Simd::best);
Status sqrt(std::span<const Fixed> values, std::span<Fixed> out, Simd simd = Simd::best);

Status sin(std::span<const Angle> angles, std::span<Fixed> out, Simd simd = Simd::best);
Status cos(std::span<const Angle> angles, std::span<Fixed> out, Simd simd = Simd::best);
/// The cosine and the sine at once.
Status direction(std::span<const Angle> angles, std::span<Vec2> out, Simd simd = Simd::best);
Status atan2(std::span<const Fixed> y, std::span<const Fixed> x, std::span<Angle> out, Simd simd = Simd::best);

Status heading(std::span<const Vec2> vectors, std::span<Angle> out, Simd simd = Simd::best);
Status length(std::span<const Vec2> vectors, std::span<Fixed> out, Simd simd = Simd::best);
Status normalize(std::span<const Vec2> vectors, std::span<Vec2> out, Simd simd = Simd::best);

}  // namespace fixstep::batch
