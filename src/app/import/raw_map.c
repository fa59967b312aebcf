#include "import/raw_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "grid/islands.h"
#include "level/reach.h"

const char *const object_type_names[] = {"start", "exit", "treasure", "thing",
                                         "key",   "lock", "vault",    NULL};

struct raw_layer *raw_map_add_layer(struct raw_map *raw, int source, struct location location,
                                    struct error *error)
{
    size_t cells = (size_t)raw->width * (size_t)raw->height, count = raw->layers.count;
    if (count == MAX_LAYERS || cells * (count + 1) > MAX_WORLD_TILES) {
        error_add(error, location,
                  "this layer is past the limit of %d layers, or of %d tiles in all", MAX_LAYERS,
                  MAX_WORLD_TILES);
        return NULL;
    }
    LIST_ADD(raw->layers, (struct raw_layer){
                              source,
                              location,
                              .kinds = memset(alloc_array(cells, 1), NO_KIND, cells),
                              .biomes = memset(alloc_array(cells, 1), BIOME_ROCK, cells),
                              .heights = alloc_zeroed(cells, 1),
                              .islands = UNKNOWN_ISLANDS,
                          });
    return &raw->layers.items[count];
}

bool raw_map_add_object(struct raw_map *raw, struct raw_object object, const char *name,
                        struct error *error)
{
    enum { OBJECTS_A_TILE = 2 }; /* room for a thing and a vault on every tile */
    struct raw_layer *layer = &raw->layers.items[raw->layers.count - 1];
    int most = OBJECTS_A_TILE * raw->width * raw->height;
    if (layer->objects.count == (size_t)most)
        return error_add(error, object.location,
                         "this object is past the limit of %d on a layer of %dx%d", most,
                         raw->width, raw->height);
    object.name = alloc_text(name);
    LIST_ADD(layer->objects, object);
    return true;
}

void raw_map_leave_out(const struct raw_map *raw, const struct raw_object *object, const char *name,
                       const char *cause)
{
    error_add(raw->notes, object->location, "%.60s at [%d, %d] is left out: %s", name,
              object->at.col, object->at.row, cause);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static size_t count_thing_names(const struct raw_layer *layer)
{
    const char **names = alloc_array(layer->objects.count + 1, sizeof *names);
    size_t things = 0, different = 0;
    for (size_t i = 0; i < layer->objects.count; i++)
        if (layer->objects.items[i].type == OBJECT_THING)
            names[things++] = layer->objects.items[i].name;
    qsort(names, things, sizeof *names, compare_names);
    for (size_t i = 0; i < things; i++)
        different += i == 0 || strcmp(names[i - 1], names[i]) != 0;
    free(names);
    return different;
}

/* Fails if the things have more different names than a saved map could hold. */
static bool check_names(const struct raw_map *raw, struct error *error)
{
    /* A saved map lists each layer's names, and each takes five of its YAML_TREE_MAX_NODES. */
    enum { MOST_NAMES = 1 << 15 };
    size_t names = 0;
    for (size_t i = 0; i < raw->layers.count; i++)
        names += count_thing_names(&raw->layers.items[i]);
    return names <= MOST_NAMES || error_add(error, raw->location,
                                            "the things have %zu different names, counted layer by "
                                            "layer, which is past the limit of %d",
                                            names, MOST_NAMES);
}

static void free_cells(struct raw_layer *layer)
{
    free(layer->kinds);
    free(layer->biomes);
    free(layer->heights);
    layer->kinds = layer->biomes = layer->heights = NULL;
}

void raw_map_free(struct raw_map *raw)
{
    for (size_t i = 0; i < raw->layers.count; i++) {
        struct raw_layer *layer = &raw->layers.items[i];
        free_cells(layer);
        for (size_t j = 0; j < layer->objects.count; j++)
            free(layer->objects.items[j].name);
        free(layer->objects.items);
    }
    free(raw->layers.items);
    config_free(&raw->settings);
}

/* The settings */

static void give(struct config *config, int layer, const struct setting *setting, int number)
{
    config_set(config, (struct assignment){
                           setting, {PRIORITY_PRESET, .layer = layer}, .value.number = number});
}

/* Returns the settings that the layers themselves decide. */
static struct config own_settings(const struct raw_map *raw, const struct grid *grid)
{
    struct config config = {0};
    give(&config, ALL_LAYERS, SETTING(grid.shape), (int)grid->shape);
    give(&config, ALL_LAYERS, SETTING(layers), (int)raw->layers.count);
    config_set_size(&config, PRIORITY_PRESET, grid);
    return config;
}

/* Names the group that a setting is kept or left out with: its section, its list or its key. */
static void name_group(const struct setting *setting, bool in_entry, char group[CONFIG_KEY_SIZE])
{
    const char *key = in_entry ? setting->list->key : setting->key;
    if (strcmp(key, "legend") == 0)
        key = "layout";
    snprintf(group, CONFIG_KEY_SIZE, "%.*s", (int)strcspn(key, "."), key);
}

/* Adds the settings of one group, or all of them for NULL, under the layers' new numbers. */
static void add_group(struct config *config, const struct raw_map *raw, const char *group)
{
    CONFIG_EACH(&raw->settings, given) {
        char own[CONFIG_KEY_SIZE];
        name_group(given->setting, given->scope.entry, own);
        if (given->setting->whole_world || given->setting->type == VALUE_BLOCK ||
            (group && strcmp(own, group) != 0))
            continue;
        if (given->scope.layer == ALL_LAYERS)
            config_set(config, *given);
        for (int layer = 0; layer < (int)raw->layers.count; layer++) {
            struct assignment moved = *given;
            moved.scope.layer = layer;
            if (raw->layers.items[layer].source == given->scope.layer)
                config_set(config, moved);
        }
    }
}

static bool try_group(struct config *config, const struct raw_map *raw, const char *group)
{
    struct config trial = config_clone(config);
    add_group(&trial, raw, group);
    bool holds = config_check(&trial, &(struct error){0});
    config_free(holds ? config : &trial);
    if (holds)
        *config = trial;
    return holds;
}

static void add_groups_that_hold(struct config *config, const struct raw_map *raw)
{
    char left_out[400] = "", group[CONFIG_KEY_SIZE], last[CONFIG_KEY_SIZE] = "";
    SETTINGS_EACH(setting) {
        name_group(setting, false, group);
        if (strcmp(group, last) != 0 && !try_group(config, raw, group))
            text_append(left_out, sizeof left_out, "%s%s", *left_out ? ", " : "", group);
        memcpy(last, group, sizeof last);
    }
    error_add(raw->notes, LOCATION_NAMED(raw->location.name),
              "these settings do not suit the map, and are left out: %s", left_out);
}

/* Sets the last layer's play.goal to what the file has there: a treasure or an exit. */
static void follow_goal(struct config *config, const struct raw_map *raw)
{
    int last = (int)raw->layers.count - 1, goal = GOAL_EXIT;
    const struct raw_layer *layer = &raw->layers.items[last];
    for (size_t i = 0; i < layer->objects.count; i++)
        if (layer->objects.items[i].type == OBJECT_TREASURE)
            goal = GOAL_TREASURE;
    if (config_value(config, last, SETTING(play.goal)).number != goal)
        give(config, last, SETTING(play.goal), goal);
}

/* Settings that no longer hold, such as an exit beyond a grid made smaller, are left out. */
static struct config fit_settings(const struct raw_map *raw, const struct grid *grid)
{
    struct config config = own_settings(raw, grid);
    if (!try_group(&config, raw, NULL))
        add_groups_that_hold(&config, raw);
    follow_goal(&config, raw);
    return config;
}

/* One layer */

struct builder {
    const struct raw_map *raw;
    const struct raw_layer *layer;
    struct tile shift;
    struct drawing *drawing;
    struct plane occupied;            /* the tiles that have a thing */
    thing_list things;                /* in the file's order */
    const char *owners[ASCII_GLYPHS]; /* the name of the thing that each glyph shows, or NULL */
};

/*
 * Returns the relief from which layer_height() gives a tile that height. A wall that was painted
 * over floor has no height, so it gets the relief of the tile before it.
 */
static int relief_for(const struct drawing *drawing, enum tile_kind kind, int height, int before)
{
    if (kind == TILE_WALL)
        return height ? height : before;
    return drawing->scenery->raised_floor ? CLAMP(2 * height, 1, drawing->scenery->tallest)
                                          : before;
}

static void copy_cells(struct builder *builder)
{
    const struct raw_map *raw = builder->raw;
    const struct raw_layer *layer = builder->layer;
    struct drawing *drawing = builder->drawing;
    const struct grid *grid = &drawing->grid;
    for (int row = 0; row < grid->height; row++) {
        uint8_t kinds[GRID_MAX_SIDE];
        int slot = grid_slot(grid, (struct tile){0, row}),
            relief = (drawing->scenery->tallest + 1) / 2;
        for (int col = 0; col < grid->width; col++, slot++) {
            struct tile cell = {col - builder->shift.col, row - builder->shift.row};
            size_t index = raw_map_index(raw, cell);
            bool drawn = raw_map_contains(raw, cell) && layer->kinds[index] != NO_KIND;
            kinds[col] = drawn ? layer->kinds[index] : TILE_WALL;
            relief = relief_for(drawing, kinds[col], drawn ? layer->heights[index] : 0, relief);
            drawing->scenery->relief[slot] = (uint8_t)relief;
            drawing->scenery->biomes[slot] = drawn ? layer->biomes[index] : BIOME_ROCK;
        }
        tile_map_fill_row(&drawing->map, row, kinds);
    }
}

static int count_islands(const struct builder *builder)
{
    const struct drawing *drawing = builder->drawing;
    if (builder->layer->islands != UNKNOWN_ISLANDS)
        return MIN(builder->layer->islands, grid_interior(&drawing->grid));
    struct islands islands = islands_find(&drawing->grid, &drawing->map.walkable);
    int count = islands.count;
    islands_free(&islands);
    return count;
}

/* A name that the settings do not know takes a spare glyph. */
static char glyph_for(struct builder *builder, const char *name)
{
    bool taken[ASCII_GLYPHS];
    for (int glyph = 0; glyph < ASCII_GLYPHS; glyph++) {
        if (builder->owners[glyph] && strcmp(builder->owners[glyph], name) == 0)
            return (char)glyph;
        taken[glyph] = builder->owners[glyph];
    }
    char glyph = catalogue_thing_glyph(builder->drawing->map.catalogue, name, taken);
    builder->owners[(int)glyph] = name;
    return glyph;
}

/* Each of the next three functions returns why the object is left out, or NULL once it is added. */

static const char *add_landmark(struct tile_map *map, bool start, struct tile at)
{
    struct tile *landmark = start ? &map->start : &map->exit;
    if (tile_exists(*landmark))
        return start ? "the layer has a start already"
                     : "the layer has an exit or treasure already";
    if (tile_same(at, start ? map->exit : map->start))
        return "the start and the exit cannot share a tile";
    *landmark = at;
    return NULL;
}

static const char *add_thing(struct builder *builder, const struct raw_object *object,
                             struct tile at)
{
    struct thing thing = {at, .type = THING_ITEM};
    if (object->type != OBJECT_THING)
        thing =
            thing_of_lock(object->type == OBJECT_KEY ? THING_KEY : THING_LOCK, object->lock, at);
    else if (!thing_suits_name(object->name))
        return "a thing's name has 1 to 31 bytes of text on one line";
    else if (!legend_means_thing(builder->drawing->map.catalogue, object->name))
        return "a thing cannot have the name of a kind of tile, start or exit";
    if (plane_get(&builder->occupied, at))
        return "that tile already has a thing";
    if (object->type == OBJECT_THING) {
        thing.glyph = glyph_for(builder, object->name);
        memcpy(thing.name, object->name, strlen(object->name) + 1);
    }
    LIST_ADD(builder->things, thing);
    plane_put(&builder->occupied, at, true);
    return NULL;
}

static const char *add_object(struct builder *builder, const struct raw_object *object)
{
    struct drawing *drawing = builder->drawing;
    struct tile at = {object->at.col + builder->shift.col, object->at.row + builder->shift.row};
    if (!grid_is_interior(&drawing->grid, at))
        return "it is not inside the ring of wall";
    if (object->type == OBJECT_VAULT) {
        if (strlen(object->name) > VAULT_NAME_SIZE - 1)
            return "a vault's name has at most 200 bytes";
        tile_map_add_vault(&drawing->map, object->name, at, 0, NULL);
        return NULL;
    }
    if (!plane_get(&drawing->map.walkable, at))
        return "that tile cannot be walked on";
    return object->type < OBJECT_THING
               ? add_landmark(&drawing->map, object->type == OBJECT_START, at)
               : add_thing(builder, object, at);
}

/* Adding `shift` turns the file's coordinates into the grid's. */
static struct drawing *make_drawing(const struct raw_map *raw, int index, struct tile shift,
                                    const struct resolved *resolved)
{
    const struct scenery_params *scenery = &resolved->layers[index].scenery;
    struct drawing *drawing = drawing_make(&resolved->grid, resolved->catalogue);
    struct builder builder = {raw, &raw->layers.items[index], shift, drawing,
                              .occupied = plane_make(&resolved->grid)};
    int tallest = scenery->landscape.height;
    for (size_t i = 0, cells = (size_t)raw->width * (size_t)raw->height; i < cells; i++)
        tallest = MAX(tallest, builder.layer->heights[i]);
    drawing->scenery =
        scenery_make(&resolved->grid, tallest, scenery->landscape.floor == FLOOR_NOISE);
    copy_cells(&builder);
    drawing->islands = count_islands(&builder);

    for (size_t i = 0; i < builder.layer->objects.count; i++) {
        const struct raw_object *object = &builder.layer->objects.items[i];
        const char *cause = add_object(&builder, object);
        if (cause)
            raw_map_leave_out(raw, object, object->name, cause);
    }
    things_add_all(&drawing->map.things, builder.things.items, builder.things.count);
    free(builder.things.items);
    plane_free(&builder.occupied);
    drawing_seal(drawing);
    return drawing;
}

/* The whole world */

/* Whether any layer has something other than wall in a line of cells. */
static bool is_open(const struct raw_map *raw, size_t first, size_t step, int count)
{
    for (size_t i = 0; i < raw->layers.count; i++) {
        const uint8_t *kind = raw->layers.items[i].kinds + first;
        for (size_t cell = 0; cell < (size_t)count; cell++)
            if (kind[cell * step] != TILE_WALL && kind[cell * step] != NO_KIND)
                return true;
    }
    return false;
}

/*
 * Chooses the grid, and how far the cells move on it. Wall is added at each edge that is open, and
 * one more row or column where the tiles would otherwise change their neighbours.
 */
static bool choose_grid(const struct raw_map *raw, struct grid *grid, struct tile *shift,
                        struct error *error)
{
    const struct shape_facts *facts = shape_facts(raw->shape);
    size_t pitch = (size_t)raw->width;
    int left = is_open(raw, 0, pitch, raw->height), top = is_open(raw, 0, 1, raw->width);
    int right = is_open(raw, pitch - 1, pitch, raw->height);
    int bottom = is_open(raw, pitch * (size_t)(raw->height - 1), 1, raw->width);
    bool open = left || top || right || bottom;
    left += (left - raw->first.col + raw->other_stagger) & facts->even_col_drop;
    top += (top - raw->first.row + raw->other_stagger) & facts->odd_row_shift;

    int width = MAX(left + raw->width + right, GRID_MIN_SIDE);
    int height = MAX(top + raw->height + bottom, GRID_MIN_SIDE);
    if (MAX(width, height) > GRID_MAX_SIDE ||
        (size_t)width * (size_t)height * raw->layers.count > MAX_WORLD_TILES)
        return error_add(error, raw->location,
                         "with its ring of wall the map is %dx%d, which is past the limit of %d on "
                         "a side or %d tiles in all",
                         width, height, GRID_MAX_SIDE, MAX_WORLD_TILES);
    *grid = grid_make(raw->shape, width, height);
    *shift = (struct tile){left - raw->first.col, top - raw->first.row};
    if (open || shift->col || shift->row || width != raw->width || height != raw->height)
        error_add(raw->notes, LOCATION_NAMED(raw->location.name),
                  "%sthe grid is %dx%d, and the file's [0, 0] is [%d, %d] on it",
                  open ? "the edge is open, so wall is added: " : "", width, height, shift->col,
                  shift->row);
    return true;
}

static const char *why_unsolvable(const struct drawing *drawing)
{
    const struct tile_map *map = &drawing->map;
    if (!tile_exists(map->start))
        return "it has no start on open ground";
    if (!tile_exists(map->exit))
        return "it has no exit on open ground";
    if (reach_exit(&drawing->grid, map, map->start, 0))
        return NULL;
    return reach_exit(&drawing->grid, map, map->start, ALL_KEYS)
               ? "a locked door bars the way, and its key cannot be reached"
               : "there is no way from the start to the exit";
}

static void freeze_layer(struct config *config, int index, const struct drawing *drawing,
                         struct location file, struct error *notes)
{
    const char *cause = why_unsolvable(drawing);
    if (cause)
        error_add(notes, file, "layer %d cannot be solved: %s", index + 1, cause);
    struct scope scope = {PRIORITY_PRESET, .layer = index};
    config_set(config, (struct assignment){SETTING(frozen), scope, {.block = drawing}, file});
}

bool raw_map_freeze(struct raw_map *raw, struct config *config, struct error *notes,
                    struct error *error)
{
    struct grid grid = {0};
    struct tile shift = {0, 0};
    if (!check_names(raw, error) || !choose_grid(raw, &grid, &shift, error))
        return false;
    *config = fit_settings(raw, &grid);
    struct resolved *resolved = resolve(config, error);
    bool ok = resolved != NULL;
    for (int i = 0; ok && i < resolved->layer_count; i++) {
        struct drawing *drawing = NULL;
        if (progress_report(raw->progress, "checking the layers", i, resolved->layer_count, error))
            drawing = make_drawing(raw, i, shift, resolved);
        free_cells(&raw->layers.items[i]);
        ok = drawing != NULL;
        if (ok)
            freeze_layer(config, i, drawing, LOCATION_NAMED(raw->location.name), notes);
        shared_release(drawing);
    }
    resolved_release(resolved);
    if (!ok)
        config_free(config);
    return ok;
}
