#pragma once

// WebAssembly lacks a shift by a number for each lane, and Highway 1.0.3 is older than several of its instructions.
// These are plain functions, so a call on whole 32-bit lanes picks them over Highway's templates.

#include <hwy/highway.h>

// NOLINTBEGIN(*-identifier-naming)
namespace hwy::N_WASM {

/// Bits `Shift` to `Shift + 31` of the product of two unsigned values.
template <int Shift>
HWY_INLINE v128_t ProductBits(v128_t a, v128_t b) {
    const v128_t low = wasm_u64x2_extmul_low_u32x4(a, b);
    const v128_t high = wasm_u64x2_extmul_high_u32x4(a, b);
    if constexpr (Shift == 32) return wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
    return wasm_i32x4_shuffle(wasm_u64x2_shr(low, Shift), wasm_u64x2_shr(high, Shift), 0, 2, 4, 6);
}

/// Each byte looks up its own bit, and an index past the table gives zero.
HWY_INLINE v128_t PowerOfTwo(v128_t exponent) {
    const v128_t spread = wasm_i8x16_shuffle(exponent, exponent, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
    return wasm_i8x16_swizzle(wasm_u64x2_const(0x8040201008040201, 0),
                              wasm_i8x16_sub(spread, wasm_i32x4_const_splat(0x18100800)));
}

HWY_INLINE Vec128<int32_t> operator<<(Vec128<int32_t> value, Vec128<int32_t> bits) {
    return {wasm_i32x4_mul(value.raw, PowerOfTwo(bits.raw))};
}

HWY_INLINE Vec128<uint32_t> operator>>(Vec128<uint32_t> value, Vec128<uint32_t> bits) {
    return {ProductBits<31>(value.raw, PowerOfTwo(wasm_i32x4_sub(wasm_i32x4_const_splat(31), bits.raw)))};
}

HWY_INLINE Vec128<int32_t> operator>>(Vec128<int32_t> value, Vec128<int32_t> bits) {
    const Vec128<int32_t> sign = BroadcastSignBit(value);
    return Vec128<int32_t>{(Vec128<uint32_t>{(value ^ sign).raw} >> Vec128<uint32_t>{bits.raw}).raw} ^ sign;
}

HWY_INLINE bool AllFalse(Full128<int32_t> /*tag*/, Mask128<int32_t> mask) { return !wasm_v128_any_true(mask.raw); }

HWY_INLINE size_t StoreMaskBits(Full128<int32_t> /*tag*/, Mask128<int32_t> mask, uint8_t* bits) {
    *bits = static_cast<uint8_t>(wasm_i32x4_bitmask(mask.raw));
    return 1;
}

}  // namespace hwy::N_WASM
// NOLINTEND(*-identifier-naming)
