#pragma once

// FXS_EACH(apply, a, b, ...) is `apply(a) apply(b) ...`, for up to 40 items.

#define FXS_EACH(apply, ...) __VA_OPT__(FXS_RESCAN(FXS_EACH_STEP(apply, __VA_ARGS__)))
#define FXS_EACH_STEP(apply, first, ...) apply(first) __VA_OPT__(FXS_EACH_NEXT FXS_PARENTHESES(apply, __VA_ARGS__))
#define FXS_EACH_NEXT() FXS_EACH_STEP
#define FXS_PARENTHESES ()
#define FXS_RESCAN(...) FXS_RESCAN_13(FXS_RESCAN_13(FXS_RESCAN_13(__VA_ARGS__)))
#define FXS_RESCAN_13(...) FXS_RESCAN_4(FXS_RESCAN_4(FXS_RESCAN_4(__VA_ARGS__)))
#define FXS_RESCAN_4(...) FXS_SPREAD(FXS_SPREAD(FXS_SPREAD(__VA_ARGS__)))
#define FXS_SPREAD(...) __VA_ARGS__
