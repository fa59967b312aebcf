/*
 * What a tile's surroundings do to its look: how deep it lies in rock, in a pool or in a chamber,
 * and how much glow reaches it. The map is worked through in small chunks, each when it is first
 * asked about, so the time goes by what is shown and not by the size of the map.
 */
#ifndef HEXCAVE_PALETTE_LIGHT_H
#define HEXCAVE_PALETTE_LIGHT_H

#include "tiles/tile_map.h"

/* Every kind of tile is drawn in one of three ways. */
enum tile_form { FORM_ROCK, FORM_GROUND, FORM_POOL };

static inline enum tile_form form_of(const struct kind_row *kind)
{
    if (kind->walkable)
        return FORM_GROUND;
    return kind->like == TILE_SHALLOWS || kind_crossing(kind) == TILE_BRIDGE ? FORM_POOL
                                                                             : FORM_ROCK;
}

enum { LIGHT_DEEPEST = 3, LIGHT_FULL_GLOW = 255 };

struct surroundings {
    _Alignas(8) uint8_t kind; /* enum tile_kind */
    uint8_t depth;    /* 0 beside a wall, a shore or the open cave, and at most LIGHT_DEEPEST */
    uint8_t glow;     /* from 0 to LIGHT_FULL_GLOW */
    uint8_t glowing;  /* the kind that most of the glow comes from */
    bool faces_south; /* it is a wall with open tiles below it on the map, so its side shows */
    bool in_shadow;   /* it is open, and lies below a wall on the map */
};

struct light;

/*
 * Prepares to light a map or, if `floor` is not NULL, that plain floor in its place. With
 * `conceals`, hidden kinds count as wall. It borrows what it is given, which must not change until
 * light_free().
 */
struct light *light_make(const struct grid *grid, const struct tile_map *map,
                         const struct plane *floor, bool conceals);
void light_free(struct light *light);

/* `tile` is on the grid. */
struct surroundings light_at(struct light *light, struct tile tile);

#endif
