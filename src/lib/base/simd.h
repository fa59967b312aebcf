/*
 * Choosing vector instructions at run time. An inner loop (a kernel) is written once, on the
 * compiler's vector types, and compiled for each instruction set. The widest set that the processor
 * has is used, and all give the same results.
 */
#pragma once

enum simd { SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512 };

/*
 * Rules out instruction sets wider than the named one, "baseline" or "avx2". Any other name, or
 * NULL, removes the limit. Call it while no kernel is running.
 */
void simd_set_limit(const char *name);

/* Returns the widest instruction set that the processor has and the limit allows. */
enum simd simd_level(void);

/* Marks a kernel and all that it calls, so that each takes on the instruction set of its caller. */
#define SIMD_INLINE static inline __attribute__((always_inline))

/*
 * Defines `static void name(type job)`, which runs `kernel(job)` on the best instruction set.
 * Windows gets the baseline, because GCC does not align the stack there for wider vectors.
 */
#if defined __x86_64__ && !defined _WIN32
#define SIMD_DISPATCH(name, kernel, type)                                                   \
    __attribute__((target("avx2,bmi,bmi2,popcnt"))) static void name##_avx2(type job)       \
    {                                                                                       \
        kernel(job);                                                                        \
    }                                                                                       \
    __attribute__((target("avx512vl,avx512bw,bmi,bmi2,popcnt"))) static void name##_avx512( \
        type job)                                                                           \
    {                                                                                       \
        kernel(job);                                                                        \
    }                                                                                       \
    static void name(type job)                                                              \
    {                                                                                       \
        enum simd level = simd_level();                                                     \
        if (level == SIMD_AVX512)                                                           \
            name##_avx512(job);                                                             \
        else if (level == SIMD_AVX2)                                                        \
            name##_avx2(job);                                                               \
        else                                                                                \
            kernel(job);                                                                    \
    }
#else
#define SIMD_DISPATCH(name, kernel, type) \
    static void name(type job)            \
    {                                     \
        kernel(job);                      \
    }
#endif
