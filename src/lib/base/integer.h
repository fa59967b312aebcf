/* Whole-number stand-ins for <math.h>, whose results differ between machines. */
#ifndef HEXCAVE_BASE_INTEGER_H
#define HEXCAVE_BASE_INTEGER_H

#include <stdint.h>

enum { FIXED_ONE = 1 << 16, TURN = 1 << 16 };

/* Rounded down. */
int integer_root(int64_t square);

/* Rounded toward minus infinity. `divisor` is positive. */
static inline int64_t integer_floor(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* `angle` is in TURNs and wraps round; the result is in FIXED_ONEs, and within 0.1% of true. */
int integer_sine(int angle);

static inline int integer_cosine(int angle)
{
    return integer_sine(angle + TURN / 4);
}

#endif
