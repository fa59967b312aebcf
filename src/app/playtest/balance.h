/*
 * The balanced order of maps. Each participant gets a row of a Williams design: a Latin square in
 * which every map comes at every position, and straight after every other map, equally often.
 */
#ifndef HEXCAVE_PLAYTEST_BALANCE_H
#define HEXCAVE_PLAYTEST_BALANCE_H

/* Returns how many rows the design has. An odd number of maps needs each row backwards as well. */
static inline int balance_rows(int maps)
{
    return maps % 2 ? 2 * maps : maps;
}

/* Returns the map at a position of a row. All three count from 0. */
static inline int balance_map_at(int maps, int row, int position)
{
    if (row >= maps)
        position = maps - 1 - position;
    int in_first_row = position % 2 ? (position + 1) / 2 : maps - position / 2;
    return (in_first_row + row) % maps;
}

#endif
