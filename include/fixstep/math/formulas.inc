// The functions whose bits come from a formula and not from one rounding. This text is compiled for one number by
// formulas.hpp, and for each instruction set's lanes by the library, so single and batch results cannot differ.
// `Int` is 32 bits that wrap. The includer defines it, its primitives and FIXSTEP_FORMULA.

FIXSTEP_FORMULA Int unsigned_splat(uint32_t value) { return splat(static_cast<int32_t>(value)); }

/// One step of Horner's rule for a series of alternating signs, on unsigned values.
FIXSTEP_FORMULA Int series_step(uint32_t coefficient, Int variable, Int rest) {
    return unsigned_splat(coefficient) - multiply_shift<32>(variable, rest);
}

/// The distance from an angle to the nearest half turn, unsigned, with 2^31 for a quarter turn.
FIXSTEP_FORMULA Int off_axis(Int angle) { return abs(shift_left<1>(angle)); }

/// The cosine of `off_axis`, with 29 fraction bits: a minimax series, exact at both ends and within 7e-8.
FIXSTEP_FORMULA Int quadrant_cosine(Int distance) {
    const Int square = multiply_shift<32>(distance, distance);
    Int series = series_step(715075335, square, splat(117950043));
    series = series_step(2178853526, square, series);
    series = series_step(2649347790, square, series);
    return series_step(1U << 29, square, series);
}

/// From the raw value of an `Angle` to that of a `Fixed`.
FIXSTEP_FORMULA Int cos(Int angle) {
    // On this coarser grid each step outweighs the truncations of the series, which keeps the result monotonic.
    const Int distance = (off_axis(angle) + splat(64)) & splat(-128);
    return with_sign(shift_right<13>(quadrant_cosine(distance) + splat(1 << 12)), angle + splat(1 << 30));
}

FIXSTEP_FORMULA Int sin(Int angle) { return cos(angle - splat(1 << 30)); }

/// The raw `Angle` of the vector (x, y), in any one scale. (0, 0) gives 0.
FIXSTEP_FORMULA Int atan2(Int y, Int x) {
    const Int larger = unsigned_max(abs(x), abs(y));
    const Int smaller = unsigned_min(abs(x), abs(y));
    const Int excess = unsigned_min(shift_right_unsigned(larger, splat(30)), splat(1));
    const Int slope =
        fraction_30(shift_right_unsigned(smaller, excess), max(shift_right_unsigned(larger, excess), splat(1)));

    // A minimax series on 32 fraction bits, exact at 0° and 45° and within 5e-8 radians.
    const Int tangent = shift_left<2>(slope) - shift_right<30>(slope);
    const Int square = multiply_shift<32>(tangent, tangent);
    Int series = series_step(59024652, square, splat(10869302));
    series = series_step(151836884, square, series);
    series = series_step(262915922, square, series);
    series = series_step(380029383, square, series);
    series = series_step(545340769, square, series);
    series = series_step(911321316, square, series);
    series = series_step(2734259191, square, series);
    const Int octant = shift_right_unsigned(multiply_shift<32>(tangent, series) + splat(2), splat(2));

    // Mirror in the diagonal if y is the larger, then in the axes.
    const Int quadrant = splat(1 << 29) + with_sign(octant - splat(1 << 29), abs(x) - larger);
    return with_sign(splat(1 << 30) + with_sign(quadrant - splat(1 << 30), x), y);
}

/// Turns the raw values of a `Vec2` into those of its unit vector. (0, 0) stays.
FIXSTEP_FORMULA void normalize(Int& x, Int& y) {
    // With the larger side at 22 bits, the length is good to 1/64 of a unit of the result, whatever the scale was.
    const Int spare = leading_zeros(abs(x) | abs(y) | splat(1));
    const Int across = shift_right_unsigned(abs(x) << spare, splat(10));
    const Int along = shift_right_unsigned(abs(y) << spare, splat(10));
    const Int length = max(small_hypot(across, along), splat(1));
    x = with_sign(rounded_fraction_16(across, length), x);
    y = with_sign(rounded_fraction_16(along, length), y);
}

/// Four rounds of Threefry-2x32, each with its own rotation.
template <int... Rotations>
FIXSTEP_FORMULA void mix_rounds(Int& first, Int& second) {
    ((first = first + second, second = rotate_left<Rotations>(second) ^ first), ...);
}

/// Turns a counter of two words into two random words: Threefry-2x32 with 20 rounds (Salmon and others, 2011).
FIXSTEP_FORMULA void scramble(uint64_t key, Int& first, Int& second) {
    const auto low = static_cast<uint32_t>(key);
    const auto high = static_cast<uint32_t>(key >> 32);
    const uint32_t keys[] = {low, high, low ^ high ^ 0x1bd11bda, low, high, low ^ high ^ 0x1bd11bda, low};
    for (uint32_t group = 0;; ++group) {
        first = first + unsigned_splat(keys[group]);
        second = second + unsigned_splat(keys[group + 1] + group);
        if (group == 5) return;
        if (group % 2 == 0) {
            mix_rounds<13, 15, 26, 6>(first, second);
        } else {
            mix_rounds<17, 29, 16, 24>(first, second);
        }
    }
}
