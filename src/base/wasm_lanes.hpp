#pragma once

// WebAssembly lacks a shift by a number for each lane, and Highway 1.0.3 is older than several of its instructions.
// Clang also rewrites some operations into ones that are as short in WebAssembly, but longer in the machine's own code.
// These are plain functions, so a call on whole 32-bit lanes picks them over Highway's templates.

#include <hwy/highway.h>

// NOLINTBEGIN(*-identifier-naming)
namespace hwy::N_WASM {

/// The same value. Clang cannot see through it, and V8 makes no instruction of it.
HWY_INLINE v128_t Opaque(v128_t value) { return wasm_i32x4_shuffle(value, value, 0, 1, 2, 3); }

// Clang would make selections, unsigned comparisons and tests for inequality of these: on x86, three instructions or
// more for one.
HWY_INLINE Mask128<int32_t> operator==(Vec128<int32_t> a, Vec128<int32_t> b) {
    return {Opaque(wasm_i32x4_eq(a.raw, b.raw))};
}
HWY_INLINE Mask128<int32_t> operator>(Vec128<int32_t> a, Vec128<int32_t> b) {
    return {Opaque(wasm_i32x4_gt(Opaque(a.raw), b.raw))};
}
HWY_INLINE Mask128<int32_t> TestBit(Vec128<int32_t> value, Vec128<int32_t> bit) {
    return Vec128<int32_t>{Opaque((value & bit).raw)} == bit;
}

/// What it knows not to be negative, it converts as unsigned: eight instructions for one.
HWY_INLINE Vec128<float> ConvertTo(Full128<float> /*tag*/, Vec128<int32_t> value) {
    return {wasm_f32x4_convert_i32x4(Opaque(value.raw))};
}

/// Bits `Shift` to `Shift + 31` of the product of two unsigned values.
template <int Shift>
HWY_INLINE v128_t ProductBits(v128_t first, v128_t second) {
    // A factor that is constant, or shared with another product, would be widened apart and multiplied in 64 bits.
    const v128_t a = wasm_i32x4_shuffle(first, second, 0, 1, 2, 3);
    const v128_t b = wasm_i32x4_shuffle(second, first, 0, 1, 2, 3);
    const v128_t low = wasm_u64x2_extmul_low_u32x4(a, b);
    const v128_t high = wasm_u64x2_extmul_high_u32x4(a, b);
    if constexpr (Shift == 32) return wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
    return wasm_i32x4_shuffle(wasm_u64x2_shr(low, Shift), wasm_u64x2_shr(high, Shift), 0, 2, 4, 6);
}

/// Each byte looks up its own bit, and an index past the table gives zero.
HWY_INLINE v128_t PowerOfTwo(v128_t exponent) {
    const v128_t spread = wasm_i32x4_mul(exponent, wasm_i32x4_const_splat(0x01010101));
    return wasm_i8x16_swizzle(wasm_u64x2_const(0x8040201008040201, 0),
                              wasm_i8x16_sub(spread, wasm_i32x4_const_splat(0x18100800)));
}

HWY_INLINE Vec128<int32_t> operator<<(Vec128<int32_t> value, Vec128<int32_t> bits) {
    return {wasm_i32x4_mul(value.raw, PowerOfTwo(bits.raw))};
}

/// 2^(16 - bits), for `bits` from 0 to 16. Adding 2^23 to it as a float leaves it in the low bits.
HWY_INLINE Vec128<int32_t> ShortFactor(Vec128<int32_t> bits) {
    const Full128<int32_t> tag;
    const Full128<float> floats;
    const auto bias = Set(floats, 8388608.0F);
    return BitCast(tag, BitCast(floats, ShiftLeft<23>(Set(tag, 127 + 16) - bits)) + bias) - BitCast(tag, bias);
}

/// By 0 to 16 bits. Each half is multiplied up by the bits that are left of 16.
template <class Word>
HWY_INLINE Vec128<Word> ShiftRightShort(Vec128<Word> value, Vec128<int32_t> bits) {
    const Vec128<Word> factor{ShortFactor(bits).raw};
    const Vec128<Word> low = (value & Set(Full128<Word>(), 0xFFFF)) * factor;
    return ShiftRight<16>(value) * factor + Vec128<Word>{wasm_u32x4_shr(low.raw, 16)};
}

template <class Word>
HWY_INLINE Vec128<Word> ShiftRightLong(Vec128<Word> value, Vec128<int32_t> bits) {
    const Vec128<int32_t> fifteen = Set(Full128<int32_t>(), 15);
    const Vec128<Word> most = ShiftRightShort(value, bits & fifteen);
    return IfThenElse(Mask128<Word>{(bits > fifteen).raw}, ShiftRight<16>(most), most);
}

HWY_INLINE Vec128<uint32_t> operator>>(Vec128<uint32_t> value, Vec128<uint32_t> bits) {
    return ShiftRightLong(value, {bits.raw});
}
HWY_INLINE Vec128<int32_t> operator>>(Vec128<int32_t> value, Vec128<int32_t> bits) {
    return ShiftRightLong(value, bits);
}

HWY_INLINE bool AllFalse(Full128<int32_t> /*tag*/, Mask128<int32_t> mask) { return !wasm_v128_any_true(mask.raw); }

HWY_INLINE size_t StoreMaskBits(Full128<int32_t> /*tag*/, Mask128<int32_t> mask, uint8_t* bits) {
    *bits = static_cast<uint8_t>(wasm_i32x4_bitmask(mask.raw));
    return 1;
}

}  // namespace hwy::N_WASM
// NOLINTEND(*-identifier-naming)
