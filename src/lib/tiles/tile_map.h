/*
 * A map of tiles: the kind of each, the things that lie on them, the start and the exit. Kinds are
 * stored as bit planes, so a map takes a few bits a tile and the searches in grid/ read it
 * directly.
 */
#ifndef HEXCAVE_TILES_TILE_MAP_H
#define HEXCAVE_TILES_TILE_MAP_H

#include "base/alloc.h"
#include "base/rng.h"
#include "grid/plane.h"
#include "tiles/tile_kind.h"

enum { THING_NAME_SIZE = 32 };

/* Something that lies on a walkable tile, such as loot or a monster's spawn point. */
struct thing {
    struct tile at;
    char glyph;
    char name[THING_NAME_SIZE];
};

/*
 * Change the planes and the things only through the functions below, which keep them in step. The
 * outer ring is always wall. A zeroed struct is "no map", which can only be cloned and freed.
 */
struct tile_map {
    struct plane walkable;
    struct plane clear; /* the tiles that can be seen across */
    struct plane
        kinds[TILE_KINDS];        /* empty for wall, for floor and for kinds that were never set */
    LIST_OF(struct thing) things; /* in reading order, at most one on a tile */
    struct tile start, exit;      /* either may be NO_TILE */
};

/* Makes a map that is floor where `floor` is set and wall elsewhere. It takes over the plane. */
struct tile_map tile_map_make(struct plane floor);
struct tile_map tile_map_clone(const struct tile_map *map);
void tile_map_free(struct tile_map *map);

/* Returns the memory that a map takes, in bytes. */
size_t tile_map_size(const struct tile_map *map);

enum tile_kind tile_map_get(const struct tile_map *map, struct tile tile);

static inline bool tile_map_is_wall(const struct tile_map *map, struct tile tile)
{
    return !plane_get(&map->clear, tile) && tile_map_get(map, tile) == TILE_WALL;
}

/* Write the kind, or its glyph, for each tile of a row. They are faster than tile_map_get(). */
void tile_map_get_row(const struct tile_map *map, int row, uint8_t *kinds);
void tile_map_glyph_row(const struct tile_map *map, int row, char *glyphs);

/* Returns how many tiles have a kind other than wall or floor. */
int tile_map_count(const struct tile_map *map, enum tile_kind kind);

/* Returns a new plane of the tiles that are not wall. */
struct plane tile_map_open_tiles(const struct tile_map *map);

/* Set one interior tile, or every tile of a plane. A thing is removed if its tile is blocked. */
void tile_map_set(struct tile_map *map, struct tile tile, enum tile_kind kind);
void tile_map_paint(struct tile_map *map, const struct plane *tiles, enum tile_kind kind);

/* Sets a whole row, whose first and last kinds are wall, in a map that has only wall there. */
void tile_map_fill_row(struct tile_map *map, int row, const uint8_t *kinds);

/*
 * Makes exactly the tiles of `walkable` walkable. A tile that has to be opened becomes the
 * `crossing` of its kind, such as a tunnel or a bridge, and one that has to be closed becomes wall.
 */
void tile_map_reshape(struct tile_map *map, const struct plane *walkable);

/* Copies the things of `from` that lie where `map` is walkable. */
void tile_map_furnish(struct tile_map *map, const struct tile_map *from);

/* Puts a thing on a walkable tile, in place of any other. Reading order is the quickest. */
void tile_map_add_thing(struct tile_map *map, struct thing thing);

/* Returns the thing on a tile, or NULL. */
const struct thing *tile_map_thing_at(const struct tile_map *map, struct tile tile);

/* Returns the index of the first thing that is in that row or below it. */
size_t tile_map_first_thing(const struct tile_map *map, int row);

/* Mixes the kinds and the things, but not the start or the exit, into a hash. */
struct rng tile_map_hash(const struct tile_map *map, struct rng hash);

#endif
