/* Integer replacements for the functions of <math.h>, whose results differ between machines. */
#pragma once

#include <stdint.h>

enum { FIXED_ONE = 1 << 16, TURN = 1 << 16 };

/* Returns the square root, rounded down. */
int integer_root(int64_t square);

/* Divides by a positive divisor, and rounds toward minus infinity. */
static inline int64_t integer_floor(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/*
 * Returns a sine in fixed point, where FIXED_ONE is 1, to within 0.1%. An angle of TURN is a full
 * circle, and any angle is allowed.
 */
int integer_sine(int angle);

static inline int integer_cosine(int angle)
{
    return integer_sine(angle + TURN / 4);
}
