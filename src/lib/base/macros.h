/* The few macros that every folder uses. They evaluate their arguments more than once. */
#pragma once

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define SWAP(a, b)                   \
    do {                             \
        __typeof__(a) swapped = (a); \
        (a) = (b);                   \
        (b) = swapped;               \
    } while (0)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Has the next loop unrolled that many times, unless the build is for size. */
#ifdef __OPTIMIZE_SIZE__
#define UNROLL(times)
#else
#define UNROLL(times) PRAGMA(GCC unroll times)
#define PRAGMA(text) _Pragma(#text)
#endif

/* Marks a function that only prefetches. Unless it is inlined early, GCC drops it as idle. */
#define PREFETCHES __attribute__((always_inline))

/* Has the compiler check a function's arguments against its printf format. */
#if defined __MINGW32__ && !defined __clang__ /* There, "printf" means an old one without %zu. */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif
