/* The public functions that read a layer. Each array is built when it is first asked for. */
#include "api/handle.h"
#include "formats/exports.h"
#include "formats/json_text.h"
#include "grid/outline.h"
#include "level/chambers.h"
#include "level/walkthrough.h"
#include "world/metrics.h"

_Static_assert(HEXCAVE_WITH_DISTANCE == 1 << WITH_DISTANCE &&
                   HEXCAVE_WITH_CHAMBER == 1 << WITH_CHAMBER &&
                   HEXCAVE_WITH_OUTLINES == 1 << WITH_OUTLINES &&
                   HEXCAVE_WITH_MASK == 1 << WITH_MASK && HEXCAVE_WITH_ROOM == 1 << WITH_ROOM,
               "the public flags are passed on as they are");

/* Returns one of the arrays that have a byte for each tile, and a NUL after the last. */
static struct array gather_bytes(const struct layer *layer, enum array_name name)
{
    const struct grid *grid = &layer->grid;
    SCOPED(plane_free)
    struct plane open = name == ARRAY_MASKS ? tile_map_open_tiles(&layer->map) : (struct plane){0};
    char *bytes = alloc_zeroed((size_t)grid->width * (size_t)grid->height + 1, 1), *line = bytes;
    for (int row = 0; row < grid->height; row++, line += grid->width) {
        if (name == ARRAY_TILES)
            tile_map_glyph_row(&layer->map, row, line);
        else if (name == ARRAY_BIOMES)
            output_biome_row(layer, row, line);
        else if (name == ARRAY_HEIGHTS)
            layer_height_row(layer, row, (uint8_t *)line);
        else
            mask_row(grid, &open, row, (uint8_t *)line);
    }
    return (struct array){.items = bytes};
}

/* Returns each tile's distance or chamber, indexed by row and column instead of by slot. */
static struct array gather_numbers(const struct layer *layer, bool distances)
{
    const struct grid *grid = &layer->grid;
    SCOPED_MEMORY int *walks = distances ? walks_measure(layer) : NULL;
    SCOPED(chambers_free)
    struct chambers chambers =
        distances ? (struct chambers){0} : chambers_find(grid, &layer->map, false);
    const int *by_slot = distances ? walks : chambers.labels;
    int *numbers = alloc_array((size_t)grid->width * (size_t)grid->height, sizeof *numbers);
    EACH_TILE(grid, 0, tile)
        numbers[tile.row * grid->width + tile.col] = by_slot[grid_slot(grid, tile)];
    return (struct array){.items = numbers};
}

static struct array gather_chambers(const struct layer *layer)
{
    SCOPED(chambers_free) struct chambers found = chambers_find(&layer->grid, &layer->map, false);
    SCOPED_MEMORY int *walks = walks_measure(layer);
    SCOPED_MEMORY struct chamber_facts *facts = chambers_describe(&found, &layer->grid, walks);
    size_t count = found.centres.count, links = 0;
    for (size_t i = 0; i < count; i++)
        links += facts[i].neighbours.count;
    hexcave_chamber *chambers = alloc_array(count * sizeof *chambers + links * sizeof(int), 1);
    int *neighbours = (int *)(chambers + count);
    for (size_t i = 0; i < count; i++) {
        chambers[i] = (hexcave_chamber){
            .centre = tile_export(found.centres.items[i]),
            .biome = layer->map.catalogue->biomes[layer_biome(layer, found.centres.items[i])].name,
            .neighbours = neighbours,
            .neighbour_count = (int)facts[i].neighbours.count,
            .size = facts[i].size,
            .distance = facts[i].distance,
        };
        for (size_t n = 0; n < facts[i].neighbours.count; n++)
            *neighbours++ = facts[i].neighbours.items[n];
        free(facts[i].neighbours.items);
    }
    return (struct array){chambers, .count = (int)count};
}

/* The names are copied, so that a game can change things as it goes through them. */
static struct array gather_things(const struct layer *layer)
{
    static const hexcave_thing_type types[] = {
        [THING_ITEM] = HEXCAVE_ITEM, [THING_KEY] = HEXCAVE_KEY, [THING_LOCK] = HEXCAVE_LOCKED_DOOR};
    size_t count = layer->map.things.count;
    hexcave_thing *things = alloc_array(count, sizeof *things + NAME_SIZE);
    for (size_t i = 0; i < count; i++) {
        const struct thing *thing = &layer->map.things.items[i];
        char *name = (char *)(things + count) + i * NAME_SIZE;
        things[i] = (hexcave_thing){
            .name = memcpy(name, thing->name, NAME_SIZE),
            .at = tile_export(thing->at),
            .type = types[thing->type],
            .lock = thing->type == THING_ITEM ? -1 : thing_lock(thing),
            .glyph = thing->glyph,
        };
    }
    return (struct array){things, .count = (int)count};
}

/* Returns for each thing the offset of its text, and then the texts. */
static struct array gather_thing_json(const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    SCOPED_MEMORY const char **vaults = output_vaults_of_things(map);
    struct sink sink = {0};
    LIST_RESERVE(sink.text, map->things.count * sizeof(size_t));
    sink.text.count = map->things.count * sizeof(size_t);
    for (size_t i = 0; i < map->things.count; i++) {
        memcpy(sink.text.items + i * sizeof(size_t), &sink.text.count, sizeof(size_t));
        sink_put(&sink, "{\"name\": ");
        json_write_string(map->things.items[i].name, &sink);
        json_write_thing_facts(map, &map->things.items[i], vaults[i], &sink);
        sink_write(&sink, "}", sizeof "}");
    }
    return (struct array){.items = sink.text.items};
}

static struct array gather_vaults(const struct layer *layer)
{
    hexcave_vault *vaults = alloc_array(layer->map.vaults.count, sizeof *vaults);
    for (size_t i = 0; i < layer->map.vaults.count; i++) {
        const struct placed_vault *vault = &layer->map.vaults.items[i];
        vaults[i] = (hexcave_vault){vault->name, tile_export(vault->at)};
    }
    return (struct array){vaults, .count = (int)layer->map.vaults.count};
}

static struct array gather_rings(const struct layer *layer, bool walkable)
{
    SCOPED(plane_free)
    struct plane open = walkable ? (struct plane){0} : tile_map_open_tiles(&layer->map);
    SCOPED(outlines_free)
    struct outlines outlines = outlines_find(&layer->grid, walkable ? &layer->map.walkable : &open);
    size_t count = outlines.ends.count;
    hexcave_ring *rings =
        alloc_array(count * sizeof *rings + outlines.edges.count * sizeof(hexcave_point), 1);
    hexcave_point *points = (hexcave_point *)(rings + count);
    SCOPED_MEMORY LIST_OF(struct vector) corners = {0};
    for (size_t i = 0; i < count; i++) {
        struct ring ring = outlines_ring(&outlines, i);
        LIST_RESERVE(corners, (size_t)ring.count);
        rings[i] = (hexcave_ring){points, outlines_corners(&outlines, ring, corners.items)};
        for (int n = 0; n < rings[i].count; n++)
            *points++ = (hexcave_point){corners.items[n].x, corners.items[n].y};
    }
    return (struct array){rings, .count = (int)count};
}

static struct array gather(const struct layer *layer, enum array_name name)
{
    switch (name) {
    case ARRAY_DISTANCES:
    case ARRAY_TILE_CHAMBERS:
        return gather_numbers(layer, name == ARRAY_DISTANCES);
    case ARRAY_CHAMBERS:
        return gather_chambers(layer);
    case ARRAY_ROUTE:
        return handle_export_route(
            walkthrough_find(&layer->grid, &layer->map, layer->map.start, 0));
    case ARRAY_THINGS:
        return gather_things(layer);
    case ARRAY_THING_JSON:
        return gather_thing_json(layer);
    case ARRAY_VAULTS:
        return gather_vaults(layer);
    case ARRAY_OPEN_OUTLINES:
    case ARRAY_WALKABLE_OUTLINES:
        return gather_rings(layer, name == ARRAY_WALKABLE_OUTLINES);
    default:
        return gather_bytes(layer, name);
    }
}

/* Returns one of a layer's arrays, which is gathered if it is missing or outdated. */
static const void *fetch(hexcave_world *world, int number, enum array_name name, int *count)
{
    handle_put_count(count, 0);
    bool scenic = name == ARRAY_BIOMES || name == ARRAY_HEIGHTS || name == ARRAY_CHAMBERS;
    const struct layer *layer = handle_layer(world, number, scenic ? NEEDS_SCENERY : NEEDS_TILES);
    if (!layer)
        return NULL;
    struct array *array = &world->layers[layer->index].arrays[name];
    if (!array->items || array->outdated) {
        struct array gathered = gather(layer, name);
        free(array->items);
        *array = gathered;
    }
    handle_put_count(count, array->count);
    return array->items;
}

bool hexcave_make_layer(hexcave_world *world, int layer)
{
    return handle_layer(world, layer, NEEDS_TILES) != NULL;
}

const char *hexcave_tiles(hexcave_world *world, int layer)
{
    return fetch(world, layer, ARRAY_TILES, NULL);
}

const char *hexcave_biomes(hexcave_world *world, int layer)
{
    return fetch(world, layer, ARRAY_BIOMES, NULL);
}

const uint8_t *hexcave_heights(hexcave_world *world, int layer)
{
    return fetch(world, layer, ARRAY_HEIGHTS, NULL);
}

const int *hexcave_distances(hexcave_world *world, int layer)
{
    return fetch(world, layer, ARRAY_DISTANCES, NULL);
}

const int *hexcave_tile_chambers(hexcave_world *world, int layer)
{
    return fetch(world, layer, ARRAY_TILE_CHAMBERS, NULL);
}

const hexcave_chamber *hexcave_chambers(hexcave_world *world, int layer, int *count)
{
    return fetch(world, layer, ARRAY_CHAMBERS, count);
}

const hexcave_tile *hexcave_route(hexcave_world *world, int layer, int *count)
{
    return fetch(world, layer, ARRAY_ROUTE, count);
}

const hexcave_thing *hexcave_things(hexcave_world *world, int layer, int *count)
{
    return fetch(world, layer, ARRAY_THINGS, count);
}

const hexcave_thing *hexcave_thing_at(hexcave_world *world, int layer, hexcave_tile tile)
{
    const struct layer *made = handle_layer_at(world, layer, tile);
    const struct thing *thing = made ? tile_map_thing_at(&made->map, tile_import(tile)) : NULL;
    return thing ? hexcave_things(world, layer, NULL) + (thing - made->map.things.items) : NULL;
}

const char *hexcave_thing_json(hexcave_world *world, int layer, hexcave_tile tile)
{
    const hexcave_thing *thing = hexcave_thing_at(world, layer, tile);
    if (!thing)
        return NULL;
    const size_t *offsets = fetch(world, layer, ARRAY_THING_JSON, NULL);
    return (const char *)offsets + offsets[thing - hexcave_things(world, layer, NULL)];
}

const hexcave_vault *hexcave_vaults(hexcave_world *world, int layer, int *count)
{
    return fetch(world, layer, ARRAY_VAULTS, count);
}

const uint8_t *hexcave_masks(hexcave_world *world, int layer)
{
    return fetch(world, layer, ARRAY_MASKS, NULL);
}

const hexcave_ring *hexcave_outlines(hexcave_world *world, int layer, hexcave_area area, int *count)
{
    bool walkable = area == HEXCAVE_WALKABLE;
    return fetch(world, layer, walkable ? ARRAY_WALKABLE_OUTLINES : ARRAY_OPEN_OUTLINES, count);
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
    return made ? layer_goal_name(made) : NULL;
}

const char *hexcave_algorithm(hexcave_world *world, int layer, int stage)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made || stage < 0 || stage >= made->settings->stage_count)
        return NULL;
    return made->settings->stages[stage].algorithm->name;
}

double hexcave_metric(hexcave_world *world, int layer, const char *name)
{
    if (!world || !name) {
        handle_fail(world, "the metric's name is NULL");
        return NAN;
    }
    struct error error = {0};
    enum metric metric;
    struct filter asked = {0};
    if (!metric_find_or_tally(&asked.tallies, name, NO_LOCATION, &metric, &error) ||
        !filter_check_names(&asked, resolved_view(world->world.resolved, 0, 0), NO_LOCATION,
                            &error)) {
        handle_export_error(&error, &world->last_error);
        return NAN;
    }
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    int64_t value =
        made ? metrics_measure_for(made, &asked, METRIC_BIT(metric)).values[metric] : METRIC_ABSENT;
    return value == METRIC_ABSENT ? (double)NAN : (double)value / metric_unit(metric);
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
