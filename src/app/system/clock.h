/* The clock by which delays and deadlines are measured. */
#pragma once

#include <stdint.h>
#include <time.h>

/* A time that never comes. */
#define CLOCK_NEVER INT64_MAX

/* Returns the milliseconds since an arbitrary moment. Setting the date does not affect it. */
static inline int64_t clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
