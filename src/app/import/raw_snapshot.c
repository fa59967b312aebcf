#include "import/raw_snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "grid/islands.h"

struct builder {
    const struct raw_map *raw;
    const struct raw_layer *layer;
    struct tile shift;
    struct snapshot *snapshot;
    struct plane occupied;            /* the tiles that have a thing */
    thing_list things;                /* in the file's order */
    const char *owners[ASCII_GLYPHS]; /* the name of the thing that each glyph shows, or NULL */
    const struct raw_object *start, *exit;
};

/* Tiles and scenery */

/*
 * Returns the relief from which layer_height() gives a tile that height. A wall that was painted
 * over floor has no height, so it gets the relief of the tile before it.
 */
static int relief_for(const struct snapshot *snapshot, enum tile_kind kind, int height, int before)
{
    if (kind == TILE_WALL)
        return height ? height : before;
    return snapshot->raised_floor ? CLAMP(2 * height, 1, snapshot->tallest) : before;
}

static void copy_cells(struct builder *builder)
{
    const struct raw_map *raw = builder->raw;
    const struct raw_layer *layer = builder->layer;
    struct snapshot *snapshot = builder->snapshot;
    const struct grid *grid = &snapshot->grid;
    for (size_t i = 0, cells = (size_t)raw->width * (size_t)raw->height; i < cells; i++)
        snapshot->tallest = MAX(snapshot->tallest, layer->heights[i]);

    for (int row = 0; row < grid->height; row++) {
        uint8_t kinds[GRID_MAX_SIDE];
        int slot = grid_slot(grid, (struct tile){0, row}), relief = (snapshot->tallest + 1) / 2;
        for (int col = 0; col < grid->width; col++, slot++) {
            struct tile cell = {col - builder->shift.col, row - builder->shift.row};
            size_t index = raw_map_index(raw, cell);
            bool drawn = raw_map_contains(raw, cell) && layer->kinds[index] != NO_KIND;
            kinds[col] = drawn ? layer->kinds[index] : TILE_WALL;
            relief = relief_for(snapshot, kinds[col], drawn ? layer->heights[index] : 0, relief);
            snapshot->relief[slot] = (uint8_t)relief;
            snapshot->biomes[slot] = drawn ? layer->biomes[index] : BIOME_ROCK;
        }
        tile_map_fill_row(&snapshot->map, row, kinds);
    }
}

static int count_islands(const struct builder *builder)
{
    const struct snapshot *snapshot = builder->snapshot;
    if (builder->layer->islands != UNKNOWN_ISLANDS)
        return MIN(builder->layer->islands, grid_interior(&snapshot->grid));
    struct islands islands = islands_find(&snapshot->grid, &snapshot->map.walkable);
    int count = islands.count;
    islands_free(&islands);
    return count;
}

/* Objects */

/* Notes the glyphs that `things` and the legends give to names. */
static void find_glyphs(struct builder *builder, const struct resolved *resolved, int index)
{
    CONFIG_EACH(&resolved->config, given) {
        bool in_force = given->scope.layer == ALL_LAYERS || given->scope.layer == index;
        if (given->setting->type != VALUE_LEGEND || !in_force)
            continue;
        for (size_t i = 0; i < given->value.legend->meanings.count; i++) {
            const struct meaning *meaning = &given->value.legend->meanings.items[i];
            if (meaning->what == MEANS_THING)
                builder->owners[(int)meaning->thing.glyph] = meaning->thing.name;
        }
    }
    const struct settings *settings = &resolved->layers[index];
    for (int entry = settings_get(settings, 0, SETTING(things)).number; entry > 0; entry--)
        builder->owners[(int)*settings_get(settings, entry, SETTING(things.N.glyph)).text] =
            settings_get(settings, entry, SETTING(things.N.name)).text;
}

/*
 * A name that the settings do not know takes a spare glyph, or shares the last when none is left.
 */
static char glyph_for(struct builder *builder, const char *name)
{
    for (int glyph = 0; glyph < ASCII_GLYPHS; glyph++)
        if (builder->owners[glyph] && strcmp(builder->owners[glyph], name) == 0)
            return (char)glyph;
    const char *spare = "%&!?/|0123456789";
    while (spare[1] && builder->owners[(int)*spare])
        spare++;
    if (!builder->owners[(int)*spare])
        builder->owners[(int)*spare] = name;
    return *spare;
}

static void leave_out(const struct builder *builder, const struct raw_object *object,
                      const char *cause, const char *detail)
{
    error_add(builder->raw->notes, object->location, "%s at [%d, %d] is left out: %s%s",
              object->name, object->at.col, object->at.row, cause, detail);
}

static bool add_landmark(struct builder *builder, const struct raw_object *object, struct tile at,
                         struct error *error)
{
    struct tile_map *map = &builder->snapshot->map;
    bool start = object->type == OBJECT_START;
    const struct raw_object **known = start ? &builder->start : &builder->exit;
    if (*known)
        return error_add(error, object->location,
                         "a layer has one %s, but there is one at [%d, %d] and one at [%d, %d]",
                         start ? "start" : "exit or treasure", (*known)->at.col, (*known)->at.row,
                         object->at.col, object->at.row);
    *known = object;
    *(start ? &map->start : &map->exit) = at;
    return !tile_same(map->start, map->exit) ||
           error_add(error, object->location, "the start and the exit are both at [%d, %d]",
                     object->at.col, object->at.row);
}

static bool add_thing(struct builder *builder, const struct raw_object *object, struct tile at,
                      struct error *error)
{
    struct thing thing = {at, .type = THING_ITEM};
    if (object->type != OBJECT_THING) {
        thing =
            thing_of_lock(object->type == OBJECT_KEY ? THING_KEY : THING_LOCK, object->lock, at);
    } else if (legend_suits_name(object->name) && legend_means_thing(object->name)) {
        thing.glyph = glyph_for(builder, object->name);
        memcpy(thing.name, object->name, strlen(object->name) + 1);
    } else {
        return error_add(
            error, object->location,
            "the thing at [%d, %d] needs a name of 1 to %d bytes on one line that is not a kind of "
            "tile, start or exit, but has \"%.60s\"",
            object->at.col, object->at.row, THING_NAME_SIZE - 1, object->name);
    }
    if (plane_get(&builder->occupied, at))
        leave_out(builder, object, "that tile already has a thing", "");
    else
        LIST_ADD(builder->things, thing);
    plane_put(&builder->occupied, at, true);
    return true;
}

static bool add_object(struct builder *builder, const struct raw_object *object,
                       struct error *error)
{
    struct snapshot *snapshot = builder->snapshot;
    struct tile at = {object->at.col + builder->shift.col, object->at.row + builder->shift.row};
    if (!grid_is_interior(&snapshot->grid, at))
        leave_out(builder, object, "it is not inside the ring of wall", "");
    else if (object->type == OBJECT_VAULT && strlen(object->name) > SNAPSHOT_LONGEST_NAME)
        return error_add(error, object->location, "a vault's name is longer than %d bytes",
                         SNAPSHOT_LONGEST_NAME);
    else if (object->type == OBJECT_VAULT)
        snapshot_add_vault(snapshot, object->name, at);
    else if (!plane_get(&snapshot->map.walkable, at))
        leave_out(builder, object, "that tile is ",
                  tile_kinds[tile_map_get(&snapshot->map, at)].name);
    else if (object->type < OBJECT_THING)
        return add_landmark(builder, object, at, error);
    else
        return add_thing(builder, object, at, error);
    return true;
}

struct snapshot *raw_snapshot(const struct raw_map *raw, int index, struct tile shift,
                              const struct resolved *resolved, struct error *error)
{
    const struct scenery_params *scenery = &resolved->layers[index].scenery;
    struct snapshot *snapshot = snapshot_make(&resolved->grid);
    struct builder builder = {raw, &raw->layers.items[index], shift, snapshot,
                              .occupied = plane_make(&resolved->grid)};
    snapshot->tallest = scenery->landscape.height;
    snapshot->raised_floor = scenery->landscape.floor == FLOOR_NOISE;
    copy_cells(&builder);
    snapshot->islands = count_islands(&builder);

    find_glyphs(&builder, resolved, index);
    bool ok = true;
    for (size_t i = 0; i < builder.layer->objects.count; i++)
        ok &= add_object(&builder, &builder.layer->objects.items[i], error);
    things_add_all(&snapshot->map.things, builder.things.items, builder.things.count);
    free(builder.things.items);
    plane_free(&builder.occupied);
    if (!ok) {
        snapshot_release(snapshot);
        return NULL;
    }
    snapshot_seal(snapshot);
    return snapshot;
}
