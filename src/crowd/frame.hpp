// The units that an agent reckons in, which keep all its arithmetic within 32-bit lanes at any scale.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_CROWD_FRAME_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_CROWD_FRAME_HPP
#undef FIXSTEP_CROWD_FRAME_HPP
#else
#define FIXSTEP_CROWD_FRAME_HPP
#endif

#include "base/lanes.hpp"
#include "collide/body_columns.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE::crowd {

HWY_INLINE Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Pair operator*(Pair a, Int factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Pair operator>>(Pair a, Int bits) { return {a.x >> bits, a.y >> bits}; }
/// `bits` is 0 to 16.
HWY_INLINE Pair shortened(Pair a, Int bits) { return {shift_right_short(a.x, bits), shift_right_short(a.y, bits)}; }
HWY_INLINE Int dot(Pair a, Pair b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Int cross(Pair a, Pair b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn from +x toward +y, which is to the right where y grows down.
HWY_INLINE Pair right_of(Pair a) { return {negate(a.y), a.x}; }
HWY_INLINE Pair choose(Mask mask, Pair yes, Pair no) { return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)}; }
template <int Bits>
HWY_INLINE Pair reduced(Pair a) {
    return {shift_right<Bits>(a.x), shift_right<Bits>(a.y)};
}

HWY_INLINE Mask no_lanes() { return zeros() > zeros(); }
HWY_INLINE Mask has(Int word, int32_t bit) { return hn::TestBit(word, splat(bit)); }
HWY_INLINE Int part(Int value, int32_t of_256) { return shift_right<8>(value * splat(of_256)); }

/// Within 7% of the length, with no multiply.
HWY_INLINE Int rough_length(Int x, Int y) {
    const Int least = min(abs(x), abs(y));
    return max(abs(x), abs(y)) + shift_right<1>(least) - shift_right<3>(least);
}

/// `BodyColumns::size` of consecutive slots.
HWY_INLINE Int size_of_bodies(const BodyColumns& bodies, int32_t first) {
    return max(load(bodies.half_size.x + first), load(bodies.half_size.y + first)) + load(bodies.radius + first);
}

/// A velocity in one word: two signed parts of 13 bits, a spare bit, and 5 for the power of two that they share.
inline constexpr int32_t spare_bit = 1 << 5;

FIXSTEP_SHARED_PART Int pack_velocity(Pair velocity) {
    const Int exponent = max(bit_width(abs(velocity.x) | abs(velocity.y)) - splat(12), zeros());
    const auto mantissa = [&](Int value) HWY_ATTR { return with_sign(abs(value) >> exponent, value); };
    return shift_left<19>(mantissa(velocity.x)) | shift_left<6>(mantissa(velocity.y) & splat(0x1FFF)) | exponent;
}
HWY_INLINE Pair mantissas(Int packed) { return {shift_right<19>(packed), shift_right<19>(shift_left<13>(packed))}; }
HWY_INLINE Int exponent_of(Int packed) { return packed & splat(31); }

/// A positive value in 16 bits, rounded down: 11 bits, and 5 for a power of two.
FIXSTEP_SHARED_PART Int pack_size(Int value) {
    const Int exponent = max(bit_width(value) - splat(11), zeros());
    return shift_left<5>(value >> exponent) | exponent;
}

/// A length is shifted so that the agent's look takes 11 bits. A velocity is the length covered in its time horizon, so
/// its top speed is that same number. `reach` holds `pack_size` of the top speed, above that of the look in 2 raw.
class Frame {
public:
    HWY_INLINE explicit Frame(Int reach)
        : top(max(shift_right<5>(reach) & splat(0x7FF), splat(1))),
          length_shift(exponent_of(reach)),
          speed_(max(shift_right<21>(reach) & splat(0x7FF), splat(8))),
          speed_shift_(exponent_of(shift_right<16>(reach))),
          speed_scale_(quotient(shift_left<11>(top), speed_)),
          least_shift_(max(bit_width(speed_scale_) - splat(1), zeros())) {}

    /// A far faster body keeps its direction and loses some speed.
    [[nodiscard]] HWY_INLINE Pair velocity(Int packed) const {
        return mantissas(packed) * speed_scale_ >>
               clamp(speed_shift_ + splat(11) - exponent_of(packed), least_shift_, splat(31));
    }

    /// In raw units a second, and within the top speed.
    [[nodiscard]] HWY_INLINE Pair raw_velocity(Pair local) const {
        const Pair bounded{clamp(local.x, splat(-30000), splat(30000)), clamp(local.y, splat(-30000), splat(30000))};
        const Int length = max(root(dot(bounded, bounded)) + splat(1), top);
        const auto scale = [&](Int value) HWY_ATTR {
            return with_sign(multiply_shift<15>(quotient(shift_left<15>(abs(value)), length), speed_ << speed_shift_),
                             value);
        };
        return {scale(bounded.x), scale(bounded.y)};
    }

    Int top;
    Int length_shift;  ///< From units of 2 raw: 0 to 16.

private:
    Int speed_;
    Int speed_shift_;
    Int speed_scale_;
    Int least_shift_;
};

}  // namespace fixstep::HWY_NAMESPACE::crowd
HWY_AFTER_NAMESPACE();

#endif
