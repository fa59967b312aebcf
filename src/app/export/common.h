/* What the Tiled maps, the vector map and the model have in common. */
#ifndef HEXCAVE_EXPORT_COMMON_H
#define HEXCAVE_EXPORT_COMMON_H

#include "formats/output.h"
#include "grid/geometry.h"
#include "import/import.h"

/* Something that stands on a tile: the start, the goal, a thing or a vault. */
struct marker {
    enum object_type type;
    const char *name;
    struct tile at;
    const struct thing *thing;        /* or NULL */
    const char *within;               /* the vault that the thing lies in, or NULL */
    const struct placed_vault *vault; /* or NULL */
};

typedef LIST_OF(struct marker) marker_list;

/* Lists them in that order. `map` is the layer's own, or a changed copy of it. */
marker_list markers_list(const struct layer *layer, const struct tile_map *map);

/* Writes anyone's text as content or as an attribute's value. What XML cannot hold becomes '?'. */
void xml_write_text(const char *text, FILE *stream);

static inline bool kind_is_pool(const struct kind_row *kind)
{
    return kind->like == TILE_SHALLOWS || kind->like == TILE_WATER || kind->like == TILE_LAVA ||
           kind->like == TILE_CHASM;
}

/* Returns `from` plus so many times `step`. */
static inline struct vector vector_sum(struct vector from, double times, struct vector step)
{
    return (struct vector){from.x + times * step.x, from.y + times * step.y};
}

/* Returns the point that is a share of the way from `from` to `to`. */
static inline struct vector vector_mix(struct vector from, struct vector to, double share)
{
    return vector_sum(from, share, vector_sum(to, -1, from));
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

/* Stone, ground and pools for the starter set and for the textures of a model, in art.c */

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
