#include <fixstep/somath.h>

#include <optional>
#include <random>

#include <fixstep/math/angle.hpp>

using fixstep::Fixed;

namespace {

/// Fills the twister's state as its 1998 reference code did.
struct LegacySeed {
    using result_type = uint32_t;

    uint32_t seed;

    template <class Iterator>
    void generate(Iterator first, Iterator last) const {
        for (uint32_t word = seed | 1; first != last; word *= 69069) *first++ = word;
    }
};

// SoMath's interface has no place for a generator, so this is the library's one global. Nothing else uses it.
constinit std::optional<std::mt19937> twister;

constexpr sofixedpoint one_over(int32_t sixteenths) {
    return sixteenths == 0 ? 0 : (Fixed::from_int(16) / sixteenths).raw();
}

}  // namespace

#define FROM_4(first) one_over(first), one_over((first) + 1), one_over((first) + 2), one_over((first) + 3)
#define FROM_16(first) FROM_4(first), FROM_4((first) + 4), FROM_4((first) + 8), FROM_4((first) + 12)
#define FROM_64(first) FROM_16(first), FROM_16((first) + 16), FROM_16((first) + 32), FROM_16((first) + 48)
#define FROM_256(first) FROM_64(first), FROM_64((first) + 64), FROM_64((first) + 128), FROM_64((first) + 192)
#define FROM_1024(first) FROM_256(first), FROM_256((first) + 256), FROM_256((first) + 512), FROM_256((first) + 768)

// A C array cannot be filled by a loop at compile time.
// NOLINTNEXTLINE(*-identifier-naming)
constinit const sofixedpoint g_OneOver[] = {FROM_1024(0), FROM_1024(1024), FROM_1024(2048), FROM_1024(3072)};

sofixedpoint SoMathFixedMultiply(sofixedpoint a, sofixedpoint b) {
    return (Fixed::from_raw(a) * Fixed::from_raw(b)).raw();
}

sofixedpoint SoMathFixedMultiplyByFraction(sofixedpoint a, sofixedpoint fraction) {
    return SoMathFixedMultiply(a, fraction);
}

sofixedpoint SoMathFixedSqrt(sofixedpoint value) {
    return static_cast<sofixedpoint>(fixstep::small_rounded_root(uint64_t{static_cast<uint32_t>(value)} << SO_FIXED_Q));
}

s32 SoMathDivide(s32 numerator, s32 denominator) { return SoMathDivideAndModulus(numerator, denominator, nullptr); }

s32 SoMathModulus(s32 numerator, s32 denominator) {
    return (Fixed::from_raw(numerator) % Fixed::from_raw(denominator)).raw();
}

s32 SoMathDivideAndModulus(s32 numerator, s32 denominator, s32* remainder) {
    const fixstep::Division division = divide_with_remainder(Fixed::from_raw(numerator), Fixed::from_raw(denominator));
    if (remainder != nullptr) *remainder = division.remainder.raw();
    return division.quotient;
}

void SoMathRandSeed(u32 seed) {
    LegacySeed words{seed};
    twister.emplace(words);
}

u32 SoMathRand() {
    if (!twister) SoMathRandSeed(4357);
    return static_cast<u32>((*twister)());
}

sofixedpoint fxs_somath_from_double(double value) { return Fixed::from_double(value).raw(); }

sofixedpoint fxs_somath_divide(sofixedpoint a, sofixedpoint b) {
    return (Fixed::from_raw(a) / Fixed::from_raw(b)).raw();
}

sofixedpoint fxs_somath_sine(u32 steps) { return sin(fixstep::Angle::from_steps(static_cast<int32_t>(steps))).raw(); }
