/*
 * What a tile's surroundings do to its look: how deep it lies in rock, in a pool or in a chamber,
 * and how much glow reaches it. The map is worked through in small chunks, each when it is first
 * asked about, so the time goes by what is shown and not by the size of the map.
 */
#ifndef HEXCAVE_PALETTE_LIGHT_H
#define HEXCAVE_PALETTE_LIGHT_H

#include "tiles/tile_map.h"

enum { LIGHT_DEEPEST = 3, LIGHT_FULL_GLOW = 255 };

struct surroundings {
    uint8_t kind;     /* enum tile_kind */
    uint8_t depth;    /* 0 beside a wall, a shore or the open cave, and at most LIGHT_DEEPEST */
    uint8_t glow;     /* from 0 to LIGHT_FULL_GLOW */
    uint8_t glowing;  /* the kind that most of the glow comes from */
    bool faces_south; /* it is a wall with open tiles below it on the map, so its side shows */
    bool in_shadow;   /* it is open, and lies below a wall on the map */
};

struct light;

/*
 * Prepares to light a map or, if `floor` is not NULL, that plain floor in its place. It borrows all
 * three arguments, which must not change until light_free().
 */
struct light *light_make(const struct grid *grid, const struct tile_map *map,
                         const struct plane *floor);
void light_free(struct light *light);

/* `tile` is on the grid. */
struct surroundings light_at(struct light *light, struct tile tile);

#endif
