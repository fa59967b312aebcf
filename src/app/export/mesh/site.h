/* What the terrain and its fittings know about a layer, and about the tile that is being built. */
#ifndef HEXCAVE_EXPORT_MESH_SITE_H
#define HEXCAVE_EXPORT_MESH_SITE_H

#include "export/mesh/mesh.h"
#include "export/mesh/paint.h"
#include "export/mesh/tiling.h"

/* The height from which all walls rise, so that even the lowest is above a walker's head. */
#define WALL_BASE 1.15
#define CHASM_DEPTH 1.5 /* below the lowest floor; nothing in a layer is lower */

/* A layer's triangles are sorted into these meshes. */
enum part {
    PART_SOLID,   /* what is seen and collided with */
    PART_DETAIL,  /* what is only seen: the surfaces of pools, rails, frames and ladders */
    PART_BARRIER, /* what is only collided with: a fence around the tiles that cannot be walked on
                   */
    PARTS,
};

struct terrain {
    const struct layer *layer;
    struct tiling tiling;
    double rise;      /* for each unit of layer_height() */
    uint8_t *heights; /* by slot: layer_height() */
    uint8_t *levels;  /* by slot, in a pool: the lowest of its heights and those of its banks */
    bool has_shaft;   /* one leads from the exit to the next layer of the model */
    double landing;   /* the height of the floor at the foot of that shaft */
};

/* The groups of a struct finish. Planks and the tops of columns use those from the last on. */
enum { GROUP_FLAT, GROUP_GROUND, GROUP_ROCK, GROUP_MORE };

/* What a tile is built as. A bridge stands over one of these. */
enum form { FORM_ROCK, FORM_DRY, FORM_SHALLOW, FORM_DEEP, FORM_PIT };

/* A point of a tile's polygon, with the heights that the tiles around it agree on. */
struct joint {
    struct tiling_point point;
    double floor; /* as if there were no pools */
    double bed;   /* of the ground, which is lower inside a pool */
    double top;   /* of smoothed rock */
};

/* One tile while it is being built. */
struct site {
    const struct terrain *terrain;
    struct mesh *meshes;
    struct tile tile;
    struct vector centre;
    enum form form;
    bool unseen; /* it lies just outside the meshes, and only bends their shading */
    bool has_shaft;
    int count;
    struct joint *joints; /* clockwise, with the first again at the end */
};

/* Returns the height of a tile's floor, or for a wall its height above WALL_BASE. */
static inline double terrain_height(const struct terrain *terrain, struct tile tile)
{
    return terrain->rise * terrain->heights[grid_slot(&terrain->layer->grid, tile)];
}

static inline int terrain_material(const struct terrain *terrain, struct tile tile,
                                   enum tile_kind kind)
{
    return paint_material(terrain->layer->map.catalogue, kind, layer_biome(terrain->layer, tile));
}

static inline struct finish site_finish(const struct site *site, enum tile_kind kind, int group)
{
    return (struct finish){terrain_material(site->terrain, site->tile, kind), group, site->unseen};
}

#endif
