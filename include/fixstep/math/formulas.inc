// The functions whose bits come from a formula and not from one rounding. This text is compiled for one number by
// formulas.hpp, and for each instruction set's lanes by the library, so single and batch results cannot differ.
// `Int` is 32 bits that wrap. The includer defines it, its primitives and FIXSTEP_FORMULA.

FIXSTEP_FORMULA Int unsigned_splat(uint32_t value) { return splat(static_cast<int32_t>(value)); }

/// The sine at knot 0 to 63 of a piece, and its rise to the next knot, with 30 fraction bits.
FIXSTEP_FORMULA void sine_line(Int piece, Int knot, Int& start, Int& rise) {
    const Int linear = look_up(sine_pieces[1], piece);
    const Int cubic = look_up(sine_pieces[3], piece);
    const Int bend = look_up(sine_pieces[2], piece) + knot * cubic;
    const Int next = knot + splat(1);
    const Int climbed = knot * (linear + shift_right<12>(knot * bend));
    start = look_up(sine_pieces[0], piece) + climbed;
    rise = next * (linear + shift_right<12>(next * (bend + cubic))) - climbed;
}

/// From the raw value of an `Angle` to that of a `Fixed`. It runs straight from knot to knot, 512 times a quadrant,
/// so that a single call can take its line from a table.
FIXSTEP_FORMULA Int sin(Int angle) {
    const Int from_zero = unsigned_min(abs(shift_left<1>(angle)), splat(INT32_MAX));
    Int start = splat(0);
    Int rise = splat(0);
    sine_line(shift_right<28>(from_zero), shift_right<22>(from_zero) & splat(63), start, rise);
    return with_sign(shift_right<14>(start + multiply_shift<32>(rise, shift_left<10>(from_zero))), angle);
}

FIXSTEP_FORMULA Int cos(Int angle) { return sin(angle + splat(1 << 30)); }

/// The raw `Angle` of the vector (x, y), in any one scale, within 6e-8 radians. (0, 0) gives 0.
FIXSTEP_FORMULA Int atan2(Int y, Int x) {
    const Int across = abs(x);
    const Int along = abs(y);
    const Int larger = unsigned_max(across, along);
    const Int slope = fraction_30(unsigned_min(across, along), larger);

    const Int piece = shift_right_logical<27>(slope);
    const Int share = shift_left<5>(slope);
    const Int rough_share = shift_right_logical<17>(share);
    Int series = look_up(arctangent_pieces[4], piece);
    series = look_up(arctangent_pieces[3], piece) + shift_right<15>(rough_share * series);
    series = look_up(arctangent_pieces[2], piece) - shift_right<12>(rough_share * series);
    series = look_up(arctangent_pieces[1], piece) - multiply_shift<32>(share, series);
    const Int octant = look_up(arctangent_pieces[0], piece) + multiply_shift<32>(share, series);

    // A mirror in the diagonal flips the low 30 bits, one in the y axis 31 and one in the x axis all, each less one.
    const Int flips = shift_right_logical<2>(shift_right<31>(across - larger)) ^
                      shift_right_logical<1>(shift_right<31>(x)) ^ shift_right<31>(y);
    return (octant ^ flips) + (flips & splat(1));
}

/// Turns the raw values of a `Vec2` into those of its unit vector. (0, 0) stays.
FIXSTEP_FORMULA void normalize(Int& x, Int& y) {
    // With the larger side at 22 bits, the length is good to 1/64 of a unit of the result, whatever the scale was.
    const Int spare = leading_zeros(abs(x) | abs(y) | splat(1));
    const Int across = shift_right_logical<10>(abs(x) << spare);
    const Int along = shift_right_logical<10>(abs(y) << spare);
    const Int length = unsigned_max(small_hypot(across, along), splat(1));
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
