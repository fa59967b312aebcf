#include "tiles/tile_map.h"

#include <stdlib.h>
#include <string.h>

/* Wall and floor need no planes: they are the unwalkable and the walkable tiles that are left. */
#define EACH_STORED_KIND(map, kind)                                            \
    for (enum tile_kind(kind) = TILE_FLOOR + 1; (kind) < TILE_KINDS; (kind)++) \
        if ((map)->kinds[kind].words)

struct tile_map tile_map_make(struct plane floor)
{
    return (struct tile_map){floor, plane_clone(&floor), .start = NO_TILE, .exit = NO_TILE};
}

struct tile_map tile_map_clone(const struct tile_map *map)
{
    struct tile_map clone = *map;
    clone.walkable = plane_clone(&map->walkable);
    clone.clear = plane_clone(&map->clear);
    EACH_STORED_KIND(map, kind)
        clone.kinds[kind] = plane_clone(&map->kinds[kind]);
    LIST_UNSHARE(clone.things);
    LIST_UNSHARE(clone.vaults);
    clone.biomes = map->biomes ? alloc_copy(map->biomes, map->biome_count, 1) : NULL;
    return clone;
}

void tile_map_free(struct tile_map *map)
{
    plane_free(&map->walkable);
    plane_free(&map->clear);
    EACH_STORED_KIND(map, kind)
        plane_free(&map->kinds[kind]);
    free(map->things.items);
    free(map->vaults.items);
    free(map->biomes);
    *map = (struct tile_map){0};
}

size_t tile_map_size(const struct tile_map *map)
{
    size_t planes = 2;
    EACH_STORED_KIND(map, kind)
        planes++;
    return planes * plane_words(&map->walkable) * sizeof(uint64_t) +
           map->things.count * sizeof(struct thing) + map->biome_count;
}

enum tile_kind tile_map_get(const struct tile_map *map, struct tile tile)
{
    EACH_STORED_KIND(map, kind)
        if (plane_get(&map->kinds[kind], tile))
            return kind;
    return plane_get(&map->walkable, tile) ? TILE_FLOOR : TILE_WALL;
}

void tile_map_get_row(const struct tile_map *map, int row, uint8_t *kinds)
{
    _Static_assert(TILE_WALL == 0 && TILE_FLOOR == 1, "an unpacked bit is a kind");
    plane_unpack_row(&map->walkable, row, kinds);
    EACH_STORED_KIND(map, kind) {
        const uint64_t *words = plane_row(&map->kinds[kind], row);
        for (int i = 0; i < map->walkable.stride; i++)
            for (uint64_t word = words[i]; word; word &= word - 1)
                kinds[i * PLANE_WORD_BITS + __builtin_ctzll(word)] = (uint8_t)kind;
    }
}

void tile_map_glyph_row(const struct tile_map *map, int row, char *glyphs)
{
    tile_map_get_row(map, row, (uint8_t *)glyphs);
    for (int col = 0, width = map->walkable.width; col < width; col++)
        glyphs[col] = tile_kinds[(uint8_t)glyphs[col]].glyph;
}

int tile_map_count(const struct tile_map *map, enum tile_kind kind)
{
    return map->kinds[kind].words ? plane_count(&map->kinds[kind]) : 0;
}

struct plane tile_map_tiles_of(const struct tile_map *map, enum tile_kind kind)
{
    if (map->kinds[kind].words)
        return plane_clone(&map->kinds[kind]);
    if (kind != TILE_WALL && kind != TILE_FLOOR)
        return plane_make_like(&map->walkable);
    struct plane tiles = plane_clone(&map->walkable);
    if (kind == TILE_WALL)
        plane_invert(&tiles);
    EACH_STORED_KIND(map, other)
        plane_remove(&tiles, &map->kinds[other]);
    return tiles;
}

struct plane tile_map_open_tiles(const struct tile_map *map)
{
    struct plane open = plane_clone(&map->walkable);
    EACH_STORED_KIND(map, kind)
        plane_add(&open, &map->kinds[kind]);
    return open;
}

/* Returns the plane of a kind, which is made when it is first needed. Wall and floor have none. */
static struct plane *plane_for(struct tile_map *map, enum tile_kind kind)
{
    if (kind == TILE_WALL || kind == TILE_FLOOR)
        return NULL;
    if (!map->kinds[kind].words)
        map->kinds[kind] = plane_make_like(&map->walkable);
    return &map->kinds[kind];
}

static bool is_blocked(const void *walkable, const struct thing *thing)
{
    return !plane_get(walkable, thing->at);
}

void tile_map_set_span(struct tile_map *map, int row, int first, int last, enum tile_kind kind)
{
    plane_for(map, kind);
    EACH_STORED_KIND(map, other)
        plane_put_span(&map->kinds[other], row, first, last, other == kind);
    plane_put_span(&map->walkable, row, first, last, tile_kinds[kind].walkable);
    plane_put_span(&map->clear, row, first, last, !tile_kinds[kind].opaque);
}

void tile_map_set(struct tile_map *map, struct tile tile, enum tile_kind kind)
{
    tile_map_set_span(map, tile.row, tile.col, tile.col, kind);
    if (!tile_kinds[kind].walkable && tile_map_thing_at(map, tile))
        things_remove(&map->things, is_blocked, &map->walkable);
}

static void put_tiles(struct plane *plane, const struct plane *tiles, bool value)
{
    if (value)
        plane_add(plane, tiles);
    else
        plane_remove(plane, tiles);
}

void tile_map_paint(struct tile_map *map, const struct plane *tiles, enum tile_kind kind)
{
    plane_for(map, kind);
    EACH_STORED_KIND(map, other)
        put_tiles(&map->kinds[other], tiles, other == kind);
    put_tiles(&map->walkable, tiles, tile_kinds[kind].walkable);
    put_tiles(&map->clear, tiles, !tile_kinds[kind].opaque);
    things_remove(&map->things, is_blocked, &map->walkable);
}

enum { KIND_BITS = 4 };

/* Gathers each bit of a word's worth of kinds into a word of its own, eight tiles at a time. */
static void slice_kinds(const uint8_t kinds[PLANE_WORD_BITS], uint64_t slices[KIND_BITS])
{
    _Static_assert(TILE_KINDS <= 1 << KIND_BITS, "every kind has a pattern of its own");
    for (int first = 0; first < PLANE_WORD_BITS; first += 8) {
        uint64_t bytes = 0;
        UNROLL(8)
        for (int i = 0; i < 8; i++)
            bytes |= (uint64_t)(kinds + first)[i] << 8 * i;
        UNROLL(4)
        for (int bit = 0; bit < KIND_BITS; bit++)
            slices[bit] |= ((bytes >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56)
                           << first;
    }
}

static uint64_t tiles_with_kind(const uint64_t slices[KIND_BITS], enum tile_kind kind)
{
    uint64_t tiles = UINT64_MAX;
    UNROLL(4)
    for (int bit = 0; bit < KIND_BITS; bit++)
        tiles &= slices[bit] ^ ((uint64_t)(kind >> bit & 1) - 1);
    return tiles;
}

void tile_map_fill_row(struct tile_map *map, int row, const uint8_t *kinds)
{
    for (int first = 0, width = map->walkable.width; first < width; first += PLANE_WORD_BITS) {
        uint8_t padded[PLANE_WORD_BITS] = {TILE_WALL};
        uint64_t slices[KIND_BITS] = {0};
        slice_kinds(memcpy(padded, kinds + first, (size_t)MIN(PLANE_WORD_BITS, width - first)),
                    slices);
        int i = first / PLANE_WORD_BITS;
        for (enum tile_kind kind = TILE_FLOOR; kind < TILE_KINDS; kind++) {
            uint64_t tiles = tiles_with_kind(slices, kind);
            if (tiles && plane_for(map, kind))
                plane_row(&map->kinds[kind], row)[i] = tiles;
            plane_row(&map->walkable, row)[i] |= tile_kinds[kind].walkable ? tiles : 0;
            plane_row(&map->clear, row)[i] |= tile_kinds[kind].opaque ? 0 : tiles;
        }
    }
}

void tile_map_reshape(struct tile_map *map, const struct plane *walkable)
{
    struct plane changed = plane_clone(&map->walkable);
    plane_remove(&changed, walkable);
    tile_map_paint(map, &changed, TILE_WALL);
    plane_copy(&changed, walkable);
    plane_remove(&changed, &map->walkable);
    EACH_STORED_KIND(map, kind) {
        if (tile_kinds[kind].walkable)
            continue;
        struct plane crossed = plane_clone(&map->kinds[kind]);
        plane_keep(&crossed, &changed);
        plane_remove(&changed, &crossed);
        tile_map_paint(map, &crossed, tile_kinds[kind].crossing);
        plane_free(&crossed);
    }
    tile_map_paint(map, &changed, tile_kinds[TILE_WALL].crossing);
    plane_free(&changed);
}

/* The margin is even along a staggered axis, so that no row or column changes its stagger. */
struct tile tile_map_centring(const struct tile_map *map, const struct grid *grid)
{
    int left = (grid->width - map->walkable.width) / 2;
    int top = (grid->height - map->walkable.height) / 2;
    return (struct tile){left & ~grid->facts->even_col_drop, top & ~grid->facts->odd_row_shift};
}

struct tile_map tile_map_centre(const struct tile_map *map, const struct grid *grid)
{
    struct tile by = tile_map_centring(map, grid);
    struct tile_map centred = tile_map_make(plane_make(grid));
    uint8_t kinds[GRID_MAX_SIDE] = {TILE_WALL};
    for (int row = 1; row < map->walkable.height - 1; row++) {
        tile_map_get_row(map, row, kinds + by.col);
        tile_map_fill_row(&centred, row + by.row, kinds);
    }
    for (size_t i = 0; i < map->things.count; i++) {
        struct thing thing = map->things.items[i];
        thing.at = tile_moved(thing.at, by);
        LIST_ADD(centred.things, thing);
    }
    for (size_t i = 0; i < map->vaults.count; i++) {
        struct placed_vault vault = map->vaults.items[i];
        vault.at = tile_moved(vault.at, by);
        LIST_ADD(centred.vaults, vault);
    }
    centred.start = tile_moved(map->start, by);
    centred.exit = tile_moved(map->exit, by);
    return centred;
}

void tile_map_furnish(struct tile_map *map, const struct tile_map *from)
{
    for (size_t i = 0; i < from->things.count; i++)
        if (plane_get(&map->walkable, from->things.items[i].at))
            things_add(&map->things, from->things.items[i]);
}

struct plane tile_map_passable(const struct tile_map *map, unsigned keys)
{
    struct plane passable = plane_clone(&map->walkable);
    THINGS_EACH(map->things, thing)
        if (thing_is_locked(thing, keys))
            plane_put(&passable, thing->at, false);
    return passable;
}

struct plane tile_map_bare_ground(const struct tile_map *map)
{
    struct plane ground = plane_clone(&map->walkable);
    EACH_STORED_KIND(map, kind)
        if (kind != TILE_TUNNEL)
            plane_remove(&ground, &map->kinds[kind]);
    THINGS_EACH(map->things, thing)
        plane_put(&ground, thing->at, false);
    return ground;
}

/* Words of zeros are left out, so that an empty plane hashes like one that was never made. */
static struct rng hash_plane(const struct plane *plane, uint64_t label, struct rng hash)
{
    for (size_t i = 0; i < plane_words(plane); i++)
        if (plane->words[i])
            hash = rng_branch(rng_branch(hash, i * TILE_KINDS + label), plane->words[i]);
    return hash;
}

struct rng tile_map_hash(const struct tile_map *map, struct rng hash)
{
    hash = rng_branch_pair(hash, map->walkable.width, map->walkable.height);
    hash = hash_plane(&map->walkable, TILE_FLOOR, hash);
    EACH_STORED_KIND(map, kind)
        hash = hash_plane(&map->kinds[kind], kind, hash);
    for (size_t i = 0; i < map->things.count; i++) {
        const struct thing *thing = &map->things.items[i];
        hash = rng_branch_pair(hash, thing->at.col, thing->at.row);
        hash = rng_branch_text(rng_branch(hash, (uint64_t)thing->type << 8 | (uint8_t)thing->glyph),
                               thing->name);
    }
    return hash;
}
