// `memcpy`, `memmove` and `memset`. For WebAssembly's own instructions V8 leaves the module, which takes longer than to
// copy a struct. So this file alone is compiled with them, and keeps them for long runs.

#include <wasm_simd128.h>

#include <cstddef>

namespace {

constexpr size_t width = sizeof(v128_t);
constexpr size_t long_run = 256;

}  // namespace

extern "C" {

void* memmove(void* to, const void* from, size_t size) {
    auto* const out = static_cast<char*>(to);
    const auto* const in = static_cast<const char*>(from);
    // Most are of a small struct. With all read before any is written, they may overlap.
    if (size >= 2 * width && size <= 4 * width) {
        const v128_t parts[] = {wasm_v128_load(in), wasm_v128_load(in + width), wasm_v128_load(in + size - 2 * width),
                                wasm_v128_load(in + size - width)};
        wasm_v128_store(out, parts[0]);
        wasm_v128_store(out + width, parts[1]);
        wasm_v128_store(out + size - 2 * width, parts[2]);
        wasm_v128_store(out + size - width, parts[3]);
        return to;
    }
    // Going forward is wrong if `out` lies within the source.
    if (size >= long_run || static_cast<size_t>(out - in) < size) return __builtin_memmove(to, from, size);
    if (size < width) {
        for (size_t at = 0; at < size; ++at) out[at] = in[at];
        return to;
    }
    const v128_t last = wasm_v128_load(in + size - width);
    for (size_t at = 0; at < size - width; at += width) wasm_v128_store(out + at, wasm_v128_load(in + at));
    wasm_v128_store(out + size - width, last);
    return to;
}

[[gnu::alias("memmove")]] void* memcpy(void* to, const void* from, size_t size);

void* memset(void* to, int value, size_t size) {
    auto* const out = static_cast<char*>(to);
    if (size >= long_run) return __builtin_memset(to, value, size);
    if (size < width) {
        for (size_t at = 0; at < size; ++at) out[at] = static_cast<char>(value);
        return to;
    }
    const v128_t bytes = wasm_i8x16_splat(static_cast<int8_t>(value));
    for (size_t at = 0; at < size - width; at += width) wasm_v128_store(out + at, bytes);
    wasm_v128_store(out + size - width, bytes);
    return to;
}

}  // extern "C"
