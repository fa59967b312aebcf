#include "world/layer.h"

#include "grid/islands.h"

struct layer layer_make(int index, const struct grid *grid, const struct settings *settings)
{
    struct layer layer = {index, *grid, settings, .stepped_to = MOMENT_FINISHED};
    layer.stairs = (struct stairs){NO_TILE, NO_TILE, NO_TILE};
    layer.held_exit = layer.kept_far_from = NO_TILE;
    return layer;
}

void layer_copy_map(struct layer *layer, const struct layer *from)
{
    layer->map = tile_map_clone(&from->map);
    if (layer_is_made(layer))
        tile_map_use(&layer->map, layer->settings->catalogue);
    layer->islands = from->islands;
    layer->notes = notes_clone(&from->notes);
    layer->exit_was_moved = from->exit_was_moved;
    layer->kept_far_from = from->kept_far_from;
    layer->repairs = edits_share(from->repairs);
    layer->repaired = from->repaired;
    layer->foreign = from->foreign;
    layer->pool_levels = from->pool_levels && layer->scenery == from->scenery
                             ? alloc_copy(from->pool_levels, grid_slots(&layer->grid), 1)
                             : NULL;
}

struct layer layer_clone(const struct layer *layer)
{
    struct layer clone = *layer;
    shared_keep(layer->scenery);
    clone.state = state_clone(&layer->state);
    layer_copy_map(&clone, layer);
    return clone;
}

void layer_drop_pool_levels(struct layer *layer)
{
    free(layer->pool_levels);
    layer->pool_levels = NULL;
}

void layer_drop_map(struct layer *layer)
{
    tile_map_free(&layer->map);
    notes_free(&layer->notes);
    edits_release(layer->repairs);
    layer_drop_pool_levels(layer);
    layer->repairs = NULL;
    layer->exit_was_moved = layer->repaired = layer->foreign = false;
    layer->kept_far_from = NO_TILE;
}

void layer_drop_state(struct layer *layer)
{
    layer_drop_map(layer);
    state_free(&layer->state);
}

void layer_free(struct layer *layer)
{
    layer_drop_state(layer);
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

/* Pools of every kind that touch, with their shallows and bridges, have one surface. */
static void level_pools(struct layer *layer)
{
    const struct grid *grid = &layer->grid;
    SCOPED(plane_free) struct plane wet = plane_make(grid);
    KIND_PLANES_EACH(&layer->map.kinds, kind)
        if (layer->map.catalogue->kinds[kind].like >= TILE_SHALLOWS &&
            layer->map.catalogue->kinds[kind].like <= TILE_CHASM)
            kind_planes_mark(&layer->map.kinds, kind, &wet, true);
    SCOPED(islands_free) struct islands pools = islands_find(grid, &wet);
    SCOPED_MEMORY uint8_t *lowest =
        memset(alloc_array((size_t)pools.count + 1, 1), UINT8_MAX, (size_t)pools.count);
    ISLANDS_EACH_SPAN(&pools, grid, row, span)
        for (struct tile tile = {span->first, row}; tile.col <= span->last; tile.col++)
            lowest[span->island] = (uint8_t)MIN(lowest[span->island], layer_height(layer, tile));
    layer->pool_levels = alloc_zeroed(grid_slots(grid), 1);
    ISLANDS_EACH_SPAN(&pools, grid, row, span)
        memset(layer->pool_levels + grid_slot(grid, (struct tile){span->first, row}),
               lowest[span->island] + 1, (size_t)span->last - (size_t)span->first + 1);
}

void layer_need_scenery(struct layer *layer)
{
    if (!layer->scenery)
        layer->scenery = layer_share_scenery(layer);
    if (layer->scenery->level_pools && layer_is_made(layer) && !layer->pool_levels)
        level_pools(layer);
}

struct pipeline layer_pipeline(const struct layer *layer)
{
    const struct settings *settings = layer->settings;
    return (struct pipeline){
        .grid = &layer->grid,
        .settings = settings,
        .stages = settings_stages(settings),
        .stream = layer_stream(layer),
        .start = layer->stairs.origin,
        .biomes = layer->scenery ? layer->scenery->biomes : NULL,
        .edits = settings_edits(settings),
    };
}

struct drawing *layer_drawing(const struct layer *layer)
{
    struct drawing *drawing = drawing_of_map(&layer->grid, tile_map_clone(&layer->map));
    const struct scenery *own = drawing->scenery = layer_share_scenery(layer);
    drawing->islands = layer->islands;
    if (own && layer->map.biomes) {
        struct scenery *shown = scenery_make(&layer->grid, own->tallest, own->raised_floor);
        shown->level_pools = own->level_pools;
        memcpy(shown->relief, own->relief, grid_slots(&layer->grid));
        memcpy(shown->biomes, layer->map.biomes, grid_slots(&layer->grid));
        drawing->scenery = shown;
        shared_release(own);
    }
    return drawing;
}

void layer_paint(struct layer *layer, struct edit *strokes)
{
    layer_need_scenery(layer);
    paint_lay(strokes, &layer->grid, layer->scenery->biomes, &layer->map);
    layer_drop_pool_levels(layer);
    layer_need_scenery(layer);
}

static int relief_at(const struct layer *layer, struct tile tile)
{
    return layer->scenery->relief[grid_slot(&layer->grid, tile)];
}

int layer_height(const struct layer *layer, struct tile tile)
{
    if (tile_map_is_wall(&layer->map, tile))
        return relief_at(layer, tile);
    if (!layer->scenery->raised_floor)
        return 0;
    if (layer->pool_levels && layer->pool_levels[grid_slot(&layer->grid, tile)])
        return layer->pool_levels[grid_slot(&layer->grid, tile)] - 1;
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
    if (!layer->scenery->raised_floor) {
        uint8_t wall_masks[MAX_KINDS] = {0};
        KINDS_EACH(layer->map.catalogue, kind)
            wall_masks[kind] = layer->map.catalogue->kinds[kind].like == TILE_WALL ? UINT8_MAX : 0;
        tile_map_get_row(&layer->map, row, heights);
        for (int col = 0; col < width; col++)
            heights[col] = relief[col] & wall_masks[heights[col]];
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

bool layer_check_not_frozen(const struct layer *layer, struct error *error)
{
    return !layer_is_frozen(layer) ||
           error_add(error, NO_LOCATION, "layer %d is frozen, so its algorithms do not run",
                     layer->index + 1);
}

bool layer_lacks_floor(const struct layer *layer)
{
    return layer_is_finished(layer) && layer_is_joined(layer) && !layer_is_painted(layer) &&
           !layer->map.vaults.count && plane_count(&layer->state.floor) < 2;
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

/* Returns a remark for a tile that is shown otherwise than the automaton has it, or "". */
static const char *remark_on_passes(const struct layer *layer, struct tile tile)
{
    enum tile_kind shown = tile_map_get(&layer->map, tile);
    if (plane_get(&layer->state.floor, tile) == !tile_map_is_wall(&layer->map, tile))
        return "";
    if (shown == TILE_TUNNEL)
        return "; joining dug it, not the rule";
    return shown == TILE_WALL ? "; a pass filled it, not the rule"
                              : "; a pass opened it, not the rule";
}

bool forecast_stage_covers(const struct layer *layer, struct tile tile)
{
    const struct stage *stage = layer_stage(layer);
    return !stage->masked ||
           stage->biomes >> layer->scenery->biomes[grid_slot(&layer->grid, tile)] & 1;
}

char *forecast_tile(const struct layer *layer, struct tile tile, struct rule_inputs *inputs)
{
    inputs->count = 0;
    const struct stage *stage = layer_stage(layer);
    const struct state *state = &layer->state;
    if (!stage->algorithm->forecast || !grid_is_interior(&layer->grid, tile) ||
        (!layer_is_at_last_stage(layer) && state->at.step >= state->length))
        return NULL;
    if (!forecast_stage_covers(layer, tile))
        return alloc_text("outside the regions of this stage, so the rule leaves it alone");

    /* The run only borrows the layer's planes. */
    struct run run = {&layer->grid, &stage->params, .state = *state};
    run.floor = state->unmasked.words ? &run.state.unmasked : &run.state.floor;
    SCOPED_MEMORY char *forecast = stage->algorithm->forecast(&run, tile, inputs);
    return alloc_format("%s%s", forecast, remark_on_passes(layer, tile));
}
