/*
 * A map of tiles: the kind of each, the things that lie on them, the start and the exit. Kinds are
 * stored as bit planes, so a map takes a few bits a tile and the searches in grid/ read it
 * directly.
 */
#pragma once

#include "tiles/things.h"

enum { KIND_BITS = 7 };

/*
 * Stores which tiles have a kind other than wall and floor, with one plane for each bit of the
 * kind's number. A cave with only tunnels needs one plane, and a zeroed struct has no such tile.
 * Tile maps and the algorithms' state each tell wall from floor by a plane of their own.
 */
struct kind_planes {
    struct plane bits[KIND_BITS]; /* each is zeroed until a kind needs it */
    uint64_t used[2];             /* a bit for each kind that any tile has ever been given */
};

/* Runs a statement for each kind other than wall and floor that may be on some tile. */
#define KIND_PLANES_EACH(planes, name)                                                   \
    for (enum tile_kind(name) = kind_planes_next(planes, TILE_FLOOR); (name) != NO_KIND; \
         (name) = kind_planes_next(planes, name))

enum tile_kind kind_planes_next(const struct kind_planes *planes, enum tile_kind after);

struct kind_planes kind_planes_clone(const struct kind_planes *planes);

/* Returns the kind of a tile, or TILE_WALL if it is either wall or floor. */
static inline enum tile_kind kind_planes_get(const struct kind_planes *planes, struct tile tile)
{
    unsigned kind = 0;
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            kind |= (unsigned)plane_get(&planes->bits[bit], tile) << bit;
    return (enum tile_kind)kind;
}

/* Sets or clears, in `tiles`, each tile that has a kind, which is not wall or floor. */
void kind_planes_mark(const struct kind_planes *planes, enum tile_kind kind, struct plane *tiles,
                      bool value);

/* Makes the planes that a kind needs, of the size of `model`. Call it before the two below. */
void kind_planes_reserve(struct kind_planes *planes, enum tile_kind kind,
                         const struct plane *model);

/* These give a kind, which may be wall or floor, to some columns of a row or to a plane's tiles. */
void kind_planes_put_span(struct kind_planes *planes, int row, int first, int last,
                          enum tile_kind kind);
void kind_planes_put(struct kind_planes *planes, const struct plane *tiles, enum tile_kind kind);

enum { VAULT_NAME_SIZE = 201 };

struct placed_vault {
    char name[VAULT_NAME_SIZE];
    struct tile at;                /* of its pivot */
    int turn;                      /* by how many sides it was turned clockwise */
    size_t first_span, span_count; /* its tiles, in the map's `vault_spans`; none if unknown */
};

/*
 * Change the planes only through the functions below, which keep them in step. The
 * outer ring is always wall. A zeroed struct is "no map", which can only be cloned and freed.
 */
struct tile_map {
    const struct catalogue *catalogue; /* a share of the one that its kinds and biomes are from */
    struct plane walkable;
    struct plane clear; /* the tiles that can be seen across */
    struct kind_planes kinds;
    thing_list things; /* each on a walkable tile */
    LIST_OF(struct placed_vault) vaults;
    span_list vault_spans;
    LIST_OF(const struct node *) data; /* shared trees, which the things refer to */
    uint8_t *biomes;                   /* by slot, if the biomes follow the map; otherwise NULL */
    size_t biome_count;                /* the slots of `biomes` */
    struct tile start, exit;           /* either may be NO_TILE */
};

/* Makes a map that is floor where `floor` is set and wall elsewhere. It takes over the plane. */
struct tile_map tile_map_make(const struct catalogue *catalogue, struct plane floor);
struct tile_map tile_map_clone(const struct tile_map *map);
void tile_map_free(struct tile_map *map);

/* Returns the memory that a map takes, in bytes. */
size_t tile_map_size(const struct tile_map *map);

static inline enum tile_kind tile_map_get(const struct tile_map *map, struct tile tile)
{
    enum tile_kind kind = kind_planes_get(&map->kinds, tile);
    return kind == TILE_WALL && plane_get(&map->walkable, tile) ? TILE_FLOOR : kind;
}

/* Returns the row of a tile's kind. Its `like` says what the passes take the tile for. */
static inline const struct kind_row *tile_map_kind(const struct tile_map *map, struct tile tile)
{
    return &map->catalogue->kinds[tile_map_get(map, tile)];
}

/* Whether a tile is wall, or of a kind that is like wall. */
static inline bool tile_map_is_wall(const struct tile_map *map, struct tile tile)
{
    return tile_map_kind(map, tile)->like == TILE_WALL;
}

/* Write the kind, or its glyph, for each tile of a row. They are faster than tile_map_get(). */
void tile_map_get_row(const struct tile_map *map, int row, uint8_t *kinds);
void tile_map_glyph_row(const struct tile_map *map, int row, char *glyphs);

/* Returns how many interior tiles have a kind. */
int tile_map_count(const struct tile_map *map, enum tile_kind kind);

/* These return a new plane of the interior tiles of a kind, or of all kinds that are like it. */
struct plane tile_map_tiles_like(const struct tile_map *map, enum tile_kind kind);
struct plane tile_map_tiles_of(const struct tile_map *map, enum tile_kind kind);

/* Returns a new plane of the tiles that are not like wall. */
struct plane tile_map_open_tiles(const struct tile_map *map);

/* Set one interior tile, or every tile of a plane. A thing is removed if its tile is blocked. */
void tile_map_set(struct tile_map *map, struct tile tile, enum tile_kind kind);
void tile_map_paint(struct tile_map *map, const struct plane *tiles, enum tile_kind kind);

/* Sets the columns `first` to `last` of a row. The caller removes any thing that this blocks. */
void tile_map_set_span(struct tile_map *map, int row, int first, int last, enum tile_kind kind);

/* Sets a whole row, whose first and last kinds are wall, in a map that has only wall there. */
void tile_map_fill_row(struct tile_map *map, int row, const uint8_t *kinds);

/*
 * Makes exactly the tiles of `walkable` walkable. A tile that has to be opened becomes the
 * kind_crossing() of its kind, such as a tunnel or a bridge, and one that has to be closed becomes
 * wall.
 */
void tile_map_reshape(struct tile_map *map, const struct plane *walkable);

/* Has the map point to a catalogue that differs from its own only in its colours. */
void tile_map_use(struct tile_map *map, const struct catalogue *catalogue);

/* Records where a vault has been put. `spans` are its tiles, and may be NULL. */
void tile_map_add_vault(struct tile_map *map, const char *name, struct tile at, int turn,
                        const span_list *spans);

/* Returns a new plane of the tiles of the vaults with that name, or with NULL of all vaults. */
struct plane tile_map_vault_tiles(const struct tile_map *map, const char *name);

/* The first returns the number for a thing's `data`. The second returns its tree, or NULL. */
int tile_map_add_data(struct tile_map *map, const struct node *data);
static inline const struct node *tile_map_data(const struct tile_map *map,
                                               const struct thing *thing)
{
    return thing->data ? map->data.items[thing->data - 1] : NULL;
}

/* Gives a map without any the things, vaults, start and exit of another, moved right and down. */
void tile_map_copy_objects(struct tile_map *map, const struct tile_map *from, struct tile by);

/* Returns the thing on a tile, or NULL. */
static inline const struct thing *tile_map_thing_at(const struct tile_map *map, struct tile tile)
{
    return things_at(&map->things, tile);
}

/*
 * Returns a new plane of the tiles that one can enter with `keys`, which has a bit for each lock.
 * Optional tiles are among them only with KEY_TO_OPTIONAL.
 */
struct plane tile_map_passable(const struct tile_map *map, unsigned keys);

/* Whether the map may have a tile of a kind that is optional. */
bool tile_map_has_optional(const struct tile_map *map);

/* Returns a new plane of the empty tiles, like floor or tunnel, that anyone can enter. */
struct plane tile_map_bare_ground(const struct tile_map *map);

/* Mixes the kinds, the things and the vaults, but not the start or the exit, into a hash. */
struct rng tile_map_hash(const struct tile_map *map, struct rng hash);
