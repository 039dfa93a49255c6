// What every part of the C interface shares.
//
// - A call that can fail returns a status, and its result through the last pointer. A refused call changes nothing.
// - A null pointer is an error, but for an array of length 0, the id of something new, and where a comment allows it.
// - A list comes back in `items` with room for `capacity`, and its whole length in `count`. If that is more, the first
//   are written and the status is FXS_FULL. A capacity of 0 asks for the length alone.
// - A struct that has an `fxs_default_` function starts from it. One with a `struct_size` is refused otherwise.
// - Structs have no hidden padding. Fields take 32 bits, but for `fxs_wide`, seeds, pointers and sizes.
// - Names and meanings are those of the C++ headers.

#ifndef FIXSTEP_C_BASE_H
#define FIXSTEP_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FXS_BEGIN extern "C" {
#define FXS_END }
#else
#define FXS_BEGIN
#define FXS_END
#endif

FXS_BEGIN

/// Anything but 0 is true. The library writes 0 or 1.
typedef int32_t fxs_bool;

/// UTF-8, which need not end in a zero. Print it with "%.*s".
typedef struct fxs_text {
    const char* items;
    size_t count;
} fxs_text;

typedef struct fxs_text_span {
    const fxs_text* items;
    size_t count;
} fxs_text_span;

typedef struct fxs_byte_span {
    const void* items;
    size_t count;
} fxs_byte_span;

/// In a number that may be left out: none, or its default.
#define FXS_UNSET INT32_MIN

typedef int32_t fxs_status;
enum {
    FXS_OK,
    FXS_INVALID_ARGUMENT,  ///< Wrong in itself, such as a null pointer, a negative limit or a degenerate shape.
    FXS_OUT_OF_RANGE,      ///< Past a stated limit.
    FXS_STALE_ID,          ///< The id names nothing, or something that was destroyed.
    FXS_FULL,              ///< A capacity or buffer is used up.
    FXS_OUT_OF_MEMORY,
    FXS_MISMATCH,  ///< A snapshot of another world or level, or an input that is not the one given before.
    FXS_DAMAGED,   ///< Stored bytes that are cut short, altered, or of another kind.
    FXS_TOO_NEW,   ///< Stored by a later release, in a form that this one does not know.
    FXS_TOO_OLD,   ///< A tick from before the history that is kept.
    FXS_DESYNC     ///< Two runs that should be the same are not.
};

/// Why this thread's last failed call failed, in UTF-8: a sentence that names the argument and its value. It lasts
/// until the thread's next failure.
const char* fxs_last_error(void);

/// Of the library that is linked, such as "0.1.0".
const char* fxs_version(void);

/// An instruction set for the vector kernels. All of them compute the same bits.
typedef int32_t fxs_simd;
enum { FXS_SIMD_BEST, FXS_SIMD_SCALAR, FXS_SIMD_SSE4, FXS_SIMD_AVX2, FXS_SIMD_AVX512, FXS_SIMD_NEON, FXS_SIMD_WASM };

FXS_END

#endif
