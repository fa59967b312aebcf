#include "base/integer.h"

#include <stdlib.h>

int integer_root(int64_t square)
{
    if (square <= 0)
        return 0;
    int64_t root = 0;
    for (int bit = (63 - __builtin_clzll((uint64_t)square)) / 2; bit >= 0; bit--) {
        int64_t larger = root | (int64_t)1 << bit;
        root = larger * larger <= square ? larger : root;
    }
    return (int)root;
}

int integer_sine(int angle)
{
    /*
     * The angle is folded onto a quarter turn, with x from 0 to 1. A polynomial of degree 5 then
     * meets the sine at both ends.
     */
    int64_t x = FIXED_ONE - 4 * abs((angle & (TURN / 2 - 1)) - TURN / 4), square = x * x >> 16;
    int64_t sine = x * (102944 - (square * (42047 - (square * 4639 >> 16)) >> 16)) >> 16;
    return (int)(angle & TURN / 2 ? -sine : sine);
}
