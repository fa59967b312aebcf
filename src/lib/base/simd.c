#include "base/simd.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

static enum simd widest_supported(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        return SIMD_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return SIMD_AVX2;
#endif
    return SIMD_BASELINE;
}

enum simd simd_level(void)
{
    enum simd widest = widest_supported();
    const char *cap = getenv("HEXCAVE_SIMD");
    if (cap && strcmp(cap, "baseline") == 0)
        return SIMD_BASELINE;
    if (cap && strcmp(cap, "avx2") == 0)
        return MIN(widest, SIMD_AVX2);
    return widest;
}
