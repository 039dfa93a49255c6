// Debian has no compiled Highway for MinGW. This is all that the pinned scenes need of it.

#include <hwy/targets.h>

int64_t hwy::SupportedTargets() {
    return (__builtin_cpu_supports("x86-64-v2") != 0 ? HWY_SSE4 : 0) |
           (__builtin_cpu_supports("x86-64-v3") != 0 ? HWY_AVX2 : 0) |
           (__builtin_cpu_supports("x86-64-v4") != 0 ? HWY_AVX3 : 0);
}
