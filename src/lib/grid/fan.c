#include "grid/fan.h"

struct fans fans_make(const struct grid *grid)
{
    int sides = grid->facts->side_count;
    struct fans fans = {.pitch = grid->pitch, .starts = {1, sides - 2}};
    for (int odd = 0; odd < 2; odd++) {
        const int *offsets = grid->offsets[odd];
        for (int heading = 0; heading < sides; heading++) {
            int kind = odd << FAN_SIDE_BITS | heading, *onward = fans.of[kind].onward;
            for (int side = 0; side < sides; side++)
                if ((side - heading + 1 + sides) % sides < FAN_WAYS)
                    *onward++ = offsets[side] * (1 << FAN_SIDE_BITS) + side - heading;
            fans.of[kind].back = offsets[(heading + sides / 2) % sides];
        }
    }
    return fans;
}

/* To avoid branches, every onward step is written, but only one onto a new slot is counted. */
size_t fans_spread(const struct fans *restrict fans, const int *steps, size_t count,
                   uint8_t *restrict unseen, int *restrict next)
{
    size_t found = 0;
    for (const int *end = steps + count; steps < end; steps++) {
        fan_prefetch(fans, steps, end, unseen, sizeof *unseen);
        int from = *steps;
        UNROLL(3)
        for (int way = 0; way < FAN_WAYS; way++) {
            int step = fan_onward(fans, from, way);
            next[found] = step;
            found += unseen[fan_slot(step)];
            unseen[fan_slot(step)] = 0;
        }
    }
    return found;
}
