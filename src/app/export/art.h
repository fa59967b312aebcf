/* Paints stone, ground and pools: the tiles of the starter set, and the textures of a model. */
#ifndef HEXCAVE_EXPORT_ART_H
#define HEXCAVE_EXPORT_ART_H

#include "export/common.h"

enum { ABSENT = -1 };

/* What a tile's properties say that it shows. Those it lacks are NO_KIND, NO_BIOME or ABSENT. */
struct tile_traits {
    enum tile_kind kind;
    enum biome biome;
    int mask; /* a bit for each neighbour that is wall, as mask_row() gives them */
    int pool; /* likewise for each that is a pool, its shallows or a bridge */
    int height;
    int variant; /* among hexcave's own tiles that are otherwise alike; 0 is the plainest */
};

/* Returns the colour at a point of a tile. Its centre is the origin, and neighbours are 1 apart. */
colour art_tile_colour(const struct grid *grid, const struct catalogue *catalogue,
                       const struct tile_traits *tile, struct vector at);

/* A texture repeats, and multiplies its material's colour. Only lava's has colours of its own. */
enum texture { TEXTURE_STONE, TEXTURE_RIPPLES, TEXTURE_CRUST, TEXTURES, NO_TEXTURE = TEXTURES };

/* Returns the colour at a point of a texture, which runs from 0 to 1 each way. */
colour art_texture_colour(enum texture texture, struct vector at);

#endif
