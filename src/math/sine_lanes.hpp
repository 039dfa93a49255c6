// `sin` and `cos` of angles that lie in memory. Their lines are fetched from a table by plain loads, which is twice as
// quick as working them out on lanes, or as a gather.

// Highway's guard: the file is read once for each instruction set.
#if defined(FIXSTEP_MATH_SINE_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef FIXSTEP_MATH_SINE_LANES_HPP
#undef FIXSTEP_MATH_SINE_LANES_HPP
#else
#define FIXSTEP_MATH_SINE_LANES_HPP
#endif

#include "base/byte_order.hpp"
#include "math/lane_functions.hpp"
#include "math/sine_table.hpp"

HWY_BEFORE_NAMESPACE();
namespace fixstep::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_WASM  // Neither has room for the table.

/// Of each angle and so many quarter turns, 0 or 1.
template <int Quarters>
HWY_INLINE Int sin_at(const int32_t* angles) {
    return sin(load(angles) + splat(Quarters << 30));
}

#else

/// The lines of the first angle of each pair, and of the second.
template <class Tag>
HWY_INLINE void load_lines(Tag tag, const uint64_t* lines, const int32_t* angles, hn::Vec<Tag>& first,
                           hn::Vec<Tag>& second) {
    if constexpr (hn::MaxLanes(Tag()) == 1) {
        const auto pair = read_little_endian<uint64_t>(angles);
        first = hn::LoadU(tag, lines + (static_cast<uint32_t>(pair) >> 21));
        second = hn::LoadU(tag, lines + (pair >> 53));
    } else {
        hn::Vec<hn::Half<Tag>> halves[4];
        load_lines(hn::Half<Tag>(), lines, angles, halves[0], halves[1]);
        load_lines(hn::Half<Tag>(), lines, angles + hn::MaxLanes(tag), halves[2], halves[3]);
        first = hn::Combine(tag, halves[2], halves[0]);
        second = hn::Combine(tag, halves[3], halves[1]);
    }
}

template <int Quarters>
HWY_INLINE Int sin_at(const int32_t* angles) {
    const hn::Repartition<uint64_t, IntTag> wide;
    const auto narrow = [](auto words) HWY_ATTR { return hn::BitCast(IntTag(), words); };
    const auto odd_lanes = [&](Int value) HWY_ATTR { return narrow(hn::ShiftRight<32>(hn::BitCast(wide, value))); };
    hn::Vec<decltype(wide)> first, second;
    load_lines(wide, sine_table.data() + 512 * Quarters, angles, first, second);
    const Int along = shift_left<2>(load(angles));
    const Int even = narrow(first) + narrow(hn::MulEven(narrow(first), along));
    const Int odd = narrow(second) + narrow(hn::MulEven(narrow(second), odd_lanes(along)));
    return shift_right<14>(hn::OddEven(odd, odd_lanes(even)));
}

#endif

}  // namespace fixstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
