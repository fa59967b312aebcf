/*
 * What the files of a model share. terrain.c builds meshes, mesh.c holds them, and glb.c writes
 * them. Lengths are in tiles, Y is up, and a triangle faces the side from which its corners run
 * anticlockwise.
 */
#pragma once

#include "export/tiling.h"
#include "grid/islands.h"

/* Meshes */

/* The number of a material is one of these, or comes from terrain_material(). */
enum {
    MATERIAL_BARRIER = MAX_KINDS * MAX_BIOMES,
    MATERIAL_FIRST_LOCK,
    MATERIALS = MATERIAL_FIRST_LOCK + MAX_LOCKS,
};

/* A corner of a triangle. */
struct spot {
    struct vector at; /* on the map, which is X and Z */
    double y;
    double shade; /* from 0 to 1; the material's colour is multiplied by it */
};

/* A file has these as they are, but for the order of their bytes. */
struct vertex {
    float position[3], normal[3], texture[2];
    uint8_t colour[4];
};

struct primitive {
    int material;
    LIST_OF(struct vertex) vertices;
    LIST_OF(uint32_t) indices;
};

/* A zeroed mesh is empty. */
struct mesh {
    LIST_OF(struct primitive) primitives;
    uint32_t recent[1 << 13]; /* by a hash of its position, the last vertex that a fan has had */
};

/*
 * Adds triangles from the first spot to each two others that follow one another, as a part of a
 * curved surface. `slopes` says how that rises at each spot, or is NULL if it is level.
 */
void mesh_add_fan(struct mesh *mesh, int material, const struct spot *spots,
                  const struct vector *slopes, int count);

/* The rest add flat faces. */
void mesh_add_quad(struct mesh *mesh, int material, struct spot a, struct spot b, struct spot c,
                   struct spot d);

/* Adds the face from the line `a` to `b` down to a lower one, if it is lower. It faces left. */
void mesh_add_upright(struct mesh *mesh, int material, struct spot a, struct spot b,
                      struct spot below_a, struct spot below_b);

/* Adds an upright box. The middle of its top runs between two spots that are apart on the map. */
void mesh_add_beam(struct mesh *mesh, int material, struct spot from, struct spot to, double width,
                   double height);

/* A layer in three dimensions, whose lowest floor is at a height of 0 */

/* The height from which all walls rise, so that even the lowest is above a walker's head. */
#define WALL_BASE 1.15
#define CHASM_DEPTH 1.5 /* below the lowest floor; nothing in a layer is lower */

/* A layer's triangles are sorted into these meshes. */
enum part {
    PART_SOLID,   /* what is seen and collided with */
    PART_DETAIL,  /* what is only seen: the surfaces of pools, rails, frames and ladders */
    PART_BARRIER, /* what is only collided with: a fence round what cannot be walked on */
    PARTS,
};

/* What a tile is built as. A bridge stands over one of these. */
enum build { BUILD_ROCK, BUILD_DRY, BUILD_SHALLOW, BUILD_DEEP, BUILD_PIT, BUILDS };

struct terrain {
    const struct layer *layer;
    struct tiling tiling;
    double rise;      /* for each unit of layer_height() */
    uint8_t *heights; /* by slot: layer_height() */
    struct islands pools;
    uint8_t *levels;   /* by pool: the lowest of its heights and those of its banks */
    struct tile shaft; /* the exit, if it leads to the next layer of the model; or NO_TILE */
    double landing;    /* the height of the floor at the foot of that shaft */
    enum build builds[MAX_KINDS];
};

/* `below` is the next layer of the model, or NULL. The terrain borrows both layers. */
struct terrain terrain_make(const struct layer *layer, const struct layer *below, int smooth);
void terrain_free(struct terrain *terrain);

/* Returns how far a layer lies below the one above it. */
double terrain_drop(const struct layer *layer);

/* Returns the height at which one stands on the centre of an open tile. */
double terrain_floor(const struct terrain *terrain, struct tile tile);

/* Adds a tile to a mesh for each part. */
void terrain_build(const struct terrain *terrain, struct tile tile, struct mesh meshes[PARTS]);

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
    enum build build;
    enum tile_kind ground; /* its kind or, for a bridge, that of the pool beneath it */
    int count;
    struct joint *joints; /* clockwise, with the first again at the end */
};

/* Returns the height of a tile's floor, or for a wall its height above WALL_BASE. */
static inline double terrain_height(const struct terrain *terrain, struct tile tile)
{
    return terrain->rise * terrain->heights[grid_slot(&terrain->layer->grid, tile)];
}

/* A kind that has a colour of its own has one material, and any other has one for each biome. */
static inline int terrain_material(const struct terrain *terrain, struct tile tile,
                                   enum tile_kind kind)
{
    bool by_biome = terrain->layer->map.catalogue->kinds[kind].colour == BIOME_COLOUR;
    return (int)kind * MAX_BIOMES + (by_biome ? (int)layer_biome(terrain->layer, tile) : 0);
}

static inline int site_material(const struct site *site, enum tile_kind kind)
{
    return terrain_material(site->terrain, site->tile, kind);
}

/* Adds a tile's floor out to `rim`, which has a spot for each joint, with a shaft and a ladder. */
void fittings_add_shaft(const struct site *site, int floor, const struct spot *rim);

/* Adds the bridge, the door frame and the barriers that an open tile has. */
void fittings_add(const struct site *site);

/* Where a door hangs. Its leaf runs from the hinge along X, before it is turned about Y. */
struct hinge {
    struct spot spot;
    double angle;
};

/* Builds the leaf of a door around its hinge, so that turning the leaf opens the door. */
struct hinge fittings_build_door(const struct terrain *terrain, struct tile tile,
                                 struct mesh *mesh);
