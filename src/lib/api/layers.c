/* The public functions that read a layer. Each array is built when it is first asked for. */
#include <math.h>
#include <stdlib.h>

#include "api/handle.h"
#include "formats/json.h"
#include "level/chambers.h"
#include "level/walkthrough.h"
#include "world/metrics.h"
#include "world/walks.h"

_Static_assert(HEXCAVE_WITH_DISTANCE == 1 << WITH_DISTANCE &&
                   HEXCAVE_WITH_CHAMBER == 1 << WITH_CHAMBER,
               "the public flags are passed on as they are");

bool hexcave_make_layer(hexcave_world *world, int layer)
{
    return handle_layer(world, layer, NEEDS_TILES) != NULL;
}

/* Returns a new array with a byte for each tile, and a NUL after the last. */
static void *gather_rows(const struct layer *layer,
                         void (*write_row)(const struct layer *layer, int row, char *bytes))
{
    size_t width = (size_t)layer->grid.width;
    char *bytes = alloc_zeroed(width * (size_t)layer->grid.height + 1, 1);
    for (int row = 0; row < layer->grid.height; row++)
        write_row(layer, row, bytes + (size_t)row * width);
    return bytes;
}

static void write_glyphs(const struct layer *layer, int row, char *glyphs)
{
    tile_map_glyph_row(&layer->map, row, glyphs);
}

static void write_heights(const struct layer *layer, int row, char *heights)
{
    layer_height_row(layer, row, (uint8_t *)heights);
}

const char *hexcave_tiles(hexcave_world *world, int layer)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    if (!arrays->tiles)
        arrays->tiles = gather_rows(made, write_glyphs);
    return arrays->tiles;
}

const char *hexcave_biomes(hexcave_world *world, int layer)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_SCENERY);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    if (!arrays->biomes)
        arrays->biomes = gather_rows(made, output_biome_row);
    return arrays->biomes;
}

const uint8_t *hexcave_heights(hexcave_world *world, int layer)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_SCENERY);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    if (!arrays->heights)
        arrays->heights = gather_rows(made, write_heights);
    return arrays->heights;
}

/* Returns a new array of the numbers, indexed by row and column instead of by slot. */
static int *gather_slots(const struct grid *grid, const int *by_slot)
{
    int *numbers = alloc_array((size_t)grid->width * (size_t)grid->height, sizeof *numbers);
    for (struct tile tile = {0, 0}; tile.row < grid->height; tile.row++)
        for (tile.col = 0; tile.col < grid->width; tile.col++)
            numbers[tile.row * grid->width + tile.col] = by_slot[grid_slot(grid, tile)];
    return numbers;
}

const int *hexcave_distances(hexcave_world *world, int layer)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    if (!arrays->distances) {
        int *walks = walks_measure(made);
        arrays->distances = gather_slots(&made->grid, walks);
        free(walks);
    }
    return arrays->distances;
}

static void gather_chambers(const struct layer *layer, struct layer_arrays *arrays)
{
    struct chambers chambers = chambers_find(&layer->grid, &layer->map, false);
    int *walks = walks_measure(layer);
    struct chamber_facts *facts = chambers_describe(&chambers, &layer->grid, walks);
    arrays->tile_chambers = gather_slots(&layer->grid, chambers.labels);
    arrays->chamber_count = (int)chambers.centres.count;
    arrays->chambers = alloc_array(chambers.centres.count, sizeof *arrays->chambers);
    for (size_t i = 0; i < chambers.centres.count; i++) {
        arrays->chambers[i] = (hexcave_chamber){
            .centre = tile_export(chambers.centres.items[i]),
            .biome = biome_names[layer_biome(layer, chambers.centres.items[i])],
            .neighbours = facts[i].neighbours.items,
            .neighbour_count = (int)facts[i].neighbours.count,
            .size = facts[i].size,
            .distance = facts[i].distance,
        };
    }
    free(facts);
    free(walks);
    chambers_free(&chambers);
}

const hexcave_chamber *hexcave_chambers(hexcave_world *world, int layer, int *count)
{
    *count = 0;
    const struct layer *made = handle_layer(world, layer, NEEDS_SCENERY);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    if (!arrays->chambers)
        gather_chambers(made, arrays);
    *count = arrays->chamber_count;
    return arrays->chambers;
}

const int *hexcave_tile_chambers(hexcave_world *world, int layer)
{
    int count;
    return hexcave_chambers(world, layer, &count) ? world->arrays[layer - 1].tile_chambers : NULL;
}

hexcave_tile hexcave_start(hexcave_world *world, int layer)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    return tile_export(made ? made->map.start : NO_TILE);
}

hexcave_tile hexcave_exit(hexcave_world *world, int layer)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    return tile_export(made ? made->map.exit : NO_TILE);
}

const char *hexcave_goal(hexcave_world *world, int layer)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    return made ? output_goal(made) : NULL;
}

const char *hexcave_algorithm(hexcave_world *world, int layer, int stage)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made || stage < 0 || stage >= made->settings->stage_count)
        return NULL;
    return made->settings->stages[stage].algorithm->name;
}

const hexcave_tile *hexcave_route(hexcave_world *world, int layer, int *count)
{
    *count = 0;
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    if (!arrays->route) {
        struct route route = walkthrough_find(&made->grid, &made->map, made->map.start, 0);
        arrays->route = handle_export_tiles(route.tiles, route.count);
        arrays->route_count = route.count;
        route_free(&route);
    }
    *count = arrays->route_count;
    return arrays->route;
}

static hexcave_thing export_thing(const struct thing *thing)
{
    static const hexcave_thing_type types[] = {
        [THING_ITEM] = HEXCAVE_ITEM, [THING_KEY] = HEXCAVE_KEY, [THING_LOCK] = HEXCAVE_LOCKED_DOOR};
    return (hexcave_thing){thing->name, tile_export(thing->at), types[thing->type],
                           thing->type == THING_ITEM ? -1 : thing_lock(thing), thing->glyph};
}

const hexcave_thing *hexcave_things(hexcave_world *world, int layer, int *count)
{
    *count = 0;
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    const thing_list *things = &made->map.things;
    if (!arrays->things) {
        arrays->things = alloc_array(things->count, sizeof *arrays->things);
        for (size_t i = 0; i < things->count; i++)
            arrays->things[i] = export_thing(&things->items[i]);
    }
    *count = (int)things->count;
    return arrays->things;
}

const hexcave_vault *hexcave_vaults(hexcave_world *world, int layer, int *count)
{
    *count = 0;
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made)
        return NULL;
    struct layer_arrays *arrays = &world->arrays[made->index];
    *count = (int)made->map.vaults.count;
    if (!arrays->vaults) {
        arrays->vaults = alloc_array(made->map.vaults.count, sizeof *arrays->vaults);
        for (int i = 0; i < *count; i++) {
            struct placed_vault vault = made->map.vaults.items[i];
            arrays->vaults[i] = (hexcave_vault){settings_vault_name(made->settings, vault.entry),
                                                tile_export(vault.at)};
        }
    }
    return arrays->vaults;
}

double hexcave_metric(hexcave_world *world, int layer, const char *name)
{
    struct error error = {0};
    enum metric metric;
    if (!metric_find(name, NO_LOCATION, &metric, &error)) {
        handle_export_error(&error, &world->last_error);
        return NAN;
    }
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    int64_t value = made ? metrics_measure(made, METRIC_BIT(metric)).values[metric] : METRIC_ABSENT;
    return value == METRIC_ABSENT ? (double)NAN : (double)value / metric_table[metric].unit;
}

const char *hexcave_json(hexcave_world *world, int layer, unsigned with)
{
    bool all = layer == HEXCAVE_ALL_LAYERS;
    for (int number = all ? 1 : layer, last = all ? hexcave_layers(world) : layer;; number++) {
        if (!handle_layer(world, number, NEEDS_SCENERY))
            return NULL;
        if (number == last)
            break;
    }
    struct output output = {
        .world = &world->world,
        .layer = all ? ALL_LAYERS : layer - 1,
        .with = with,
        .path = "-",
        .progress = handle_build_context(world, NEEDS_SCENERY).progress,
    };
    struct error error = {0};
    char *json = json_to_text(&output, &error);
    if (!json)
        handle_export_error(&error, &world->last_error);
    free(world->json);
    return world->json = json;
}
