#include "world/layer.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "level/repair.h"
#include "level/walkthrough.h"
#include "world/paint.h"

struct layer_changes layer_changes_clone(const struct layer_changes *changes)
{
    struct layer_changes clone = *changes;
    clone.edits = edits_share(changes->edits);
    clone.paint = edits_share(changes->paint);
    clone.frozen_paint = edits_share(changes->frozen_paint);
    LIST_UNSHARE(clone.taken);
    clone.seen = plane_clone(&changes->seen);
    return clone;
}

void layer_changes_free(struct layer_changes *changes)
{
    edits_release(changes->edits);
    edits_release(changes->paint);
    edits_release(changes->frozen_paint);
    free(changes->taken.items);
    plane_free(&changes->seen);
    *changes = NO_LAYER_CHANGES;
}

struct layer layer_clone(const struct layer *layer)
{
    struct layer clone = *layer;
    clone.changes = layer_changes_clone(&layer->changes);
    clone.state = state_clone(&layer->state);
    clone.map = tile_map_clone(&layer->map);
    clone.notes = notes_clone(&layer->notes);
    clone.scenery = shared_keep(layer->scenery);
    return clone;
}

void layer_free(struct layer *layer)
{
    layer_changes_free(&layer->changes);
    state_free(&layer->state);
    tile_map_free(&layer->map);
    notes_free(&layer->notes);
    shared_release(layer->scenery);
    layer->scenery = NULL;
}

const struct scenery *layer_share_scenery(const struct layer *layer)
{
    const struct settings *settings = layer->settings;
    if (layer->scenery || settings->frozen)
        return shared_keep(layer->scenery ? layer->scenery : settings->frozen->scenery);
    return scenery_generate(&layer->grid, &settings->scenery, settings->seed,
                            settings->stream_index);
}

const char *layer_name(const struct layer *layer)
{
    return layer->settings->has_own_name ? layer->settings->name : NULL;
}

void layer_need_scenery(struct layer *layer)
{
    if (!layer->scenery)
        layer->scenery = layer_share_scenery(layer);
}

struct pipeline layer_pipeline(const struct layer *layer)
{
    return (struct pipeline){
        .grid = &layer->grid,
        .settings = layer->settings,
        .layer = layer_stream(layer),
        .start = layer->origin,
        .biomes = layer->scenery ? layer->scenery->biomes : NULL,
        .edits = layer->changes.edits,
    };
}

/* Returns the tiles that edits have set on the way to the layer's state, or an empty plane. */
static struct plane edited_tiles(const struct layer *layer)
{
    struct pipeline pipeline = layer_pipeline(layer);
    struct plane edited = {0};
    for (const struct edit *edit = pipeline.edits; edit; edit = edit->earlier) {
        if (!pipeline_has_applied(&pipeline, &layer->state, edit->time))
            continue;
        if (!edited.words)
            edited = plane_make(&layer->grid);
        edit_put(edit, &edited, true);
    }
    return edited;
}

/*
 * Returns where the passes must put the exit, or NO_TILE. If paint already moves the exit over the
 * start of a frozen layer, the passes are not told of it, so the cave under the paint stays.
 */
static struct tile pinned_exit(const struct layer *layer)
{
    struct tile below = layer->settings->frozen_below;
    bool pins = tile_exists(below) && !tile_same(below, paint_exit(layer->changes.paint));
    return pins ? below : layer->changes.fixed_exit;
}

/* The algorithms know no things, so the layout's are put back wherever they can still lie. */
static struct tile_map first_map(const struct layer *layer)
{
    struct tile_map map = state_to_map(&layer->state, layer->settings->catalogue);
    if (layer->settings->layout)
        tile_map_furnish(&map, &layer->settings->layout->map);
    struct tile fixed = pinned_exit(layer);
    struct tile exit = tile_exists(fixed) ? fixed : layer->settings->exit.tile;
    map.start = layer->origin;
    map.exit = tile_same(exit, map.start) ? NO_TILE : exit;
    return map;
}

/* Nothing is carved for the player on a frozen layer, so they go to the start if they must. */
static void copy_snapshot(struct layer *layer)
{
    tile_map_free(&layer->map);
    layer->map = tile_map_clone(&layer->settings->frozen->map);
    tile_map_use(&layer->map, layer->settings->catalogue);
    layer->islands = layer->settings->frozen->islands;
    layer->hand_edited = false;
    struct tile *anchor = &layer->changes.anchor;
    if (tile_exists(*anchor) && !plane_get(&layer->map.walkable, *anchor))
        *anchor = NO_TILE;
}

bool layer_watch_passes(struct layer *layer, const struct pass_watcher *watcher,
                        const struct progress *progress, struct error *error)
{
    struct layer_changes *changes = &layer->changes;
    struct plane edited = edited_tiles(layer);
    tile_map_free(&layer->map);
    notes_free(&layer->notes);
    layer->notes = notes_clone(&layer->state.notes);
    struct level level = {
        .number = layer->index + 1,
        .grid = &layer->grid,
        .progress = progress,
        .rng = value_layer_seed(layer->settings->seed, layer_stream(layer)),
        .exit_rule = layer->settings->exit.kind,
        .room_below = &layer->settings->room_below,
        .biomes = layer->scenery ? layer->scenery->biomes : NULL,
        .layout = layer->settings->layout,
        .graph = layer->state.graph,
        .exit_below = NO_TILE,
        .notes = &layer->notes,
        .follow_chambers = layer->settings->scenery.regions.follow == FOLLOW_CHAMBERS,
        /* Loops and a long route seldom come together by chance, so every other roll helps. */
        .keep_route_long =
            layer->roll % 2 && filter_has_minimum(&layer->settings->tests, METRIC_ROUTE),
        .anchor = changes->anchor,
        .keys = changes->keys,
        .edited = edited.words ? &edited : NULL,
        .map = first_map(layer),
    };
    bool ok = passes_run(&level, layer->settings->passes, watcher, error);
    bool pinned = tile_exists(changes->fixed_exit) && !tile_exists(layer->settings->frozen_below);
    layer->hand_edited =
        edited.words || pinned || tile_exists(changes->anchor) || changes->fixed_roll != NO_ROLL;
    plane_free(&edited);
    if (!ok) {
        tile_map_free(&level.map);
        return false;
    }
    layer->map = level.map;
    layer->islands = level.islands;
    changes->anchor = level.anchor;
    changes->keys = level.keys;
    return true;
}

static bool make_level(struct layer *layer, const struct progress *progress, struct error *error)
{
    if (!layer->settings->frozen)
        return layer_watch_passes(layer, NULL, progress, error);
    copy_snapshot(layer);
    return true;
}

static void lay_paint(struct layer *layer, const struct plane *painted)
{
    struct layer_changes *changes = &layer->changes;
    struct tile_map *map = &layer->map;
    paint_lay(changes->paint, &layer->grid, layer->scenery->biomes, map);
    layer->hand_edited = !layer->settings->frozen;
    if (layer_is_joined(layer)) {
        layer->repaired = repair_level(&layer->grid, map, changes->anchor, changes->keys, painted);
        return;
    }
    /* Without joining nothing may be dug, so whatever the paint has buried moves to open floor. */
    struct tile *const tiles[] = {&map->start, &map->exit, &changes->anchor};
    for (int i = 0; i < COUNT_OF(tiles); i++)
        if (tile_exists(*tiles[i]))
            *tiles[i] = plane_nearest(&map->walkable, &layer->grid, *tiles[i]);
    if (tile_same(map->exit, map->start))
        map->exit = NO_TILE;
}

bool layer_run_passes(struct layer *layer, const struct progress *progress, struct error *error)
{
    struct layer_changes *changes = &layer->changes;
    layer->repaired = false;
    if (!changes->paint)
        return make_level(layer, progress, error);

    /* The passes do not see the paint, and would dig their way to a player who stands on it. */
    struct plane painted = paint_tiles(changes->paint, &layer->grid);
    struct tile player = changes->anchor;
    bool on_paint = tile_exists(player) && plane_get(&painted, player);
    changes->anchor = on_paint ? NO_TILE : player;
    bool ok = make_level(layer, progress, error);
    changes->anchor = on_paint ? player : changes->anchor;
    if (ok)
        lay_paint(layer, &painted);
    plane_free(&painted);
    return ok;
}

static int relief_at(const struct layer *layer, struct tile tile)
{
    return layer->scenery->relief[grid_slot(&layer->grid, tile)];
}

int layer_height(const struct layer *layer, struct tile tile)
{
    if (tile_map_is_wall(&layer->map, tile))
        return relief_at(layer, tile);
    if (layer->settings->scenery.landscape.floor == FLOOR_FLAT)
        return 0;
    int height = relief_at(layer, tile) / 2;
    for (int i = 0; i < layer->grid.facts->neighbour_count; i++) {
        struct tile next = grid_step(&layer->grid, tile, layer->grid.facts->neighbours[i]);
        if (tile_map_is_wall(&layer->map, next))
            height = MIN(height, relief_at(layer, next) - 1);
    }
    return height;
}

void layer_height_row(const struct layer *layer, int row, uint8_t *heights)
{
    const uint8_t *relief = layer->scenery->relief + grid_slot(&layer->grid, (struct tile){0, row});
    int width = layer->grid.width;
    if (layer->settings->scenery.landscape.floor == FLOOR_FLAT) {
        tile_map_get_row(&layer->map, row, heights);
        for (int col = 0; col < width; col++)
            heights[col] = (uint8_t)(relief[col] * (heights[col] == TILE_WALL));
    } else {
        for (int col = 0; col < width; col++)
            heights[col] = (uint8_t)layer_height(layer, (struct tile){col, row});
    }
}

char layer_landmark(const struct layer *layer, struct tile tile)
{
    if (tile_same(tile, layer->map.exit))
        return layer_has_treasure(layer) ? GLYPH_TREASURE : GLYPH_EXIT;
    return tile_same(tile, layer->map.start) ? GLYPH_START : 0;
}

const struct thing *layer_thing_at(const struct layer *layer, struct tile tile)
{
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    if (!thing || thing->type == THING_LOCK)
        return thing;
    if (thing->type == THING_KEY)
        return layer->changes.keys >> thing_lock(thing) & 1 ? NULL : thing;
    const struct thing *taken = things_at(&layer->changes.taken, tile);
    return taken && strcmp(taken->name, thing->name) == 0 ? NULL : thing;
}

bool layer_is_locked(const struct layer *layer, struct tile tile)
{
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    return thing && thing_is_locked(thing, layer->changes.keys);
}

bool layer_can_step(const struct layer *layer, struct tile from, enum direction direction)
{
    if (!distance_can_step(&layer->grid, &layer->map.walkable, from, direction))
        return false;
    struct tile to = grid_step(&layer->grid, from, direction);
    bool squares = layer->grid.shape == SHAPE_SQUARE && from.col != to.col && from.row != to.row;
    return !layer_is_locked(layer, to) &&
           !(squares && (layer_is_locked(layer, (struct tile){to.col, from.row}) ||
                         layer_is_locked(layer, (struct tile){from.col, to.row})));
}

const struct thing *layer_collect(struct layer *layer, struct tile tile)
{
    const struct thing *thing = layer_thing_at(layer, tile);
    if (!thing || thing->type == THING_LOCK)
        return NULL;
    if (thing->type == THING_KEY)
        layer->changes.keys |= 1U << thing_lock(thing);
    else
        things_add(&layer->changes.taken, *thing);
    return thing;
}

static bool lies_on(const void *tiles, const struct thing *thing)
{
    return plane_get(tiles, thing->at);
}

void layer_paint(struct layer *layer, struct edit *paint)
{
    struct layer_changes *changes = &layer->changes;
    changes->paint = edits_add_all(changes->paint, paint);
    paint_lay(paint, &layer->grid, layer->scenery->biomes, &layer->map);
    layer->hand_edited = !layer->settings->frozen;
    layer->repaired = false;

    /* A new thing must show, even where the player has collected one of that name. */
    struct plane restocked = plane_make(&layer->grid);
    for (const struct edit *edit = paint; edit; edit = edit->earlier)
        if (edit->material.type == MATERIAL_THING)
            edit_put(edit, &restocked, true);
    things_remove(&changes->taken, lies_on, &restocked);
    plane_free(&restocked);
}

struct route layer_route(const struct layer *layer, struct tile from)
{
    return walkthrough_find(&layer->grid, &layer->map, from, layer->changes.keys);
}

bool layer_is_finished(const struct layer *layer)
{
    return layer->state.at.stage == layer->settings->stage_count - 1 &&
           layer->state.at.step >= layer->state.length;
}

bool layer_lacks_floor(const struct layer *layer)
{
    bool has_vaults = layer->map.vaults.count > 0;
    return layer_is_finished(layer) && layer_is_joined(layer) && !layer->changes.paint &&
           !has_vaults && plane_count(&layer->state.floor) < 2;
}

bool layer_check_floor(const struct layer *layer, struct error *error)
{
    if (!layer_lacks_floor(layer))
        return true;
    int count = plane_count(&layer->state.floor);
    const struct algorithm *algorithm = layer_stage(layer)->algorithm;
    const char *left = count ? "only one floor tile" : "no floor";
    if (algorithm == &none_algorithm && layer->settings->stage_count == 1)
        return error_add(error, NO_LOCATION,
                         "layer %d: algorithm %s leaves %s without a layout that has more",
                         layer->index + 1, algorithm->name, left);
    return error_add(error, NO_LOCATION,
                     "layer %d: %s left %s after %d %s on a grid of %dx%d; try a larger grid, "
                     "another seed or other settings",
                     layer->index + 1, algorithm->name, left, layer->state.at.step,
                     algorithm->generations ? "generations" : "steps", layer->grid.width,
                     layer->grid.height);
}
