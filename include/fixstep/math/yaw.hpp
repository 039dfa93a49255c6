#pragma once

// Between a heading and the rotations of a 3D engine in which up is +Y and forward is -Z, such as PlayCanvas, three.js
// or Godot. A yaw of θ has the forward vector (-sin θ, 0, -cos θ).

#include <fixstep/math/trigonometry.hpp>

namespace fixstep {

// The parts are `Wide`, since with 16 fraction bits a yaw would come back a thousandth of a degree off.

struct Quaternion {
    Wide x;
    Wide y;
    Wide z;
    Wide w = 1_wide;

    friend constexpr bool operator==(const Quaternion&, const Quaternion&) = default;
};

struct Forward {
    Wide x;
    Wide y;
    Wide z = -1_wide;

    friend constexpr bool operator==(const Forward&, const Forward&) = default;
};

/// The vector may have any length and pitch. Straight up or down gives zero.
[[nodiscard]] constexpr Angle yaw_from_forward(const Forward& forward) { return atan2(-forward.x, -forward.z); }

/// The yaw of the rotated forward vector, so roll and any pitch within ±90° leave it alone.
/// The quaternion may have any length.
[[nodiscard]] constexpr Angle yaw_from_quaternion(const Quaternion& rotation) {
    const int excess = detail::excess_bits(magnitude(rotation.x.raw()) | magnitude(rotation.y.raw()) |
                                               magnitude(rotation.z.raw()) | magnitude(rotation.w.raw()),
                                           30);
    const int64_t x = detail::drop_bits(rotation.x.raw(), excess);
    const int64_t y = detail::drop_bits(rotation.y.raw(), excess);
    const int64_t z = detail::drop_bits(rotation.z.raw(), excess);
    const int64_t w = detail::drop_bits(rotation.w.raw(), excess);
    return atan2(Wide::from_raw(2 * (x * z + w * y)), Wide::from_raw(w * w + z * z - x * x - y * y));
}

/// A unit vector.
[[nodiscard]] constexpr Forward forward_from_yaw(Angle yaw) {
    const auto [sine, cosine] = detail::precise_sin_cos(yaw);
    return {Wide::from_raw(shift_rounded(-sine, 30)), Wide(), Wide::from_raw(shift_rounded(-cosine, 30))};
}

/// (0, sin θ/2, 0, cos θ/2) for θ in (-180°, 180°].
[[nodiscard]] constexpr Quaternion quaternion_from_yaw(Angle yaw) {
    const auto [sine, cosine] = detail::precise_sin_cos(Angle::from_raw(static_cast<uint32_t>(yaw.signed_raw() / 2)));
    return {Wide(), Wide::from_raw(shift_rounded(sine, 30)), Wide(), Wide::from_raw(shift_rounded(cosine, 30))};
}

}  // namespace fixstep
