#include "tiles/material.h"

bool material_same(const struct material *a, const struct material *b)
{
    return a->type == b->type && a->kind == b->kind && a->biome == b->biome &&
           thing_alike(&a->thing, &b->thing);
}

const char *material_name(const struct material *material)
{
    const char *const names[MATERIAL_TYPES] = {
        [MATERIAL_KIND] = tile_kinds[material->kind].name,
        [MATERIAL_BIOME] = biome_names[material->biome],
        [MATERIAL_NO_THING] = "nothing",
        [MATERIAL_THING] = material->thing.name,
        [MATERIAL_START] = "start",
        [MATERIAL_EXIT] = "exit",
    };
    return names[material->type];
}
