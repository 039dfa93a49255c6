// Lengths, directions and roots on lanes, over the whole 32-bit range. They are built from multiplications alone, which
// suits a processor that cannot divide. Each is good to 22 bits and never too large, so a limit scaled by one holds.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_STEER_POLAR_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_STEER_POLAR_LANES_HPP
#undef FIXSTEP_STEER_POLAR_LANES_HPP
#else
#define FIXSTEP_STEER_POLAR_LANES_HPP
#endif

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

/// The difference of two values, which needs 33 bits: its unsigned size, and a value with its sign.
struct Gap {
    Int size;
    Int sign;
};

HWY_INLINE Gap gap(Int from, Int to) { return {max(from, to) - min(from, to), keep(to < from, splat(-1))}; }

HWY_INLINE Mask is_zero(Int value) { return value == zeros(); }
HWY_INLINE Mask unsigned_at_most(Int a, Int b) { return unsigned_min(a, b) == a; }
/// Saturates.
HWY_INLINE Int unsigned_sum(Int a, Int b) { return a + unsigned_min(b, splat(-1) - a); }

/// One over the root of an unsigned `share` of 2^32, from a quarter to one. The result has 30 fraction bits.
HWY_INLINE Int inverse_root(Int share) {
    // A minimax cubic with 13 fraction bits is within 0.7%, and each of Newton's steps squares the error.
    const Int coarse = shift_right_logical<17>(share);
    const Int square = shift_right<15>(coarse * coarse);
    const Int first = splat(25497) + shift_right<15>(square * (splat(51036) - shift_right<15>(coarse * splat(19976))) -
                                                     coarse * splat(48422));
    const Int first_error = splat(1 << 30) - shift_right<11>(first * first) * coarse;
    const Int second = first + first + shift_right<20>(first * shift_right<10>(first_error));
    const Int second_error = splat(1 << 30) - multiply_shift<30>(share, second * second);
    return shift_left<16>(second) + shift_right<11>(second * shift_right<4>(second_error)) - splat(24);
}

/// The root of `2 * a * b`, for an `a` of 0 or more and an unsigned `b`. It saturates at INT32_MAX.
FIXSTEP_SHARED_PART Int root_of_twice(Int a, Int b) {
    const Int spare_a = leading_zeros(a + a);
    const Int spare_b = leading_zeros(b);
    const Int product = multiply_shift<32>((a + a) << spare_a, b << spare_b);
    // The scale must be even to be halved: an odd one moves a bit, whichever way keeps the product in range.
    const Int spare = spare_a + spare_b;
    const Mask is_odd = hn::TestBit(spare, splat(1));
    const Mask is_high = product < zeros();
    const Int share = select(is_odd, select(is_high, shift_right_logical<1>(product), product + product), product);
    const Int scale = shift_right<1>(spare + select(is_high, zeros(), splat(1)));
    return unsigned_min(shift_right_unsigned(multiply_shift<30>(share, inverse_root(share)), scale), splat(INT32_MAX));
}

/// A vector as a length and a direction. Along an axis both are exact, and a zero vector gives zeros.
struct Polar {
    Int length;  ///< Unsigned and saturating.
    Int doubt;   ///< The true length is at most this much more.
    Pair unit;   ///< Sizes with 30 fraction bits.
};

/// Of unsigned sides.
FIXSTEP_SHARED_PART Polar polar(Int x, Int y) {
    const Int spare = leading_zeros(x | y);
    const Int half_x = shift_right_logical<1>(x << spare);
    const Int half_y = shift_right_logical<1>(y << spare);
    const Int sum = multiply_shift<32>(half_x, half_x) + multiply_shift<32>(half_y, half_y);
    const Int extra = splat(1) - shift_right_logical<30>(sum);
    const Int share = sum << (extra + extra);
    const Int inverse = inverse_root(share);
    const Int scale = spare + extra - splat(1);
    const Int length =
        shift_right_unsigned(multiply_shift<30>(share, inverse), max(scale, zeros())) | hn::BroadcastSignBit(scale);

    const Mask on_axis = is_zero(unsigned_min(x, y));
    const auto unit = [&](Int side, Int half) HWY_ATTR {
        return select(on_axis, shift_left<30>(unsigned_min(side, splat(1))),
                      multiply_shift<32>(half << extra, inverse));
    };
    return {select(on_axis, x | y, length),
            select(on_axis, zeros(), shift_right_logical<22>(length) + splat(2)),
            {unit(x, half_x), unit(y, half_y)}};
}

/// An unsigned `size` times one part of a unit vector, rounded down.
HWY_INLINE Int along(Int unit, Int size) { return multiply_shift<30>(unit, size); }

/// The vector of that `size` along the gaps that `way` was made from.
HWY_INLINE Pair toward(Gap x, Gap y, const Polar& way, Int size) {
    return {with_sign(along(way.unit.x, size), x.sign), with_sign(along(way.unit.y, size), y.sign)};
}

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
