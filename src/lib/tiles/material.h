/* A material is what a stroke of paint puts on tiles. */
#ifndef HEXCAVE_TILES_MATERIAL_H
#define HEXCAVE_TILES_MATERIAL_H

#include "tiles/catalogue.h"
#include "tiles/things.h"

/* When several materials are put on one tile together, they go on in this order. */
enum material_type {
    MATERIAL_KIND,
    MATERIAL_BIOME,
    MATERIAL_NO_THING, /* takes away whatever lies on the tile */
    MATERIAL_START,
    MATERIAL_EXIT,
    MATERIAL_THING,
    MATERIAL_TYPES,
};

/* The fields that its type does not use are zero. */
struct material {
    enum material_type type;
    enum tile_kind kind;
    enum biome biome;
    struct thing thing; /* its tile has no meaning */
};

static inline struct material material_of_kind(enum tile_kind kind)
{
    return (struct material){MATERIAL_KIND, .kind = kind};
}

static inline struct material material_of_thing(const struct thing *thing)
{
    return (struct material){MATERIAL_THING, .thing = *thing};
}

bool material_same(const struct material *a, const struct material *b);

/* Returns the name of the kind, the biome or the thing, or else "nothing", "start" or "exit". */
const char *material_name(const struct material *material);

#endif
