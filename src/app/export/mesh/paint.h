/* What a model's materials look like: their names, their colours and their textures. */
#ifndef HEXCAVE_EXPORT_MESH_PAINT_H
#define HEXCAVE_EXPORT_MESH_PAINT_H

#include "formats/output.h"

/* The number of a material is one of these, or comes from paint_material(). */
enum {
    MATERIAL_BARRIER = MAX_KINDS * MAX_BIOMES,
    MATERIAL_FIRST_LOCK,
    MATERIALS = MATERIAL_FIRST_LOCK + MAX_LOCKS,
};

/* A kind that has a colour of its own has one material, and any other has one for each biome. */
static inline int paint_material(const struct catalogue *catalogue, enum tile_kind kind,
                                 enum biome biome)
{
    return (int)kind * MAX_BIOMES +
           (catalogue->kinds[kind].colour == BIOME_COLOUR ? (int)biome : 0);
}

/* A texture repeats, and multiplies its material's colour. Only lava's has colours of its own. */
enum texture { TEXTURE_STONE, TEXTURE_RIPPLES, TEXTURE_CRUST, TEXTURES, NO_TEXTURE = TEXTURES };

struct coating {
    char name[2 * NAME_SIZE];
    colour colour;
    enum texture texture;
    double alpha, roughness;
    bool glows;
};

struct coating paint_of(const struct catalogue *catalogue, int material);

/* Returns a texture as a PNG for the caller to free, or NULL in a build without libpng. */
char *paint_texture(enum texture texture, size_t *size);

#endif
