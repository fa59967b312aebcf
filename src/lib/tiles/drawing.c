#include "tiles/drawing.h"

#include <stdlib.h>
#include <string.h>

#include "grid/grid.h"

static void scenery_free(void *object)
{
    struct scenery *scenery = object;
    free(scenery->relief);
    free(scenery->biomes);
    free(scenery);
}

struct scenery *scenery_make(const struct grid *grid, int tallest, bool raised_floor)
{
    struct scenery *scenery = alloc_zeroed(1, sizeof *scenery);
    shared_begin(&scenery->shared, scenery_free);
    scenery->relief = alloc_zeroed(grid_slots(grid), 1);
    scenery->biomes = alloc_zeroed(grid_slots(grid), 1);
    scenery->tallest = tallest;
    scenery->raised_floor = raised_floor;
    return scenery;
}

static void drawing_free(void *object)
{
    struct drawing *drawing = object;
    tile_map_free(&drawing->map);
    plane_free(&drawing->own);
    free(drawing->gambles.items);
    free(drawing->options.items);
    notes_free(&drawing->notes);
    shared_release(drawing->scenery);
    free(drawing);
}

struct drawing *drawing_of_map(const struct grid *grid, struct tile_map map)
{
    struct drawing *drawing = alloc_zeroed(1, sizeof *drawing);
    shared_begin(&drawing->shared, drawing_free);
    free(map.biomes);
    map.biomes = NULL;
    map.biome_count = 0;
    drawing->grid = *grid;
    drawing->map = map;
    drawing->size = (struct tile){grid->width, grid->height};
    drawing->islands = 1;
    return drawing;
}

struct drawing *drawing_make(const struct grid *grid, const struct catalogue *catalogue)
{
    return drawing_of_map(grid, tile_map_make(catalogue, plane_make(grid)));
}

/* The slots between the rows belong to no tile, and are left out. */
static struct rng hash_slots(const struct grid *grid, const uint8_t *values, struct rng hash)
{
    for (int row = 0; row < grid->height; row++) {
        const uint8_t *first = values + grid_slot(grid, (struct tile){0, row});
        for (size_t col = 0; col < (size_t)grid->width; col += sizeof(uint64_t)) {
            uint64_t word = 0;
            memcpy(&word, first + col, MIN(sizeof word, (size_t)grid->width - col));
            hash = rng_branch(hash, word);
        }
    }
    return hash;
}

/* A scenery is hashed only when a drawing first holds it, which is before threads can share it. */
static uint64_t hash_scenery(const struct grid *grid, const struct scenery *scenery)
{
    if (!scenery->shared.hash) {
        struct rng hash = rng_branch_pair((struct rng){0}, scenery->tallest,
                                          scenery->raised_floor + scenery->level_pools);
        hash = hash_slots(grid, scenery->biomes, hash_slots(grid, scenery->relief, hash));
        ((struct scenery *)scenery)->shared.hash = hash.state;
    }
    return scenery->shared.hash;
}

const struct drawing *drawing_seal(struct drawing *drawing)
{
    const struct tile_map *map = &drawing->map;
    struct rng hash = tile_map_hash(map, (struct rng){0});
    drawing->tiles_hash = hash.state;
    hash = rng_branch_pair(hash, map->start.col, map->start.row);
    hash = rng_branch_pair(hash, map->exit.col, map->exit.row);
    if (drawing->scenery)
        hash = rng_branch(rng_branch_pair(hash, (int)drawing->grid.shape, drawing->islands),
                          hash_scenery(&drawing->grid, drawing->scenery));
    drawing->shared.hash = hash.state;
    return drawing;
}

static bool lies_outside(const void *tiles, const struct thing *thing)
{
    return !plane_get(tiles, thing->at);
}

struct drawing *drawing_cut(const struct grid *grid, const struct tile_map *map,
                            const struct plane *tiles)
{
    struct drawing *piece = drawing_of_map(grid, tile_map_clone(map));
    struct box box = plane_box(tiles);
    piece->own = plane_clone(tiles);
    piece->pivot =
        (struct tile){(box.first.col + box.last.col) / 2, (box.first.row + box.last.row) / 2};
    things_remove(&piece->map.things, lies_outside, tiles);
    if (tile_exists(map->start) && !plane_get(tiles, map->start))
        piece->map.start = NO_TILE;
    if (tile_exists(map->exit) && !plane_get(tiles, map->exit))
        piece->map.exit = NO_TILE;
    return piece;
}

size_t drawing_size(const struct drawing *drawing)
{
    const struct scenery *scenery = drawing->scenery;
    return tile_map_size(&drawing->map) +
           (scenery ? 2 * grid_slots(&drawing->grid) / (size_t)scenery->shared.users : 0);
}

/* Returns a copy without gambles, and with another map. */
static struct drawing *copy_with(const struct drawing *drawing, const struct grid *grid,
                                 struct tile_map map)
{
    struct drawing *copy = drawing_of_map(grid, map);
    copy->own = plane_clone(&drawing->own);
    copy->pivot = drawing->pivot;
    copy->margin = drawing->margin;
    copy->size = drawing->size;
    copy->notes = notes_clone(&drawing->notes);
    copy->reach = drawing->reach;
    memcpy(copy->bounds, drawing->bounds, sizeof copy->bounds);
    copy->islands = drawing->islands;
    return copy;
}

const struct drawing *drawing_roll(const struct drawing *drawing, struct rng rng)
{
    if (!drawing->gambles.count)
        return shared_keep(drawing);
    struct drawing *rolled = copy_with(drawing, &drawing->grid, tile_map_clone(&drawing->map));
    LIST_EACH(drawing->gambles, gamble) {
        struct meaning picked =
            *meanings_pick(drawing->options.items + gamble->first, gamble->count, &rng);
        struct tile at = picked.thing.at = gamble->at;
        tile_map_set_span(&rolled->map, at.row, at.col, at.col, picked.kind);
        if (picked.what == MEANS_THING)
            LIST_ADD(rolled->map.things, picked.thing);
        else if (picked.what == MEANS_KEEP && rolled->own.words)
            plane_put(&rolled->own, at, false);
    }
    things_sort(&rolled->map.things);
    return drawing_seal(rolled);
}

/* The margin is even along a staggered axis, so that no row or column changes its stagger. */
struct tile drawing_centring(const struct grid *from, const struct grid *to)
{
    int left = (to->width - from->width) / 2, top = (to->height - from->height) / 2;
    return (struct tile){left & ~to->facts->even_col_drop, top & ~to->facts->odd_row_shift};
}

/* The work of drawing_centre(). */
struct move {
    const struct drawing *from;
    const struct grid *grid;
    struct tile by;
    uint8_t kinds[MAX_KINDS], biomes[MAX_BIOMES]; /* the new number of each, or else NO_... */
    const char *lacking;                          /* a name that the new catalogue lacks */
};

static void move_tiles(struct move *move, struct tile_map *map)
{
    const struct tile_map *from = &move->from->map;
    uint8_t kinds[GRID_MAX_SIDE] = {TILE_WALL}, *own = kinds + move->by.col;
    for (int row = 1; row < move->from->grid.height - 1; row++) {
        tile_map_get_row(from, row, own);
        for (int col = 0; from->catalogue->kind_count > BUILTIN_KINDS && col < from->walkable.width;
             col++) {
            if (move->kinds[own[col]] == NO_KIND)
                move->lacking = from->catalogue->kinds[own[col]].name;
            own[col] = move->lacking ? TILE_WALL : move->kinds[own[col]];
        }
        tile_map_fill_row(map, row + move->by.row, kinds);
    }
    tile_map_copy_objects(map, from, move->by);
}

/* The margin repeats the nearest tile. */
static void spread_slots(const struct move *move, const uint8_t *values, uint8_t *spread)
{
    const struct grid *own = &move->from->grid, *grid = move->grid;
    struct tile by = move->by;
    for (int row = 0; row < grid->height; row++) {
        struct tile first = {0, CLAMP(row - by.row, 0, own->height - 1)};
        const uint8_t *from = values + grid_slot(own, first);
        uint8_t *to = spread + grid_slot(grid, (struct tile){0, row});
        memset(to, from[0], (size_t)by.col);
        memcpy(to + by.col, from, (size_t)own->width);
        memset(to + by.col + own->width, from[own->width - 1],
               (size_t)(grid->width - by.col - own->width));
    }
}

static const struct scenery *move_scenery(struct move *move)
{
    const struct scenery *from = move->from->scenery;
    if (!from)
        return NULL;
    struct scenery *scenery = scenery_make(move->grid, from->tallest, from->raised_floor);
    scenery->level_pools = from->level_pools;
    spread_slots(move, from->relief, scenery->relief);
    spread_slots(move, from->biomes, scenery->biomes);
    for (uint8_t *at = scenery->biomes, *end = at + grid_slots(move->grid); at < end; at++) {
        if (move->biomes[*at] == NO_BIOME)
            move->lacking = move->from->map.catalogue->biomes[*at].name;
        *at = move->biomes[*at];
    }
    return scenery;
}

/* A preset may have changed one of its own kinds since the drawing was made. */
static bool check_footing(const struct tile_map *map, struct location location, struct error *error)
{
    struct tile lost = NO_TILE;
    LIST_EACH(map->things, thing)
        lost = plane_get(&map->walkable, thing->at) ? lost : thing->at;
    const struct tile landmarks[] = {map->start, map->exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (tile_exists(landmarks[i]) && !plane_get(&map->walkable, landmarks[i]))
            lost = landmarks[i];
    return !tile_exists(lost) ||
           error_add(error, location, "something lies on the %s at [%d, %d], which is not walkable",
                     tile_map_kind(map, lost)->name, lost.col, lost.row);
}

const struct drawing *drawing_centre(const struct drawing *drawing, const struct grid *grid,
                                     const struct catalogue *catalogue, struct location location,
                                     struct error *error)
{
    const struct catalogue *own = drawing->map.catalogue;
    if (catalogue_includes(catalogue, own) && grid_same(&drawing->grid, grid))
        return shared_keep(drawing);

    struct move move = {drawing, grid, .by = drawing_centring(&drawing->grid, grid)};
    KINDS_EACH(own, kind)
        move.kinds[kind] = (uint8_t)catalogue_kind_by_name(catalogue, own->kinds[kind].name);
    BIOMES_EACH(own, biome)
        move.biomes[biome] = (uint8_t)catalogue_biome_by_name(catalogue, own->biomes[biome].name);
    struct drawing *centred = copy_with(drawing, grid, tile_map_make(catalogue, plane_make(grid)));
    move_tiles(&move, &centred->map);
    centred->scenery = move_scenery(&move);
    if (drawing->margin.col || drawing->margin.row)
        centred->margin = tile_moved(drawing->margin, move.by);
    if (move.lacking)
        error_add(error, location, "the drawing has %s, which `tiles` and `biomes` do not define",
                  move.lacking);
    else if (check_footing(&centred->map, location, error))
        return drawing_seal(centred);
    shared_release(centred);
    return NULL;
}

struct tile drawing_locate(const struct drawing *drawing, struct tile tile, const struct grid *grid,
                           struct drawing_pose pose)
{
    const struct grid *own = &drawing->grid;
    if (pose.mirrored) {
        struct point point = grid_point(own, tile);
        point.x = 2 * grid_point(own, drawing->pivot).x - point.x;
        tile = grid_point_tile(own, point);
    }
    struct point offset = lattice_between(own, drawing->pivot, tile);
    for (int turn = 0; turn < pose.turn; turn++)
        offset = lattice_turn(grid, offset);
    return lattice_offset(grid, pose.at, offset);
}

bool drawing_covers(const struct drawing *drawing, const struct grid *grid,
                    struct drawing_pose pose, const struct plane *tiles)
{
    PLANE_EACH(&drawing->own, tile)
        if (plane_get(tiles, drawing_locate(drawing, tile, grid, pose)))
            return true;
    return false;
}
