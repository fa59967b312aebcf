#include "base/simd.h"

#include <string.h>

#include "base/macros.h"

static enum simd limit = SIMD_AVX512;

static enum simd widest_supported(void)
{
#if defined __x86_64__ && !defined _WIN32
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        return SIMD_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return SIMD_AVX2;
#endif
    return SIMD_BASELINE;
}

void simd_set_limit(const char *name)
{
    limit = SIMD_AVX512;
    if (name && strcmp(name, "baseline") == 0)
        limit = SIMD_BASELINE;
    else if (name && strcmp(name, "avx2") == 0)
        limit = SIMD_AVX2;
}

enum simd simd_level(void)
{
    enum simd widest = widest_supported();
    return MIN(widest, limit);
}
