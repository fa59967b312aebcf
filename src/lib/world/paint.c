#include "world/paint.h"

/* Lists of edits and strokes */

struct material material_of_thing(const struct thing *thing)
{
    struct material material = {MATERIAL_THING, .thing = *thing};
    material.thing.group = material.thing.data = 0;
    return material;
}

bool material_same(const struct material *a, const struct material *b)
{
    return a->type == b->type && a->kind == b->kind && a->biome == b->biome &&
           thing_alike(&a->thing, &b->thing);
}

const char *material_name(const struct material *material, const struct catalogue *catalogue)
{
    const char *const names[MATERIAL_TYPES] = {
        [MATERIAL_KIND] = catalogue->kinds[material->kind].name,
        [MATERIAL_BIOME] = catalogue->biomes[material->biome].name,
        [MATERIAL_NO_THING] = "nothing",
        [MATERIAL_THING] = material->thing.name,
        [MATERIAL_START] = "start",
        [MATERIAL_EXIT] = "exit",
    };
    return names[material->type];
}

static uint64_t hash_edit(const struct edit *edit)
{
    const struct material *material = &edit->material;
    struct rng hash =
        rng_branch_pair((struct rng){material->type}, (int)material->kind, (int)material->biome);
    hash = rng_branch_pair(rng_branch_text(hash, material->thing.name), (int)material->thing.type,
                           material->thing.glyph);
    hash = rng_branch_pair(rng_branch(hash, (uint64_t)edit->time.algorithm), edit->time.at.stage,
                           edit->time.at.step);
    for (const struct tile_span *span = edit->spans; span < edit->spans + edit->span_count; span++)
        hash = rng_branch_pair(hash, span->row, span->first << 16 | span->last);
    return hash.state;
}

struct edit *edits_add(struct edit *earlier, struct edit_time time, struct material material,
                       const struct tile_span *spans, size_t span_count)
{
    struct edit *edit = alloc_array(1, sizeof *edit + span_count * sizeof *spans);
    *edit = (struct edit){1,    earlier,  edits_count(earlier) + 1,
                          time, material, .span_count = span_count};
    for (size_t i = 0; i < span_count; i++)
        edit->spans[i] = spans[i];
    edit->hash = hash_edit(edit);
    edit->list_hash = rng_branch((struct rng){edits_hash(earlier)}, edit->hash).state;
    return edit;
}

struct edit *edits_add_plane(struct edit *earlier, struct edit_time time, struct material material,
                             const struct plane *tiles)
{
    SCOPED_MEMORY span_list spans = plane_spans(tiles);
    return spans.count ? edits_add(earlier, time, material, spans.items, spans.count) : earlier;
}

struct edit *edits_add_all(struct edit *earlier, struct edit *more)
{
    if (!earlier)
        return edits_share(more);
    SCOPED_MEMORY struct edit **array = edits_in_order(more);
    for (size_t i = 0; i < edits_count(more); i++)
        earlier = edits_add(earlier, array[i]->time, array[i]->material, array[i]->spans,
                            array[i]->span_count);
    return earlier;
}

struct edit *edits_share(struct edit *edits)
{
    if (edits)
        edits->users++;
    return edits;
}

void edits_release(struct edit *edits)
{
    while (edits && --edits->users == 0) {
        struct edit *earlier = edits->earlier;
        free(edits);
        edits = earlier;
    }
}

struct edit **edits_in_order(struct edit *edits)
{
    struct edit **array = alloc_array(edits_count(edits), sizeof(struct edit *));
    for (; edits; edits = edits->earlier)
        array[edits->count - 1] = edits;
    return array;
}

struct edit *edits_move(struct edit *edits, edit_mover *move, const void *context)
{
    SCOPED_MEMORY struct edit **array = edits_in_order(edits);
    struct edit *moved = NULL;
    for (size_t i = 0; i < edits_count(edits); i++) {
        struct edit *edit = array[i];
        struct edit_time time = edit->time;
        if (!move(context, &time))
            continue;
        if (edit->earlier == moved && edit_time_same(time, edit->time)) {
            edits_release(moved);
            moved = edits_share(edit);
        } else {
            moved = edits_add(moved, time, edit->material, edit->spans, edit->span_count);
        }
    }
    return moved;
}

bool edits_have(const struct edit *edits, enum material_type type)
{
    while (edits && edits->material.type != type)
        edits = edits->earlier;
    return edits != NULL;
}

void edit_apply(const struct edit *edit, struct state *state)
{
    for (size_t i = 0; i < edit->span_count; i++) {
        struct tile_span span = edit->spans[i];
        if (plane_clip_span(&state->floor, &span))
            state_put_span(state, span.row, span.first, span.last, edit->material.kind);
    }
}

/* The paint of a layer */

static void paint_free(void *object)
{
    struct paint *paint = object;
    shared_release(paint->catalogue);
    free((char *)paint->cave.seed);
    edits_release(paint->edits);
    edits_release(paint->strokes);
    free(paint);
}

const struct paint *paint_make(const struct catalogue *catalogue, struct cave cave,
                               struct edit *edits, struct edit *strokes)
{
    struct rng hash = rng_branch_text((struct rng){edits_hash(edits)}, cave.seed ? cave.seed : "");
    hash = rng_branch_pair(rng_branch(hash, edits_hash(strokes)), cave.stream, cave.roll);
    /* The offset does not count: a preset may give the same layout already centred. */
    const struct tile tiles[] = {cave.size, cave.origin, cave.exit};
    for (int i = 0; i < COUNT_OF(tiles); i++)
        hash = rng_branch_pair(hash, tiles[i].col, tiles[i].row);

    struct paint *paint = alloc_zeroed(1, sizeof *paint);
    *paint = (struct paint){{.hash = hash.state}, shared_keep(catalogue), cave, edits, strokes};
    shared_begin(&paint->shared, paint_free);
    paint->cave.seed = cave.seed ? alloc_text(cave.seed) : NULL;
    return paint;
}

/* Returns a list moved, and in another catalogue. Sets *lacking to any name that this lacks. */
static struct edit *fit_list(struct edit *list, struct tile by, const struct catalogue *from,
                             const struct catalogue *to, const char **lacking)
{
    const struct plane largest = {.width = GRID_MAX_SIDE, .height = GRID_MAX_SIDE};
    SCOPED_MEMORY struct edit **in_order = edits_in_order(list);
    struct edit *fitted = NULL;
    for (size_t i = 0; i < edits_count(list); i++) {
        const struct edit *edit = in_order[i];
        SCOPED_MEMORY span_list spans = {0};
        for (size_t n = 0; n < edit->span_count; n++) {
            struct tile_span span = span_moved(edit->spans[n], by);
            if (plane_clip_span(&largest, &span))
                LIST_ADD(spans, span);
        }
        struct material material = edit->material;
        const char *name = material_name(&material, from);
        if (material.type == MATERIAL_KIND)
            material.kind = catalogue_kind_by_name(to, name);
        else if (material.type == MATERIAL_BIOME)
            material.biome = catalogue_biome_by_name(to, name);
        if (spans.count && (material.kind == NO_KIND || material.biome == NO_BIOME))
            *lacking = name;
        else if (spans.count)
            fitted = edits_add(fitted, edit->time, material, spans.items, spans.count);
    }
    return fitted;
}

static struct tile fit_tile(struct tile tile, struct tile by)
{
    tile = tile_moved(tile, by);
    return MIN(tile.col, tile.row) >= 1 && MAX(tile.col, tile.row) < GRID_MAX_SIDE - 1 ? tile
                                                                                       : NO_TILE;
}

const struct paint *paint_fit(const struct paint *paint, struct tile offset,
                              const struct catalogue *catalogue, struct location location,
                              struct error *error)
{
    struct cave cave = paint->cave;
    if (!cave.size.col) /* Paint that names no grid was written for this one. */
        cave.offset = offset;
    struct tile by = {offset.col - cave.offset.col, offset.row - cave.offset.row};
    if (tile_same(offset, cave.offset) && catalogue_includes(catalogue, paint->catalogue))
        return shared_keep(paint);
    cave.offset = offset;
    cave.origin = fit_tile(cave.origin, by);
    cave.exit = fit_tile(cave.exit, by);
    const char *lacking = NULL;
    struct edit *edits = fit_list(paint->edits, by, paint->catalogue, catalogue, &lacking);
    struct edit *strokes = fit_list(paint->strokes, by, paint->catalogue, catalogue, &lacking);
    SCOPED_SHARE const struct paint *fitted = paint_make(catalogue, cave, edits, strokes);
    if (lacking)
        error_add(error, location, "paint: there is no kind of tile or biome named %s", lacking);
    return lacking ? NULL : shared_keep(fitted);
}

struct edit *paint_add(struct edit *earlier, struct material material, const struct plane *tiles)
{
    return edits_add_plane(earlier, EDIT_AT_END, material, tiles);
}

struct edit *paint_add_tile(struct edit *earlier, struct material material, struct tile tile)
{
    struct tile_span span = {(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col};
    return edits_add(earlier, EDIT_AT_END, material, &span, 1);
}

struct edit *paint_add_difference(struct edit *earlier, const struct tile_map *before,
                                  const struct tile_map *after)
{
    KINDS_EACH(after->catalogue, kind) {
        SCOPED(plane_free) struct plane gained = tile_map_tiles_of(after, kind);
        SCOPED(plane_free) struct plane had = tile_map_tiles_of(before, kind);
        plane_remove(&gained, &had);
        earlier = paint_add(earlier, material_of_kind(kind), &gained);
    }
    LIST_EACH(before->things, thing)
        if (!tile_map_thing_at(after, thing->at))
            earlier =
                paint_add_tile(earlier, (struct material){.type = MATERIAL_NO_THING}, thing->at);
    if (tile_exists(after->start) && !tile_same(before->start, after->start))
        earlier = paint_add_tile(earlier, (struct material){.type = MATERIAL_START}, after->start);
    if (tile_exists(after->exit) && !tile_same(before->exit, after->exit))
        earlier = paint_add_tile(earlier, (struct material){.type = MATERIAL_EXIT}, after->exit);
    return earlier;
}

/* Laying paint on a map */

/*
 * A map that paint is being laid on. Its things are out of order meanwhile, so that no stroke has
 * to move the list: a new thing goes to its end, and a thing is removed by clearing its tile in the
 * planes below. Of the things on a tile that is set there, only the last in the list is real.
 */
struct painting {
    const struct grid *grid;
    const uint8_t *biomes; /* those that the map shows while it has none of its own */
    struct tile_map *map;
    struct plane locks, others; /* the tiles with a lock, and with any other thing */
    size_t thing_count;         /* how many tiles those are */
    bool things_changed;
};

static void mark_thing(struct painting *painting, const struct thing *thing)
{
    plane_put(thing->type == THING_LOCK ? &painting->locks : &painting->others, thing->at, true);
    painting->thing_count++;
}

/* Drops from the list the things that have been removed or replaced. */
static void drop_stale_things(struct painting *painting)
{
    thing_list *things = &painting->map->things;
    SCOPED(plane_free) struct plane unseen = plane_clone(&painting->locks);
    plane_add(&unseen, &painting->others);
    size_t first = things->count;
    for (size_t i = things->count; i-- > 0;) {
        if (plane_get(&unseen, things->items[i].at)) {
            plane_put(&unseen, things->items[i].at, false);
            things->items[--first] = things->items[i];
        }
    }
    things->count -= first;
    memmove(things->items, things->items + first, things->count * sizeof *things->items);
}

/* Removes the things of a span that are marked in `plane`, which is one of the two. */
static void clear_things(struct painting *painting, struct plane *plane, struct tile_span span)
{
    const uint64_t *words = plane_row(plane, span.row);
    size_t before = painting->thing_count;
    for (int i = span.first / PLANE_WORD_BITS; i <= span.last / PLANE_WORD_BITS; i++)
        painting->thing_count -= (size_t)__builtin_popcountll(words[i]);
    plane_put_span(plane, span.row, span.first, span.last, false);
    for (int i = span.first / PLANE_WORD_BITS; i <= span.last / PLANE_WORD_BITS; i++)
        painting->thing_count += (size_t)__builtin_popcountll(words[i]);
    painting->things_changed |= painting->thing_count != before;
}

/* A lock stays only on a door, and any other thing only on a tile that can be walked on. */
static void remove_things(struct painting *painting, const struct material *material,
                          struct tile_span span)
{
    if (!painting->thing_count || material->type == MATERIAL_BIOME)
        return;
    bool is_kind = material->type == MATERIAL_KIND;
    const struct kind_row *kind = &painting->map->catalogue->kinds[material->kind];
    if (!is_kind || kind->like != TILE_DOOR || !kind->walkable)
        clear_things(painting, &painting->locks, span);
    if (!is_kind || !kind->walkable)
        clear_things(painting, &painting->others, span);
}

static void add_things(struct painting *painting, struct thing thing, struct tile_span span)
{
    struct tile_map *map = painting->map;
    for (thing.at = (struct tile){span.first, span.row}; thing.at.col <= span.last;
         thing.at.col++) {
        if (tile_same(thing.at, map->start) || tile_same(thing.at, map->exit))
            continue;
        if (thing.type == THING_LOCK && tile_map_kind(map, thing.at)->like != TILE_DOOR)
            tile_map_set_span(map, span.row, thing.at.col, thing.at.col, TILE_DOOR);
        /* One thing more than the limit goes on, from which the editor can tell that it was hit. */
        if (painting->thing_count > PAINT_MAX_THINGS || !plane_get(&map->walkable, thing.at))
            continue;
        LIST_ADD(map->things, thing);
        mark_thing(painting, &thing);
        painting->things_changed = true;
    }
    if (map->things.count > 2 * painting->thing_count + PAINT_MAX_THINGS)
        drop_stale_things(painting);
}

/* The start and the exit never share a tile, and each opens the tile that it is put on. */
static void move_landmark(struct tile_map *map, struct tile *landmark, struct tile tile)
{
    if (tile_same(tile, map->start) || tile_same(tile, map->exit))
        return;
    if (!plane_get(&map->walkable, tile))
        tile_map_set_span(map, tile.row, tile.col, tile.col, TILE_FLOOR);
    *landmark = tile;
}

static void put_biome(const struct painting *painting, enum biome biome, struct tile_span span)
{
    struct tile_map *map = painting->map;
    if (!map->biomes) {
        map->biome_count = grid_slots(painting->grid);
        map->biomes = alloc_copy(painting->biomes, map->biome_count, 1);
    }
    memset(map->biomes + grid_slot(painting->grid, (struct tile){span.first, span.row}), (int)biome,
           (size_t)span.last - (size_t)span.first + 1);
}

static void lay_span(struct painting *painting, const struct material *material,
                     struct tile_span span)
{
    struct tile_map *map = painting->map;
    struct tile first = {span.first, span.row};
    remove_things(painting, material, span);
    if (material->type == MATERIAL_KIND)
        tile_map_set_span(map, span.row, span.first, span.last, material->kind);
    else if (material->type == MATERIAL_BIOME)
        put_biome(painting, material->biome, span);
    else if (material->type == MATERIAL_THING)
        add_things(painting, material->thing, span);
    else if (material->type != MATERIAL_NO_THING)
        move_landmark(map, material->type == MATERIAL_START ? &map->start : &map->exit, first);
}

void paint_lay(struct edit *strokes, const struct grid *grid, const uint8_t *biomes,
               struct tile_map *map)
{
    struct painting painting = {grid, biomes, map, plane_make(grid), .others = plane_make(grid)};
    LIST_EACH(map->things, thing)
        mark_thing(&painting, thing);

    SCOPED_MEMORY struct edit **in_order = edits_in_order(strokes);
    for (size_t i = 0; i < edits_count(strokes); i++) {
        for (size_t n = 0; n < in_order[i]->span_count; n++) {
            struct tile_span span = in_order[i]->spans[n];
            if (plane_clip_span(&map->walkable, &span))
                lay_span(&painting, &in_order[i]->material, span);
        }
    }

    if (painting.things_changed) {
        drop_stale_things(&painting);
        things_sort(&map->things);
    }
    plane_free(&painting.locks);
    plane_free(&painting.others);
}

struct plane paint_tiles(const struct edit *strokes, const struct grid *grid)
{
    struct plane tiles = plane_make(grid);
    for (; strokes; strokes = strokes->earlier)
        if (strokes->material.type == MATERIAL_KIND)
            edit_put(strokes, &tiles, true);
    return tiles;
}
