#ifdef _WIN32
#define _CRT_RAND_S /* This has stdlib.h declare rand_s(). */
#endif

#include "base/rng.h"

#include <stdlib.h>
#ifndef _WIN32
#include <sys/random.h>
#include <unistd.h>
#endif

struct rng rng_branch_text(struct rng parent, const char *label)
{
    do
        parent = rng_branch(parent, (unsigned char)*label);
    while (*label++);
    return parent;
}

uint64_t rng_entropy(void)
{
#ifdef _WIN32
    unsigned low = 0, high = 0;
    if (rand_s(&low) != 0 || rand_s(&high) != 0)
        abort(); /* only on a Windows older than XP */
    return (uint64_t)high << 32 | low;
#else
    uint64_t number = 0;
    if (getentropy(&number, sizeof number) != 0)
        abort(); /* only on a kernel older than the C library allows */
    return number;
#endif
}
