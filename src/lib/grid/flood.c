#include "grid/flood.h"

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

struct flood flood_make(const struct grid *grid, const struct plane *open)
{
    size_t slots = grid_slots(grid);
    struct flood flood = {grid, alloc_array(slots, sizeof *flood.steps), .fans = fans_make(grid),
                          .queue = alloc_array(slots, sizeof *flood.queue)};
    SCOPED_MEMORY uint8_t *bytes = plane_unpack(open, grid);
    for (size_t slot = 0; slot < slots; slot++)
        flood.steps[slot] = FLOOD_CLOSED + bytes[slot];
    return flood;
}

void flood_free(struct flood *flood)
{
    free(flood->steps);
    free(flood->queue);
    *flood = (struct flood){0};
}

void flood_add(struct flood *flood, struct tile source)
{
    int slot = grid_slot(flood->grid, source);
    if (flood->steps[slot] == FLOOD_UNSEEN) {
        flood->steps[slot] = 0;
        flood->queue[flood->count++] = fan_start(&flood->fans, slot, 0);
    }
}

/*
 * Goes on from a step whose slot is `far` from the sources, and returns the queue's new length. No
 * branch depends on the map: every onward step is written, but only a new one is counted.
 */
static inline int spread_fan(const struct flood *flood, int from, int32_t far, int count)
{
    int32_t *restrict steps = flood->steps;
    int *restrict queue = flood->queue;
    UNROLL(3)
    for (int way = 0; way < FAN_WAYS; way++) {
        int step = fan_onward(&flood->fans, from, way);
        int fresh = steps[fan_slot(step)] == FLOOD_UNSEEN;
        steps[fan_slot(step)] += (far + 1 - FLOOD_UNSEEN) & -fresh;
        queue[count] = step;
        count += fresh;
    }
    return count;
}

void flood_spread(struct flood *flood, int most, int goal)
{
    int count = flood->count, at = flood->spread;
    for (; at < count && flood->steps[goal] < 0; at++) {
        fan_prefetch(&flood->fans, flood->queue + at, flood->queue + count, flood->steps,
                     sizeof *flood->steps);
        int slot = flood_slot(flood, at);
        int32_t far = flood->steps[slot];
        if (far >= most)
            break;
        count = spread_fan(flood, flood->queue[at], far, count);
        if (far == 0) /* A source has two halves, of which only the first is queued. */
            count = spread_fan(flood, fan_start(&flood->fans, slot, 1), far, count);
    }
    flood->count = count;
    flood->spread = at;
}

void flood_reset(struct flood *flood, int mark)
{
    for (int i = 0; i < flood->count; i++)
        flood->steps[flood_slot(flood, i)] = mark;
    flood->count = flood->spread = 0;
}
