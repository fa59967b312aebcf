#include "tiles/drawing.h"

#include "grid/flood.h"
#include "tiles/spacing.h"

static void scenery_free(void *object)
{
    struct scenery *scenery = object;
    free(scenery->relief);
    free(scenery->biomes);
    free(scenery);
}

struct scenery *scenery_make(const struct grid *grid, int tallest, bool raised_floor)
{
    struct scenery *scenery = alloc_array(1, sizeof *scenery);
    *scenery = (struct scenery){.relief = alloc_zeroed(grid_slots(grid), 1),
                                .biomes = alloc_zeroed(grid_slots(grid), 1),
                                tallest,
                                raised_floor};
    shared_begin(&scenery->shared, scenery_free);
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
    free(map.biomes);
    map.biomes = NULL;
    map.biome_count = 0;
    struct drawing *drawing = alloc_array(1, sizeof *drawing);
    *drawing =
        (struct drawing){.grid = *grid, map, .size = {grid->width, grid->height}, .islands = 1};
    shared_begin(&drawing->shared, drawing_free);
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

struct drawing *drawing_cut(const struct grid *grid, const struct tile_map *map,
                            const struct plane *tiles)
{
    struct drawing *piece = drawing_of_map(grid, tile_map_clone(map));
    struct box box = plane_box(tiles);
    piece->own = plane_clone(tiles);
    piece->pivot =
        (struct tile){(box.first.col + box.last.col) / 2, (box.first.row + box.last.row) / 2};
    things_keep(&piece->map.things, tiles);
    if (tile_exists(map->start) && !plane_get(tiles, map->start))
        piece->map.start = NO_TILE;
    if (tile_exists(map->exit) && !plane_get(tiles, map->exit))
        piece->map.exit = NO_TILE;
    return piece;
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

/* Copies the tiles, each as the kind of the same name. Returns a name that `map` lacks, or NULL. */
static const char *move_tiles(const struct tile_map *from, struct tile_map *map, struct tile by)
{
    const struct catalogue *own = from->catalogue;
    uint8_t numbers[MAX_KINDS], line[GRID_MAX_SIDE] = {TILE_WALL}, *kinds = line + by.col;
    KINDS_EACH(own, kind)
        numbers[kind] = (uint8_t)catalogue_kind_by_name(map->catalogue, own->kinds[kind].name);
    for (int row = 1; row < from->walkable.height - 1; row++) {
        tile_map_get_row(from, row, kinds);
        for (int col = 0; own->kind_count > BUILTIN_KINDS && col < from->walkable.width; col++) {
            if (numbers[kinds[col]] == NO_KIND)
                return own->kinds[kinds[col]].name;
            kinds[col] = numbers[kinds[col]];
        }
        tile_map_fill_row(map, row + by.row, line);
    }
    tile_map_copy_objects(map, from, by);
    return NULL;
}

/* The margin repeats the nearest tile. */
static void spread_slots(const struct grid *own, const uint8_t *values, const struct grid *grid,
                         uint8_t *spread)
{
    struct tile by = drawing_centring(own, grid);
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

/* Does for the heights and the biomes what move_tiles() does for the tiles. */
static const char *move_scenery(const struct drawing *from, struct drawing *to)
{
    const struct catalogue *own = from->map.catalogue;
    struct scenery *scenery =
        scenery_make(&to->grid, from->scenery->tallest, from->scenery->raised_floor);
    to->scenery = scenery;
    scenery->level_pools = from->scenery->level_pools;
    spread_slots(&from->grid, from->scenery->relief, &to->grid, scenery->relief);
    spread_slots(&from->grid, from->scenery->biomes, &to->grid, scenery->biomes);
    uint8_t numbers[MAX_BIOMES];
    BIOMES_EACH(own, biome)
        numbers[biome] =
            (uint8_t)catalogue_biome_by_name(to->map.catalogue, own->biomes[biome].name);
    for (uint8_t *at = scenery->biomes, *end = at + grid_slots(&to->grid); at < end; at++) {
        if (numbers[*at] == NO_BIOME)
            return own->biomes[*at].name;
        *at = numbers[*at];
    }
    return NULL;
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
    if (catalogue_includes(catalogue, drawing->map.catalogue) && grid_same(&drawing->grid, grid))
        return shared_keep(drawing);

    struct tile by = drawing_centring(&drawing->grid, grid);
    SCOPED_SHARE struct drawing *centred =
        copy_with(drawing, grid, tile_map_make(catalogue, plane_make(grid)));
    const char *lacking = move_tiles(&drawing->map, &centred->map, by);
    if (!lacking && drawing->scenery)
        lacking = move_scenery(drawing, centred);
    if (drawing->margin.col || drawing->margin.row)
        centred->margin = tile_moved(drawing->margin, by);
    bool fits =
        lacking ? error_add(error, location,
                            "the drawing has %s, which `tiles` and `biomes` do not define", lacking)
                : check_footing(&centred->map, location, error);
    return fits ? shared_keep(drawing_seal(centred)) : NULL;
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

/* Vaults */

/* Returns the blank and the walkable tiles that no walk from beside the ring can reach. */
static struct plane find_enclosed(const struct drawing *vault)
{
    const struct grid *grid = &vault->grid;
    struct plane open = plane_clone(&vault->own);
    plane_invert(&open);
    plane_add(&open, &vault->map.walkable);
    SCOPED(flood_free) struct flood flood = flood_make(grid, &open);
    PLANE_EACH(&open, tile)
        if (tile.col == 1 || tile.row == 1 || tile.col == grid->width - 2 ||
            tile.row == grid->height - 2)
            flood_add(&flood, tile);
    flood_spread(&flood, FLOOD_NO_LIMIT, FLOOD_NO_GOAL);
    PLANE_EACH(&open, tile)
        plane_put(&open, tile, !flood_has_reached(&flood, tile));
    return open;
}

struct plane drawing_sealed_tiles(const struct drawing *vault)
{
    struct plane enclosed = find_enclosed(vault);
    plane_keep(&enclosed, &vault->map.walkable);
    return enclosed;
}

/* A blank tile that has no way in becomes part of the walls. */
static bool check_ways_in(struct drawing *vault, bool sealed, struct location location,
                          struct error *error)
{
    SCOPED(plane_free) struct plane enclosed = find_enclosed(vault);
    plane_add(&vault->own, &enclosed);
    plane_keep(&enclosed, &vault->map.walkable);
    struct tile shut = sealed ? NO_TILE : plane_next(&enclosed, (struct tile){0, 0});
    const struct tile landmarks[] = {vault->map.start, vault->map.exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (tile_exists(landmarks[i]) && plane_get(&enclosed, landmarks[i]))
            shut = landmarks[i];
    return !tile_exists(shut) ||
           error_add(error, location,
                     "layout: on a %s grid, the vault's floor at [%d, %d] has no way in; give it a "
                     "door (+) or an open edge%s",
                     shape_names[vault->grid.shape], shut.col - vault->margin.col,
                     shut.row - vault->margin.row,
                     sealed ? "" : ", or set `sealed: true` to leave it as it is drawn");
}

static struct tile choose_pivot(const struct drawing *vault)
{
    const struct tile_map *map = &vault->map;
    if (tile_exists(map->start) || tile_exists(map->exit))
        return tile_exists(map->start) ? map->start : map->exit;
    struct tile sum = {0, 0};
    PLANE_EACH(&vault->own, tile)
        sum = tile_moved(sum, tile);
    int count = plane_count(&vault->own);
    struct tile middle = {(sum.col + count / 2) / count, (sum.row + count / 2) / count};

    /* The start or the exit may be put on the pivot, so it avoids floor that might be shut in. */
    SCOPED(plane_free) struct plane ground = tile_map_bare_ground(map);
    SCOPED(plane_free) struct plane open = plane_clone(&map->walkable);
    SCOPED(plane_free) struct plane sealed = drawing_sealed_tiles(vault);
    LIST_EACH(vault->gambles, gamble)
        plane_put(&sealed, gamble->at, true);
    plane_remove(&ground, &sealed);
    plane_remove(&open, &sealed);
    struct tile pivot = plane_nearest(plane_count(&ground) ? &ground : &open, &vault->grid, middle);
    return tile_exists(pivot) ? pivot : middle;
}

static void measure(struct drawing *vault, const struct grid *grid)
{
    const struct tile origin = {0, 0};
    struct point centre = grid_point(grid, origin);
    PLANE_EACH(&vault->own, own) {
        for (int turn = 0; turn < grid->facts->side_count; turn++) {
            struct tile tile =
                drawing_locate(vault, own, grid, (struct drawing_pose){origin, .turn = turn});
            struct point point = point_sum(grid_point(grid, tile), -1, centre);
            struct point *low = &vault->bounds[turn].low, *high = &vault->bounds[turn].high;
            *low = (struct point){MIN(low->x, point.x), MIN(low->y, point.y)};
            *high = (struct point){MAX(high->x, point.x), MAX(high->y, point.y)};
            if (turn == 0)
                vault->reach = MAX(vault->reach, grid_moves(grid, origin, tile));
        }
    }
}

static bool check_size(const struct drawing *vault, struct location location, struct error *error)
{
    if (MAX(vault->size.col, vault->size.row) > VAULT_MAX_SIDE)
        return error_add(error, location, "layout: a vault can have at most %d tiles a side",
                         VAULT_MAX_SIDE);
    return plane_count(&vault->own) ||
           error_add(error, location, "layout: this vault has no tile but ?");
}

const struct drawing *drawing_parse_vault(struct drawn_rows rows, const struct grid *grid,
                                          bool sealed, struct error *error)
{
    SCOPED_SHARE struct drawing *vault =
        drawing_parse_piece(rows, spacing_shape_for(rows.text, grid->shape), error);
    if (!vault || !check_size(vault, rows.location, error) ||
        !check_ways_in(vault, sealed, rows.location, error))
        return NULL;
    vault->pivot = choose_pivot(vault);
    measure(vault, grid);
    return shared_keep(drawing_seal(vault));
}

bool drawing_is_inside(const struct drawing *vault, const struct grid *grid,
                       struct drawing_pose pose, int margin)
{
    /* A staggered row or column reaches half a tile farther than the others. */
    const struct shape_facts *facts = grid->facts;
    struct point at = grid_point(grid, pose.at), low = vault->bounds[pose.turn].low,
                 high = vault->bounds[pose.turn].high;
    return at.x + low.x >= (1 + margin) * facts->scale.x &&
           at.y + low.y >= (1 + margin) * facts->scale.y &&
           at.x + high.x <= (grid->width - 2 - margin) * facts->scale.x + facts->odd_row_shift &&
           at.y + high.y <= (grid->height - 2 - margin) * facts->scale.y + facts->even_col_drop;
}
